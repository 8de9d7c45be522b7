import { button, element } from "./dom.js";

const TYPING_REST_MS = 600;

/** What a lesson or a course puts around a scene: the way to the others, a question, and room to answer. */
export class Lesson {
  parts = element("div", { class: "lp-parts", role: "group" });
  prompt = element("summary");
  answer = element("p");
  question = element("details", { class: "lp-question" }, this.prompt, this.answer);
  plainQuestion = element("p", { class: "lp-question" });
  reply = element("textarea", {
    rows: "2",
    maxlength: "3000",
    placeholder: "Your answer",
    "aria-label": "Your answer",
  });
  node = element("div", { class: "lp-asking" }, this.question, this.plainQuestion, this.reply);
  place = { name: "", position: 0, count: 0 };
  replyKey = "";
  replyTimer = 0;
  typed = false; // then the box is newer than any echo from the server

  /**
   * @param {() => void} unzoom the charts' zoom is no part of a saved scene
   * @param {import("./types.js").Deck} [deck]
   * @param {import("./types.js").Send} [send]
   */
  constructor(unzoom, deck, send) {
    this.unzoom = unzoom;
    this.deck = deck;
    this.send = send;
    this.reply.oninput = () => {
      this.typed = true;
      clearTimeout(this.replyTimer);
      this.replyTimer = setTimeout(() => this.handIn(), TYPING_REST_MS);
    };
    this.reply.onblur = () => this.handIn();
  }

  /**
   * @param {import("./types.js").Scene} scene
   * @param {import("./types.js").InCourse | null} [course]
   */
  load({ lesson, name }, course) {
    const place = course
      ? { name: `${course.name}/${course.position}`, position: course.position, count: course.count }
      : { name, position: lesson?.part ?? 0, count: lesson?.parts.length ?? 0 };
    const moved = place.name !== this.place.name || !this.parts.childElementCount;
    this.place = place;
    this.question.open &&= !moved;
    this.parts.hidden = !course && place.count < 2;
    if (!course || moved) this.showWays(course ? this.courseWays(course) : this.lessonWays(lesson));
    const { question, answer } = course ?? lesson ?? { question: "", answer: "" };
    this.node.hidden = !question;
    this.question.hidden = !question || !answer;
    this.plainQuestion.hidden = Boolean(answer);
    this.prompt.replaceChildren(element("b", {}, "Predict, then reveal: "), question);
    this.plainQuestion.replaceChildren(element("b", {}, "Question: "), question);
    this.answer.textContent = answer;
    this.reply.hidden = !course?.reply;
    if (!course?.reply || (this.typed && course.reply.key === this.replyKey)) return;
    this.handIn();
    [this.replyKey, this.reply.value, this.typed] = [course.reply.key, course.reply.text, false];
  }

  /** @param {import("./types.js").LessonSpec | null} lesson */
  lessonWays(lesson) {
    this.parts.ariaLabel = "Parts";
    return (lesson?.parts ?? []).map((part, position) => {
      const choice = button(`${position + 1} ${part}`, () => this.deck?.goTo(position));
      return Object.assign(choice, {
        ariaLabel: `Part ${position + 1}: ${part}`,
        ariaPressed: String(position === lesson?.part),
      });
    });
  }

  /** @param {import("./types.js").InCourse} course */
  courseWays({ name, position, count }) {
    this.parts.ariaLabel = "Scenes";
    return [
      Object.assign(
        button("Previous scene", () => this.turnBy(-1), "back"),
        { disabled: !position },
      ),
      element("span", { title: name }, `Scene ${position + 1} of ${count}`),
      Object.assign(
        button("Next scene", () => this.turnBy(1), "forward"),
        { disabled: position + 1 === count },
      ),
      Object.assign(
        button("Reset", () => this.reset()),
        { title: "Put the scene back as it was saved (R)" },
      ),
      Object.assign(
        button("Scenes and report", () => this.listScenes()),
        { className: "lp-contents", hidden: !this.send },
      ),
    ];
  }

  /** @param {HTMLElement[]} ways */
  showWays(ways) {
    const focused = [...this.parts.children].findIndex((way) => way === document.activeElement);
    this.parts.replaceChildren(...ways);
    ways[focused]?.focus({ preventScroll: true });
  }

  /** @param {number} by */
  canTurn(by) {
    const { position, count } = this.place;
    return position + by >= 0 && position + by < count;
  }

  /** @param {number} by forwards, or backwards if negative */
  turnBy(by) {
    this.handIn();
    if (this.place.count) this.deck?.turn(by);
  }

  reset() {
    if (!this.place.count) return;
    this.question.open = false;
    this.unzoom();
    this.deck?.reset();
  }

  listScenes() {
    this.handIn();
    this.send?.({ kind: "Visit" });
  }

  reveal() {
    this.question.open = !this.question.open;
  }

  /** Send what has been typed since the last time. */
  handIn() {
    if (!this.replyTimer) return;
    clearTimeout(this.replyTimer);
    this.replyTimer = 0;
    this.send?.({ kind: "Reply", key: this.replyKey, text: this.reply.value });
  }
}
