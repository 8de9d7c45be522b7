// What a hand can take hold of in a chart, and what dragging each thing does.
import { chartSpace } from "./plotly.js";
import { Puppet, lookUp } from "./puppet.js";

/** @typedef {import("./types.js").Point} At */
/** @typedef {{what: string, row?: number, at: At}} Grip */

/**
 * A drag previews a place, and returns the gesture that would make it so.
 * @typedef {object} Drag
 * @property {(to: At) => import("./types.js").Json | undefined} move
 * @property {"always" | "at rest" | "never"} asks when the server is told, before the hand lets go
 */

const NEAR_PIVOT_PX = 24;

/**
 * The nearest of these things within reach of a pixel. A knob or a point comes before a line.
 * @param {any} graph
 * @param {At} pixel
 * @param {string[]} things
 * @param {number} slack pixels beyond a mark's own size
 */
export function gripAt(graph, pixel, things, slack) {
  const space = chartSpace(graph);
  /** @type {Grip | undefined} */
  let nearest;
  let least = Infinity;
  for (const trace of graph.data) {
    if (!things.includes(trace.meta)) continue;
    const pixels = trace.x.map((/** @type {number} */ x, /** @type {number} */ i) =>
      space.toPixel({ x, y: trace.y[i] }),
    );
    const reach = slack + (Number(trace.marker?.size) || 6) / 2;
    pixels.forEach((/** @type {At} */ point, /** @type {number} */ i) => {
      const at = trace.marker ? point : nearestOnStroke(pixel, point, pixels[i + 1] ?? point);
      const distance = Math.hypot(at.x - pixel.x, at.y - pixel.y);
      const rank = distance + (trace.marker ? 0 : 100);
      if (!(distance < reach && rank < least)) return;
      least = rank;
      nearest = { what: trace.meta, row: trace.customdata?.[i][1], at: space.toData(at) };
    });
  }
  return nearest;
}

/** @type {(pixel: At, from: At, to: At) => At} */
function nearestOnStroke(pixel, from, to) {
  const [across, up] = [to.x - from.x, to.y - from.y];
  const along = ((pixel.x - from.x) * across + (pixel.y - from.y) * up) / (across ** 2 + up ** 2 || 1);
  const share = Math.max(0, Math.min(1, along));
  return { x: from.x + share * across, y: from.y + share * up };
}

/**
 * @param {Grip} grip
 * @param {import("./chart.js").Chart} chart
 * @param {import("./player.js").Player} player
 * @param {(y: number) => string | undefined} classAt
 * @returns {Drag}
 */
export function dragOf({ what, row, at: from }, chart, player, classAt) {
  const puppet = player.scene?.puppet && new Puppet(player.scene.puppet);
  const holding = (/** @type {string} */ thing) =>
    player.charts.find(({ figure }) => figure?.data.some(({ meta }) => meta === thing));
  const drawn = (/** @type {string} */ thing) =>
    chart.graph.data.filter((/** @type {any} */ { meta }) => meta === thing);
  /** @type {(start: At, pose?: number[], knobs?: Record<string, number>) => object} */
  const startAt = (start, pose, knobs) => {
    player.preview(holding("start"), ({ meta }, { y }) =>
      meta === "start" ? { x: [start.x], y: [start.y] } : { y: y.map(() => NaN) },
    );
    player.pose = pose;
    if (puppet && pose) player.preview(holding("curve"), puppet.preview(pose, knobs));
    return { kind: "StartAt", at: [start.x, start.y] };
  };
  switch (what) {
    case "rows":
      return { asks: "never", move: ({ x, y }) => ({ kind: "MoveRow", row, label: classAt(y), at: [x, y] }) };
    case "timeline":
      return { asks: "never", move: ({ y }) => void player.transport.jump(player.transport.nearest(y)) };
    case "start":
      return { asks: puppet ? "at rest" : "always", move: (to) => startAt(to, puppet?.poseAt(to)) };
    case "student":
      return {
        asks: "always",
        move: ({ x, y }) => {
          const heights = [...drawn("curve"), ...drawn("class")].map((curve) => lookUp(x, curve.x, curve.y));
          const place = { x: [x], y: [heights.length ? Math.max(...heights) : y] };
          player.preview(chart, ({ meta }) => (meta === "student" ? place : {}));
          return { kind: "MoveStudent", at: [x, y] };
        },
      };
  }
  if (!puppet) throw new Error(`“${what}” cannot be dragged.`);
  const { poses } = puppet.spec;
  const before = player.pose ?? poses[Math.min(player.frame, poses.length - 1)];
  const [pivot, shoulder] = ["shift", "tilt"].map((knob) => drawn(knob)[0].x[0]);
  const [here, there] = [from.x, pivot].map((x) => chartSpace(chart.graph).toPixel({ x, y: 0 }).x);
  const tilts = what === "tilt" ? here !== there : Math.abs(here - there) > NEAR_PIVOT_PX;
  return {
    asks: "at rest",
    move: (to) => {
      const pose = puppet.dragged(before, from, to, tilts ? pivot : undefined);
      const carried = to.x - from.x;
      return startAt(puppet.startOf(pose), pose, { shift: pivot + carried, tilt: shoulder + carried });
    },
  };
}
