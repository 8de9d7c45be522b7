// The moving traces of a flat chart. Plotly draws and styles a stand-in for each one, once; a frame
// then only rewrites those nodes' geometry. Asking Plotly for each frame would work out every trace
// again and replace nodes, which has the browser lay out every still marker too.
import { edgeOf } from "./fields.js";
import { wordsAt } from "./format.js";
import { drawnTrace } from "./plotly.js";

/** @typedef {import("./types.js").Json} Trace */

const AXES = ["x", "y", "z"];
const SMALLEST_STEP_PX = 0.3;

/** @param {Trace} trace */
export function moves(trace) {
  return (
    Boolean(trace.edge) ||
    AXES.some((axis) => typeof trace[axis] === "function") ||
    typeof trace.text?.[0] === "function"
  );
}

/**
 * A trace's coordinates and texts in one frame.
 * @param {Trace} trace
 * @param {number} frame
 * @returns {Trace}
 */
export function valuesAt(trace, frame) {
  if (trace.edge) return edgeOf(trace.edge.field, trace.edge.at[frame] ?? trace.edge.at[0], frame);
  /** @type {Trace} */
  const values = {};
  for (const axis of AXES) {
    if (trace[axis]) values[axis] = typeof trace[axis] === "function" ? trace[axis](frame) : trace[axis];
  }
  if (trace.text) values.text = trace.text.map((/** @type {any} */ words) => wordsAt(words, frame));
  return values;
}

/**
 * Values in plain sight, so that Plotly makes every node that any frame will need.
 * @param {Trace} trace
 * @param {import("./types.js").Json} layout
 */
export function standIn(trace, layout) {
  const isLine = trace.mode === "lines";
  const count = isLine ? 3 : valuesAt(trace, 0).x.length;
  /** @type {(axis: Trace, shares: number[]) => number[]} */
  const along = ({ range: [low, high], type }, shares) =>
    Array.from({ length: count }, (_, i) => low + (high - low) * shares[i % 3]).map((value) =>
      type === "log" ? 10 ** value : value,
    );
  const text = trace.text && { text: Array(count).fill("0") };
  return { x: along(layout.xaxis, [0.2, 0.5, 0.8]), y: along(layout.yaxis, [0.2, 0.8, 0.2]), ...text };
}

/**
 * @param {any} graph
 * @param {number} index of a trace that was drawn as a stand-in
 * @returns {(values: Trace) => void}
 */
export function mover(graph, index) {
  const { outline, fill, markers, labels, toX, toY } = drawnTrace(graph, index);
  const { floor } = graph.data[index];
  return (given) => {
    const values =
      floor === undefined
        ? given
        : { x: [...given.x, given.x.at(-1), given.x[0]], y: [...given.y, floor, floor] };
    Object.assign(graph.data[index], values); // for saving the chart, and for taking hold of a point
    const [x, y] = [values.x.map(toX), values.y.map(toY)];
    if (fill ?? outline) write(fill ?? outline, "d", pathThrough(x, y));
    if (fill) write(outline, "d", "");
    markers.forEach((marker, i) => write(marker, "transform", translation(x[i], y[i])));
    labels.forEach((label, i) => {
      const [startX, startY] = ["x", "y"].map((name) => Number(label.getAttribute(name)));
      write(label, "transform", translation(x[i] - startX, y[i] - startY));
      const text = /** @type {Text} */ (label.firstChild);
      if (text.data !== values.text[i]) text.data = values.text[i];
    });
  };
}

/**
 * @param {Element | null} node
 * @param {string} name
 * @param {string} value
 */
function write(node, name, value) {
  if (node?.getAttribute(name) !== value) node?.setAttribute(name, value);
}

/**
 * A point with no position is parked out of sight.
 * @param {number} x
 * @param {number} y
 */
function translation(x, y) {
  return Number.isFinite(x + y) ? `translate(${tenths(x)},${tenths(y)})` : "translate(-9999,0)";
}

/**
 * @param {number[]} x
 * @param {number[]} y
 */
function pathThrough(x, y) {
  let path = "";
  let last = -1;
  for (let i = 0; i < x.length; i++) {
    if (!Number.isFinite(x[i] + y[i])) last = -1;
    else if (last < 0 || Math.abs(x[i] - x[last]) + Math.abs(y[i] - y[last]) > SMALLEST_STEP_PX) {
      path += `${last < 0 ? "M" : "L"}${tenths(x[i])},${tenths(y[i])}`;
      last = i;
    }
  }
  return path;
}

/** @param {number} pixels */
function tenths(pixels) {
  return Math.round(10 * pixels) / 10;
}
