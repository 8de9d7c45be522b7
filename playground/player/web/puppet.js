// The preview of a dragged curve. Python supplies one shape; this only stretches and shifts it.

/** @typedef {import("./types.js").Point} Spot */
/** @typedef {number[]} Pose a stretch and a shift */

export const KNOBS = ["tilt", "shift"];
const EDGE = 0.005; // beyond this near to its lowest or highest, a height says nothing of the place on the shape

export class Puppet {
  /** @param {import("./types.js").PuppetSpec} spec */
  constructor(spec) {
    this.spec = spec;
  }

  /** @param {Spot} start a point of the surface */
  poseAt({ x, y }) {
    return this.spec.to_pose.map(([across, up]) => across * x + up * y);
  }

  /** @param {Pose} pose */
  startOf([stretch, shift]) {
    const [x, y] = this.spec.to_start.map(([first, second]) => first * stretch + second * shift);
    return { x, y };
  }

  /**
   * The pose in which the point that was taken hold of lies under the hand.
   * @param {Pose} pose as it was
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} [pivot] moving up or down tilts the curve about this x; without, it only shifts it
   */
  dragged([stretch, shift], from, to, pivot) {
    const { along, heights } = this.spec;
    const placeOf = (/** @type {number} */ y) =>
      lookUp(Math.max(EDGE, Math.min(1 - EDGE, y)), heights, along);
    const held = stretch * from.x + shift;
    const stays = placeOf(to.y) === placeOf(lookUp(held, along, heights));
    const place = stays ? held : placeOf(to.y);
    const tilted = pivot === undefined ? stretch : (place - (stretch * pivot + shift)) / (from.x - pivot);
    return [tilted, place - tilted * to.x];
  }

  /**
   * Moves the points that ride on the curve, and hides what would be left behind.
   * @param {Pose} pose
   * @param {Record<string, number>} knobs where the hand has carried them, whatever a new scene says
   * @returns {import("./chart.js").Chart["preview"]}
   */
  preview([stretch, shift], knobs = {}) {
    const { along, heights } = this.spec;
    return ({ rides, meta }, { x, y }) => {
      if (!rides) return {};
      if (!rides.length) return { y: y.map(() => NaN) };
      if (meta in knobs) x = [knobs[meta]];
      y = [...y];
      for (let i = rides[0]; i < y.length; i += rides[1])
        y[i] = lookUp(stretch * x[i] + shift, along, heights);
      return { x, y };
    };
  }
}

/**
 * Read a drawn line at a value, joining its points with straight strokes.
 * @param {number} value
 * @param {number[]} from ascending
 * @param {number[]} to
 */
export function lookUp(value, from, to) {
  const after = from.findIndex((each) => each >= value);
  if (after <= 0) return to[after ? to.length - 1 : 0];
  const share = (value - from[after - 1]) / (from[after] - from[after - 1]);
  return to[after - 1] + share * (to[after] - to[after - 1]);
}
