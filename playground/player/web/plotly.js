// Everything that depends on plotly.js beyond its documented functions is in this file.

/**
 * The nodes that Plotly made for a scatter trace, and the scales that place them.
 * @param {any} graph
 * @param {number} index
 */
export function drawnTrace(graph, index) {
  /** @type {Element} */
  const group = graph.querySelector(`.scatterlayer .trace${graph._fullData[index].uid}`);
  return {
    outline: group.querySelector(".js-line"),
    fill: group.querySelector(".js-fill"),
    markers: [...group.querySelectorAll(".point")],
    labels: [...group.querySelectorAll(".textpoint text")],
    ...plotArea(graph),
  };
}

/**
 * Where a flat chart's plotting area lies in its box, and the scales within it.
 * @param {any} graph
 */
export function plotArea(graph) {
  const { xaxis, yaxis } = graph._fullLayout;
  return {
    left: xaxis._offset,
    top: yaxis._offset,
    width: xaxis._length,
    height: yaxis._length,
    toX: (/** @type {number} */ value) => xaxis.c2p(value) ?? NaN,
    toY: (/** @type {number} */ value) => yaxis.c2p(value) ?? NaN,
  };
}

/**
 * Conversions between the window's pixels and a flat chart's own units.
 * @param {any} graph
 */
export function chartSpace(graph) {
  const { xaxis, yaxis } = graph._fullLayout;
  const box = graph.getBoundingClientRect();
  const [left, top] = [box.left + xaxis._offset, box.top + yaxis._offset];
  /** @type {(value: number, length: number) => number} */
  const within = (value, length) => Math.max(0, Math.min(length, value));
  return {
    width: xaxis._length,
    /** @param {import("./types.js").Point} pixel */
    contains: ({ x, y }) => x >= left && x <= left + xaxis._length && y >= top && y <= top + yaxis._length,
    /** @param {import("./types.js").Point} pixel */
    toData: ({ x, y }) => ({
      x: xaxis.p2l(within(x - left, xaxis._length)),
      y: yaxis.p2l(within(y - top, yaxis._length)),
    }),
    /** @param {import("./types.js").Point} point */
    toPixel: ({ x, y }) => ({ x: left + xaxis.l2p(x), y: top + yaxis.l2p(y) }),
  };
}

/**
 * The camera as it is now, even in the middle of a drag.
 * @param {any} graph
 */
export function liveCamera(graph) {
  return graph._fullLayout?.scene?._scene?.getCamera();
}
