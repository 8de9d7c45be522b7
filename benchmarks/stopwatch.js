// Timings taken inside the page, so that the test driver's own delays do not count.
window.stopwatch = {
  painted: () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),

  async until(condition) {
    const deadline = performance.now() + 60_000;
    while (!condition()) {
      if (performance.now() > deadline) throw new Error(`This never came true: ${condition}`);
      await new Promise((done) => setTimeout(done, 1));
    }
    await this.painted();
    return performance.now();
  },

  /** Seconds from the next event of this type until the condition holds and is painted. */
  time(type, condition) {
    const started = new Promise((done) => addEventListener(type, done, { capture: true, once: true }));
    this.result = started.then(async (event) => ((await this.until(condition)) - event.timeStamp) / 1000);
  },

  /** Different frames drawn in a second. `act` runs once for each screen refresh. */
  async rate(seconds, act = () => {}) {
    const player = document.querySelector("[data-frame]");
    const start = await new Promise(requestAnimationFrame);
    let [drawn, last, now] = [0, player.dataset.frame, start];
    while (now - start < seconds * 1000) {
      act(drawn);
      now = await new Promise(requestAnimationFrame);
      if (player.dataset.frame !== last) drawn += 1;
      last = player.dataset.frame;
    }
    return (1000 * drawn) / (now - start);
  },

  /** Move the slider on by one frame, and round again from its end. */
  advance() {
    const slider = document.querySelector(".lp-transport [type=range]");
    slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
    slider.dispatchEvent(new Event("input"));
  },
};
