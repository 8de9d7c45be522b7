// A grid of values from Python, drawn as flat colours and as the lines along which it has some value.
import { element } from "./dom.js";
import { plotArea } from "./plotly.js";

const PIXEL = 2; // of the shading, in the screen's

export class Shading {
  node = element("canvas", { class: "lp-shading", hidden: "" });
  /** @type {ImageData | undefined} */
  image;
  /** @type {Float32Array[]} how far across the grid each of the image's columns lies, and how far up each row */
  places = [];

  /**
   * @param {any} graph
   * @param {import("./types.js").Figure["shading"]} spec
   */
  load(graph, spec) {
    this.node.hidden = !spec;
    if (!spec) return;
    const { left, top, width, height, toX, toY } = plotArea(graph);
    const { across, up } = spec.field;
    /** @type {(length: number, ends: number[]) => Float32Array} */
    const places = (length, [first, last]) =>
      Float32Array.from({ length: Math.ceil(length / PIXEL) }, (_, i) =>
        Math.max(0, Math.min(0.9999, ((i + 0.5) * PIXEL - first) / (last - first))),
      );
    this.places = [places(width, across.map(toX)), places(height, up.map(toY))];
    this.image = new ImageData(this.places[0].length, this.places[1].length);
    Object.assign(this.node, { width: this.image.width, height: this.image.height });
    Object.assign(this.node.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }

  /**
   * @param {import("./types.js").Figure["shading"]} spec
   * @param {number} frame
   */
  show(spec, frame) {
    if (!spec || !this.image) return;
    const { field, cuts, colours } = spec;
    const { values, shape } = field.at(frame);
    const [layers, rows, columns] = shape;
    const [xs, ys] = [columns, rows].map((stops, axis) => this.places[axis].map((at) => at * (stops - 1)));
    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    const line = new Float32Array(columns);
    for (let layer = 0; layer < layers; layer++) {
      const palette = new Uint32Array(Uint8Array.from(colours[layer].flat()).buffer);
      for (let j = 0, pixel = 0, band = 0; j < ys.length; j++) {
        const [first, share] = [(layer * rows + Math.floor(ys[j])) * columns, ys[j] % 1];
        for (let c = 0; c < columns; c++)
          line[c] = values[first + c] + share * (values[first + columns + c] - values[first + c]);
        for (let i = 0; i < xs.length; i++, pixel++) {
          const c = xs[i] | 0;
          const value = line[c] + (xs[i] - c) * (line[c + 1] - line[c]);
          while (band < cuts.length && value >= cuts[band]) band++;
          while (band > 0 && value < cuts[band - 1]) band--;
          if (palette[band]) pixels[pixel] = palette[band];
        }
      }
    }
    this.node.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  /** As Plotly's own background pictures, for saving the chart. */
  get pictures() {
    const whole = {
      xref: "paper",
      yref: "paper",
      x: 0,
      y: 1,
      sizex: 1,
      sizey: 1,
      sizing: "stretch",
      layer: "below",
    };
    return this.node.hidden ? [] : [{ ...whole, source: this.node.toDataURL() }];
  }
}

/**
 * By marching squares, with the strokes joined up so that dashes run on.
 * @param {import("./types.js").Field} field
 * @param {number} level
 * @param {number} frame
 */
export function edgeOf({ across, up, at }, level, frame) {
  const { values, shape } = at(frame);
  const [, rows, columns] = shape;
  /** @type {Map<number, number>} from one crossed side of a cell to the next, with the higher values to one side */
  const next = new Map();
  for (let corner = 0; corner < values.length - columns; corner++) {
    if (corner % columns === columns - 1 || Math.floor(corner / columns) % rows === rows - 1) continue;
    const high = values[corner] >= level;
    const far = corner + columns;
    if (
      values[corner + 1] >= level === high &&
      values[far] >= level === high &&
      values[far + 1] >= level === high
    )
      continue;
    // A side is twice its first corner, plus one if it goes up.
    const sides = [2 * corner, 2 * corner + 3, 2 * far, 2 * corner + 1];
    const highs = [corner, corner + 1, far + 1, far].map((each) => values[each] >= level);
    for (let side = 0; side < 4; side++) {
      if (!highs[side] || highs[(side + 1) % 4]) continue;
      const onward = [1, 2, 3].map((turn) => (side + turn) % 4).find((other) => highs[(other + 1) % 4]) ?? 0;
      next.set(sides[side], sides[onward]);
    }
  }
  /** @type {number[][]} */
  const [x, y] = [[], []];
  const ends = new Set(next.values());
  for (const start of [...[...next.keys()].filter((side) => !ends.has(side)), ...next.keys()]) {
    if (!next.has(start)) continue;
    for (let /** @type {number | undefined} */ side = start; side !== undefined;) {
      const [corner, rises] = [side >> 1, side & 1];
      const share = (level - values[corner]) / (values[corner + (rises ? columns : 1)] - values[corner]);
      const row = Math.floor(corner / columns) % rows;
      x.push(
        across[0] + (((corner % columns) + (rises ? 0 : share)) / (columns - 1)) * (across[1] - across[0]),
      );
      y.push(up[0] + ((row + (rises ? share : 0)) / (rows - 1)) * (up[1] - up[0]));
      /** @type {number | undefined} */
      const onward = next.get(side);
      next.delete(side);
      side = onward;
    }
    x.push(NaN);
    y.push(NaN);
  }
  return { x, y };
}
