// A changed setting's scene, drawn before Streamlit hears of the change. See ui/express.py.
// Streamlit's page draws itself anew for every rerun, which takes longer than making the scene.
import { changeBy, sliderUnder } from "./express-controls.js";
import { unpack } from "./packets.js";
import { theTab } from "./tab.js";

/** @typedef {import("./types.js").Json} Json */

const LONGEST_HOLD_MS = 700;

export class ExpressLine {
  tab = theTab();
  closed = false; // by a host that does not pass it on, or a line too slow to gain from it
  pressed = false;
  /** @type {(() => void) | undefined} does the action that is being held back */
  held;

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
    // Whatever the visitor does next must come after it.
    for (const type of ["pointerdown", "keydown", "beforeinput", "popstate"])
      window.addEventListener(type, () => this.release(), options);
    for (const type of ["pointerdown", "pointerup", "pointercancel"])
      window.addEventListener(type, () => (this.pressed = type === "pointerdown"), options);
    signal.onabort = () => (this.pressed = false);
    for (const type of ["keydown", "click"])
      window.addEventListener(type, (action) => this.holdBack(action), options);
    window.addEventListener("pointerdown", (press) => this.follow(press), options);
  }

  get free() {
    return !(this.closed || this.tab.lookingAhead || this.tab.restoring || this.tab.outbox.length);
  }

  /** @param {{kind: string} & Json} event from the player's own controls */
  async send(event) {
    const ahead = this.free && event.kind === "Set";
    this.tab.enclose(event);
    if (ahead) await this.alone(() => this.draw(event));
    this.tab.mail();
  }

  /** @param {Event} action kept from one of Streamlit's controls until its scene is drawn */
  async holdBack(action) {
    const change = action.isTrusted && this.free && changeBy(action, this.envelope().controls);
    if (!change) return;
    action.stopPropagation();
    action.preventDefault();
    this.tab.insure({ ...change.event, page: this.envelope().address });
    this.held = change.repeat;
    const drawn = await this.alone(() => this.draw(change.event));
    this.release();
    if (drawn) queueMicrotask(() => this.tab.mail()); // after the control's own message, in one rerun with it
  }

  release() {
    const { held } = this;
    this.held = undefined;
    held?.();
  }

  /** @param {Event} press if it takes hold of a slider, the scene follows that until it is let go */
  async follow(press) {
    const eventNow = this.free && sliderUnder(press, this.envelope().controls);
    if (!eventNow) return;
    let [tried, drawn] = [eventNow(), false];
    await this.alone(async () => {
      while (this.pressed && !this.closed) {
        if (eventNow().value === tried.value) await painted();
        else drawn = (await this.draw((tried = eventNow()))) || drawn;
      }
    });
    if (drawn) this.tab.mail();
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  alone(work) {
    this.tab.lookingAhead = true;
    return work().finally(() => (this.tab.lookingAhead = false));
  }

  /**
   * @param {Json} event
   * @returns {Promise<boolean>} once it is painted; false if the rerun must bring it
   */
  async draw(event) {
    const answer = await this.ask([...this.tab.looks, event]).catch(() => void (this.closed = true));
    if (!answer) return false;
    const { header, body } = unpack(answer);
    const envelope = JSON.parse(header);
    this.tab.ahead = { id: Math.random(), digest: envelope.digest, scene: body };
    await this.show({ ...envelope, ahead: true }, body).catch(reportError);
    await painted();
    return true;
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
