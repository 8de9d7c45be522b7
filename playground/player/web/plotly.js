// Everything that depends on plotly.js beyond its documented functions is in this file.

/**
 * Load the compressed library, once for the life of the browser tab.
 * @param {string} address
 * @returns {Promise<any>}
 */
export function loadPlotly(address) {
  const tab = /** @type {import("./types.js").Json} */ (window);
  tab.playgroundPlotly ??= (async () => {
    const response = await fetch(address);
    if (!response.ok || !response.body)
      throw new Error(`The charts could not be loaded (${response.status}).`);
    const source = await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).text();
    const script = Object.assign(document.createElement("script"), { text: source });
    document.head.append(script);
    script.remove();
    return tab.Plotly;
  })().catch((error) => {
    tab.playgroundPlotly = null; // so that the next scene tries again
    throw error;
  });
  return tab.playgroundPlotly;
}

/**
 * Redraw some scatter traces with new values, and nothing else. `Plotly.animate` would work out
 * every trace, contours and all, again on each frame; this runs only its last two stages.
 * @param {any} graph
 * @param {Map<number, import("./types.js").Json>} changes by trace index
 */
export function moveTraces(graph, changes) {
  const subplot = graph._fullLayout._plots.xy;
  const layer = subplot.overplot.select(".scatterlayer");
  for (const [index, values] of changes) {
    Object.assign(graph.data[index], values);
    const trace = graph._fullData[index];
    if (trace.visible !== true) continue;
    Object.assign(trace, values, {
      _length: Math.min(graph.data[index].x.length, graph.data[index].y.length),
    });
    const points = trace._module.calc(graph, trace);
    Object.assign(points[0], { trace, t: {} });
    graph.calcdata[index] = points;
    // One at a time, since Plotly would restack several next to each other.
    trace._module.plot(graph, subplot, [points], layer, { duration: 0 });
  }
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
