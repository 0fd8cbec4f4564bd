// The two sections that are tables: the results, and every case.

function statusColumn(cell) {
  return {name: "status", cell, text: statusText, element: statusLabel, width: 116};
}

function resultsSection(results, viewer) {
  const cellAt = (index) => (row) => row[index];
  const columns = [
    ...results.axes.map(({name, index}) => ({name, cell: cellAt(index), className: "axis"})),
    statusColumn(cellAt(results.statusIndex)),
    ...results.values.map(({name, index, node, value}) =>
      ({name, cell: cellAt(index), group: node.name, label: value})),
  ];

  const numeric = results.axes.find((axis) => typeof axis.levels[0] === "number");
  const example = numeric ? `${numeric.name} > ${numberText(numeric.levels[0])}` : "failed";
  const table = new Table(columns, results.rows, example, {
    open: (row) => viewer.open(results.caseOf(row)),
    filtered: (rows) => results.setMatching(rows),
  });
  return section("results", "Results", table.tools, table.element);
}

function casesSection(run, viewer) {
  const columns = [
    {name: "node", cell: (item) => item.node, className: "axis"},
    {name: "case", cell: (item) => item.pointText},
    statusColumn((item) => item.status),
    {name: "seconds", label: "time", cell: (item) => item.seconds, text: durationText},
    {name: "why", cell: (item) => item.why, width: 280, fills: true},
  ];

  const table = new Table(columns, run.cases, "seconds > 1", {open: (item) => viewer.open(item)});
  return section("cases", "Cases", table.tools, table.element);
}
