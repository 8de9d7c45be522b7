// The items of scenes/controls.py that are no controls, as the static site draws them.
import { Controls } from "./controls.js";
import { button, element } from "./dom.js";

/**
 * @typedef {object} Surroundings
 * @property {import("./types.js").Send} send
 * @property {() => boolean} busy
 * @property {(link: string) => string} whole a link from the page's address on, as a full address
 * @property {(file: File) => void} bring
 */

/**
 * @param {HTMLElement} node
 * @param {Surroundings} site
 */
export function itemsIn(node, site) {
  node.classList.add("site-items");
  return new Controls(node, site, (spec) => ITEMS[spec.kind]?.(spec, site));
}

/** @type {Record<string, (spec: import("./types.js").ControlSpec, site: Surroundings) => import("./controls.js").Drawn>} */
const ITEMS = {
  section: ({ title }, site) => {
    const inner = itemsIn(element("div"), site);
    const folder = element("details", {}, element("summary", {}, title));
    let wasUnfolded = false;
    if (title) folder.append(inner.node);
    return {
      node: title ? folder : inner.node,
      show: ({ items, unfolded }) => {
        folder.open ||= unfolded && !wasUnfolded; // it may unfold itself, but never folds under the hand
        wasUnfolded = unfolded;
        inner.load(items);
      },
    };
  },
  line: (_, site) => {
    const inner = itemsIn(element("div", { class: "site-line" }), site);
    return { node: inner.node, show: ({ items }) => inner.load(items) };
  },
  remark: ({ tone }) => {
    const node = element(tone === "heading" ? "h2" : "p", { "data-tone": tone });
    return { node, show: ({ text }) => (node.textContent = text) };
  },
  pagelink: ({ label }, { whole }) => {
    const node = element("a", {}, label);
    return {
      node,
      show: ({ page }) => Object.assign(node, { href: whole(`/${page}`) }).setAttribute("data-page", page),
    };
  },
  address: (_, { whole }) => {
    const code = element("code", { tabindex: "0" });
    const copy = button("Copy", () => {
      getSelection()?.selectAllChildren(code);
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy";
    });
    return {
      node: element("div", { class: "site-items" }, code, copy),
      show: ({ link }) => (code.textContent = whole(link)),
    };
  },
  filebox: ({ label }, { bring }) => {
    const input = element("input", { type: "file" });
    input.onchange = () => {
      if (input.files?.[0]) bring(input.files[0]);
      input.value = "";
    };
    return { node: element("label", { class: "lp-control" }, label, input), show: () => {} };
  },
};
