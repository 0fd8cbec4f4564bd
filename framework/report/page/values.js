// The section of values: a plot for each that varies, and a line for each that does not.

function plotTools(results, choices, redraw) {
  const choose = (key) => (choice) => {
    choices[key] = choice;
    redraw();
  };
  const options = (axes) => [[null, "automatic"], ...axes.map((axis) => [axis, axis.name])];
  const varied = results.axes.filter((axis) => axis.levels.length > 1);
  const scales = ["automatic", "linear", "logarithmic"].map((kind) => [kind, kind]);

  return el("div", {class: "tools"},
    varied.length > 1 && chooser("Against", options(varied), choose("x")),
    varied.length > 1 && chooser("Colour", options(varied.filter(canColourBy)), choose("colour")),
    chooser("Scale", scales, choose("scale")));
}

function constantValue({column, levels: [level]}) {
  return el("div", {title: exactText(level ?? null)},
    el("span", {class: "muted"}, column.name), el("b", {}, cellText(level ?? null)));
}

function valuesSection(results, viewer) {
  if (results.values.length === 0) {
    return null;
  }

  const varying = [];
  const constant = [];
  for (const column of results.values) {
    const levels = results.levelsOf(column);
    const varies = areNumbers(levels) ? areSpread(levels) : levels.length > 1;
    if (varies && column.axes.some((axis) => axis.levels.length > 1)) {
      varying.push({column, levels});
    } else {
      constant.push({column, levels});
    }
  }

  // Among the values of equally wide nodes, one that repeats itself tells less.
  varying.sort((a, b) =>
    b.column.axes.length - a.column.axes.length || b.levels.length - a.levels.length);

  const choices = {x: null, colour: null, scale: "automatic"};
  const plots = [];
  const redraw = () => plots.forEach((plot) => plot.redraw());
  const addPlot = ({column}) => {
    plots.push(new Plot(results, column, choices, viewer));
    return plots.at(-1).element;
  };
  results.onFilter(redraw);

  const hasPlots = varying.length > 0;
  return section("values", "Values", hasPlots && plotTools(results, choices, redraw),
    hasPlots && paged("plots", varying, 6, addPlot),
    hasPlots && constant.length > 0 && el("h3", {}, "Values that do not vary"),
    paged("constants", constant, 24, constantValue));
}
