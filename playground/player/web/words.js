import { Readouts, button, element } from "./dom.js";

/** A scene's words: its heading and headline above the charts, and what is happening below them. */
export class SceneWords {
  readouts = new Readouts();
  title = element("h1");
  note = element("p", { class: "lp-note" });
  prose = element("p", { class: "lp-prose" });
  headline = element("div", { class: "lp-headline" });
  story = element("p", { class: "lp-story" });
  notice = element("div", { class: "lp-notice" });
  told = element("div", { class: "lp-told" });
  noticeFrom = Infinity;

  /**
   * @param {import("./types.js").Scene} scene
   * @param {import("./glossary.js").Glossary} glossary
   * @param {import("./types.js").Send} [send]
   */
  load({ heading, headline, story, notice }, glossary, send) {
    const readouts = (this.readouts = new Readouts());
    const offer = (/** @type {import("./types.js").Action | null | undefined} */ action) =>
      action && send ? button(action.label, () => send(action.event)) : "";
    this.prose.hidden = !heading;
    const basis = element("span", { class: "lp-basis" }, ` ${heading?.basis ?? ""} `, offer(heading?.action));
    this.prose.replaceChildren(...glossary.marked(heading?.prose ?? ""), basis);
    this.headline.replaceChildren(
      ...headline.map((words) => element("span", {}, ...readouts.nodes(words, glossary))),
    );
    this.story.replaceChildren(...readouts.nodes(story));
    this.told.hidden = !story && !notice;
    this.told.classList.toggle("lp-changing", Boolean(story));
    this.noticeFrom = notice?.first_frame ?? Infinity;
    this.notice.dataset.tone = notice?.tone;
    this.notice.replaceChildren(
      element("p", {}, ...readouts.nodes(notice?.text ?? "")),
      offer(notice?.remedy),
    );
  }

  /**
   * A teacher's title and note come before the scene's own.
   * @param {import("./types.js").Scene} scene
   * @param {import("./types.js").InCourse | null} [course]
   */
  introduce({ heading }, course) {
    this.title.textContent = course?.title || (heading?.title ?? "");
    this.title.hidden = !this.title.textContent;
    this.note.textContent = course?.note ?? "";
    this.note.hidden = !course?.note;
  }

  /** @param {number} frame */
  show(frame) {
    this.readouts.show(frame);
    const due = frame >= this.noticeFrom ? this.notice : this.story;
    if (this.told.firstChild !== due) this.told.replaceChildren(due);
  }
}
