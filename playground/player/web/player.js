// Shows frame i of a scene. Every number comes from Python; nothing here knows what it means.
import { Clicker } from "./clicker.js";
import { Controls } from "./controls.js";
import { decodeScene } from "./decode.js";
import { button, element, smallScreen } from "./dom.js";
import { Glossary } from "./glossary.js";
import { keyList, listenForKeys } from "./keys.js";
import { Layout } from "./layout.js";
import { Lesson } from "./lesson.js";
import { Panel } from "./panel.js";
import { Stage } from "./stage.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";
import { SceneWords } from "./words.js";

const WORKINGS = "numbers"; // as in scene.py

export class Player {
  /** @type {import("./types.js").Scene | undefined} */
  scene;
  /** @type {import("./types.js").Envelope} */
  envelope = { digest: -1, place: { frame: null, cue: NaN, views: "", enlarged: "" } };
  /** @type {Map<string, Panel>} */
  panels = new Map();
  enlarged = ""; // a panel's key, or WORKINGS
  held = false; // something is being dragged
  /** @type {number[] | undefined} the previewed curve's, from which a second quick drag goes on */
  pose;
  lifetime = new AbortController();
  transport = new Transport({
    show: (frame) => this.show(frame),
    seek: (value) => this.seek(value),
    rest: () => this.rest(),
  });
  words = new SceneWords();
  layout = new Layout();
  clicker = new Clicker(this);
  glossary = new Glossary(this.lifetime.signal);
  presets = element("div", { class: "lp-tools" });
  numbers = button("This update, in numbers", () => this.toggleWorkings());
  status = element("p", { class: "lp-status", role: "status" });
  keys = keyList();
  root = element("div", { class: "lp", "data-testid": "player", tabindex: "-1" });
  stage = new Stage(this.root, () => this.staged(), this.lifetime.signal);
  present = button("Present", () => this.stage.toggle());
  loads = 0;

