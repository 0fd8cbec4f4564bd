// When each case ran: a band for each node, with a lane for each of its cases that ran at once.

const mostBands = 40;
const timeAxisHeight = 26;
const timeUnits = [[3600, "h"], [60, "min"], [1, "s"], [1e-3, "ms"]];

// Gives each span the first lane that is free, and returns how many lanes that takes.
function assignLanes(spans) {
  const ends = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const free = ends.findIndex((end) => end <= span.start);
    span.lane = free < 0 ? ends.length : free;
    ends[span.lane] = span.end;
  }
  return ends.length;
}

function timeBands(run) {
  const origin = secondsOf(run.started);
  const spans = run.cases
    .filter((item) => item.started !== "" && item.status !== "skipped")
    .map((item) => {
      const start = secondsOf(item.started) - origin;
      return {item, start, end: start + item.seconds};
    });

  const byNode = groupedBy(spans, (span) => span.item.node);
  const groups = byNode.size > mostBands ? [["all nodes", spans]] : [...byNode];

  let bottom = 0;
  return groups.map(([name, members]) => {
    const lanes = assignLanes(members);
    const height = Math.min(16 * lanes, 160) + 12;
    bottom += height;
    return {name, spans: members, top: bottom - height, height, laneHeight: (height - 12) / lanes};
  });
}

class Timeline {
  #bands;
  #viewer;
  #whole;
  #time = d3.scale.linear();
  #surface;
  #dragStart = null;
  #hasZoomed = false;
  #selection = el("div", {class: "selection", hidden: ""});
  #reset = el("button", {hidden: "", click: () => this.#zoom(this.#whole)}, "Show all");

  constructor(bands, seconds, viewer) {
    this.#bands = bands;
    this.#viewer = viewer;

    const spans = bands.flatMap((band) => band.spans);
    const first = Math.min(0, d3.min(spans, (span) => span.start));
    this.#whole = [first, Math.max(seconds, d3.max(spans, (span) => span.end))];
    this.#time.domain(this.#whole);

    const height = d3.sum(bands, (band) => band.height) + timeAxisHeight;
    this.#surface = new Surface(this, height, "When each case ran");
    this.element = el("div", {class: "card timeline"}, filled(this.#surface.element, {
      pointerdown: (event) => this.#beginDrag(event),
      pointermove: (event) => this.#drag(event),
      pointerup: (event) => this.#endDrag(event),
      pointercancel: () => this.#dropSelection(),
    }, [this.#selection]));
    this.tools = el("div", {class: "tools"}, muted("Drag to zoom"), this.#reset);
  }

  #beginDrag(event) {
    [this.#dragStart] = this.#surface.placeOf(event);
    this.#hasZoomed = false;
    this.#surface.element.setPointerCapture(event.pointerId);
  }

  #dragged(event) {
    const [x] = this.#surface.placeOf(event);
    return d3.extent([this.#dragStart ?? x, x]);
  }

  #drag(event) {
    const [left, right] = this.#dragged(event);
    this.#selection.hidden = left === right;
    Object.assign(this.#selection.style, {left: `${left}px`, width: `${right - left}px`});
  }

  #endDrag(event) {
    const [left, right] = this.#dragged(event);
    this.#dropSelection();

    const from = Math.max(this.#time.invert(left), this.#whole[0]);
    const to = Math.min(this.#time.invert(right), this.#whole[1]);
    this.#hasZoomed = right - left > 6 && to - from > 1e-5;
    if (this.#hasZoomed) {
      this.#zoom([from, to]);
    }
  }

  #dropSelection() {
    this.#dragStart = null;
    this.#selection.hidden = true;
  }

  #zoom(domain) {
    this.#time.domain(domain);
    this.#reset.hidden = domain === this.#whole;
    this.#surface.redraw();
  }

  draw(context, width, theme) {
    const labels = this.#bands.map((band) => clipped(band.name, 24));
    const left = 16 + d3.max(labels, (label) => context.measureText(label).width);
    this.#time.range([left, width - 20]);
    this.#drawTimeAxis(context, width, theme);

    const colours = new Map(statuses.map((status) => [status, theme(status)]));
    this.#bands.forEach((band, i) => {
      drawText(context, theme("text"), labels[i], left - 12, band.top + band.height / 2, "right");

      // Failures come last, so that thousands of neighbours do not hide them.
      for (const failures of [false, true]) {
        for (const span of band.spans.filter(({item}) => isFailure(item.status) === failures)) {
          context.fillStyle = colours.get(span.item.status);
          this.#drawSpan(context, band, span);
        }
      }
    });
  }

  #drawTimeAxis(context, width, theme) {
    const [from, to] = this.#time.domain();
    const [unit, symbol] = timeUnits.find(([size]) => to >= 2 * size) ?? timeUnits.at(-1);
    const bottom = d3.sum(this.#bands, (band) => band.height);

    for (const tick of d3.scale.linear().domain([from / unit, to / unit]).ticks(width / 130)) {
      const x = Math.round(this.#time(tick * unit)) + 0.5;
      const text = `${numberText(tick, 9)} ${symbol}`;
      drawLine(context, theme("grid"), [[x, 0], [x, bottom + 4]]);
      drawText(context, theme("muted"), text, x, bottom + 16, "center");
    }
  }

  #drawSpan(context, band, span) {
    const [leftmost, rightmost] = this.#time.range();
    const left = Math.max(this.#time(span.start), leftmost);
    const right = Math.min(this.#time(span.end), rightmost);
    if (left > right) {
      return;
    }

    const top = band.top + 6 + span.lane * band.laneHeight;
    const height = band.laneHeight > 6 ? band.laneHeight - 2 : Math.max(band.laneHeight, 1);
    context.fillRect(left, top, Math.max(right - left - 1, 1.5), height);
  }

  itemAt(x, y) {
    const band = this.#bands.find(({top, height}) => y >= top && y < top + height);
    if (!band || x < this.#time.range()[0]) {
      return null;
    }

    const lane = Math.floor((y - band.top - 6) / band.laneHeight);
    const moment = this.#time.invert(x);
    const reach = this.#time.invert(x + 3) - moment;
    const distance = (span) => Math.max(span.start - moment, moment - span.end);
    const near = band.spans.filter((span) => span.lane === lane && distance(span) < reach);
    return near.sort((a, b) => distance(a) - distance(b))[0]?.item;
  }

  describe(item) {
    const outcome = `${statusText(item.status)}, ${durationText(item.seconds)}`;
    return [item.node, clipped(item.pointText, 80), outcome];
  }

  open(item) {
    if (!this.#hasZoomed) {
      this.#viewer.open(item);
    }
  }
}

function timelineSection(run, viewer) {
  const bands = timeBands(run);
  if (bands.length === 0) {
    return null;
  }

  const timeline = new Timeline(bands, run.seconds, viewer);
  return section("timeline", "Timeline", timeline.tools, timeline.element);
}
