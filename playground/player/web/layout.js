// Which panels share the screen. Rather than squeeze one, the last ones move below it.
import { element } from "./dom.js";

/** @typedef {import("./panel.js").Panel} Placed */

const NARROWEST_EM = 15;
const PHONE_EM = 42;

export class Layout {
  lead = element("div", { class: "lp-row lp-lead" });
  under = element("div", { class: "lp-row lp-under" });
  side = element("div", { class: "lp-side" });
  main = element("div", { class: "lp-main" }, this.lead, this.under);
  workings = element("div", {
    class: "lp-workings",
    tabindex: "0",
    role: "group",
    "aria-label": "The update's arithmetic",
  });
  grid = element("div", { class: "lp-grid" }, this.main, this.side, this.workings);
  below = element("div", { class: "lp-below" });
  tried = "";
  roomUsed = "";

  /**
   * @param {Placed[]} panels in order of importance
   * @param {Placed[]} details always below
   * @param {Placed[] | undefined} workings if they are open, they take the side panels' place
   * @param {Placed | undefined} enlarged
   * @param {boolean} stacked whatever the width, as on a phone
   */
  arrange(panels, details, workings, enlarged, stacked) {
    const em = parseFloat(getComputedStyle(this.grid).fontSize);
    const phone = stacked || this.grid.clientWidth < PHONE_EM * em;
    const [first] = enlarged ? [enlarged] : panels;
    const homeOf = (/** @type {Placed} */ panel) => this[panel === first ? "lead" : panel.spec.place];
    let shown = enlarged ? [enlarged] : panels;
    const leads = (/** @type {Placed} */ panel) => (workings ? panel === first : homeOf(panel) === this.lead);
    if (phone || workings) shown = shown.filter((panel) => leads(panel) || panel.spec.shares.length);
    this.workings.hidden = !workings;
    placeIn(this.workings, workings ?? []);
    // A panel that has to go again is not moved up first: it would lose the focus, and be drawn twice.
    const tried = JSON.stringify([this.room(), shown.map(({ needs }) => needs)]);
    if (tried === this.tried) shown = shown.filter((panel) => panel.node.parentNode !== this.below);
    this.tried = tried;
    for (;;) {
      for (const home of [this.lead, this.under, this.side])
        placeIn(
          home,
          shown.filter((panel) => homeOf(panel) === home),
        );
      placeIn(this.below, [...panels.filter((panel) => !shown.includes(panel)), ...details]);
      this.grid.dataset.leads = String(this.lead.childElementCount);
      this.under.classList.toggle(
        "lp-charts",
        shown.some((panel) => homeOf(panel) === this.under && panel.chart),
      );
      const narrow = shown.filter(({ node }) => node.clientWidth < NARROWEST_EM * em);
      const culprits = narrow.length ? shown.filter(({ chart }) => chart) : phone ? [] : this.tooTall(shown);
      const cutOff = shown.filter((panel) => panel.spec.place === "side" && panel.cutOff);
      const leaving = [...culprits, ...cutOff].findLast((panel) => panel !== first);
      if (!leaving) break;
      shown = shown.filter((panel) => panel !== leaving);
    }
    for (const panel of [...panels, ...details]) if (panel.cutOff) panel.node.classList.add("lp-wide");
    this.roomUsed = this.room();
  }

  get screen() {
    return /** @type {HTMLElement} */ (this.grid.parentElement);
  }

  get fitted() {
    return this.room() === this.roomUsed;
  }

  /** What the window, and all else on the screen, leave for the panels. */
  room() {
    const { minHeight, fontSize } = getComputedStyle(this.screen);
    return String([
      minHeight,
      fontSize,
      this.grid.clientWidth,
      this.screen.offsetHeight - this.grid.offsetHeight,
    ]);
  }

  /**
   * The panels of the column that makes the screen higher than the window, if one does.
   * @param {Placed[]} shown
   */
  tooTall(shown) {
    if (this.screen.offsetHeight <= parseFloat(getComputedStyle(this.screen).minHeight) + 1) return [];
    this.grid.style.alignItems = "start";
    const column = this.side.offsetHeight >= this.main.offsetHeight ? this.side : this.main;
    this.grid.style.alignItems = "";
    // Those that lead stand side by side, so one fewer would gain no height.
    return shown.filter(({ node }) => column.contains(node) && node.parentNode !== this.lead);
  }
}

/**
 * @param {HTMLElement} home
 * @param {Placed[]} panels
 */
function placeIn(home, panels) {
  for (const child of [...home.children]) if (!panels.some(({ node }) => node === child)) child.remove();
  panels.forEach(({ node }, position) => {
    if (home.children[position] !== node) home.insertBefore(node, home.children[position] ?? null);
  });
}
