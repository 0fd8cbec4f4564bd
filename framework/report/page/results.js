// The results table as data: which columns are axes, and which node each value belongs to.

class Results {
  #run;
  #listeners = [];

  constructor(run) {
    this.#run = run;
    this.rows = run.rows;
    this.matching = run.rows;
    this.statusIndex = run.columns.indexOf("status");

    const columns = run.columns.map((name, index) => ({name, index}));
    this.axes = columns.slice(0, this.statusIndex).map((column) => this.#axisColumn(column));
    this.values = columns.slice(this.statusIndex + 1).map((column) => this.#valueColumn(column));

    // What varies over the most axes is usually what the study is about.
    this.values.sort((a, b) => b.axes.length - a.axes.length);
  }

  // `field` is the column's name in a case's point, and `axis` the axis that it is part of.
  #axisColumn(column) {
    const field = column.name.replace(/^axes\.(?=status(\.|$))/, "");
    const names = this.#run.nodes.flatMap((node) => node.axes);
    const axis = names.find((name) => field === name || field.startsWith(`${name}.`));
    return {...column, field, axis, levels: this.levelsOf(column)};
  }

  #valueColumn(column) {
    const holders = (name) => this.#run.nodes.filter((node) => name.startsWith(`${node.name}.`));
    const name = holders(column.name).length > 0 ? column.name : column.name.slice("nodes.".length);
    const [node] = holders(name).sort((a, b) => b.name.length - a.name.length);

    const axes = this.axes.filter((axis) => node.axes.includes(axis.axis));
    return {...column, node, axes, value: name.slice(node.name.length + 1)};
  }

  // The distinct cells of a column, in the order of their rows.
  levelsOf(column) {
    const levels = new Map();
    for (const row of this.rows) {
      const cell = row[column.index];
      if (cell !== null) {
        levels.set(typeof cell === "object" ? exactText(cell) : cell, cell);
      }
    }
    return [...levels.values()];
  }

  // The axes along which a value can vary, first those that move its mean the most.
  axesByInfluence({index, axes}) {
    const rows = this.rows.filter((row) => typeof row[index] === "number");
    const influenceOf = (axis) => {
      const groups = [...groupedBy(rows, (row) => row[axis.index]).values()];
      return d3.deviation(groups, (group) => d3.mean(group, (row) => row[index])) || 0;
    };

    const varied = axes.filter((axis) => axis.levels.length > 1);
    const influences = new Map(varied.map((axis) => [axis, influenceOf(axis)]));
    return varied.sort((a, b) => influences.get(b) - influences.get(a));
  }

  // The case that best explains a row: a failed one, or else the last of the widest.
  caseOf(row, node) {
    const point = this.axes.map((axis) => [axis.field, row[axis.index]]);
    const cases = this.#run.casesAt(point).filter((item) => !node || item.node === node.name);
    const failed = isFailure(row[this.statusIndex]) && cases.find((item) => isFailure(item.status));
    return failed || cases.sort((a, b) => a.point.length - b.point.length).at(-1);
  }

  setMatching(rows) {
    this.matching = rows;
    this.#listeners.forEach((listener) => listener());
  }

  onFilter(listener) {
    this.#listeners.push(listener);
  }
}
