// One value against one axis, with a point for each case of its node.

const plotHeight = 220;
const mostLines = 400;

class Plot {
  #results;
  #column;
  #choices;
  #viewer;
  #surface;
  #legend = el("div", {class: "legend"});
  #marks = [];
  #axesByInfluence;

  // `choices` has the `x` and `colour` columns and the `scale` that the reader wants.
  constructor(results, column, choices, viewer) {
    this.#results = results;
    this.#column = column;
    this.#choices = choices;
    this.#viewer = viewer;
    this.#axesByInfluence = results.axesByInfluence(column);
    this.#surface = new Surface(this, plotHeight, `A plot of ${column.name}`);

    const caption = el("figcaption", {title: column.name},
      el("span", {class: "muted"}, `${column.node.name}.`), column.value);
    this.element = el("figure", {class: "card plot"}, caption, this.#surface.element, this.#legend);
  }

  redraw() {
    this.#surface.redraw();
  }

  // The reader's choices hold where the value varies over those axes. Otherwise x is the axis with
  // the most steps, and the colour goes to the other axis that matters most.
  #chosenColumns() {
    const axes = this.#axesByInfluence;
    const numeric = axes.filter((axis) => areNumbers(axis.levels));
    const [finest] = numeric.sort((a, b) => b.levels.length - a.levels.length);
    const x = axes.includes(this.#choices.x) ? this.#choices.x : finest ?? axes[0];

    const others = axes.filter((axis) => axis !== x && canColourBy(axis));
    return {x, colour: others.includes(this.#choices.colour) ? this.#choices.colour : others[0]};
  }

  // The table repeats a value along the axes that its node does not vary over.
  #rows(x) {
    const {index, axes} = this.#column;
    const hasPoint = (row) => row[index] !== null && row[x.index] !== null;
    const rows = this.#results.matching.filter(hasPoint);
    if (axes.length === this.#results.axes.length) {
      return rows;
    }
    return [...groupedBy(rows, keyOver(axes)).values()].map(([first]) => first);
  }

  // A row's failure is this node's only if the node varies over all of the row's axes.
  #hasFailed(row) {
    const isOwn = (axis) => row[axis.index] === null || this.#column.axes.includes(axis);
    return isFailure(row[this.#results.statusIndex]) && this.#results.axes.every(isOwn);
  }

  draw(context, width, theme) {
    const {x, colour} = this.#chosenColumns();
    const rows = this.#rows(x);
    this.#marks = [];
    this.#legend.replaceChildren();
    if (rows.length === 0) {
      drawText(context, theme("muted"), "No row matches", width / 2, plotHeight / 2, "center");
      return;
    }

    const {index} = this.#column;
    const across = positionScale(rows.map((row) => row[x.index]), this.#choices.scale);
    const up = positionScale(rows.map((row) => row[index]), this.#choices.scale);
    const frame = drawFrame(context, width, theme, {across, up, label: x.name});
    const colours = colour && colourScale(colour.levels);

    this.#marks = rows.map((row) => ({
      row,
      x: frame.x(across.place(row[x.index])),
      y: frame.y(up.place(row[index])),
      colour: colours ? colours.colour(row[colour.index]) : seriesColours[0],
      hasFailed: this.#hasFailed(row),
    }));

    if (across.isNumeric && up.isNumeric) {
      this.#drawLines(context, x);
    }
    drawMarks(context, this.#marks, theme("failed"));

    filled(this.#legend, {}, [
      colours && [el("b", {}, colour.name), colours.legend],
      this.#marks.some((mark) => mark.hasFailed) && el("span", {class: "failure"}, "× failed"),
    ]);
  }

  // A line joins cases that differ only in x. Samples and rows of a table differ in more.
  #drawLines(context, x) {
    const others = this.#column.axes.filter((axis) => axis !== x);
    const keyOf = keyOver(others);
    const lines = groupedBy(this.#marks, (mark) => keyOf(mark.row));
    if (lines.size > mostLines || this.#marks.length > mostLines * lines.size) {
      return;
    }

    context.lineWidth = lines.size > 30 ? 0.75 : 1.5;
    context.globalAlpha = lines.size > 30 ? 0.25 : 0.6;
    for (const marks of lines.values()) {
      marks.sort((a, b) => a.x - b.x);
      drawLine(context, marks[0].colour, marks.map((mark) => [mark.x, mark.y]));
    }
  }

  itemAt(x, y) {
    let nearest = null;
    let reach = 12;
    for (const mark of this.#marks) {
      const distance = Math.hypot(mark.x - x, mark.y - y);
      if (distance <= reach) {
        [nearest, reach] = [mark.row, distance];
      }
    }
    return nearest;
  }

  describe(row) {
    const {value, index, axes} = this.#column;
    const line = (name, cell) => `${name} = ${clipped(cellText(cell), 60)}`;
    return [line(value, row[index]), ...axes.map((axis) => line(axis.name, row[axis.index]))];
  }

  open(row) {
    this.#viewer.open(this.#results.caseOf(row, this.#column.node));
  }
}

function keyOver(columns) {
  return (row) => JSON.stringify(columns.map((column) => row[column.index]));
}

// Draws the grid and its labels. Gives the functions from a scale's places to pixels.
function drawFrame(context, width, theme, {across, up, label}) {
  const left = 10 + (d3.max(up.ticks, (tick) => context.measureText(tick.text).width) ?? 0);
  const [right, top, bottom] = [width - 10, 8, plotHeight - 36];
  const x = d3.scale.linear().range([left, right]);
  const y = d3.scale.linear().range([bottom, top]);

  for (const {at, text} of up.ticks) {
    const level = Math.round(y(at)) + 0.5;
    drawLine(context, theme("grid"), [[left, level], [right, level]]);
    drawText(context, theme("muted"), text, left - 8, level, "right");
  }

  let taken = -Infinity;
  for (const {at, text} of across.ticks) {
    const half = context.measureText(text).width / 2;
    drawLine(context, theme("muted"), [[x(at), bottom], [x(at), bottom + 4]]);
    if (x(at) - half > taken + 6) {
      drawText(context, theme("muted"), text, Math.min(x(at), width - half), bottom + 13, "center");
      taken = x(at) + half;
    }
  }
  drawLine(context, theme("muted"), [[left, bottom + 0.5], [right, bottom + 0.5]]);

  const logarithmic = [across.isLogarithmic && "x", up.isLogarithmic && "y"].filter(Boolean);
  const note = logarithmic.length > 0 ? `  (log ${logarithmic.join(", ")})` : "";
  drawText(context, theme("text"), label + note, (left + right) / 2, bottom + 29, "center");
  return {x, y};
}

function drawMarks(context, marks, failureColour) {
  const areMany = marks.length > 1000;
  const radius = areMany ? 1.25 : marks.length > 100 ? 2.25 : 3.25;

  context.globalAlpha = areMany ? 0.6 : 0.95;
  for (const {x, y, colour} of marks.filter((mark) => !mark.hasFailed)) {
    context.fillStyle = colour;
    if (areMany) {
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }

  const arm = radius + 1;
  context.globalAlpha = 1;
  context.lineWidth = areMany ? 1 : 2;
  for (const {x, y} of marks.filter((mark) => mark.hasFailed)) {
    drawLine(context, failureColour, [[x - arm, y - arm], [x + arm, y + arm]]);
    drawLine(context, failureColour, [[x - arm, y + arm], [x + arm, y - arm]]);
  }
}
