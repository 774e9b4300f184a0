// The trade-off chart, and the filters that it shares with the table.
const hidden = { predictor: new Set(), metric: new Set() };
const [upFigures, acrossFigures] = [figures.slice(0, 3), figures.slice(3)];
const metricCorners = { spatial: 24, "time-space": 3, combined: 4, none: 5 };
const metricSigns = { spatial: "●", "time-space": "▲", combined: "◆", none: "⬟" };
let tradeoff;

function addFilter(group, field, value, mark) {
  const onchange = (event) => {
    hidden[field][event.target.checked ? "delete" : "add"](value);
    showSettings();
  };
  byId(group).append(element("label", {}, element("input", { type: "checkbox", checked: true, onchange }), mark, value));
}

// A scale is logarithmic unless it must show 0.
function scaleFor(values) {
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  if (low > 0 && high > 4 * low) {
    const margin = (high / low) ** 0.05;
    return { time: false, distr: 3, range: () => [low / margin, high * margin] };
  }
  return { time: false, range: () => [0, high * 1.06 || 1] };
}

function labelledAxis(figure, scale, more) {
  const label = figure.name + (figure.unit ? ` (${figure.unit})` : "");
  const values = (_, ticks) => ticks.map(rough);
  if (!scale.distr) return axis(label, { values, ...more });
  const [low, high] = scale.range();
  const splits = () => {
    const ticks = [];
    for (let decade = 10 ** Math.floor(Math.log10(low)); decade <= high; decade *= 10) {
      ticks.push(...(high / low > 1000 ? [1] : [1, 2, 5]).map((factor) => factor * decade));
    }
    return ticks.filter((tick) => tick >= low && tick <= high);
  };
  return axis(label, { values, splits, filter: (_, ticks) => ticks, ...more });
}

function drawMarks(chart, points) {
  const pen = chart.ctx;
  const place = (p) => [chart.valToPos(p.x, "x", true), chart.valToPos(p.y, "y", true)];
  pen.save();
  pen.beginPath();
  let best;
  for (const p of points) {
    if (best && p.y >= best.y) continue;
    pen.lineTo(...place({ x: p.x, y: (best ?? p).y }));
    pen.lineTo(...place(p));
    best = p;
  }
  Object.assign(pen, { strokeStyle: theme("quiet"), lineWidth: devicePixelRatio }).stroke();
  const radius = (points.length > 300 ? 3 : 5.5) * devicePixelRatio;
  for (const p of points) {
    const [[x, y], corners] = [place(p), metricCorners[p.setting.metric]];
    const size = corners > 5 ? 0.8 * radius : radius;
    pen.beginPath();
    for (let k = 0; k < corners; k++) pen.lineTo(x + size * Math.sin((2 * Math.PI * k) / corners), y - size * Math.cos((2 * Math.PI * k) / corners));
    Object.assign(pen, { fillStyle: colourOf(p.setting.predictor), globalAlpha: 0.9 }).fill();
  }
  pen.restore();
}

function showTip(chart, points) {
  const [tip, { left, top }] = [byId("tip"), chart.cursor];
  let [nearest, least] = [null, 24];
  for (const p of left < 0 ? [] : points) {
    const distance = Math.hypot(chart.valToPos(p.x, "x") - left, chart.valToPos(p.y, "y") - top);
    if (distance < least) [nearest, least] = [p, distance];
  }
  tip.hidden = !nearest;
  if (!nearest) return;
  tip.textContent = [nearest.setting.label, ...figures.map((f) => `${f.name}: ${rough(nearest.setting[f.key])}`)].join("\n");
  const x = chart.over.offsetLeft + left;
  tip.style.left = Math.max(x + 14 + tip.offsetWidth > chart.width ? x - 14 - tip.offsetWidth : x + 14, 0) + "px";
  tip.style.top = Math.min(top + 14, chart.height - tip.offsetHeight) + "px";
}

function showSettings() {
  const rows = data.settings.filter((s) => !hidden.predictor.has(s.predictor) && !hidden.metric.has(s.metric));
  showTable(rows);
  const [up, across] = [upFigures[byId("up").selectedIndex], acrossFigures[byId("across").selectedIndex]];
  const points = rows.map((setting) => ({ setting, x: setting[across.key], y: setting[up.key] })).filter((p) => p.x != null && p.y != null);
  points.sort((a, b) => a.x - b.x || a.y - b.y);
  const scales = { x: scaleFor(points.map((p) => p.x)), y: scaleFor(points.map((p) => p.y)) };
  const options = {
    width: byId("tradeoff").clientWidth,
    height: 400,
    scales,
    axes: [labelledAxis(across, scales.x), labelledAxis(up, scales.y, { size: 60 })],
    series: [{}, { paths: () => null, points: { show: false } }],
    legend: { show: false },
    cursor: { x: false, y: false, points: { show: false }, drag: { x: false } },
    hooks: { draw: [(chart) => drawMarks(chart, points)], setCursor: [(chart) => showTip(chart, points)] },
  };
  tradeoff?.destroy();
  tradeoff = new uPlot(options, [scales.x.range(), scales.y.range()], byId("tradeoff"));
}

for (const p of data.predictors) addFilter("predictors", "predictor", p.name, swatch(p.name));
for (const metric of new Set(data.settings.map((s) => s.metric))) addFilter("metrics", "metric", metric, metricSigns[metric] + " ");
fillSelect(byId("up"), upFigures.map((f) => f.name), 1);
fillSelect(byId("across"), acrossFigures.map((f) => f.name), 2);
byId("up").onchange = byId("across").onchange = showSettings;
keepDrawn(showSettings);
