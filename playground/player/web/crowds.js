// A browser handles each of Plotly's markers on its own in every frame, even those that hold still.
// A crowd of still ones is therefore shown as one line that has a marker at each corner.
import { svg } from "./dom.js";
import { drawnTrace } from "./plotly.js";

const CROWD = 100;
let crowdsMade = 0;

/**
 * Put Plotly's own markers back, before it draws again.
 * @param {Element} graph
 */
export function releaseCrowds(graph) {
  for (const crowd of graph.querySelectorAll(".lp-crowd")) crowd.remove();
  for (const markers of graph.querySelectorAll(".lp-gathered")) markers.classList.remove("lp-gathered");
}

/**
 * @param {any} graph
 * @param {number} index of a scatter trace that holds still
 */
export function gatherCrowd(graph, index) {
  const { x, y, mode, marker: style } = graph.data[index];
  if (mode !== "markers" || x.length < CROWD || Array.isArray(style.size)) return;
  const { markers, toX, toY } = drawnTrace(graph, index);
  const id = `lp-crowd-${crowdsMade++}`;
  const shape = /** @type {Element} */ (markers[0].cloneNode());
  for (const name of ["transform", "class"]) shape.removeAttribute(name);
  const corners = x.map(
    (/** @type {number} */ value, /** @type {number} */ i) => `${toX(value)},${toY(y[i])}`,
  );
  const marker = svg("marker", { id, markerUnits: "userSpaceOnUse", overflow: "visible" }, shape);
  const line = svg("polyline", { points: corners.join(" "), fill: "none", style: `marker: url(#${id})` });
  markers[0].parentElement?.classList.add("lp-gathered");
  markers[0].parentElement?.after(svg("g", { class: "lp-crowd" }, marker, line));
}
