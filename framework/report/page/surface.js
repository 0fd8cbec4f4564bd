// A canvas that is drawn when it comes near the view, and again when its size or the theme changes.

const darkTheme = matchMedia("(prefers-color-scheme: dark)");

class Surface {
  #drawing;
  #canvas = el("canvas");
  #tip = el("div", {class: "tip", hidden: ""});
  #isNear = false;
  #isStale = true;

  // `drawing` has `draw(context, width, colour)`, which gets a theme's colour from `colour(name)`;
  // `itemAt(x, y)`; `describe(item)`, which gives lines of text; and `open(item)`.
  constructor(drawing, height, label) {
    this.#drawing = drawing;
    this.element = el("div", {
      class: "surface",
      role: "img",
      "aria-label": label,
      style: {height: `${height}px`},
      pointermove: (event) => this.#point(event),
      pointerleave: () => (this.#tip.hidden = true),
      click: (event) => this.#click(event),
    }, this.#canvas, this.#tip);

    const approach = (entries) => {
      this.#isNear = entries.at(-1).isIntersecting;
      this.#drawIfDue();
    };
    new IntersectionObserver(approach, {rootMargin: "600px"}).observe(this.element);
    new ResizeObserver(() => this.redraw()).observe(this.element);
    darkTheme.addEventListener("change", () => this.redraw());
    addEventListener("beforeprint", () => this.#draw());
  }

  redraw() {
    this.#isStale = true;
    this.#drawIfDue();
  }

  placeOf(event) {
    const box = this.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  #drawIfDue() {
    if (this.#isNear && this.#isStale) {
      this.#draw();
    }
  }

  #draw() {
    const {clientWidth: width, clientHeight: height} = this.element;
    this.#canvas.width = width * devicePixelRatio;
    this.#canvas.height = height * devicePixelRatio;

    const theme = getComputedStyle(document.body);
    const context = this.#canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${theme.fontFamily}`;
    context.textBaseline = "middle";

    this.#drawing.draw(context, width, (name) => theme.getPropertyValue(`--${name}`));
    this.#isStale = false;
  }

  #point(event) {
    const [x, y] = this.placeOf(event);
    const item = this.#drawing.itemAt(x, y);
    this.#tip.hidden = !item;
    this.element.classList.toggle("pointing", Boolean(item));
    if (!item) {
      return;
    }

    this.#tip.replaceChildren(...this.#drawing.describe(item).map((line) => el("div", {}, line)));
    const isRight = x > this.element.clientWidth / 2;
    this.#tip.style.left = `${isRight ? x - this.#tip.offsetWidth - 12 : x + 12}px`;
    this.#tip.style.top = `${y + 12}px`;
  }

  #click(event) {
    const item = this.#drawing.itemAt(...this.placeOf(event));
    if (item) {
      this.#drawing.open(item);
    }
  }
}

function drawLine(context, colour, points) {
  context.strokeStyle = colour;
  context.beginPath();
  points.forEach(([x, y]) => context.lineTo(x, y));
  context.stroke();
}

function drawText(context, colour, text, x, y, align) {
  context.fillStyle = colour;
  context.textAlign = align;
  context.fillText(text, x, y);
}
