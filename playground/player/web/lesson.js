import { button, element } from "./dom.js";

/** A lesson's parts, and its question. */
export class Lesson {
  parts = element("div", { class: "lp-parts", role: "group", "aria-label": "Parts" });
  prompt = element("summary");
  answer = element("p");
  question = element("details", { class: "lp-question" }, this.prompt, this.answer);
  part = "";

  /** @param {import("./types.js").Send} [send] absent when there is no server to supply other parts */
  constructor(send) {
    this.send = send;
  }

  /** @param {import("./types.js").Scene} scene */
  load({ lesson, name }) {
    this.question.open &&= name === this.part;
    this.part = name;
    this.parts.hidden = (lesson?.parts.length ?? 0) < 2;
    this.question.hidden = !lesson?.question;
    const choices = (lesson?.parts ?? []).map((part, position) => {
      const choice = button(`${position + 1} ${part}`, () =>
        this.send?.({ kind: "Set", name: "part", value: position }),
      );
      choice.ariaLabel = `Part ${position + 1}: ${part}`;
      choice.ariaPressed = String(position === lesson?.part);
      choice.hidden = !this.send && position !== lesson?.part;
      return choice;
    });
    const focused = this.parts.contains(document.activeElement);
    this.parts.replaceChildren(...choices);
    if (!lesson) return;
    if (focused) choices[lesson.part].focus();
    this.prompt.replaceChildren(element("b", {}, "Predict, then reveal: "), lesson.question);
    this.answer.textContent = lesson.answer;
  }

  /** @param {number} by parts forwards, or backwards if negative */
  turnBy(by) {
    if (!this.parts.hidden) this.send?.({ kind: "Turn", by });
  }

  reveal() {
    this.question.open = !this.question.open;
  }
}
