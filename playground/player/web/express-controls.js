// What a key, a click or a drag is about to do to a main setting's control.

/** @typedef {import("./types.js").ControlSpec} MainControl */

/** @type {Record<string, number>} by key, or by Streamlit's name for the button */
const STEP_SIGNS = { ArrowUp: 1, ArrowDown: -1, stNumberInputStepUp: 1, stNumberInputStepDown: -1 };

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
 * The event that this will make one of Streamlit's number fields send, and a way to do it later.
 * @param {Event} action
 * @param {MainControl[]} controls
 */
export function fieldChange(action, controls) {
  const found = controlUnder(action, "[data-testid=stNumberInput]", controls);
  if (!found) return;
  const { target, input, control } = found;
  const byKey = action instanceof KeyboardEvent;
  const pressed = String(byKey ? target === input && action.key : target.closest("button")?.dataset.testid);
  const value = pressed === "Enter" ? input.valueAsNumber : stepped(input, STEP_SIGNS[pressed]);
  if (!(value >= Number(input.min) && value <= Number(input.max)) || value === control.event.value) return;
  const typed = input.value;
  const repeat = () => {
    if (pressed === "Enter" && input.value !== typed) return; // another number is being typed already
    target.dispatchEvent(byKey ? new KeyboardEvent("keydown", action) : new MouseEvent("click", action));
  };
  return { event: { ...control.event, value }, repeat };
}

/**
 * Streamlit rounds to the step's digits.
 * @param {HTMLInputElement} field
 * @param {number} sign
 */
function stepped({ valueAsNumber, step }, sign) {
  const scale = 10 ** Math.max(0, -Math.floor(Math.log10(Number(step))));
  return (Math.round(valueAsNumber * scale) + Math.round(sign * Number(step) * scale)) / scale;
}

/**
 * A function that gives the event for wherever this slider stands, be it Streamlit's or the player's.
 * @param {Event} action
 * @param {MainControl[]} controls
 */
export function sliderUnder(action, controls) {
  const found = controlUnder(
    action,
    "[data-testid=stSlider], .lp-slider-control, .lp-ladder-control",
    controls,
  );
  if (!found) return;
  const { input, control } = found;
  const valueAt = (/** @type {number} */ at) => (control.kind === "ladder" ? control.options[at]?.[0] : at);
  return () => ({ ...control.event, value: valueAt(input.valueAsNumber) ?? control.event.value });
}
