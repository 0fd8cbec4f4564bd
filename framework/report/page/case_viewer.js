// The panel that shows one case. The address names the open case, so it can be linked to.

const caseFragment = "#case=";
const mostRelatedCases = 12;

class CaseViewer {
  #run;
  #item = null;
  element = el("dialog", {
    "aria-label": "Case",
    click: (event) => event.target === this.element && this.element.close(),
    close: () => this.#setAddress(""),
    keydown: (event) => this.#press(event),
  });

  constructor(run) {
    this.#run = run;
    addEventListener("hashchange", () => this.followAddress());
  }

  followAddress() {
    if (location.hash.startsWith(caseFragment)) {
      const id = new URLSearchParams(location.hash.slice(1)).get("case");
      this.open(this.#run.cases.find((item) => item.id === id));
    }
  }

  // Nothing happens without a case.
  open(item) {
    if (!item) {
      return;
    }

    this.#item = item;
    const body = el("div", {class: "body"}, this.#related(), caseDetails(item));
    const panel = el("div", {class: "panel", tabindex: -1}, this.#header(), body);
    this.element.replaceChildren(panel);
    if (!this.element.open) {
      this.element.showModal();
    }

    panel.focus();
    body.querySelectorAll(".log").forEach((log) => (log.scrollTop = log.scrollHeight));
    this.#setAddress(caseFragment + encodeURIComponent(item.id));
  }

  #setAddress(fragment) {
    history.replaceState(null, "", location.href.split("#")[0] + fragment);
  }

  #siblings() {
    return this.#run.node(this.#item.node).cases;
  }

  #step(by) {
    const siblings = this.#siblings();
    this.open(siblings[siblings.indexOf(this.#item) + by]);
  }

  #press(event) {
    const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (by && !event.target.matches("video, pre")) {
      this.#step(by);
    }
  }

  #header() {
    const item = this.#item;
    const siblings = this.#siblings();
    const {route} = this.#run.node(item.node);
    const button = (label, text, click) => el("button", {"aria-label": label, click}, text);
    const timing = item.started !== "" && item.status !== "skipped" &&
      ` · ${durationText(item.seconds)} · ${timeText(item.started)}`;

    return el("header", {},
      el("div", {class: "heading"},
        el("h2", {}, item.node),
        el("div", {class: "tools"},
          siblings.length > 1 && [
            el("span", {class: "muted"},
              `${countText(siblings.indexOf(item) + 1)} of ${countText(siblings.length)}`),
            button("Previous case", "←", () => this.#step(-1)),
            button("Next case", "→", () => this.#step(1)),
          ],
          button("Close", "×", () => this.element.close()))),
      el("p", {class: "point"}, clipped(item.pointText, 300)),
      el("p", {class: "muted"}, statusLabel(item.status), ` · ${route}`, timing));
  }

  // The cases of other nodes at the same values of the axes.
  #related() {
    const item = this.#item;
    const others = this.#run.casesAt(item.point)
      .filter((other) => other !== item && other.point.length > 0)
      .slice(0, mostRelatedCases);
    const link = (other) =>
      el("button", {class: `status ${other.status}`, click: () => this.open(other)}, other.node);

    const label = el("span", {class: "muted"}, "At these axes");
    return others.length > 0 && el("div", {class: "related"}, label, others.map(link));
  }
}
