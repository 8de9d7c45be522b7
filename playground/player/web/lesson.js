import { button, element } from "./dom.js";

/** A lesson's words: its title, parts and prose above the charts, and its question below them. */
export class Lesson {
  above = element("div", { class: "lp-lesson" });
  question = element("details", { class: "lp-question" });
  /** @type {string[]} */
  parts = [];
  part = "";

  /** @param {import("./types.js").Send} [send] absent when there is no server to supply other parts */
  constructor(send) {
    this.send = send;
  }

  /** @param {import("./types.js").Scene} scene */
  load({ lesson, name }) {
    this.question.open &&= name === this.part;
    this.part = name;
    this.parts = lesson && this.send ? lesson.parts : [];
    this.above.hidden = this.question.hidden = !lesson;
    if (!lesson) return;
    const choices = this.parts.map((part, position) => {
      const choice = button(String(position + 1), () =>
        this.send?.({ kind: "Set", name: "part", value: position }),
      );
      choice.title = choice.ariaLabel = `Part ${position + 1}: ${part}`;
      choice.ariaPressed = String(part === name);
      return choice;
    });
    const parts = element("span", { class: "lp-tools" }, element("span", {}, name), ...choices);
    const header = element("header", {}, element("h2", {}, lesson.title), parts);
    const focused = this.above.contains(document.activeElement);
    this.above.replaceChildren(header, element("p", {}, lesson.prose));
    if (focused) choices[this.parts.indexOf(name)]?.focus();
    const prompt = element("summary", {}, element("b", {}, "Predict, then reveal: "), lesson.question);
    this.question.replaceChildren(prompt, element("p", {}, lesson.answer));
  }

  /** @param {number} by parts forwards, or backwards if negative */
  turnBy(by) {
    if (this.parts.length) this.send?.({ kind: "Turn", by });
  }

  reveal() {
    this.question.open = !this.question.open;
  }
}
