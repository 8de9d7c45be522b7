import { element } from "./dom.js";

// Streamlit's dialogs swallow every click outside them, except on an element that has this mark.
const TOP_LAYER = "data-react-aria-top-layer";

/**
 * Presenting. The player sits in a dialog that turns modal: that lifts it above anything that the
 * page may show later, such as a lost-connection dialog, and keeps the keyboard with it.
 */
export class Stage {
  /**
   * @param {HTMLElement} root
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(root, onChange, signal) {
    this.root = root;
    this.onChange = onChange;
    this.node = element("dialog", { class: "lp-stage", role: "none" }, root);
    this.node.onclose = () => this.leave();
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.node.close(), {
      signal,
    });
  }

  get presenting() {
    return this.node.open;
  }

  toggle() {
    if (this.presenting) return this.node.close();
    this.node.showModal();
    this.node.toggleAttribute(TOP_LAYER, true);
    this.root.focus();
    this.onChange();
    // A slide's frame may forbid full screen; the dialog fills that frame all the same.
    this.root.requestFullscreen?.().catch(() => {});
  }

  leave() {
    this.node.toggleAttribute(TOP_LAYER, false);
    if (document.fullscreenElement) document.exitFullscreen();
    this.onChange();
  }
}
