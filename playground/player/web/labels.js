// Names written beside the lines that they name, each in the emptiest place along its line.
import { element } from "./dom.js";
import { wordsAt } from "./format.js";
import { moves } from "./marks.js";
import { plotArea } from "./plotly.js";

/** @typedef {ReturnType<typeof plotArea>} Area */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const CELL_PX = 6;
const MOST_STEPS = 400; // along one stroke, which may run far off the chart
const DWELL_MS = 1000; // while frames follow one another, a label keeps a spot for at least this long
const SETTLE_MS = 150;
const STOPS = Array.from({ length: 13 }, (_, i) => i / 12);
const SIDES = [
  [1, -1],
  [-1, -1],
  [0, -1],
  [1, 0],
  [1, 1],
  [-1, 1],
  [0, 1],
  [-1, 0],
];
// In cells of covered ink.
const COSTS = { side: 0.1, detour: 12, moving: 3, label: 60, marker: 2 };
const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));

export class Labels {
  node = element("div", { class: "lp-labels" });
  /** @type {{index: number, node: HTMLElement, text: Text, spot: number, since: number}[]} */
  labels = [];
  /** @type {Map<number, number[][]>} the still traces' pixels */
  ways = new Map();
  /** @type {Ink | undefined} */
  stillInk;
  font = "";
  lineHeight = 0;
  restTimer = 0;

  clear() {
    clearTimeout(this.restTimer);
    this.restTimer = 0;
    this.labels = [];
    this.node.replaceChildren();
  }

  /**
   * @param {any} graph
   * @param {import("./types.js").Json[]} traces
   */
  load(graph, traces) {
    this.clear();
    traces.forEach((trace, index) => {
      if (!trace.label) return;
      const { line, marker } = graph.data[index];
      const text = document.createTextNode("");
      const node = this.node.appendChild(element("span", {}, text));
      const colour = line?.color ?? (trace.marker?.color === "paper" ? marker.line.color : marker?.color);
      node.style.setProperty("--lp-of", colour ?? "currentColor");
      this.labels.push({ index, node, text, spot: -1, since: -Infinity });
    });
    if (!this.labels.length) return;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(this.node);
    [this.font, this.lineHeight] = [`${fontWeight} ${fontSize} ${fontFamily}`, 1.15 * parseFloat(fontSize)];
    const ink = (this.stillInk = new Ink(plotArea(graph)));
    this.ways = new Map(traces.map((trace, i) => [i, moves(trace) ? [] : ink.add(graph.data[i])]));
  }

  /**
   * @param {any} graph
   * @param {import("./types.js").Json[]} traces
   * @param {number} frame
   */
  show(graph, traces, frame) {
    if (!this.labels.length || !this.stillInk) return;
    const ink = new Ink(this.stillInk.area, this.stillInk);
    const ways = traces.map((trace, i) => (moves(trace) ? ink.add(graph.data[i]) : this.ways.get(i)));
    ruler.font = this.font;
    const [now, moving] = [performance.now(), this.restTimer !== 0];
    let held = false;
    for (const label of this.labels) {
      const trace = traces[label.index];
      const words = wordsAt(trace.label ?? "", frame);
      if (label.text.data !== words) label.text.data = words;
      const size = { width: ruler.measureText(words).width, height: this.lineHeight };
      const gap = 4 + (Number(graph.data[label.index].marker?.size) || 0) / 2;
      const stays = moving && now - label.since < DWELL_MS;
      held ||= stays;
      const spot = (/** @type {boolean} */ fixed) =>
        bestSpot(ways[label.index] ?? [], size, gap, trace.label_at ?? 1, label.spot, fixed, ink);
      const best = words && ((stays && spot(true)) || spot(false));
      label.node.style.visibility = best ? "" : "hidden";
      if (!best) continue;
      if (best.spot !== label.spot) Object.assign(label, { spot: best.spot, since: now });
      ink.cover(best.box, COSTS.label);
      ink.labels.push(best.box);
      label.node.style.translate = `${Math.round(ink.area.left + best.box.x)}px ${Math.round(ink.area.top + best.box.y)}px`;
    }
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.restTimer = 0;
      if (held) this.show(graph, traces, frame);
    }, SETTLE_MS);
  }
}

/**
 * @param {number[][]} way
 * @param {{width: number, height: number}} size
 * @param {number} gap
 * @param {number} wanted the share of the way at which it would best stand
 * @param {number} former the spot that it has, and leaves only for a clearly better one
 * @param {boolean} stays there, unless another label has come
 * @param {Ink} ink
 */