  /**
   * @param {HTMLElement} parent
   * @param {any} plotly
   * @param {import("./types.js").Host} [host] absent in a stand-alone page
   * @param {import("./types.js").Deck | "paper"} [deck] on paper, the scene is only drawn
   */
  constructor(parent, plotly, host, deck = host && deckOf(host)) {
    this.plotly = plotly;
    this.host = host;
    this.onPaper = deck === "paper";
    this.root.classList.toggle("lp-paper", this.onPaper);
    this.lesson = new Lesson(() => this.unzoom(), deck === "paper" ? undefined : deck, host?.send);
    const help = button("?", () => this.toggleKeyList());
    help.ariaLabel = help.title = "List the keys";
    const share = host ? button("Share", () => this.share()) : "";
    this.controls = new Controls(
      element("div", { class: "lp-controls", role: "group", "aria-label": "Settings" }),
      host,
    );
    const { words, lesson, layout, glossary } = this;
    const tools = element("div", { class: "lp-tools" }, share, this.present, help);
    this.bar = element("div", { class: "lp-bar" }, this.transport.node, tools);
    this.foot = element("div", { class: "lp-foot" }, this.presets, this.numbers);
    const screen = element(
      "div",
      { class: "lp-screen" },
      element(
        "header",
        { class: "lp-heading" },
        words.title,
        lesson.parts,
        words.note,
        words.prose,
        words.headline,
      ),
      layout.grid,
      this.bar,
      this.foot,
      lesson.node,
      this.controls.node,
    );
    this.root.append(screen, layout.below, glossary.node, glossary.tip, this.status, this.keys);
    parent.append(this.stage.node);
    this.theme = readTheme(this.root);
    if (!this.onPaper) listenForKeys(this, this.lifetime.signal);
    this.transport.speed.onchange = () => this.note();
    window.addEventListener("pagehide", () => this.leave(), { signal: this.lifetime.signal });
    // In the next frame: moving panels from within the observer would have it report a loop.
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.refit()));
    for (const node of [screen, layout.grid]) this.resizes.observe(node);
  }

  get frame() {
    return this.transport.frame;
  }

  get charts() {
    return [...this.panels.values()].flatMap(({ chart }) => chart ?? []);
  }

  /** @param {import("./types.js").PanelSpec[] | null} [specs] */
  panelsOf(specs) {
    return (specs ?? []).flatMap(({ key }) => this.panels.get(key) ?? []);
  }

  /**
   * Take a scene, or news about the current one. The frame, the zoom and the camera stay.
   * @param {import("./types.js").Envelope} envelope
   * @param {Uint8Array} bytes
   */
  async load(envelope, bytes) {
    const turn = ++this.loads;
    const [before, told] = [this.scene, this.envelope];
    const scene = before && envelope.digest === told.digest ? before : await decodeScene(bytes);
    if (turn !== this.loads || this.lifetime.signal.aborted) return;
    const { place } = envelope;
    const sameName = scene.name === before?.name && envelope.course?.position === told.course?.position;
    const cued = place.cue !== told.place.cue || !sameName;
    [this.scene, this.envelope] = [scene, envelope];
    // Play may have been pressed since the drag or the typed start that this scene answers.
    if (!sameName || (cued && envelope.course)) this.transport.pause();
    if (cued) this.transport.cancelRest();
    const { timeline: former, value } = this.transport;
    const kept = Math.floor((value / former.per_epoch) * scene.timeline.per_epoch + 1e-9);
    const rescaled = !cued && former.per_epoch !== scene.timeline.per_epoch;
    if (cued || scene !== before) {
      // Without a host, there is no other stretch to be had.
      const timeline = this.host ? scene.timeline : { ...scene.timeline, stretch: null };
      this.transport.load(timeline, cued ? (place.frame ?? timeline.opening) : rescaled ? kept : value);
    }
    if (scene !== before) this.build(scene);
    if (cued) this.lookAs(place);
    const formerPlace = this.lesson.place.name;
    this.words.introduce(scene, envelope.course);
    this.lesson.load(scene, envelope.course);
    const turned = this.lesson.place.name !== formerPlace;
    if (turned && before) this.stage.node.scrollIntoView({ block: "nearest" });
    if (turned && before && envelope.course) this.unzoom();
    if (!this.held && !this.host?.busy()) this.endPreviews();
    this.root.classList.remove("lp-stale");
    for (const { gestures } of this.panels.values()) gestures?.offerUndo(envelope.undo ?? "");
    if (turned) this.clicker.turned();
    await this.draw();
    if (turn !== this.loads) return;
    if (rescaled && this.transport.value !== kept) this.seek(kept);
    this.root.dataset.scene = String(envelope.digest);
    if (before || place.frame !== null) this.note();
  }

  /** @param {import("./types.js").Place} place */
  lookAs({ views, enlarged, speed, vantages }) {
    const chosen = Object.fromEntries(views.split(",").map((pair) => pair.split(":")));
    for (const [key, panel] of this.panels) {
      panel.view = Number(chosen[key]) < panel.spec.figures.length ? Number(chosen[key]) : 0;
      if (panel.chart && !panel.chart.drawnAs) Object.assign(panel.chart, vantages?.[key]);
      panel.takeFigure();
    }
    if (speed) this.transport.speed.value = speed;
    this.enlarged = enlarged;
  }

  /** Tell the host where the player is. That costs no round trip. */
  note() {
    if (!this.scene || this.lifetime.signal.aborted) return;
    const panels = [...this.panels];
    const { timeline, value, speed } = this.transport;
    const atOpening = value === timeline.values[this.transport.nearest(timeline.opening)];
    this.host?.note({
      // On a reported timeline the frame is a setting, and comes from there.
      frame: timeline.reported || (atOpening && this.envelope.place.frame === null) ? null : value,
      cue: this.envelope.place.cue,
      views: panels.flatMap(([key, { view }]) => (view ? [`${key}:${view}`] : [])).join(),
      enlarged: this.enlarged,
      speed: speed.value,
      vantages: Object.fromEntries(
        panels.flatMap(([key, { chart }]) => (chart ? [[key, chart.vantage]] : [])),
      ),
    });
  }

  /** @param {import("./types.js").Scene} scene */
  build(scene) {
    this.glossary.load(scene.terms);
    this.words.load(scene, this.glossary, this.host?.send);
    // With no transport, its row has room for the words.
    const row = scene.timeline.label ? this.foot : this.bar;
    if (this.words.told.parentNode !== row) row.prepend(this.words.told);
    this.presets.replaceChildren(
      ...Object.entries(scene.presets).map(([name, value]) => button(name, () => this.seek(value))),
    );
    this.root.classList.toggle("lp-lesson", Boolean(scene.lesson));
    this.numbers.hidden = !scene.workings;
    const former = this.panels;
    const specs = [...scene.panels, ...scene.details, ...(scene.workings ?? [])];
    this.panels = new Map(specs.map((spec) => [spec.key, former.get(spec.key) ?? new Panel(spec, this)]));
    for (const spec of specs) this.panels.get(spec.key)?.load(spec);
    for (const [key, panel] of former) if (!this.panels.has(key)) panel.destroy();
  }

  async draw() {
    const { scene } = this;
    if (!scene || this.lifetime.signal.aborted) return;
    const panels = this.panelsOf(scene.panels);
    const enlarged = panels.find(({ spec }) => spec.key === this.enlarged);
    const open = this.enlarged === WORKINGS && Boolean(scene.workings);
    if (!enlarged && !open) this.enlarged = "";
    this.numbers.ariaPressed = String(open);
    const noSidebar = this.stage.presenting || (scene.lesson && smallScreen().matches);
    if (!this.envelope.ahead) this.controls.load(noSidebar ? (this.envelope.controls ?? []) : []);
    this.theme = readTheme(this.root);
    this.showWords();
    this.layout.arrange(
      panels,
      this.panelsOf(scene.details),
      open ? this.panelsOf(scene.workings) : undefined,
      this.onPaper ? undefined : enlarged,
      this.onPaper,
    );
    await Promise.all([...this.panels.values()].map((panel) => panel.draw()));
    this.root.dataset.frame = String(this.transport.value);
  }

  unzoom() {
    for (const panel of this.panels.values()) if (Object.keys(panel.chart?.zoom ?? {}).length) panel.unzoom();
  }

  refit() {
    if (this.scene && !this.layout.fitted) this.draw();
  }

  /** @param {number} frame */
  show(frame) {
    this.endPreviews();
    for (const chart of this.charts) chart.show(frame);
    this.showWords();
    this.root.dataset.frame = String(this.transport.value);
    if (!this.transport.playing) this.note();
  }

  showWords() {
    this.words.show(this.frame);
    const shut = this.enlarged === WORKINGS ? [] : this.panelsOf(this.scene?.workings);
    for (const panel of this.panels.values()) if (!shut.includes(panel)) panel.showWords(this.frame);
    if (this.status.firstChild) this.status.replaceChildren();
  }

  /**
   * @param {import("./chart.js").Chart | undefined} chart
   * @param {import("./chart.js").Chart["preview"]} preview
   */
  preview(chart, preview) {
    if (chart) Object.assign(chart, { preview }).show(this.frame);
    this.root.classList.add("lp-stale");
  }

  endPreviews() {
    for (const chart of this.charts) chart.preview = undefined;
    this.pose = undefined;
    this.root.classList.remove("lp-stale");
  }

  /** @param {boolean} held */
  hold(held) {
    this.held = held;
    this.root.classList.toggle("lp-held", held);
    for (const chart of this.charts) chart.hold(held);
    if (held || this.host?.busy()) return;
    this.endPreviews();
    this.draw();
  }

  /** @param {number} value */
  seek(value) {
    const { values, step, label } = this.transport.timeline;
    this.transport.jump(this.transport.nearest(value));
    this.transport.cancelRest();
    const missing = this.transport.value !== value;
    const obtainable = step && value > values[0] && value < values[this.transport.last];
    if (missing && obtainable && this.host) this.host.send({ kind: "Seek", value });
    else this.rest();
    if (!missing) return;
    this.status.textContent = `Showing ${label} ${this.transport.value}, the nearest frame to ${value}.`;
  }

  /** A clicker has no other key for the answer. */
  stepOrReveal() {
    if (this.frame === this.transport.last) this.lesson.question.open = true;
    this.transport.step(1);
  }

  rest() {
    const { timeline, value } = this.transport;
    const [first, last] = timeline.stretch ?? [value, value];
    if (timeline.reported) this.host?.send({ kind: "Rest", value });
    else if (value < first || value > last) this.host?.send({ kind: "Seek", value });
    this.note();
  }

  share() {
    this.transport.pause();
    if (this.stage.presenting) this.stage.toggle();
    this.rest();
    this.host?.send({ kind: "Share" });
  }

  /** @param {string} key of the panel that fills the screen, or stops doing so */
  enlarge(key) {
    this.enlarged = key === this.enlarged ? "" : key;
    this.draw();
    this.note();
  }

  toggleWorkings() {
    if (!this.scene?.workings) return;
    this.enlarge(WORKINGS);
    this.host?.renew(); // they are sent only while they are open
  }

  staged() {
    this.present.textContent = this.stage.presenting ? "Exit" : "Present";
    this.host?.stage(this.stage.presenting);
    this.draw();
  }

  toggleKeyList() {
    if (this.keys.open) this.keys.close();
    else this.keys.showModal();
  }

  /** Hand in what a timer or the playing still holds back. */
  leave() {
    this.lesson.handIn();
    if (this.transport.cancelRest()) this.rest();
    else if (this.transport.playing) this.note();
    this.transport.pause();
  }

  destroy() {
    this.leave();
    this.lifetime.abort();
    this.resizes.disconnect();
    for (const panel of this.panels.values()) panel.destroy();
    this.stage.node.remove();
  }
}

/**
 * @param {import("./types.js").Host} host
 * @returns {import("./types.js").Deck}
 */
function deckOf({ send }) {
  return {
    turn: (by) => send({ kind: "Turn", by }),
    goTo: (value) => send({ kind: "Set", name: "part", value }),
    reset: () => send({ kind: "Reset" }),
  };
}
