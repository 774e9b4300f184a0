// What the page's parts share. Users' text only ever goes into textContent.
const byId = (id) => document.getElementById(id);
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name);
const colourOf = (name) => data.predictors.find((p) => p.name === name).colour;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function swatch(predictor) {
  const made = element("span", { className: "swatch" });
  made.style.color = colourOf(predictor);
  return made;
}

function fillSelect(select, labels, chosen) {
  select.replaceChildren(...labels.map((textContent) => element("option", { textContent })));
  select.selectedIndex = chosen;
}

function rough(value) {
  if (value == null) return "";
  return value.toLocaleString("en", Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

function axis(label, more = {}) {
  const faint = { stroke: theme("line"), width: 1 };
  return { label, stroke: theme("quiet"), grid: faint, ticks: faint, font: "12px system-ui", labelFont: "13px system-ui", ...more };
}

// Draws now, and again when the page's width or its colours change.
function keepDrawn(draw) {
  let width = document.body.clientWidth;
  addEventListener("resize", () => {
    if (width !== (width = document.body.clientWidth)) draw();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}

const figures = [
  { key: "packets", name: "packets" },
  { key: "rate", name: "packets/s" },
  { key: "bytes", name: "bytes/s" },
  { key: "omega", name: "ΣΩ", unit: data.unit + " × s" },
  { key: "omegaMax", name: "max Ω", unit: data.unit + " × s" },
  { key: "mean", name: "mean error", unit: data.unit },
  { key: "max", name: "max error", unit: data.unit },
];
