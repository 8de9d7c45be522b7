// A changed setting's scene, drawn before Streamlit hears of the change. See ui/express.py.
// Streamlit's page draws itself anew for every rerun, which takes longer than making the scene.
import { changeBy, sliderUnder } from "./express-controls.js";
import { unpack } from "./packets.js";
import { theTab } from "./tab.js";

/** @typedef {import("./types.js").Json} Json */
/** @typedef {{onRelease: () => void, drawn: boolean}} Hold */

const LONGEST_HOLD_MS = 700;

export class ExpressLine {
  tab = theTab();
  closed = false; // by a host that does not pass it on, or a line too slow to gain from it
  /** @type {Hold | undefined} while Streamlit is being kept waiting */
  hold;

  /**
   * @param {() => Json} envelope Streamlit's latest
   * @param {(envelope: Json, scene: Uint8Array) => Promise<void>} show
   */
  constructor(envelope, show) {
    this.envelope = envelope;
    this.show = show;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const options = { capture: true, signal };
    // Whatever the visitor does next must come after the change.
    for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown", "beforeinput", "popstate"])
      window.addEventListener(type, () => this.release(), options);
    signal.addEventListener("abort", () => this.release());
    for (const type of ["keydown", "click"])
      window.addEventListener(type, (action) => this.holdBack(action), options);
    window.addEventListener("pointerdown", (press) => this.follow(press), options);
  }

  get free() {
    return !(this.closed || this.tab.lookingAhead || this.tab.restoring);
  }

  /** @param {{kind: string} & Json} event from the player's own controls */
  async send(event) {
    if (!this.free || this.tab.outbox.length || event.kind !== "Set") return this.tab.send(event);
    this.tab.enclose(event);
    const hold = this.begin(() => {});
    await this.draw(event, hold);
    if (this.hold === hold) this.release();
  }

  /** @param {Event} action kept from one of Streamlit's controls until its scene is drawn */
  async holdBack(action) {
    const change = action.isTrusted && this.free && changeBy(action, this.envelope().controls);
    if (!change) return;
    action.stopPropagation();
    action.preventDefault();
    this.insure(change.event);
    const [hold, until] = [this.begin(change.repeat), performance.now() + LONGEST_HOLD_MS];
    // Its value would otherwise overtake a press, such as Pin, that the server has yet to hear.
    while (this.tab.outbox.length && performance.now() < until) await painted();
    if (!this.tab.outbox.length) await this.draw(change.event, hold);
    if (this.hold === hold) this.release();
  }

  /** @param {Event} press if it takes hold of a slider, the scene follows that until it is let go */
  async follow(press) {
    const eventNow = this.free && !this.tab.outbox.length && sliderUnder(press, this.envelope().controls);
    if (!eventNow) return;
    const first = eventNow();
    const hold = this.begin(() => eventNow().value !== first.value && this.insure(eventNow()));
    for (let tried = first; this.hold === hold && !this.closed;) {
      if (eventNow().value === tried.value) await painted();
      else await this.draw((tried = eventNow()), hold);
    }
  }

  /** @param {() => void} onRelease */
  begin(onRelease) {
    this.tab.lookingAhead = true;
    return (this.hold = { onRelease, drawn: false });
  }

  release() {
    const { hold, tab } = this;
    if (!hold) return;
    this.hold = undefined;
    // After the control has given its value, but before Streamlit sends that, so that one rerun has both.
    setTimeout(() => {
      tab.lookingAhead = false;
      if (hold.drawn || tab.outbox.length) tab.mail();
    });
    hold.onRelease();
  }

  /** @param {{kind: string}} event */
  insure(event) {
    this.tab.insure({ ...event, page: this.envelope().address });
  }

  /**
   * @param {Json} event whose scene is painted, unless the rerun must bring it
   * @param {Hold} hold once that is released, the answer is too late
   */
  async draw(event, hold) {
    const answer = await this.ask([...this.tab.looks, event]).catch(() => void (this.closed = true));
    if (!answer || hold !== this.hold) return;
    const { header, body } = unpack(answer);
    const envelope = JSON.parse(header);
    this.tab.ahead = { id: Math.random(), digest: envelope.digest, scene: body };
    hold.drawn = true;
    await this.show({ ...envelope, ahead: true }, body).catch(reportError);
    await painted();
  }

  /** @param {Json[]} events */
  async ask(events) {
    const { address, ticket } = this.envelope().express;
    const response = await fetch(address, {
      method: "POST",
      body: JSON.stringify({ ticket, events }),
      signal: AbortSignal.timeout(LONGEST_HOLD_MS),
    });
    if (!response.ok) throw new Error(`The express line is closed (${response.status}).`);
    return response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
  }
}

/** A hidden tab paints nothing, so this does not wait long. */
function painted() {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 100);
  });
}
