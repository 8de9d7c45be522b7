/**
 * Write a number in one of the formats of live.py.
 * @param {number} value
 * @param {string} format
 */
export function formatNumber(value, format) {
  if (Number.isNaN(value)) return format.startsWith("?") ? "" : "undefined";
  const digits = unsignedDigits(Math.abs(value), format);
  const negative = value < 0 && /[1-9∞]/.test(digits);
  if (format.startsWith("+")) return `${negative ? "−" : "+"} ${digits}`;
  return negative ? `−${digits}` : digits;
}

/**
 * @param {number} size
 * @param {string} format
 */
function unsignedDigits(size, format) {
  const kind = format.at(-1);
  const places = Number(format.match(/\d+/)?.[0] ?? 0);
  if (size === Infinity) return "∞";
  if (kind === "d") return String(Math.round(size)).replace(/\B(?=(\d{3})+$)/g, ",");
  if (kind === "%") return `${(100 * size).toFixed(places)}%`;
  if (kind === "f" && size < 1e7) return size.toFixed(places);
  if (size === 0) return "0";
  const plain = size >= 1e-4 && size < 1e7;
  const text = plain ? String(Number(size.toPrecision(places))) : size.toExponential(Math.max(places - 1, 0));
  return text.replace("e-", "e−").replace("e+", "e");
}

/**
 * @param {import("./types.js").Words} words
 * @param {number} frame
 */
export function wordsAt(words, frame) {
  return typeof words === "function" ? words(frame) : words;
}
