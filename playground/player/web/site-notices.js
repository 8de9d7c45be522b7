// What the static site says about itself: what it is waiting for, and the messages of `update`.
import { button, element } from "./dom.js";

const MESSAGE_MS = 8000;
const warning = (/** @type {string} */ text) => element("p", { "data-tone": "warning" }, text);

export class Notices {
  doing = element("span", { role: "status" });
  trouble = element("div", { class: "site-items", role: "alert" });
  lasting = element("div", { class: "site-items", role: "alert" });
  passing = element("p", { class: "site-note site-passing", role: "status" });
  timer = 0;

  /** @param {() => void} onCancel */
  constructor(onCancel) {
    this.cancel = button("Cancel", onCancel);
    this.status = element("p", { class: "site-note site-status" }, this.doing, this.cancel);
    this.report("", false);
  }

  /**
   * @param {string} text
   * @param {boolean} cancellable
   */
  report(text, cancellable) {
    if (this.doing.textContent !== text) this.doing.textContent = text;
    this.cancel.hidden = !cancellable;
  }

  /** @param {string} text what is wrong with the site itself, if anything */
  warn(text) {
    this.trouble.replaceChildren(...(text ? [warning(text)] : []));
  }

  /** @param {{text: string, lasting: boolean}[]} messages the lasting ones replace those before */
  say(messages) {
    const texts = (/** @type {boolean} */ lasting) =>
      messages.filter((message) => message.lasting === lasting).map(({ text }) => text);
    if (this.lasting.textContent !== texts(true).join(""))
      this.lasting.replaceChildren(...texts(true).map(warning));
    if (!texts(false).length) return;
    this.passing.textContent = texts(false).join(" ");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.passing.replaceChildren(), MESSAGE_MS);
  }
}
