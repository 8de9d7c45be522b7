// Hands on a chart. A gesture is sent to the server, which answers with a new scene.
import { button, element } from "./dom.js";
import { dragOf, gripAt } from "./grips.js";
import { chartSpace } from "./plotly.js";

/** @typedef {import("./types.js").Point} Point */

const SLACK_PX = { mouse: 5, touch: 12 };
const CLICK_SLOP_PX = 4;
const HAND_REST_MS = 120;
const HANDLES = ["student", "tilt", "shift", "curve", "start"];

export class Gestures {
  editing = false;
  holding = false;
  toggle = button("Edit points", () => this.setEditing(!this.editing));
  classPicker = element("select", { "aria-label": "Class of new points" });
  hint = element("p", { class: "lp-hint" }, "Click to add, drag to move, click a point to remove it.");
  ghost = element("div", { class: "lp-ghost", hidden: "" });

  /**
   * @param {import("./chart.js").Chart} chart
   * @param {import("./player.js").Player} player
   */
  constructor(chart, player) {
    this.chart = chart;
    this.player = player;
    this.undo = button("Undo", () => player.host?.send({ kind: "Undo", only_edits: true }));
    this.tools = element("span", { class: "lp-tools" }, this.classPicker, this.undo, this.toggle);
    chart.node.append(this.hint, this.ghost);
    chart.node.addEventListener("pointerdown", (event) => this.press(event), true);
    chart.node.addEventListener("pointermove", (event) => this.point(event));
    // While something is held, neither Plotly nor the page's scrolling may take the gesture.
    for (const type of ["mousedown", "touchstart"]) {
      chart.node.addEventListener(type, (event) => this.shield(event), { capture: true, passive: false });
    }
  }

  /** Follow a new scene. */
  refresh() {
    const classes = (this.player.host && this.chart.figure?.classes) ?? [];
    const chosen = this.classPicker.selectedIndex;
    this.classPicker.replaceChildren(...classes.map((name) => element("option", {}, name)));
    this.classPicker.selectedIndex = Math.max(0, Math.min(chosen, classes.length - 1));
    this.tools.hidden = !classes.length;
    this.setEditing(this.editing && classes.length > 0);
  }

  /** @param {string} step what it would take back */
  offerUndo(step) {
    this.undo.disabled = !step;
    this.undo.title = step && `Undo ${step}`;
  }

  /** @param {boolean} editing */
  setEditing(editing) {
    this.editing = editing;
    this.toggle.ariaPressed = String(editing);
    this.hint.hidden = this.undo.hidden = !editing;
    this.classPicker.hidden = !editing || this.chart.figure?.lanes.at(-1) === 1;
  }

  /**
   * The class whose lane is at a height. Two lanes share the chart; more lie beneath it.
   * @param {number} y
   */
  classAt(y) {
    const lanes = this.chart.figure?.lanes ?? [];
    const reach = Math.abs(lanes[1] - lanes[0]) / 2;
    const lane = lanes.findIndex((height) => Math.abs(Math.max(y, Math.min(...lanes)) - height) <= reach);
    return this.player.envelope.picture?.classes[lane];
  }

  /** @param {PointerEvent} event */
  gripUnder(event) {
    const things = this.editing ? ["rows"] : ["timeline", ...(this.player.host ? HANDLES : [])];
    const grip = gripAt(
      this.chart.graph,
      event,
      things,
      event.pointerType === "touch" ? SLACK_PX.touch : SLACK_PX.mouse,
    );
    if (grip?.what === "curve" && !this.player.scene?.puppet) return;
    const lane = this.classAt(chartSpace(this.chart.graph).toData(event).y);
    return grip?.what === "rows" && lane && lane !== this.classAt(grip.at.y) ? undefined : grip;
  }

  get active() {
    return Boolean(this.chart.drawnAs) && !this.chart.solid;
  }

  /** @param {PointerEvent} event */
  point(event) {
    if (!this.active || event.buttons) return;
    this.chart.node.classList.toggle("lp-grabbing", Boolean(this.gripUnder(event)));
  }

  /** @param {Event} event */
  shield(event) {
    if (!this.editing && !this.holding) return;
    event.stopPropagation();
    event.preventDefault();
  }

  /** @param {PointerEvent} down */
  press(down) {
    if (!this.active || down.button || !chartSpace(this.chart.graph).contains(down)) return;
    const { player } = this;
    const grip = this.gripUnder(down);
    if (grip) player.transport.pause();
    const drag = grip && dragOf(grip, this.chart, player, (y) => this.classAt(y));
    const held = new AbortController();
    /** @type {import("./types.js").Json | undefined} */
    let unsent;
    let [moved, timer] = [false, 0];
    // One question at a time: the numbers follow as fast as the server answers, and no queue builds up.
    const ask = () => {
      if (player.host?.busy()) return void (timer = setTimeout(ask, HAND_REST_MS / 4));
      this.tell(unsent);
      unsent = undefined;
    };
    const move = (/** @type {PointerEvent} */ event) => {
      const starts = !moved && Math.hypot(event.x - down.x, event.y - down.y) > CLICK_SLOP_PX;
      if (!(moved ||= starts) || !drag) return;
      if (starts) player.hold(true);
      if (grip.what === "rows") this.moveGhost(event);
      unsent = drag.move(chartSpace(this.chart.graph).toData(event));
      clearTimeout(timer);
      if (drag.asks === "always") ask();
      if (drag.asks === "at rest") timer = setTimeout(ask, HAND_REST_MS);
    };
    const letGo = (/** @type {PointerEvent} */ up) => {
      held.abort();
      clearTimeout(timer);
      this.holding = false;
      this.ghost.hidden = true;
      if (moved) this.tell(unsent);
      else if (up.type === "pointerup") this.click(grip, chartSpace(this.chart.graph).toData(up));
      if (moved && drag) player.hold(false);
    };
    this.holding = Boolean(grip);
    const listen = { signal: held.signal, capture: true };
    window.addEventListener("pointermove", move, listen);
    window.addEventListener("pointercancel", letGo, listen);
    window.addEventListener("pointerup", letGo, listen);
  }

  /** @param {Point} pixel */
  moveGhost(pixel) {
    const box = this.chart.node.getBoundingClientRect();
    this.ghost.hidden = false;
    this.ghost.style.translate = `${pixel.x - box.left}px ${pixel.y - box.top}px`;
  }

  /**
   * @param {import("./grips.js").Grip | undefined} grip
   * @param {Point} point
   */
  click(grip, { x, y }) {
    const [at, kind] = [[x, y], this.chart.figure?.click];
    const picked = this.player.envelope.picture?.classes[this.classPicker.selectedIndex];
    if (grip?.what === "rows") this.tell({ kind: "RemoveRow", row: grip.row, at });
    else if (this.editing) this.tell({ kind: "AddRow", label: this.classAt(y) ?? picked, at });
    else if (kind) this.tell({ kind, at });
  }

  /** @param {any} gesture */
  tell(gesture) {
    if (!gesture) return;
    const { source, features } = this.player.envelope.picture ?? {};
    this.player.host?.send({ ...gesture, source, features });
    if (this.editing) this.undo.disabled = false; // it may be pressed before the answer has come
  }
}
