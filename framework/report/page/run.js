// The run, from the data that page.cpp writes. A case's parts are parsed when first needed.

const statuses = ["succeeded", "cached", "failed", "timed_out", "skipped", "cancelled"];

function isFailure(status) {
  return status === "failed" || status === "timed_out";
}

function isMap(value) {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

// The leaves of nested maps, each with its dotted name.
function flattened(map, prefix = "") {
  return Object.entries(map).flatMap(([key, value]) =>
    isMap(value) ? flattened(value, `${prefix}${key}.`) : [[prefix + key, value]]);
}

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) {
      groups.set(key, []);
    }
    groups.get(key).push(item);
  }
  return groups;
}

// To the microsecond, where a Date keeps only milliseconds.
function secondsOf(timestamp) {
  return Date.parse(`${timestamp.slice(0, 19)}Z`) / 1000 + Number(timestamp.slice(19, -1));
}

class PartPool {
  #lines = document.getElementById("case-parts").textContent.split("\n");
  #parsed = new Map();

  get(number) {
    if (!this.#parsed.has(number)) {
      this.#parsed.set(number, JSON.parse(this.#lines[number]));
    }
    return this.#parsed.get(number);
  }
}

class Case {
  #pool;
  #parts;
  #point;
  media = [];

  constructor([id, node, status, started, seconds, axes, outcome, details, logs], pool) {
    Object.assign(this, {id, node, status, started, seconds, axes});
    this.#pool = pool;
    this.#parts = {outcome, details, logs};
  }

  // Pairs of an axis, or a field of one, and its value.
  get point() {
    this.#point ??= flattened(this.axes);
    return this.#point;
  }

  get pointText() {
    return this.point.map(([name, value]) => `${name} = ${cellText(value)}`).join(", ");
  }

  get outcome() {
    return this.#pool.get(this.#parts.outcome);
  }

  // Its first fault, or else why it ran, was reused or was skipped.
  get why() {
    const {faults, reasons} = this.outcome;
    return faults.length > 0 ? faults[0].message : reasons.join("; ");
  }

  // Null if they were left out.
  get details() {
    if (this.#parts.details.length === 0) {
      return null;
    }

    const [parameters, values, checks, inputs, outputs, programs, attempts] =
      this.#parts.details.map((number) => this.#pool.get(number));
    return {parameters, values, checks, inputs, outputs, programs, attempts};
  }

  get logs() {
    const names = ["stdout.log", "stderr.log"];
    return this.#parts.logs.map((number, i) => ({name: names[i], ...this.#pool.get(number)}));
  }
}

class Run {
  constructor() {
    Object.assign(this, JSON.parse(document.getElementById("run-data").textContent));

    const pool = new PartPool();
    this.cases = this.cases.map((row) => new Case(row, pool));
    for (const file of this.media) {
      file.case = this.cases[file.case];
      file.case.media.push(file);
    }

    const casesByNode = groupedBy(this.cases, (item) => item.node);
    for (const node of this.nodes) {
      node.cases = casesByNode.get(node.name) ?? [];
    }
  }

  node(name) {
    return this.nodes.find((node) => node.name === name);
  }

  // The cases that vary over some or all of a point's axes, and agree with it on those.
  casesAt(point) {
    const wanted = new Map(point.map(([name, value]) => [name, JSON.stringify(value)]));
    return this.cases.filter((item) =>
      item.point.every(([name, value]) => wanted.get(name) === JSON.stringify(value)));
  }
}