function bestSpot(way, { width, height }, gap, wanted, former, stays, ink) {
  /** @type {{spot: number, cost: number, box: Box} | undefined} */
  let best;
  if (!way.length) return best;
  STOPS.forEach((stop, s) => {
    const [atX, atY] = way[Math.round(stop * (way.length - 1))];
    SIDES.forEach(([right, down], side) => {
      const spot = s * SIDES.length + side;
      if (stays && spot !== former) return;
      const x = atX - width / 2 + right * (width / 2 + gap);
      const y = atY - height / 2 + down * (height / 2 + gap);
      const box = {
        x: Math.max(0, Math.min(x, ink.area.width - width)),
        y: Math.max(0, Math.min(y, ink.area.height - height)),
        width,
        height,
      };
      const wish =
        COSTS.detour * Math.abs(stop - wanted) + COSTS.side * side + COSTS.moving * Number(spot !== former);
      if ((best && wish >= best.cost) || ink.labels.some((other) => overlap(box, other))) return;
      // With a margin, so that it does not seem to name a neighbouring line.
      const cost = wish + ink.under({ ...box, y: box.y - CELL_PX, height: height + 2 * CELL_PX });
      if (!best || cost < best.cost) best = { spot, cost, box };
    });
  });
  return best;
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  const across = one.x < other.x + other.width && other.x < one.x + one.width;
  return across && one.y < other.y + other.height && other.y < one.y + one.height;
}

/** Which cells of a plotting area have something drawn in them. */
class Ink {
  cells = new Uint8Array();
  /** @type {Box[]} a label is left out rather than written over one of these */
  labels = [];

  /**
   * @param {Area} area
   * @param {Ink} [base]
   */
  constructor(area, base) {
    this.area = area;
    this.columns = Math.ceil(area.width / CELL_PX) + 1;
    this.cells = base?.cells.slice() ?? new Uint8Array(this.columns * (Math.ceil(area.height / CELL_PX) + 1));
  }

  /**
   * @param {import("./types.js").Json} trace
   * @returns {number[][]} pixels along it, as far as it is in sight
   */
  add({ type, x, y, mode, fill, marker }) {
    const { toX, toY, width, height } = this.area;
    /** @type {number[][]} */
    const way = [];
    const middles = [];
    if (type !== "scatter" || fill) return way;
    let [fromX, fromY] = [NaN, NaN];
    for (let i = 0; i < x.length; i++) {
      const [endX, endY] = [toX(x[i]), toY(y[i])];
      const length = mode === "lines" ? Math.hypot(endX - fromX, endY - fromY) : NaN;
      const steps = Math.min(Math.ceil(length / CELL_PX), MOST_STEPS) || 1;
      for (let step = steps - 1; step >= 0; step--) {
        const [atX, atY] = step
          ? [endX + ((fromX - endX) * step) / steps, endY + ((fromY - endY) * step) / steps]
          : [endX, endY];
        if (!(atX >= -1 && atX <= width + 1 && atY >= -1 && atY <= height + 1)) continue;
        way.push([atX, atY]);
        const size = marker ? (marker.size[i] ?? marker.size) : 0;
        this.cover(
          { x: atX - size / 2, y: atY - size / 2, width: size, height: size },
          marker ? COSTS.marker : 1,
        );
      }
      const middle = [(fromX + endX) / 2, (fromY + endY) / 2];
      const inSight = middle[0] >= 0 && middle[0] <= width && middle[1] >= 0 && middle[1] <= height;
      if (inSight && length > 1) middles.push(middle);
      [fromX, fromY] = [endX, endY];
    }
    // A label keeps to one of many sticks, however the others grow and shrink.
    return mode === "lines" && Number.isNaN(y[2]) ? middles : way;
  }

  /**
   * @param {Box} box
   * @param {number} cost
   */
  cover(box, cost) {
    this.visit(box, (cell) => (this.cells[cell] = Math.max(this.cells[cell], cost)));
  }

  /** @param {Box} box */
  under(box) {
    let total = 0;
    this.visit(box, (cell) => (total += this.cells[cell] ?? 0));
    return total;
  }

  /**
   * @param {Box} box
   * @param {(cell: number) => void} act
   */
  visit({ x, y, width, height }, act) {
    const [left, top] = [x, y].map((edge) => Math.max(0, Math.floor(edge / CELL_PX)));
    const right = Math.min((x + width) / CELL_PX, this.columns - 1);
    for (let row = top; row <= (y + height) / CELL_PX; row++) {
      for (let column = left; column <= right; column++) act(row * this.columns + column);
    }
  }
}
