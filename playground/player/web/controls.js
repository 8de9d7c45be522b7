// The declared controls, drawn where there is no sidebar. The counterpart of ui/widgets.py.
import { button, element } from "./dom.js";

/** @typedef {import("./types.js").ControlSpec} Spec */
/** @typedef {{node: HTMLElement, show: (spec: Spec) => void}} Drawn */

export class Controls {
  node = element("div", { class: "lp-controls", role: "group", "aria-label": "Settings" });
  /** @type {Map<string, Drawn>} by label, so that one under the hand outlives a new scene */
  drawn = new Map();

  /** @param {import("./types.js").Host} [host] */
  constructor(host) {
    this.host = host;
  }

  /** @param {Spec[]} specs */
  load(specs) {
    const { host } = this;
    if (!host) return;
    const former = this.drawn;
    const keyed = specs.map((spec) => ({ spec, key: spec.kind + spec.label }));
    this.drawn = new Map(
      keyed.map(({ spec, key }) => [key, former.get(key) ?? drawControl(spec, host.send)]),
    );
    for (const [key, { node }] of former) if (!this.drawn.has(key)) node.remove();
    keyed.forEach(({ spec, key }, position) => {
      const { node, show } = /** @type {Drawn} */ (this.drawn.get(key));
      if (this.node.children[position] !== node)
        this.node.insertBefore(node, this.node.children[position] ?? null);
      // An answer to an earlier action must not undo a later one.
      if (!former.has(key) || !(host.busy() || node.matches(":active"))) show(spec);
    });
  }
}

/**
 * @param {Spec} first
 * @param {import("./types.js").Send} send
 * @returns {Drawn}
 */
function drawControl(first, send) {
  let spec = first;
  if (spec.kind === "button") {
    const node = button(spec.label, () => send(spec.event));
    return { node, show: (next) => (node.disabled = Boolean((spec = next).disabled)) };
  }
  const way = WAYS[spec.kind];
  const input = way.make();
  const readout = element("output");
  input.ariaLabel = spec.label;
  const caption = spec.bare ? "" : element("span", {}, spec.label);
  const node = element("label", { title: spec.help }, caption, input, spec.kind === "slider" ? readout : "");
  let typing = false;
  input.oninput = () => {
    typing = true;
    readout.value = input.value;
    // A ladder stands beside the field of the same setting.
    const field = spec.kind === "ladder" && node.previousElementSibling?.querySelector("input");
    if (field) field.value = way.read(input, spec);
  };
  // Once a value is in, the next key is meant for the scene, and not for a field or a list of options.
  let pointed = false;
  input.onpointerdown = () => (pointed = true);
  input.onkeydown = () => void (pointed = false);
  input.onkeyup = (/** @type {KeyboardEvent} */ { key }) =>
    key === "Enter" && spec.kind === "number" && input.validity.valid && input.blur();
  input.onblur = () => (typing = false);
  input.onchange = () => {
    typing = false;
    if (input.reportValidity()) send({ ...spec.event, value: way.read(input, spec) });
    if (pointed && spec.kind === "pick") input.blur();
  };
  const show = (/** @type {Spec} */ next) => {
    spec = next;
    if (!typing) way.show(input, spec);
    readout.value = input.value;
  };
  return { node, show };
}

/** @param {Spec} spec */
const chosenOption = ({ options, event }) => options.findIndex(([value]) => value === event.value);

/** @type {Record<string, {make: () => any, show: (input: any, spec: Spec) => void, read: (input: any, spec: Spec) => any}>} */
const WAYS = {
  number: {
    make: () => element("input", { type: "number", step: "any", required: "" }),
    show: (input, { bounds, event }) =>
      Object.assign(input, { min: bounds?.[0], max: bounds?.[1], value: event.value }),
    read: (input) => input.valueAsNumber,
  },
  slider: {
    make: () => element("input", { type: "range" }),
    show: (input, { bounds, step, event }) =>
      Object.assign(input, { min: bounds?.[0], max: bounds?.[1], step, value: event.value }),
    read: (input) => input.valueAsNumber,
  },
  ladder: {
    make: () => element("input", { type: "range" }),
    show: (input, spec) =>
      Object.assign(input, {
        max: spec.options.length - 1,
        value: chosenOption(spec),
        ariaValueText: spec.event.value,
      }),
    read: (input, { options }) => options[input.valueAsNumber][0],
  },
  switch: {
    make: () => element("input", { type: "checkbox" }),
    show: (input, { event }) => (input.checked = event.value),
    read: (input) => input.checked,
  },
  pick: {
    make: () => element("select"),
    show: (input, spec) => {
      input.replaceChildren(...spec.options.map(([, label]) => new Option(label)));
      input.selectedIndex = chosenOption(spec);
    },
    read: (input, { options }) => options[input.selectedIndex][0],
  },
};
