// Places the workflow's nodes in columns from left to right, each after those that it depends on.
//
// An edge that skips a column passes through a waypoint there, so it never crosses a box. Edges
// from one node share their waypoints.

const nodeBox = {width: 164, height: 66, columnGap: 52, rowGap: 20};

function placeInColumns(nodes) {
  const columns = [];
  const slots = new Map();
  const links = [];

  const addSlot = (column, fields) => {
    const slot = {column, before: [], after: [], ...fields};
    (columns[column] ??= []).push(slot);
    return slot;
  };
  const link = (from, to, isUse) => {
    from.after.push(to);
    to.before.push(from);
    links.push({from, to, isUse});
  };

  for (const node of nodes) {
    const names = [...new Set([...node.uses, ...node.needs])].filter((name) => slots.has(name));
    const sources = names.map((name) => slots.get(name));
    const column = 1 + (d3.max(sources, (source) => source.column) ?? -1);
    const slot = addSlot(column, {node, height: nodeBox.height, trails: {uses: [], needs: []}});
    slots.set(node.name, slot);

    for (const source of sources) {
      const isUse = node.uses.includes(source.node.name);
      const trail = isUse ? source.trails.uses : source.trails.needs;

      let last = source;
      for (let passed = source.column + 1; passed < column; passed++) {
        if (!trail[passed]) {
          trail[passed] = addSlot(passed, {height: 0});
          link(last, trail[passed], isUse);
        }
        last = trail[passed];
      }
      link(last, slot, isUse);
    }
  }
  return {columns, links};
}

// Moves each slot towards its neighbours on one side, as near as the others in its column allow.
function alignColumn(slots, side) {
  for (const slot of slots) {
    slot.wanted = d3.mean(slot[side], (neighbour) => neighbour.y) ?? slot.y ?? 0;
  }
  slots.sort((a, b) => a.wanted - b.wanted);

  let free = -Infinity;
  for (const slot of slots) {
    slot.y = Math.max(slot.wanted, free + slot.height / 2);
    free = slot.y + slot.height / 2 + nodeBox.rowGap;
  }

  const drift = d3.mean(slots, (slot) => slot.y - slot.wanted);
  slots.forEach((slot) => (slot.y -= drift));
}

// Gives the `slots`, each with its left edge `x` and its middle `y`; their `links`; and the size.
function layOutGraph(nodes) {
  const {columns, links} = placeInColumns(nodes);

  columns.forEach((slots) => alignColumn(slots, "before"));
  for (let sweep = 0; sweep < 3; sweep++) {
    [...columns].reverse().forEach((slots) => alignColumn(slots, "after"));
    columns.forEach((slots) => alignColumn(slots, "before"));
  }

  const slots = columns.flat();
  const top = d3.min(slots, (slot) => slot.y - slot.height / 2);
  for (const slot of slots) {
    slot.x = slot.column * (nodeBox.width + nodeBox.columnGap);
    slot.y -= top;
  }

  const width = d3.max(slots, (slot) => slot.x) + nodeBox.width;
  const height = d3.max(slots, (slot) => slot.y + slot.height / 2);
  return {slots, links, width, height};
}
