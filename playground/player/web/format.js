const EXTRA_DIGITS = 2;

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
  if (kind === "%") return `${shareOf(100, size, places)}%`;
  if (kind === "p") return shareOf(1, size, places);
  if (kind === "f" && size < 1e7) return size.toFixed(places);
  if (size === 0) return "0";
  const plain = size >= 1e-4 && size < 1e7;
  const text = plain ? String(Number(size.toPrecision(places))) : size.toExponential(Math.max(places - 1, 0));
  return text.replace("e-", "e−").replace("e+", "e");
}

/**
 * With more digits where the usual ones would round a share to all or nothing.
 * @param {number} whole
 * @param {number} share
 * @param {number} places
 */
function shareOf(whole, share, places) {
  for (let digits = places; digits <= places + EXTRA_DIGITS; digits++) {
    const text = (whole * share).toFixed(digits);
    if (Number.isInteger(share) || Number(text) % whole) return text;
  }
  const least = 10 ** -(places + EXTRA_DIGITS);
  const [sign, bound] = share < 0.5 ? ["<", least] : [">", whole - least];
  return sign + bound.toFixed(places + EXTRA_DIGITS);
}

/**
 * @param {import("./types.js").Words} words
 * @param {number} frame
 */
export function wordsAt(words, frame) {
  return typeof words === "function" ? words(frame) : words;
}
