// The counterpart of encode.py.
import { formatNumber, wordsAt } from "./format.js";
import { gunzip, unpack } from "./packets.js";

const GAP = 65535;

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<import("./types.js").Scene>}
 */
export async function decodeScene(bytes) {
  const { header, body } = unpack(bytes);
  const buffer = await gunzip(new Response(body.slice())).arrayBuffer();
  /** @type {Map<string, import("./types.js").Field>} a shading and its edge share one */
  const fields = new Map();
  return JSON.parse(header, (_, value) => {
    if (value?.$ !== "field") return value?.$ ? revive(value, buffer) : value;
    const name = String([value.at, value.shape, value.across, value.up, value.meanings[0]]);
    return fields.get(name) ?? fields.set(name, reviveField(value, buffer)).get(name);
  });
}

/**
 * @param {import("./types.js").Json} stored
 * @param {ArrayBuffer} buffer
 * @returns {import("./types.js").Field}
 */
function reviveField({ at, shape: [frames, ...shape], across, up, meanings, last }, buffer) {
  const size = shape[0] * shape[1] * shape[2];
  const levels = new Uint8Array(buffer, at, frames * size).slice();
  for (let i = size; i < levels.length; i++) levels[i] += levels[i - size];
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
 * @param {ArrayBuffer} buffer
 * @returns {unknown[] | ((frame: number) => unknown)}
 */
function revive(stored, buffer) {
  if (stored.$ === "text") {
    /** @type {import("./types.js").Words[]} */
    const parts = stored.parts;
    const whole = (/** @type {number} */ frame) => parts.map((part) => wordsAt(part, frame)).join("");
    return Object.assign(whole, { parts, tint: stored.tint });
  }
  const [rows, width = 1] = stored.shape;
  const Type = stored.$ === "moving" || stored.$ === "choice" ? Uint16Array : Float64Array;
  const values = new Type(buffer, stored.at, rows * width).slice(); // several values may share the bytes
  if (stored.$ === "moving") for (let i = width; i < values.length; i++) values[i] += values[i - width];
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
