// Two buttons for a whole lecture: a scene's frames of note, then its answer, then the next scene.

const PATIENCE_MS = 15_000; // for the next scene; after that, presses count for this one again

export class Clicker {
  /** @type {number[]} presses that came while the next scene was on its way */
  waiting = [];
  turnedAt = -Infinity;

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {number} way 1 or −1 */
  press(way) {
    if (performance.now() - this.turnedAt < PATIENCE_MS) return void this.waiting.push(way);
    const { transport, lesson, scene } = this.player;
    const { question } = lesson;
    const here = transport.timeline.values[transport.heading ?? transport.frame];
    const stops = scene?.stops ?? [];
    const stop = way > 0 ? stops.find((each) => each > here) : stops.findLast((each) => each < here);
    if (way < 0 && question.open) question.open = false;
    else if (stop !== undefined) transport.glideTo(transport.nearest(stop));
    else if (way > 0 && !question.hidden && !question.open) question.open = true;
    else if (lesson.canTurn(way)) {
      transport.arrive();
      this.turnedAt = performance.now();
      lesson.turnBy(way);
    }
  }

  /** Another scene or part is on screen. */
  turned() {
    this.turnedAt = -Infinity;
    for (const way of this.waiting.splice(0)) this.press(way);
  }
}
