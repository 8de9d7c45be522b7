import { button, element } from "./dom.js";

/** @typedef {import("./player.js").Player} KeyTarget */

/** @type {{keys: string[], shown: string, does: string, act: (player: KeyTarget, key: string) => void}[]} */
const SHORTCUTS = [
  { keys: [" "], shown: "Space", does: "Play or pause", act: (p) => p.transport.toggle() },
  {
    keys: ["ArrowRight", "PageDown"],
    shown: "→ or Page Down",
    does: "Step forward. While presenting, Page Down goes to the next frame of note, the answer, the next scene",
    act: (p, key) => (key === "PageDown" && p.stage.presenting ? p.clicker.press(1) : p.stepOrReveal()),
  },
  {
    keys: ["ArrowLeft", "PageUp"],
    shown: "← or Page Up",
    does: "The same, backwards",
    act: (p, key) => (key === "PageUp" && p.stage.presenting ? p.clicker.press(-1) : p.transport.step(-1)),
  },
  { keys: ["Home"], shown: "Home", does: "First frame", act: (p) => p.transport.jump(0) },
  { keys: ["End"], shown: "End", does: "Last frame", act: (p) => p.transport.jump(Infinity) },
  { keys: ["f", "F"], shown: "F", does: "Present, or stop presenting", act: (p) => p.stage.toggle() },
  {
    keys: [..."12345"],
    shown: "1 to 5",
    does: "Enlarge that chart",
    act: (p, key) => p.enlarge(p.scene?.panels[Number(key) - 1]?.key ?? ""),
  },
  { keys: ["0"], shown: "0", does: "Show all charts", act: (p) => p.enlarge("") },
  {
    keys: ["u", "U"],
    shown: "U",
    does: "Show or hide this update, in numbers",
    act: (p) => p.toggleWorkings(),
  },
  {
    keys: ["n", "N"],
    shown: "N",
    does: "The next scene of a course, or part of a lesson",
    act: (p) => p.lesson.turnBy(1),
  },
  { keys: ["p", "P"], shown: "P", does: "The previous one", act: (p) => p.lesson.turnBy(-1) },
  {
    keys: ["r", "R"],
    shown: "R",
    does: "Put it back as it was saved",
    act: (p) => p.lesson.reset(),
  },
  { keys: ["a", "A"], shown: "A", does: "Show or hide its answer", act: (p) => p.lesson.reveal() },
  { keys: ["?"], shown: "?", does: "List these keys", act: (p) => p.toggleKeyList() },
];

const FIELDS = `textarea, select, [contenteditable], [role=combobox], [role=listbox], [role=grid], [role=menu],
  input:not([type=range], [type=checkbox], [type=radio]), [data-testid=stDataFrame]`;
const SHUT_PICKERS = "select, [role=combobox][aria-expanded=false]";
const SLIDERS = "[role=slider], [type=range]";
const USES_SPACE = "button, summary, [role=button], [type=checkbox], [type=radio]";
const USES_ARROWS = "[role=radio], [role=tab], [type=radio], .lp-table, .lp-workings";

/**
 * @param {KeyTarget} player
 * @param {AbortSignal} signal
 */
export function listenForKeys(player, signal) {
  // A control keeps the focus after a click, but the next Space or arrow is meant for the scene.
  let clicked = false;
  let entered = false; // a field's value has just been sent, so a clicker can take over
  const options = { capture: true, signal };
  window.addEventListener("pointerdown", () => ([clicked, entered] = [true, false]), options);
  window.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") clicked = false;
      const paging = event.key.startsWith("Page");
      if (!paging) entered = event.key === "Enter" && event.target instanceof HTMLInputElement;
      const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key));
      if (!shortcut || event.ctrlKey || event.metaKey || event.altKey) return;
      const clicks = paging && player.stage.presenting && player.lesson.place.count;
      if (player.transport.node.hidden && !clicks && !/^\S$/.test(event.key)) return; // they scroll a still page
      const takesOver = paging && (entered || player.stage.presenting);
      if (!takesOver && belongsToFocus(player, event, clicked)) return;
      event.preventDefault();
      event.stopPropagation();
      // Leaving a field sends what was typed there, and a released Space would press a button.
      if (takesOver || event.key === " ") player.root.focus({ preventScroll: true });
      shortcut.act(player, event.key);
    },
    options,
  );
}

/**
 * @param {KeyTarget} player
 * @param {KeyboardEvent} event
 * @param {boolean} clicked the focus was last moved by a pointer
 */
function belongsToFocus(player, { target, key }, clicked) {
  if (!(target instanceof Element)) return false;
  if (!player.root.contains(target)) {
    if (player.stage.presenting) return false;
    if (target.closest("[role=dialog]")) return true;
  }
  const moves = /^(Arrow|Home|End)/.test(key);
  if (target.closest(FIELDS)) return !(clicked && target.matches(SHUT_PICKERS) && !/^\S$/.test(key));
  if (moves && target.matches(SLIDERS)) return true;
  return !clicked && (key === " " ? target.matches(USES_SPACE) : moves && target.matches(USES_ARROWS));
}

export function keyList() {
  const rows = SHORTCUTS.map(({ shown, does }) =>
    element("tr", {}, element("th", {}, shown), element("td", {}, does)),
  );
  const list = element("dialog", { class: "lp-keys", "aria-label": "Keys" }, element("table", {}, ...rows));
  list.append(button("Close", () => list.close()));
  return list;
}
