// A table that sorts and filters. Only the rows in view are elements, however many there are.
//
// A column has a `name` and `cell(row)`. It may have a `label` with a `group` above it, and
// `text(cell)` or `element(cell)` to show a cell.

const rowHeight = 30;
const rowsInView = 14;
const spareRows = 6;

class Table {
  #columns;
  #rows;
  #actions;
  #matching;
  #ordered;
  #sorting = {column: null, direction: 1};
  #body = el("tbody");
  #headings;
  #count = el("span", {class: "count muted", role: "status"});

  // `actions.open(row)` follows a click on a row, and `actions.filtered(rows)` a change of filter.
  constructor(columns, rows, example, actions) {
    this.#columns = columns.map((column) => measuredColumn(column, rows));
    this.#rows = rows;
    this.#actions = actions;
    this.#headings = this.#columns.map((column) => this.#heading(column));

    const width = `${d3.sum(this.#columns, (column) => column.width)}px`;
    const table = el("table", {style: {minWidth: width}},
      el("thead", {}, el("tr", {}, this.#headings)), this.#body);
    this.element = el("div", {class: "card table", tabindex: 0, scroll: () => this.#draw()}, table);
    this.element.style.maxHeight = `${(rowsInView + 2) * rowHeight}px`;

    const box = el("input", {
      type: "search",
      spellcheck: "false",
      placeholder: `Filter, such as: ${example}`,
      "aria-label": "Filter",
      input: () => this.#filter(box.value),
    });
    this.tools = el("div", {class: "tools"}, this.#count, box);
    this.#show(rows);
  }

  #heading(column) {
    const style = column.fills ? {} : {width: `${column.width}px`};
    const button = el("button", {title: column.name, click: () => this.#sortBy(column)},
      column.group && el("small", {}, column.group),
      el("span", {}, column.label ?? column.name));
    return el("th", {class: column.className, scope: "col", style}, button);
  }

  // Ascending, descending, and then in case order again.
  #sortBy(column) {
    if (this.#sorting.column !== column) {
      this.#sorting = {column, direction: 1};
    } else {
      this.#sorting = {column: this.#sorting.direction > 0 ? column : null, direction: -1};
    }

    const word = this.#sorting.direction > 0 ? "ascending" : "descending";
    this.#headings.forEach((heading, i) => {
      heading.setAttribute("aria-sort", this.#columns[i] === this.#sorting.column ? word : "none");
    });
    this.#show(this.#matching);
  }

  #filter(query) {
    let test;
    try {
      test = rowFilter(query, this.#columns);
    } catch (error) {
      this.#count.textContent = error.message;
      return;
    }

    this.#show(this.#rows.filter(test));
    this.#actions.filtered?.(this.#matching);
  }

  #show(rows) {
    const {column, direction} = this.#sorting;
    this.#matching = rows;
    this.#ordered = column ? sortedRows(rows, column, direction) : rows;

    const all = counted(this.#rows.length, "row");
    this.#count.textContent =
      rows.length < this.#rows.length ? `${countText(rows.length)} of ${all}` : all;
    this.element.scrollTop = 0;
    this.#draw();
  }

  #draw() {
    const top = Math.floor(this.element.scrollTop / rowHeight);
    const first = Math.max(0, top - spareRows);
    const last = Math.min(this.#ordered.length, top + rowsInView + spareRows);
    const gap = (rows) => el("tr", {class: "gap", style: {height: `${rows * rowHeight}px`}});

    const focused = [...this.#body.children].find((row) => row === document.activeElement);
    const rows = d3.range(first, last).map((place) => this.#row(place));
    this.#body.replaceChildren(gap(first), ...rows, gap(this.#ordered.length - last));
    rows.find((row) => row.dataset.place === focused?.dataset.place)?.focus({preventScroll: true});
  }

  #row(place) {
    const row = this.#ordered[place];
    const open = () => this.#actions.open(row);
    const cells = this.#columns.map((column) => {
      const cell = column.cell(row);
      const title = cell === null ? undefined : exactText(cell);
      const show = column.element ?? column.text ?? cellText;
      return el("td", {class: column.className, title}, show(cell));
    });

    return el("tr", {
      tabindex: 0,
      "data-place": place,
      style: {height: `${rowHeight}px`},
      click: open,
      keyup: (event) => event.key === "Enter" && open(),
    }, cells);
  }
}

// Empty cells come last in either direction.
function sortedRows(rows, column, direction) {
  return [...rows].sort((first, second) => {
    const a = column.cell(first);
    const b = column.cell(second);
    return a === null || b === null ? (a === null) - (b === null) : direction * compareCells(a, b);
  });
}

// Widths are fixed from a sample, so that the columns stay put while the rows scroll.
function measuredColumn(column, rows) {
  const [characterWidth, padding, mostCharacters, sampleSize] = [8, 34, 56, 200];

  const stride = Math.max(1, Math.floor(rows.length / sampleSize));
  const cells = d3.range(0, rows.length, stride).map((i) => column.cell(rows[i]));
  const heading = [column.group ?? "", column.label ?? column.name];
  const texts = [...heading, ...cells.map(column.text ?? cellText)];
  const characters = Math.min(d3.max(texts, (text) => text.length), mostCharacters);

  const isNumeric = cells.every((cell) => cell === null || typeof cell === "number");
  return {
    ...column,
    width: column.width ?? characters * characterWidth + padding,
    className: `${column.className ?? ""} ${isNumeric ? "number" : ""}`,
  };
}
