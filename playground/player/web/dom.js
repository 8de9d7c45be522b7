import { wordsAt } from "./format.js";

/**
 * Make an element. Strings among its children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const ICONS = {
  restart: "M5 5h2.5v14H5zM19 5v14L9 12z",
  back: "M15.5 4.5 8 12l7.5 7.5 1.8-1.8L11.6 12l5.7-5.7z",
  forward: "M8.5 4.5 16 12l-7.5 7.5-1.8-1.8L12.4 12 6.7 6.3z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  save: "M11 4h2v8l3-3 1.4 1.4L12 15.8l-5.4-5.4L8 9l3 3zM5 18h14v2H5z",
  enlarge: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};

/**
 * @param {string} name
 * @param {() => void} action
 * @param {keyof typeof ICONS} [icon] shown in the name's place
 */
export function button(name, action, icon) {
  const node = element("button", { type: "button" }, name);
  if (icon) showIcon(node, name, icon);
  node.onclick = () => action();
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 * @param {keyof typeof ICONS} icon
 */
export function showIcon(node, name, icon) {
  node.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  node.title = node.ariaLabel = name;
  node.classList.add("lp-icon");
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Text nodes that follow the frame. */
export class Readouts {
  /** @type {[Text, import("./types.js").Words][]} */
  bound = [];

  /**
   * @param {import("./types.js").Words} words
   * @param {import("./glossary.js").Glossary} [glossary] to mark its terms
   * @returns {(Node | string)[]}
   */
  nodes(words, glossary) {
    if (typeof words === "string") return glossary?.marked(words) ?? [words];
    const { parts, tint } = words;
    if (parts) {
      const inner = parts.flatMap((part) => this.nodes(part, tint ? undefined : glossary));
      return tint ? [element("span", { class: `lp-${tint}` }, ...inner)] : inner;
    }
    const node = document.createTextNode(words(0));
    this.bound.push([node, words]);
    return [node];
  }

  /** @param {number} frame */
  show(frame) {
    for (const [node, words] of this.bound) {
      const text = wordsAt(words, frame);
      if (node.data !== text) node.data = text;
    }
  }
}

/** There a sidebar covers the page, and so is kept shut. */
export function smallScreen() {
  return matchMedia("(max-width: 768px), (max-height: 480px)");
}
