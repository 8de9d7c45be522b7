// What a key, a click or a drag is about to do to a main setting's control.

/** @typedef {import("./types.js").ControlSpec} MainControl */

const STREAMLITS = "[data-testid=stNumberInput], [data-testid=stSlider]";
const ANY_SLIDER = "[data-testid=stSlider], .lp-slider-control, .lp-ladder-control";
/** @type {Record<string, Record<string, number>>} by the input's type, then by key or by Streamlit's button */
const STEP_SIGNS = {
  number: { ArrowUp: 1, ArrowDown: -1, stNumberInputStepUp: 1, stNumberInputStepDown: -1 },
  range: { ArrowUp: 1, ArrowDown: -1, ArrowRight: 1, ArrowLeft: -1 },
};

/**
 * The event that this will make one of Streamlit's controls send, and a way to do it later.
 * @param {Event} action
 * @param {MainControl[]} controls
 */
export function changeBy(action, controls) {
  const found = controlUnder(action, STREAMLITS, controls);
  if (!found) return;
  const { target, input, control } = found;
  const byKey = action instanceof KeyboardEvent;
  const pressed = String(byKey ? target === input && action.key : target.closest("button")?.dataset.testid);
  const at = pressed === "Enter" ? input.valueAsNumber : stepped(input, STEP_SIGNS[input.type][pressed]);
  const event = eventAt(control, at);
  if (!(at >= Number(input.min) && at <= Number(input.max)) || event.value === control.event.value) return;
  const copy = byKey ? new KeyboardEvent("keydown", action) : new MouseEvent("click", action);
  return { event, repeat: () => void target.dispatchEvent(copy) };
}

/**
 * A function that gives the event for wherever this slider stands, be it Streamlit's or the player's.
 * @param {Event} press
 * @param {MainControl[]} controls
 */
export function sliderUnder(press, controls) {
  const found = controlUnder(press, ANY_SLIDER, controls);
  return found && (() => eventAt(found.control, found.input.valueAsNumber));
}

/**
 * @param {Event} action
 * @param {string} box a selector for what holds the input
 * @param {MainControl[]} controls
 */
function controlUnder({ target }, box, controls) {
  const input = target instanceof Element && target.closest(box)?.querySelector("input");
  const control = input && controls.find(({ label }) => label === input.ariaLabel);
  return control ? { target, input, control } : undefined;
}

/**
 * @param {MainControl} control
 * @param {number} at the input's number, which for a ladder is the rung's position
 */
function eventAt({ kind, event, options }, at) {
  return { ...event, value: kind === "ladder" ? (options[at]?.[0] ?? event.value) : at };
}

/**
 * Streamlit rounds to the step's digits.
 * @param {HTMLInputElement} input
 * @param {number} sign
 */
function stepped({ valueAsNumber, step }, sign) {
  const scale = 10 ** Math.max(0, -Math.floor(Math.log10(Number(step))));
  return (Math.round(valueAsNumber * scale) + Math.round(sign * Number(step) * scale)) / scale;
}
