// The workflow as a graph. A dashed edge only waits: it carries no output or value.

function graphEdge({from, to, isUse}) {
  const start = from.x + nodeBox.width;
  const middle = (start + to.x) / 2;
  const curve = `M${start},${from.y} C${middle},${from.y} ${middle},${to.y} ${to.x - 7},${to.y}`;
  const end = to.node ? "" : ` H${to.x + nodeBox.width}`;

  return [
    svg("path", {class: isUse ? "edge" : "edge waits", d: curve + end}),
    to.node && svg("path", {class: "arrow", d: `M${to.x - 1},${to.y} l-8,-4 v8 z`}),
  ];
}

function statusStrip(byStatus, total, x, y, width) {
  const least = 3;
  const present = statuses.filter((status) => byStatus.has(status));
  const shared = width - least * present.length;

  return present.map((status) => {
    const part = least + (shared * byStatus.get(status).length) / total;
    x += part;
    return svg("rect", {class: `strip ${status}`, x: x - part, y, width: part, height: 4});
  });
}

function graphNode({node, x, y}, viewer) {
  const {width, height} = nodeBox;
  const inset = 12;
  const byStatus = groupedBy(node.cases, (item) => item.status);
  const failure = node.cases.find((item) => isFailure(item.status));
  const open = () => viewer.open(failure ?? node.cases[0]);

  const route = node.route.replace(/^tenon\./, "").replace(/\/1$/, "");
  const tally = [...byStatus].map(([status, items]) => `${items.length} ${statusText(status)}`);
  const over = node.axes.length > 0 ? [`over ${node.axes.join(", ")}`] : [];

  return svg("g", {
    class: failure ? "node has-failure" : "node",
    transform: `translate(${x},${y - height / 2})`,
    role: "button",
    tabindex: 0,
    click: open,
    keyup: (event) => event.key === "Enter" && open(),
  },
  svg("title", {}, [node.name, node.route, ...over, ...tally].join("\n")),
  svg("rect", {class: "box", width, height, rx: 8}),
  svg("text", {class: "name", x: inset, y: 23}, clipped(node.name, 17)),
  svg("text", {x: inset, y: 41}, clipped(route, 12)),
  svg("text", {x: width - inset, y: 41, "text-anchor": "end"}, `×${countText(node.cases.length)}`),
  statusStrip(byStatus, node.cases.length, inset, 51, width - 2 * inset));
}

function graphSection(run, viewer) {
  if (run.nodes.length === 0) {
    return null;
  }

  const margin = 4;
  const layout = layOutGraph(run.nodes);
  const [width, height] = [layout.width + 2 * margin, layout.height + 2 * margin];

  // It shrinks a little to fit, and beyond that it scrolls.
  const style = {maxWidth: `${width}px`, minWidth: `${0.7 * width}px`};
  const picture = svg("svg", {viewBox: `${-margin} ${-margin} ${width} ${height}`, style},
    layout.links.map(graphEdge),
    layout.slots.filter((slot) => slot.node).map((slot) => graphNode(slot, viewer)));
  return section("workflow", "Workflow", null, el("div", {class: "card graph"}, picture));
}
