// The declared controls, drawn where there is no sidebar. The counterpart of ui/widgets.py.
import { button, element } from "./dom.js";

/** @typedef {import("./types.js").ControlSpec} Spec */
/** @typedef {{node: HTMLElement, show: (spec: Spec) => void}} Drawn */

export class Controls {
  /** @type {Map<string, Drawn>} by label, so that one under the hand outlives a new scene */
  drawn = new Map();

  /**
   * @param {HTMLElement} node
   * @param {Pick<import("./types.js").Host, "send" | "busy">} [host]
   * @param {(spec: Spec) => Drawn | undefined} [drawOther] for the items that are no controls
   */
  constructor(node, host, drawOther) {
    this.node = node;
    this.host = host;
    this.drawOther = drawOther;
  }

  /** @param {Spec[]} specs */
  load(specs) {
    const { host } = this;
    if (!host) return;
    const former = this.drawn;
    this.drawn = new Map();
    const keyed = specs.map((spec) => {
      // A label may be shared, and an event says whose it is.
      let key = JSON.stringify([spec.kind, spec.label, spec.title, spec.tone, spec.event?.scene]);
      while (this.drawn.has(key)) key += "'";
      this.drawn.set(key, former.get(key) ?? this.drawOther?.(spec) ?? drawControl(spec, host.send));
      return { spec, key };
    });
    for (const [key, { node }] of former) if (!this.drawn.has(key)) node.remove();
    keyed.forEach(({ spec, key }, position) => {
      const { node, show } = /** @type {Drawn} */ (this.drawn.get(key));
      if (this.node.children[position] !== node)
        this.node.insertBefore(node, this.node.children[position] ?? null);
      // An answer to an earlier action must not undo a later one.
      const mayBeAhead = spec.kind in WAYS && former.has(key) && (host.busy() || node.matches(":active"));
      if (!mayBeAhead) show(spec);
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
    node.dataset.look = spec.look;
    return { node, show: (next) => (node.disabled = Boolean((spec = next).disabled)) };
  }
  const way = WAYS[spec.kind];
  const input = way.make();
  const readout = element("output");
  input.ariaLabel = spec.label;
  const caption = spec.bare ? "" : element("span", {}, spec.label);
  const node = element(
    spec.kind === "picks" ? "div" : "label",
    { class: `lp-control lp-${spec.kind}-control` },
    caption,
    input,
  );
  if (spec.kind === "slider") node.append(readout);
  if (spec.help) node.append(element("small", {}, spec.help));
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
    key === "Enter" && ["number", "text"].includes(spec.kind) && input.validity.valid && input.blur();
  input.onblur = () => {
    typing = false;
    if (input.validity?.valid === false) way.show(input, spec);
  };
  input.onchange = () => {
    typing = false;
    // Reporting takes the focus, so it is not done to a field that is being left.
    const valid = input.matches(":focus") ? input.reportValidity?.() : input.checkValidity?.();
    if (valid ?? true) send({ ...spec.event, value: way.read(input, spec) });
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
  text: {
    make: () => element("input", { type: "text" }),
    show: (input, { event }) => (input.value = event.value),
    read: (input) => input.value,
  },
  prose: {
    make: () => element("textarea"),
    show: (input, { event }) => (input.value = event.value),
    read: (input) => input.value,
  },
  picks: {
    make: () => element("div", { role: "group" }),
    show: (group, { options, event }) => {
      if (group.textContent !== options.map(([, label]) => label).join(""))
        group.replaceChildren(
          ...options.map(([, label]) => element("label", {}, element("input", { type: "checkbox" }), label)),
        );
      options.forEach(([value], at) => (group.children[at].firstChild.checked = event.value.includes(value)));
    },
    read: (group, { options }) =>
      options.flatMap(([value], at) => (group.children[at].firstChild.checked ? [value] : [])),
  },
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
