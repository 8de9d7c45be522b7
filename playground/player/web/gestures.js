// Hands on a chart. A gesture is sent to the server, which answers with a new scene.
import { button, element } from "./dom.js";
import { chartSpace } from "./plotly.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {{kind: "MoveStudent" | "MoveRow", row?: number}} Grip */

const REACH_PX = 16;
const CLICK_SLOP_PX = 4;
const ANSWER_WAIT_MS = 600;

export class Gestures {
  editing = false;
  toggle = button("Edit points", () => this.setEditing(!this.editing));
  classPicker = element("select", { "aria-label": "Class of new points" });
  hint = element("p", { class: "lp-hint" }, "Click to add, drag to move, click a point to remove it.");
  ghost = element("div", { class: "lp-ghost" });
  askedAt = -Infinity;

  /**
   * @param {import("./chart.js").Chart} chart
   * @param {import("./types.js").Send} send
   * @param {() => import("./types.js").Envelope["picture"]} picture
   */
  constructor(chart, send, picture) {
    this.chart = chart;
    this.send = send;
    this.picture = picture;
    this.undo = button("Undo", () => send({ kind: "Undo", only_edits: true }));
    this.tools = element("span", { class: "lp-tools" }, this.classPicker, this.undo, this.toggle);
    chart.node.append(this.hint, this.ghost);
    this.ghost.hidden = true;
    chart.node.addEventListener("pointerdown", (event) => this.press(event), true);
    chart.node.addEventListener("pointermove", (event) => this.point(event));
    // While a point is held, neither Plotly nor the page's scrolling may take the gesture.
    for (const type of ["mousedown", "touchstart"]) {
      chart.node.addEventListener(type, (event) => this.shield(event), { capture: true, passive: false });
    }
  }

  /** Follow a new scene. */
  refresh() {
    const classes = this.chart.figure?.classes ?? [];
    const chosen = this.classPicker.selectedIndex;
    this.classPicker.replaceChildren(...classes.map((name) => element("option", {}, name)));
    this.classPicker.selectedIndex = Math.max(0, Math.min(chosen, classes.length - 1));
    this.tools.hidden = !classes.length;
    this.setEditing(this.editing && classes.length > 0);
    this.askedAt = -Infinity;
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
    this.classPicker.hidden = !editing || Boolean(this.chart.figure?.layout.meta?.classByHeight);
  }

  /**
   * What the user would take hold of at a pixel.
   * @param {Point} pixel
   * @returns {Grip | undefined}
   */
  gripAt(pixel) {
    const space = chartSpace(this.chart.graph);
    let reach = REACH_PX;
    /** @type {Grip | undefined} */
    let nearest;
    for (const trace of this.chart.graph.data) {
      if (trace.meta !== (this.editing ? "rows" : "student")) continue;
      trace.x.forEach((/** @type {number} */ x, /** @type {number} */ i) => {
        const at = space.toPixel({ x, y: trace.y[i] });
        const distance = Math.hypot(at.x - pixel.x, at.y - pixel.y);
        if (!(distance < reach)) return;
        reach = distance;
        nearest = this.editing ? { kind: "MoveRow", row: trace.customdata[i][1] } : { kind: "MoveStudent" };
      });
    }
    return nearest;
  }

  get waiting() {
    return performance.now() - this.askedAt < ANSWER_WAIT_MS;
  }

  get active() {
    return Boolean(this.chart.drawnAs) && !this.chart.solid;
  }

  /** @param {PointerEvent} event */
  point(event) {
    if (!this.active || event.buttons) return;
    this.chart.node.classList.toggle("lp-grabbing", Boolean(this.gripAt(event)));
  }

  /** @param {Event} event */
  shield(event) {
    if (!this.editing && this.ghost.hidden) return;
    event.stopPropagation();
    event.preventDefault();
  }

  /** @param {PointerEvent} down */
  press(down) {
    if (!this.active || down.button || !chartSpace(this.chart.graph).contains(down)) return;
    const grip = this.gripAt(down);
    const held = new AbortController();
    const letGo = () => {
      held.abort();
      this.ghost.hidden = true;
    };
    const listen = { signal: held.signal, capture: true };
    if (grip) {
      this.moveGhost(down);
      window.addEventListener("pointermove", (event) => this.drag(grip, event), listen);
    }
    window.addEventListener("pointercancel", letGo, listen);
    window.addEventListener(
      "pointerup",
      (up) => {
        letGo();
        this.release(grip, up, Math.hypot(up.x - down.x, up.y - down.y) > CLICK_SLOP_PX);
      },
      listen,
    );
  }

  /** @param {Point} pixel */
  moveGhost(pixel) {
    const box = this.chart.node.getBoundingClientRect();
    this.ghost.hidden = false;
    this.ghost.style.translate = `${pixel.x - box.left}px ${pixel.y - box.top}px`;
  }

  /**
   * @param {Grip} grip
   * @param {Point} pixel
   */
  drag(grip, pixel) {
    this.moveGhost(pixel);
    // One question at a time: the bars follow as fast as the server answers, and no queue builds up.
    if (grip.kind !== "MoveStudent" || this.waiting) return;
    this.askedAt = performance.now();
    this.tell(grip, pixel);
  }

  /**
   * @param {Grip | undefined} grip
   * @param {Point} pixel
   * @param {boolean} dragged
   */
  release(grip, pixel, dragged) {
    const click = this.chart.figure?.click;
    if (dragged) {
      if (grip) this.tell(grip, pixel);
    } else if (grip?.kind === "MoveRow") {
      this.tell({ kind: "RemoveRow", row: grip.row }, pixel);
    } else if (this.editing) {
      const high = chartSpace(this.chart.graph).toData(pixel).y > 0.5;
      const position = this.classPicker.hidden ? Number(high) : this.classPicker.selectedIndex;
      this.tell({ kind: "AddRow", label: this.picture()?.classes[position] }, pixel);
    } else if (click) {
      this.tell({ kind: click }, pixel);
    }
  }

  /**
   * @param {{kind: string, row?: number, label?: string}} gesture
   * @param {Point} pixel
   */
  tell(gesture, pixel) {
    const { x, y } = chartSpace(this.chart.graph).toData(pixel);
    const { source, features } = this.picture() ?? {};
    this.send({ ...gesture, source, features, at: [x, y] });
    if (this.editing) this.undo.disabled = false; // it may be pressed before the answer has come
  }
}
