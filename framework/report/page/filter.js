// A table's filter: words that a row must hold, and comparisons such as `load >= 300`.

const comparisons = new Map([
  ["<", (order) => order < 0],
  ["<=", (order) => order <= 0],
  [">", (order) => order > 0],
  [">=", (order) => order >= 0],
  ["=", (order) => order === 0],
  ["==", (order) => order === 0],
  ["!=", (order) => order !== 0],
]);

const filterTerm = /([^\s<>=!"]+)\s*(<=|>=|!=|==|<|>|=)\s*("[^"]*"|\S*)|("[^"]*"|\S+)/g;
const textOrder = new Intl.Collator("en", {numeric: true});

// Numbers by size, before all else, which goes by its text.
function compareCells(a, b) {
  const isNumber = (cell) => typeof cell === "number";
  if (isNumber(a) && isNumber(b)) {
    return a - b;
  }
  return isNumber(b) - isNumber(a) || textOrder.compare(cellText(a), cellText(b));
}

function unquoted(text) {
  return text.replace(/^"(.*)"$/, "$1");
}

// A value's column may go without its node, if no other node has that value.
function columnNamed(columns, name) {
  const exact = columns.filter((column) => column.name === name);
  const short = columns.filter((column) => column.name.endsWith(`.${name}`));
  const found = exact.length > 0 ? exact : short;
  if (found.length === 0) {
    throw new SyntaxError(`There is no column “${name}”.`);
  }
  if (found.length > 1) {
    const names = found.map((column) => column.name);
    throw new SyntaxError(`“${name}” could be ${names.join(" or ")}.`);
  }
  return found[0];
}

function comparisonTest(column, operator, text) {
  const holds = comparisons.get(operator);
  const number = Number(text);
  const isEquality = ["=", "==", "!="].includes(operator);

  return (row) => {
    const cell = column.cell(row);
    if (typeof cell === "number") {
      // A number equals what the table shows for it.
      return isEquality && Number(cellText(cell)) === number ? holds(0) : holds(cell - number);
    }
    if (cell === null) {
      return operator === "!=";
    }
    return holds(compareCells(column.text?.(cell) ?? cell, text));
  };
}

function wordTest(columns, word) {
  const wanted = word.toLowerCase();
  const texts = columns.map((column) => column.text ?? cellText);
  return (row) =>
    columns.some((column, i) => texts[i](column.cell(row)).toLowerCase().includes(wanted));
}

// Gives the test of a row. Throws a SyntaxError whose message is for the reader.
function rowFilter(query, columns) {
  const tests = [];
  for (const [, name, operator, operand, word] of query.matchAll(filterTerm)) {
    if (word !== undefined) {
      tests.push(wordTest(columns, unquoted(word)));
    } else if (operand !== "") {
      tests.push(comparisonTest(columnNamed(columns, name), operator, unquoted(operand)));
    }
  }
  return (row) => tests.every((test) => test(row));
}
