// The counterpart of encode.py.
import { formatNumber, wordsAt } from "./format.js";
import { gunzip, halves, unpack } from "./packets.js";

const GAP = 65535;

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<import("./types.js").Scene>}
 */
export async function decodeScene(bytes) {
  const { header, body } = unpack(bytes);
  const [floats, packed] = halves(body).map((part) => part.slice());
  const integers = await gunzip(new Response(packed)).arrayBuffer();
  /** @type {Map<string, unknown>} a curve and its area share their values, as do a shading and its edge */
  const shared = new Map();
  /** @param {any} value JSON.parse's own reviver is several times slower */
  const revived = (value) => {
    if (!value || typeof value !== "object") return value;
    const name = value.$ === "moving" || value.$ === "field" ? JSON.stringify(value) : "";
    if (shared.has(name)) return shared.get(name);
    for (const key of Object.keys(value))
      if (typeof value[key] === "object") value[key] = revived(value[key]);
    if (!value.$) return value;
    const made = value.$ === "field" ? reviveField(value, integers) : revive(value, floats.buffer, integers);
    if (name) shared.set(name, made);
    return made;
  };
  return revived(JSON.parse(header));
}

/**
 * Each frame is stored as its change from the one before.
 * @param {Uint8Array | Uint16Array | Float64Array} values
 * @param {number} width of a frame
 */
function accumulate(values, width) {
  for (let i = width; i < values.length; i++) values[i] += values[i - width];
}

/**
 * @param {import("./types.js").Json} stored
 * @param {ArrayBuffer} buffer
 * @returns {import("./types.js").Field}
 */
function reviveField({ at, shape: [frames, ...shape], across, up, meanings, last }, buffer) {
  const size = shape[0] * shape[1] * shape[2];
  const levels = new Uint8Array(buffer, at, frames * size).slice();
  accumulate(levels, size);
  const values = new Float32Array(size);
  const valuesAt = (/** @type {number} */ frame) => {
    const first = Math.min(frame, frames - 1) * size;
    for (let i = 0; i < size; i++) values[i] = meanings[levels[first + i]];
    return values;
  };
  return {
    across,
    up,
    at: (frame) => (last && frame >= frames - 1 ? last.at(0) : { shape, values: valuesAt(frame) }),
  };
}

/**
 * @param {import("./types.js").Json} stored
 * @param {ArrayBuffer} floats
 * @param {ArrayBuffer} integers
 * @returns {unknown[] | ((frame: number) => unknown)}
 */
function revive(stored, floats, integers) {
  if (stored.$ === "text") {
    /** @type {import("./types.js").Words[]} */
    const parts = stored.parts;
    const whole = (/** @type {number} */ frame) => parts.map((part) => wordsAt(part, frame)).join("");
    return Object.assign(whole, { parts, tint: stored.tint });
  }
  const [rows, width = 1] = stored.shape;
  const values =
    stored.$ === "moving" || stored.$ === "choice"
      ? new Uint16Array(integers, stored.at, rows * width).slice() // several values may share the bytes
      : new Float64Array(floats, stored.at, rows * width);
  if (stored.$ === "moving") accumulate(values, width);
  /** @param {number} frame a value that never changes is stored once */
  const row = (frame) => Math.min(frame, rows - 1);
  /** @param {number} index */
  const rowValues = (index) => Array.from(values.subarray(index * width, (index + 1) * width));
  switch (stored.$) {
    case "moving":
      return (frame) =>
        rowValues(row(frame)).map((level) => (level === GAP ? NaN : stored.low + level * stored.step));
    case "trail":
      return (frame) => Array.from(values.subarray(0, (frame + 1) * width));
    case "tip":
      return (frame) => (frame < rows ? rowValues(frame) : []);
    case "number":
      return (frame) => formatNumber(values[row(frame)], stored.format);
    case "choice":
      return (frame) => stored.options[values[row(frame)]];
    default:
      return stored.shape.length === 1
        ? Array.from(values)
        : Array.from({ length: rows }, (_, i) => rowValues(i));
  }
}
