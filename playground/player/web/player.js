// Shows frame i of a scene. Every number comes from Python; nothing here knows what it means.
import { decodeScene } from "./decode.js";
import { Readouts, button, element } from "./dom.js";
import { keyList, listenForKeys } from "./keys.js";
import { Lesson } from "./lesson.js";
import { Panel } from "./panel.js";
import { Stage } from "./stage.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";

export class Player {
  /** @type {import("./types.js").Scene | undefined} */
  scene;
  /** @type {import("./types.js").Envelope} */
  envelope = { digest: -1, place: { frame: null, cue: NaN, views: "", enlarged: "" } };
  /** @type {Map<string, Panel>} */
  panels = new Map();
  /** @type {Panel | undefined} */
  enlarged;
  readouts = new Readouts();
  lifetime = new AbortController();
  transport = new Transport({
    show: (frame) => this.show(frame),
    seek: (value) => this.seek(value),
    rest: () => this.rest(),
  });
  headline = element("div", { class: "lp-headline" });
  presets = element("div", { class: "lp-tools" });
  grid = element("div", { class: "lp-grid" });
  notice = element("div", { class: "lp-notice" });
  details = element("div", { class: "lp-details" });
  status = element("p", { class: "lp-status", role: "status" });
  keys = keyList();
  root = element("div", { class: "lp", "data-testid": "player", tabindex: "-1" });
  stage = new Stage(this.root, () => this.restage(), this.lifetime.signal);
  present = button("Present", () => this.stage.toggle());
  loads = 0;

  /**
   * @param {HTMLElement} parent
   * @param {any} plotly
   * @param {import("./types.js").Host} [host] absent in a stand-alone page
   */
  constructor(parent, plotly, host) {
    this.plotly = plotly;
    this.host = host;
    this.lesson = new Lesson(host?.send);
    const help = button("?", () => this.toggleKeyList());
    help.ariaLabel = help.title = "List the keys";
    const share = host ? button("Share", () => this.share()) : "";
    const bar = element(
      "div",
      { class: "lp-bar" },
      this.transport.node,
      element("div", { class: "lp-tools" }, share, this.present, help),
    );
    const summary = element("div", { class: "lp-summary" }, this.headline, this.presets);
    const screen = element(
      "div",
      { class: "lp-screen" },
      this.lesson.above,
      bar,
      summary,
      this.grid,
      this.notice,
      this.lesson.question,
    );
    this.root.append(screen, this.details, this.status, this.keys);
    parent.append(this.stage.node);
    this.theme = readTheme(this.root);
    listenForKeys(this, this.lifetime.signal);
    this.transport.speed.onchange = () => this.note();
    window.addEventListener("pagehide", () => this.leave(), { signal: this.lifetime.signal });
  }

  get frame() {
    return this.transport.frame;
  }

  get mainPanels() {
    return [...this.panels.values()].filter((panel) => panel.node.parentNode === this.grid);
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
    const sameName = scene.name === before?.name;
    const cued = place.cue !== told.place.cue || !sameName;
    [this.scene, this.envelope] = [scene, envelope];
    if (!sameName) this.transport.pause();
    const { timeline: former, value } = this.transport;
    const kept = Math.floor((value / former.per_epoch) * scene.timeline.per_epoch + 1e-9);
    const rescaled = !cued && former.per_epoch !== scene.timeline.per_epoch;
    if (cued || scene !== before) {
      // Without a host, there is no other stretch to be had.
      const timeline = this.host ? scene.timeline : { ...scene.timeline, stretch: null };
      this.transport.load(timeline, cued ? (place.frame ?? timeline.opening) : rescaled ? kept : value);
    }
    if (scene !== before) this.build(scene);
    if (!before) this.lookAs(place);
    for (const { gestures } of this.panels.values()) gestures?.offerUndo(envelope.undo ?? "");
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
      if (panel.chart) Object.assign(panel.chart, vantages?.[key]);
    }
    if (speed) this.transport.speed.value = speed;
    this.enlarged = this.panels.get(enlarged);
    this.arrange();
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
      enlarged: this.enlarged?.spec.key ?? "",
      speed: speed.value,
      vantages: Object.fromEntries(
        panels.flatMap(([key, { chart }]) => (chart ? [[key, chart.vantage]] : [])),
      ),
    });
  }

  /** @param {import("./types.js").Scene} scene */
  build(scene) {
    this.readouts = new Readouts();
    this.headline.replaceChildren(
      ...scene.headline.map((words) => element("span", {}, this.readouts.node(words))),
    );
    this.presets.replaceChildren(
      ...Object.entries(scene.presets).map(([name, value]) => button(name, () => this.seek(value))),
    );

    this.lesson.load(scene);
    const { notice } = scene;
    this.notice.hidden = !notice;
    if (notice) {
      const { remedy } = notice;
      const offer = remedy && this.host ? button(remedy.label, () => this.host?.send(remedy.event)) : "";
      this.notice.dataset.tone = notice.tone;
      this.notice.replaceChildren(element("p", {}, notice.text), offer);
    }

    const former = this.panels;
    this.panels = new Map();
    this.fill(this.grid, scene.panels, former);
    this.fill(this.details, scene.details, former);
    for (const [key, panel] of former) if (!this.panels.has(key)) panel.destroy();
    this.grid.dataset.count = String(scene.panels.length);
    this.arrange();
  }

  /**
   * @param {HTMLElement} container
   * @param {import("./types.js").PanelSpec[]} specs
   * @param {Map<string, Panel>} former
   */
  fill(container, specs, former) {
    specs.forEach((spec, position) => {
      const panel = former.get(spec.key) ?? new Panel(spec, this);
      this.panels.set(spec.key, panel);
      panel.load(spec);
      const there = container.children[position];
      if (there !== panel.node) container.insertBefore(panel.node, there ?? null);
    });
  }

  async draw() {
    this.theme = readTheme(this.root);
    this.showWords();
    await Promise.all([...this.panels.values()].map((panel) => panel.draw()));
    this.root.dataset.frame = String(this.transport.value);
  }

  /** @param {number} frame */
  show(frame) {
    for (const panel of this.panels.values()) panel.chart?.show(frame);
    this.showWords();
    this.root.dataset.frame = String(this.transport.value);
    if (!this.transport.playing) this.note();
  }

  showWords() {
    for (const { readouts } of [this, ...this.panels.values()]) readouts.show(this.frame);
    if (this.status.firstChild) this.status.replaceChildren();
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

  /** @param {Panel | undefined} chosen fills the screen, or stops doing so */
  enlarge(chosen) {
    this.enlarged = chosen === this.enlarged ? undefined : chosen;
    this.arrange();
    this.note();
  }

  arrange() {
    if (this.enlarged?.node.parentNode !== this.grid) this.enlarged = undefined;
    for (const panel of this.mainPanels) {
      panel.node.classList.toggle("lp-enlarged", panel === this.enlarged);
      panel.node.classList.toggle("lp-set-aside", Boolean(this.enlarged) && panel !== this.enlarged);
    }
  }

  restage() {
    this.present.textContent = this.stage.presenting ? "Exit" : "Present";
    this.draw();
  }

  toggleKeyList() {
    if (this.keys.open) this.keys.close();
    else this.keys.showModal();
  }

  /** Hand in what a timer or the playing still holds back. */
  leave() {
    if (this.transport.cancelRest()) this.rest();
    else if (this.transport.playing) this.note();
    this.transport.pause();
  }

  destroy() {
    this.leave();
    this.lifetime.abort();
    for (const panel of this.panels.values()) panel.destroy();
    this.stage.node.remove();
  }
}
