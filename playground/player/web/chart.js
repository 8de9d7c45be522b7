import { gatherCrowd, releaseCrowds } from "./crowds.js";
import { element } from "./dom.js";
import { Shading } from "./fields.js";
import { wordsAt } from "./format.js";
import { Labels } from "./labels.js";
import { mover, moves, standIn, valuesAt } from "./marks.js";
import { liveCamera } from "./plotly.js";
import { themed } from "./theme.js";

// By default a button offers to upload the chart, with the user's data in it.
const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
const SOLID_REST_MS = 250;
const NO_SOLID = "The 3-D view could not be loaded. Check the connection, then choose it again.";

/** One Plotly figure, kept in step with the frame. */
export class Chart {
  /** @type {any} */
  graph = element("div", { class: "lp-graph" });
  labels = new Labels();
  shading = new Shading();
  failure = element("p", { class: "lp-failure", hidden: "" });
  node = element(
    "div",
    { class: "lp-chart", role: "img" },
    this.shading.node,
    this.graph,
    this.labels.node,
    this.failure,
  );
  /** @type {import("./types.js").Figure | undefined} */
  figure;
  /** @type {Record<string, number[]>} the ranges that the user has zoomed to, by axis */
  zoom = {};
  meaning = ""; // of the axes; the zoom lasts while it stays
  /** @type {unknown} */
  camera;
  /** @type {Map<number, (values: import("./types.js").Json) => void> | undefined} by trace index */
  movers;
  /** @type {((trace: import("./types.js").Json, values: import("./types.js").Json) => object) | undefined} */
  preview; // where a drag has moved things, until the server's answer takes over
  /** @type {Record<string, number[]>} the axes hold still under a hand */
  heldRanges = {};
  drawnAs = "";
  frame = 0;
  solidTimer = 0;

  /**
   * @param {any} plotly
   * @param {() => void} onZoom also called when the camera has turned
   */
  constructor(plotly, onZoom) {
    this.plotly = plotly;
    this.onZoom = onZoom;
  }

  get solid() {
    return Boolean(this.figure?.layout.scene);
  }

  /** @returns {import("./types.js").Vantage} */
  get vantage() {
    return { meaning: this.meaning, zoom: this.zoom, camera: liveCamera(this.graph) ?? this.camera };
  }

  /** @param {import("./types.js").Figure} figure the one to draw next */
  take(figure) {
    this.camera = liveCamera(this.graph) ?? this.camera;
    if (figure.layout.uirevision !== this.meaning) this.zoom = {};
    this.meaning = figure.layout.uirevision;
    this.figure = figure;
  }

  /** @param {boolean} held */
  hold(held) {
    const handled = this.figure?.data.some(({ meta }) => meta);
    const axes = held && handled && this.drawnAs && !this.solid ? ["xaxis", "yaxis"] : [];
    this.heldRanges = Object.fromEntries(axes.map((axis) => [axis, [...this.graph.layout[axis].range]]));
  }

