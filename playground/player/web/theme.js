/** @typedef {{colours: Record<string, string>, font: string, scale: number}} Theme */

const TINTS = { light: { w: "#7a35cf", b: "#8a6400" }, dark: { w: "#c49bff", b: "#eac54f" } };

/**
 * Read the colours that figures name as "ink", "muted", "grid", "paper", "w" and "b" off the page.
 * @param {HTMLElement} root
 * @returns {Theme}
 */
export function readTheme(root) {
  const style = getComputedStyle(root);
  const channels = style.color.match(/[\d.]+/g)?.slice(0, 3);
  const tints = Number(channels?.[1]) > 128 ? TINTS.dark : TINTS.light;
  for (const [name, colour] of Object.entries(tints)) root.style.setProperty(`--lp-${name}`, colour);
  return {
    colours: {
      ink: style.color,
      muted: `rgba(${channels},0.6)`,
      grid: `rgba(${channels},0.12)`,
      paper: style.backgroundColor,
      ...tints,
    },
    font: style.fontFamily,
    scale: Number(style.getPropertyValue("--lp-scale")) || 1,
  };
}

const SCALED = new Set(["size", "width", "thickness", "l", "r", "t", "b"]);

/**
 * A copy of part of a figure in the theme's colours and sizes.
 * @param {any} value
 * @param {Theme} theme
 * @returns {any}
 */
export function themed(value, theme, key = "") {
  if (typeof value === "string" && key.endsWith("color")) return theme.colours[value] ?? value;
  if (typeof value === "number" && SCALED.has(key)) return value * theme.scale;
  if (Array.isArray(value)) return value.map((item) => themed(item, theme, key));
  if (!value || typeof value !== "object" || key === "edge") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, themed(item, theme, name)]));
}
