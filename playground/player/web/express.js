// A changed setting's scene, drawn before Streamlit hears of the change. See ui/express.py.
// Streamlit's page draws itself anew for every rerun, which takes longer than making the scene.
import { unpack } from "./packets.js";
import { theTab } from "./tab.js";

/** @typedef {import("./types.js").Json} Json */

const LONGEST_HOLD_MS = 700;
/** @type {Json} */
const STEP_SIGNS = { ArrowUp: 1, ArrowDown: -1, stNumberInputStepUp: 1, stNumberInputStepDown: -1 };

export class ExpressLine {
  tab = theTab();
  closed = false; // by a host that does not pass it on, or a line too slow to gain from it

  /**
   * @param {() => Json} envelope Streamlit's latest
   * @param {(envelope: Json, scene: Uint8Array) => Promise<void>} show
   */
  constructor(envelope, show) {
    this.envelope = envelope;
    this.show = show;
  }

  get free() {
    return !(this.closed || this.tab.lookingAhead || this.tab.restoring || this.tab.outbox.length);
  }

  /** @param {{kind: string} & Json} event from the player's own controls */
  async send(event) {
    const ahead = this.free && event.kind === "Set";
    this.tab.enclose(event);
    if (ahead) await this.draw(event);
    this.tab.mail();
  }

  /**
   * Keep a key or a click from one of Streamlit's number fields until its scene is drawn.
   * @param {KeyboardEvent | MouseEvent} action
   */
  async holdBack(action) {
    const { target } = action;
    if (!action.isTrusted || !this.free || !(target instanceof Element)) return;
    const field = target.closest("[data-testid=stNumberInput]")?.querySelector("input");
    const { controls, address: page } = this.envelope();
    const control = field && controls.find((/** @type {Json} */ { label }) => label === field.ariaLabel);
    const value = control ? valueAfter(action, field) : NaN;
    if (!field || Number.isNaN(value) || value === control.event.value) return;
    action.stopPropagation();
    action.preventDefault();
    const [event, typed] = [{ ...control.event, value, page }, field.value];
    this.tab.insure(event);
    const drawn = await this.draw(event);
    if (action instanceof MouseEvent) target.dispatchEvent(new MouseEvent("click", action));
    else if (action.key !== "Enter" || field.value === typed)
      target.dispatchEvent(new KeyboardEvent("keydown", action));
    if (drawn) queueMicrotask(() => this.tab.mail()); // after the field's own message, and in one rerun with it
  }

  /**
   * @param {Json} event
   * @returns {Promise<boolean>} once it is painted; false if the rerun must bring it
   */
  async draw(event) {
    this.tab.lookingAhead = true;
    try {
      const answer = await this.ask([...this.tab.looks, event]);
      if (!answer) return false;
      const { header, body } = unpack(answer);
      const envelope = JSON.parse(header);
      this.tab.ahead = { id: Math.random(), digest: envelope.digest, scene: body };
      await this.show(envelope, body);
      await painted();
      return true;
    } catch {
      this.closed = true;
      return false;
    } finally {
      this.tab.lookingAhead = false;
    }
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

/**
 * What Streamlit's field will hold, or NaN if this gives it no new value.
 * @param {KeyboardEvent | MouseEvent} action
 * @param {HTMLInputElement} field
 */
function valueAfter(action, field) {
  const pressed =
    action instanceof KeyboardEvent
      ? action.target === field && action.key
      : /** @type {Element} */ (action.target).closest("button")?.dataset.testid;
  const step = Number(field.step) * STEP_SIGNS[String(pressed)];
  const scale = 10 ** Math.max(0, -Math.floor(Math.log10(Number(field.step)))); // it rounds to its step's digits
  const stepped = (Math.round(field.valueAsNumber * scale) + Math.round(step * scale)) / scale;
  const value = pressed === "Enter" ? field.valueAsNumber : stepped;
  return value >= Number(field.min) && value <= Number(field.max) ? value : NaN;
}
