import { button, element, showIcon } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const GLIDE_MS = 700;
const REST_MS = 250;

/** The bar that moves through the frames, and the clock that plays them. */
export class Transport {
  /** @type {import("./types.js").Timeline} */
  timeline = {
    label: "",
    values: [0],
    opening: 0,
    frames_per_second: 1,
    slow_start: false,
    step: 0,
    stretch: null,
    per_epoch: 1,
    reported: false,
  };
  frame = 0;
  playing = false;
  playedFrom = 0;
  /** @type {number | undefined} the frame that it is gliding to */
  heading;
  animation = 0;
  restTimer = 0;
  playButton = button("Play", () => this.toggle(), "play");
  slider = element("input", { type: "range", min: "0", step: "1" });
  label = element("span");
  box = element("input", { type: "number", step: "any" });
  end = element("span", { class: "lp-end" });
  speed = element(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((s) => new Option(`${s}×`, `${s}`, s === 1, s === 1)),
  );
  node = element(
    "div",
    { class: "lp-transport", role: "group", "aria-label": "Playback" },
    button("Restart", () => this.jump(0), "restart"),
    button("Step back", () => this.step(-1), "back"),
    this.playButton,
    button("Step forward", () => this.step(1), "forward"),
    this.slider,
    element("span", { class: "lp-position" }, element("label", {}, this.label, this.box), this.end),
    this.speed,
  );

  /**
   * @param {object} listener
   * @param {(frame: number) => void} listener.show
   * @param {(value: number) => void} listener.seek
   * @param {() => void} listener.rest called once the user has stopped on a frame
   */
  constructor(listener) {
    this.listener = listener;
    this.playButton.classList.add("lp-play", "lp-untried");
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber);
    this.box.onfocus = () => this.pause();
    this.box.onchange = () => {
      if (Number.isFinite(this.box.valueAsNumber)) listener.seek(this.box.valueAsNumber);
      else this.place(this.frame);
    };
    this.box.onkeyup = (event) => event.key === "Enter" && this.box.blur();
  }

  get last() {
    return this.timeline.values.length - 1;
  }

  get value() {
    return this.timeline.values[this.frame];
  }

  /** @param {number} value */
  nearest(value) {
    const { values } = this.timeline;
    const after = values.findIndex((candidate) => candidate >= value);
    if (after <= 0) return after ? this.last : 0;
    return values[after] - value < value - values[after - 1] ? after : after - 1;
  }

  /**
   * @param {import("./types.js").Timeline} timeline
   * @param {number} value where to be on it
   */
  load(timeline, value) {
    this.timeline = timeline;
    this.node.hidden = !timeline.label;
    this.slider.max = String(this.last);
    this.slider.ariaLabel = `Scrub: ${timeline.label}`;
    this.label.textContent = timeline.label;
    this.end.textContent = `/ ${timeline.values[this.last]}`;
    this.place(this.nearest(value));
  }

  /** @param {number} frame */
  place(frame) {
    this.frame = Math.max(0, Math.min(this.last, frame));
    this.slider.value = String(this.frame);
    this.box.value = this.slider.ariaValueText = String(this.value);
  }

  /** @param {number} frame */
  jump(frame) {
    this.pause();
    this.place(frame);
    this.listener.show(this.frame);
    this.rest();
  }

  /** @param {number} frames */
  step(frames) {
    const { values, stretch } = this.timeline;
    const skips = Math.abs(values[this.frame + frames] - this.value) > Math.abs(frames);
    if (stretch && skips) this.listener.seek(this.value + frames);
    else this.jump(this.frame + frames);
  }

  /** @param {number} frame reached by way of the real frames between, so that a class sees it happen */
  glideTo(frame) {
    this.arrive();
    const [from, began] = [this.frame, performance.now()];
    if (frame - from < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.jump(frame);
    this.pause();
    this.heading = frame;
    const tick = () => {
      const share = (performance.now() - began) / GLIDE_MS;
      if (share >= 1) return this.arrive();
      this.place(from + Math.round((frame - from) * share ** 2));
      this.listener.show(this.frame);
      this.animation = requestAnimationFrame(tick);
    };
    tick();
  }

  arrive() {
    if (this.heading !== undefined) this.jump(this.heading);
  }

  toggle() {
    if (this.playing) this.jump(this.frame);
    else this.play();
  }

  play() {
    this.arrive();
    if (this.timeline.reported && this.cancelRest()) this.listener.rest();
    this.playedFrom = this.value;
    if (this.frame === this.last) this.jump(0);
    this.cancelRest();
    this.playing = true;
    this.playButton.classList.remove("lp-untried");
    showIcon(this.playButton, "Pause", "pause");
    let owed = 0;
    let before = performance.now();
    let heldUntil = 0;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const tick = (/** @type {number} */ now) => {
      // After a stall, go on from here; do not leap over what the audience has not seen.
      owed += (Math.max(0, Math.min(now - before, 100)) / 1000) * this.pace();
      before = now;
      if (owed >= 1 && now >= heldUntil) {
        this.place(this.frame + Math.floor(owed));
        this.listener.show(this.frame);
        owed %= 1;
        if (calm) heldUntil = now + 500; // two stills a second in place of motion
      }
      if (this.frame < this.last) this.animation = requestAnimationFrame(tick);
      else this.finish();
    };
    this.animation = requestAnimationFrame(tick);
  }

  finish() {
    this.pause();
    // Running out of frames is no choice of the user's, so a setting goes back to what it was.
    if (!this.timeline.reported) return this.listener.rest();
    this.place(this.nearest(this.playedFrom));
    this.listener.show(this.frame);
  }

  /** Frames a second, here on the timeline. */
  pace() {
    const full = this.timeline.frames_per_second;
    return (
      Number(this.speed.value) * (this.timeline.slow_start ? Math.min(full, 4 + 0.8 * this.frame) : full)
    );
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.heading = undefined;
    if (this.playing) showIcon(this.playButton, "Play", "play");
    this.playing = false;
  }

  rest() {
    this.cancelRest();
    this.restTimer = setTimeout(() => this.cancelRest() && this.listener.rest(), REST_MS);
  }

  /** @returns {boolean} whether one was due */
  cancelRest() {
    const due = this.restTimer !== 0;
    clearTimeout(this.restTimer);
    this.restTimer = 0;
    return due;
  }
}
