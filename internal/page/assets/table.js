// The sortable table of settings.
const mostTableRows = 500;
const columns = [
  { name: "setting", value: (s) => data.settings.indexOf(s), cell: (s) => [swatch(s.predictor), s.label] },
  ...figures.map((f) => ({ name: f.name, value: (s) => s[f.key], cell: (s) => [rough(s[f.key])] })),
  { name: "÷ dead reckoning", value: (s) => s.ratio[0], cell: (s) => [interval(s.ratio)] },
];
const order = { column: columns[0], sign: 1 };
let tableRows = data.settings;

function interval([value, low, high]) {
  if (value == null) return "";
  return value.toFixed(2) + (low == null || low === high ? "" : ` (${low.toFixed(2)}–${high.toFixed(2)})`);
}

function showTable(rows = tableRows) {
  tableRows = rows;
  const keyed = rows.map((row) => ({ row, key: order.column.value(row) }));
  keyed.sort((a, b) => (a.key == null) - (b.key == null) || order.sign * (a.key - b.key));
  const lines = keyed.slice(0, mostTableRows).map(({ row }) => element("tr", {}, ...columns.map((c) => element("td", {}, ...c.cell(row)))));
  byId("settings").tBodies[0].replaceChildren(...lines);
  byId("shown").textContent = `${rough(lines.length)} of ${rough(data.settings.length)} settings shown.`;
  for (const c of columns) c.heading.ariaSort = c !== order.column ? null : order.sign > 0 ? "ascending" : "descending";
}

for (const column of columns) {
  const onclick = () => {
    Object.assign(order, { column, sign: order.column === column ? -order.sign : 1 });
    showTable();
  };
  column.heading = element("th", { scope: "col" }, element("button", { type: "button", textContent: column.name, onclick }));
  byId("settings").tHead.rows[0].append(column.heading);
}