  /**
   * Draw the figure in full if its still parts, the theme or the size have changed.
   * @param {import("./theme.js").Theme} theme
   * @param {number} frame
   */
  async draw(theme, frame) {
    if (this.solid && this.plotly.loadWhole) frame = await this.takeWholeLibrary(frame);
    this.failure.hidden = !(this.solid && this.plotly.loadWhole);
    this.failure.textContent = this.failure.hidden ? "" : NO_SOLID;
    const figure = this.failure.hidden && this.figure;
    const size = { width: this.node.clientWidth, height: this.node.clientHeight };
    if (!figure || !size.width || !size.height) return void (this.drawnAs = "");
    const ranges = { ...this.zoom, ...this.heldRanges };
    const drawnAs = JSON.stringify([
      figure.data,
      figure.data.map(pointCount),
      figure.layout,
      figure.shading,
      theme,
      size,
      ranges,
    ]);
    if (drawnAs === this.drawnAs) return this.show(frame);
    this.labels.clear();
    this.drawnAs = drawnAs;
    this.describe(frame);

    const layout = { ...themed(figure.layout, theme), ...size };
    layout.template.layout.font.family = theme.font;
    delete layout.uirevision; // Plotly would drop the user's zoom whenever a run changes the range
    for (const [axis, range] of Object.entries(ranges)) if (layout[axis]) layout[axis].range = [...range];
    if (this.solid && this.camera) layout.scene.camera = this.camera;
    // On a touch screen, a swipe over a chart should scroll the page.
    if (!this.solid && matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    const data = figure.data.map((trace) => {
      const values = moves(trace) && (this.solid ? valuesAt(trace, frame) : standIn(trace, layout));
      return { ...themed(trace, theme), ...values };
    });
    const first = !this.graph.data;
    this.movers = undefined;
    releaseCrowds(this.graph);
    const drawing = this.plotly.react(this.graph, data, layout, CONFIG);
    if (first) {
      this.graph.on("plotly_relayout", (/** @type {object} */ change) => this.rememberZoom(change));
      // Plotly also redraws by itself, as when a font arrives, and then the stand-ins are back.
      this.graph.on("plotly_afterplot", () => this.takeOverMarks());
    }
    await drawing;
    if (!this.movers) this.takeOverMarks();
  }

  /**
   * A page starts with a library that draws only flat charts. Returns the frame reached meanwhile.
   * @param {number} frame
   */
  async takeWholeLibrary(frame) {
    const flat = this.plotly;
    this.destroy();
    this.frame = frame;
    this.plotly = await flat.loadWhole().catch(() => flat);
    return this.frame;
  }

  takeOverMarks() {
    if (!this.figure || !this.drawnAs || this.solid) return;
    this.movers = new Map(this.movingTraces().map(([index]) => [index, mover(this.graph, index)]));
    releaseCrowds(this.graph);
    this.figure.data.forEach((trace, index) => moves(trace) || gatherCrowd(this.graph, index));
    this.shading.load(this.graph, this.figure.shading);
    this.labels.load(this.graph, this.figure.data);
    this.show(this.frame);
  }

  /** @param {number} frame */
  show(frame) {
    this.frame = frame;
    if (!this.figure || !this.drawnAs) return;
    this.describe(frame);
    for (const [index, move] of this.movers ?? []) {
      const trace = this.figure.data[index];
      const values = valuesAt(trace, frame);
      move({ ...values, ...this.preview?.(trace, values) });
    }
    this.shading.show(this.figure.shading, frame);
    this.labels.show(this.graph, this.figure.data, frame);
    // A 3-D chart is slow to redraw without a graphics card, so it skips frames and never holds up the rest.
    if (this.solid) this.solidTimer ||= setTimeout(() => this.moveSolid(), SOLID_REST_MS);
  }

  /** @param {number} frame */
  describe(frame) {
    this.frame = frame;
    if (this.figure) this.node.ariaLabel = wordsAt(this.figure.description, frame);
  }

  movingTraces() {
    return [...(this.figure?.data ?? []).entries()].filter(([, trace]) => moves(trace));
  }

  moveSolid() {
    this.solidTimer = 0;
    if (!this.solid || !this.drawnAs) return;
    if (this.node.matches(":active")) return this.show(this.frame); // wait until the user lets go of it
    const changes = new Map(
      this.movingTraces().map(([index, trace]) => [index, valuesAt(trace, this.frame)]),
    );
    const along = (/** @type {string} */ axis) => [...changes.values()].map((values) => values[axis]);
    this.graph.layout.scene.camera = liveCamera(this.graph);
    this.plotly.restyle(this.graph, { x: along("x"), y: along("y"), z: along("z") }, [...changes.keys()]);
  }

  /** @param {object} change */
  rememberZoom(change) {
    const axes = Object.keys(change).flatMap((key) => key.match(/^[xy]axis(?=\.range)/) ?? []);
    for (const axis of axes) this.zoom[axis] = [...this.graph.layout[axis].range];
    if (axes.length || "scene.camera" in change) this.onZoom();
  }

  destroy() {
    clearTimeout(this.solidTimer);
    this.labels.clear();
    this.drawnAs = "";
    this.plotly.purge(this.graph);
  }
}

/** @param {import("./types.js").Json} trace */
function pointCount(trace) {
  return trace.edge ? 0 : valuesAt(trace, 0).x.length;
}
