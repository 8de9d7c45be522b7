import { element } from "./dom.js";

/** A scene's standard terms: explained where they first stand, and listed below the charts. */
export class Glossary {
  list = element("dl");
  node = element("section", { class: "lp-glossary" }, element("h2", {}, "Glossary"), this.list);
  tip = element("p", { class: "lp-tip", role: "tooltip", id: "lp-tip", hidden: "" });
  /** @type {Record<string, string>} */
  terms = {};
  /** @type {Map<string, string>} explanations by term, in lower case */
  unmarked = new Map();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const dismiss = (/** @type {Event} */ event) => {
      if (event instanceof KeyboardEvent && (event.key !== "Escape" || this.tip.hidden)) return;
      if (event instanceof KeyboardEvent) event.preventDefault(); // or it would end the presentation too
      this.tip.hidden = true;
    };
    for (const type of ["keydown", "pointerdown", "scroll"])
      window.addEventListener(type, dismiss, { capture: true, signal });
  }

  /** @param {Record<string, string>} terms */
  load(terms) {
    this.unmarked = new Map(Object.entries(terms).map(([term, meaning]) => [term.toLowerCase(), meaning]));
    this.tip.hidden = true;
    this.node.hidden = !this.unmarked.size;
    if (String(Object.keys(terms)) === String(Object.keys(this.terms))) return;
    this.terms = terms;
    this.list.replaceChildren(
      ...Object.entries(terms).map(([term, meaning]) =>
        element("div", {}, element("dt", {}, term), element("dd", {}, meaning)),
      ),
    );
  }

  /**
   * @param {string} text
   * @returns {(Node | string)[]}
   */
  marked(text) {
    const terms = Object.keys(this.terms).sort((one, other) => other.length - one.length);
    if (!terms.length) return [text];
    return text.split(new RegExp(`(?<![\\p{L}-])(${terms.join("|")})(?![\\p{L}-])`, "iu")).map((piece, i) => {
      const meaning = i % 2 && this.unmarked.get(piece.toLowerCase());
      if (!meaning) return piece;
      this.unmarked.delete(piece.toLowerCase());
      const term = element(
        "span",
        { class: "lp-term", tabindex: "0", "aria-describedby": this.tip.id },
        piece,
      );
      term.onmouseenter = term.onfocus = term.onclick = () => this.explain(term, meaning);
      term.onmouseleave = term.onblur = () => (this.tip.hidden = true);
      return term;
    });
  }

  /**
   * @param {HTMLElement} term
   * @param {string} meaning
   */
  explain(term, meaning) {
    const { tip } = this;
    Object.assign(tip, { textContent: meaning, hidden: false });
    const [at, within] = [term, tip.offsetParent ?? term].map((node) => node.getBoundingClientRect());
    const below = at.bottom + tip.offsetHeight + 8 < innerHeight;
    tip.style.left = `${Math.max(0, Math.min(at.left - within.left, within.width - tip.offsetWidth))}px`;
    tip.style.top = `${(below ? at.bottom + 4 : at.top - tip.offsetHeight - 4) - within.top + (tip.offsetParent?.scrollTop ?? 0)}px`;
  }
}
