import { Chart } from "./chart.js";
import { Readouts, button, element, svg } from "./dom.js";
import { Gestures } from "./gestures.js";
import { savePicture } from "./picture.js";
import { drawnTrace } from "./plotly.js";
import { KNOBS } from "./puppet.js";

const SPARE_MARGIN_PX = 5; // Plotly widens a margin to fit its words

/** A titled part of a scene. It outlives the scene, so that its chart is repainted in place. */
export class Panel {
  readouts = new Readouts();
  title = element("h2");
  views = element("span", { class: "lp-tools" });
  key = element("div", { class: "lp-key" });
  shares = element("div", { class: "lp-shares" });
  words = element("div", { class: "lp-words" });
  view = 0;
  /** @type {Chart | undefined} */
  chart;
  /** @type {Gestures | undefined} */
  gestures;
  /** @type {Map<number, Element>} the key's samples, by trace */
  swatches = new Map();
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
    this.node.append(this.shares, this.words);
  }

  /** What decides how much room it takes. */
  get needs() {
    return [
      this.spec.key,
      this.spec.lines.length,
      this.spec.table.length,
      this.key.textContent,
      this.chart?.figure?.least_height,
    ];
  }

  /** @param {HTMLElement} header */
  addChart(header) {
    const chart = new Chart(this.player.plotly, () => this.changed());
    this.chart = chart;
    this.gestures = new Gestures(chart, this.player);
    const save = button("Save as image", () => savePicture(chart, this.spec.key, this.heading()), "save");
    header.append(this.gestures.tools, this.resetZoom, this.views, save);
    if (!this.spec.folded)
      header.append(button("Enlarge", () => this.player.enlarge(this.spec.key), "enlarge"));
    this.node.classList.add("lp-charted");
    this.node.append(this.key, chart.node);
    this.resizes = new ResizeObserver(() => this.draw());
    this.resizes.observe(chart.node);
  }

  /** @param {import("./types.js").PanelSpec} spec */
  load(spec) {
    // Without a server nothing can answer a drag, so nothing looks draggable.
    const bare = spec.figures.map((figure) => ({
      ...figure,
      data: figure.data.filter(({ meta }) => !KNOBS.includes(meta)),
    }));
    this.spec = this.player.host ? spec : { ...spec, figures: bare };
    this.view = Math.min(this.view, Math.max(spec.figures.length - 1, 0));
    const readouts = (this.readouts = new Readouts());
    this.title.replaceChildren(...readouts.nodes(spec.title, spec.folded ? undefined : this.player.glossary));
    this.shares.hidden = !spec.shares.length;
    this.node.classList.toggle("lp-slim", spec.shares.length > 0);
    this.node.classList.toggle("lp-wide", spec.folded || spec.table[0]?.length > 5);
    this.shares.replaceChildren(
      ...spec.shares.map(({ colour }) => element("i", { style: `background: ${colour}` })),
      element("p", {}, ...spec.shares.map(({ label }) => element("span", {}, ...readouts.nodes(label)))),
    );
    this.words.replaceChildren(
      spec.table.length ? this.table() : "",
      ...spec.lines.map((line) => element("p", {}, ...readouts.nodes(line, this.player.glossary))),
      spec.code ? element("pre", {}, spec.code) : "",
    );
    this.words.hidden = !this.words.childElementCount;
    const choices = spec.figures.length > 1 ? spec.figures : [];
    this.views.replaceChildren(
      ...choices.map((figure, view) => button(figure.name, () => this.choose(view))),
    );
    this.takeFigure();
  }

  /** All around the chart comes first, as it decides how much room the chart has. */
  takeFigure() {
    if (!this.chart) return;
    const figure = this.spec.figures[this.view];
    [...this.views.children].forEach((choice, view) => (choice.ariaPressed = String(view === this.view)));
    this.chart.take(figure);
    const { t, b } = { ...figure.layout.template.layout.margin, ...figure.layout.margin };
    const least = `min(${figure.least_height + SPARE_MARGIN_PX}px, var(--lp-room, 9999px))`;
    this.chart.node.style.minHeight = `calc(${least} + ${t + b}px * var(--lp-scale))`;
    this.node.classList.toggle("lp-snug", figure.snug);
    this.resetZoom.hidden = !Object.keys(this.chart.zoom).length;
    this.gestures?.refresh();
    const keyed = [...figure.data.entries()].filter(([, trace]) => trace.key);
    this.swatches = new Map(keyed.map(([index]) => [index, svg("svg", { viewBox: "-8 -8 16 16" })]));
    this.key.replaceChildren(
      ...keyed.map(([index, { key }]) => element("span", {}, this.swatches.get(index) ?? "", key)),
    );
  }

  /** Copies of what Plotly has drawn. */
  fillKey() {
    const { chart } = this;
    if (!chart?.drawnAs || chart.solid) return;
    for (const [index, swatch] of this.swatches) {
      const { fillcolor, marker } = chart.graph.data[index];
      const { markers, outline } = drawnTrace(chart.graph, index);
      const sample = fillcolor
        ? svg("circle", { r: "7", fill: fillcolor })
        : (markers[0] ?? outline)?.cloneNode();
      if (!(sample instanceof Element)) continue;
      sample.removeAttribute("class");
      if (marker) sample.setAttribute("transform", `scale(${11 / (marker.size[0] ?? marker.size)})`);
      else sample.setAttribute("d", "M-8,0H8");
      swatch.replaceChildren(sample);
    }
  }

  heading() {
    const { timeline, value } = this.player.transport;
    return this.title.textContent + (timeline.label ? ` (${timeline.label} ${value})` : "");
  }

  table() {
    const rows = this.spec.table.map((row, r) => {
      const cells = row.map((cell, c) =>
        element(cell && !(r && c) ? "th" : "td", {}, ...this.readouts.nodes(cell)),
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
    this.takeFigure();
    this.draw();
    this.player.note();
  }

  /** @param {number} frame */
  showWords(frame) {
    this.readouts.show(frame);
    this.spec.shares.forEach(({ size }, part) => {
      /** @type {HTMLElement} */ (this.shares.children[part]).style.flexGrow = String(size[frame] ?? size[0]);
    });
  }

  async draw() {
    await this.chart?.draw(this.player.theme, this.player.frame);
    this.fillKey();
  }

  destroy() {
    this.resizes?.disconnect();
    this.chart?.destroy();
    this.node.remove();
  }
}
