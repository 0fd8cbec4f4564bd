// Builds elements. A child that is a string becomes a text node, so a run's text is never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (name === "style") {
      Object.assign(element.style, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value);
    }
  }

  for (const child of children.flat(Infinity)) {
    if (child) {
      element.append(child);
    }
  }
  return element;
}

// An attribute that is a function listens for the event of that name.
function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function section(id, title, tools, ...content) {
  const heading = el("div", {class: "heading"}, el("h2", {}, title), tools);
  return el("section", {id}, heading, content);
}

function muted(text) {
  return el("p", {class: "muted"}, text);
}

function statusLabel(status) {
  return el("span", {class: `status ${status}`}, statusText(status));
}

// `pairs` is a list of a term and what describes it.
function facts(pairs) {
  const items = pairs.map(([term, content]) => [el("dt", {}, term), el("dd", {}, content)]);
  return el("dl", {class: "facts"}, items);
}

// `options` is a list of a value and its label.
function chooser(label, options, choose) {
  const select = el("select", {change: () => choose(options[select.selectedIndex][0])},
    options.map(([, text]) => el("option", {}, text)));
  return el("label", {}, label, select);
}

// Makes the elements of the first items, and those of further ones when the reader asks.
function paged(className, items, pageSize, make) {
  const list = el("div", {class: className});
  const more = el("button", {class: "more", click: () => extend(4 * pageSize)});

  function extend(count) {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + count).map((item) => make(item)));

    const remaining = items.length - list.childElementCount;
    more.textContent = `Show more (${countText(remaining)})`;
    more.hidden = remaining === 0;
  }

  extend(pageSize);
  return el("div", {}, list, more);
}
