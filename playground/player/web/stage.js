import { element } from "./dom.js";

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
    this.root.focus();
    this.onChange();
    // A slide's frame may forbid full screen; the dialog fills that frame all the same.
    this.root.requestFullscreen?.().catch(() => {});
  }

  leave() {
    if (document.fullscreenElement) document.exitFullscreen();
    this.onChange();
  }
}
