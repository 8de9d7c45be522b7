import { Chart } from "./chart.js";
import { Readouts, button, element } from "./dom.js";
import { Gestures } from "./gestures.js";

/** A titled box of a scene. It outlives the scene, so that its chart is repainted in place. */
export class Panel {
  readouts = new Readouts();
  title = element("h3");
  views = element("span", { class: "lp-tools" });
  words = element("div", { class: "lp-words" });
  view = 0;
  /** @type {Chart | undefined} */
  chart;
  /** @type {Gestures | undefined} */
  gestures;
  resetZoom = button("Reset zoom", () => this.unzoom());

  /**
   * @param {import("./types.js").PanelSpec} spec
   * @param {import("./player.js").Player} player
   */
  constructor(spec, player) {
    this.spec = spec;
    this.player = player;
    const header = element("header", {}, this.title);
    this.node = spec.folded
      ? element("details", { class: "lp-panel" }, element("summary", {}, header))
      : element("section", { class: "lp-panel" }, header);
    this.node.dataset.panel = spec.key;
    if (spec.figures.length) this.addChart(spec.folded ? this.node.appendChild(element("header")) : header);
    this.node.append(this.words);
  }

  /** @param {HTMLElement} header */
  addChart(header) {
    const chart = new Chart(this.player.plotly, () => this.changed());
    this.chart = chart;
    this.gestures =
      this.player.host && new Gestures(chart, this.player.host.send, () => this.player.envelope.picture);
    const save = button("Save as image", () => chart.save(this.spec.key, this.heading()), "save");
    header.append(this.gestures?.tools ?? "", this.resetZoom, this.views, save);
    if (!this.spec.folded) header.append(button("Enlarge", () => this.player.enlarge(this), "enlarge"));
    this.node.append(chart.node);
    this.resizes = new ResizeObserver(() => this.draw());
    this.resizes.observe(chart.node);
  }

  /** @param {import("./types.js").PanelSpec} spec */
  load(spec) {
    this.spec = spec;
    this.view = Math.min(this.view, Math.max(spec.figures.length - 1, 0));
    this.readouts = new Readouts();
    this.title.replaceChildren(this.readouts.node(spec.title));
    this.words.replaceChildren(
      spec.table.length ? this.table() : "",
      ...spec.lines.map((line) => element("p", {}, this.readouts.node(line))),
      spec.code ? element("pre", {}, spec.code) : "",
    );
    this.words.hidden = !this.words.childElementCount;
    const choices = spec.figures.length > 1 ? spec.figures : [];
    this.views.replaceChildren(
      ...choices.map((figure, view) => button(figure.name, () => this.choose(view))),
    );
  }

  heading() {
    const { timeline, value } = this.player.transport;
    return this.title.textContent + (timeline.label ? ` (${timeline.label} ${value})` : "");
  }

  table() {
    const rows = this.spec.table.map((row, r) => {
      const cells = row.map((cell, c) =>
        element(cell && !(r && c) ? "th" : "td", {}, this.readouts.node(cell)),
      );
      return element("tr", {}, ...cells);
    });
    const scroller = {
      class: "lp-table",
      tabindex: "0",
      role: "group",
      "aria-label": this.title.textContent ?? "",
    };
    return element("div", scroller, element("table", {}, ...rows));
  }

  /** @param {number} view */
  choose(view) {
    this.view = view;
    this.changed();
  }

  unzoom() {
    if (this.chart) Object.assign(this.chart, { zoom: {}, drawnAs: "" });
    this.changed();
  }

  changed() {
    this.draw();
    this.player.note();
  }

  async draw() {
    if (!this.chart) return;
    [...this.views.children].forEach((choice, view) => (choice.ariaPressed = String(view === this.view)));
    this.chart.take(this.spec.figures[this.view]);
    // The header comes first, as its buttons decide how much room the chart has.
    this.resetZoom.hidden = !Object.keys(this.chart.zoom).length;
    this.gestures?.refresh();
    await this.chart.draw(this.player.theme, this.player.frame);
  }

  destroy() {
    this.resizes?.disconnect();
    this.chart?.destroy();
    this.node.remove();
  }
}
