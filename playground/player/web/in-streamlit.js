// The player on a Streamlit page. loader.js calls this whenever the data or the theme changes.
import { hostOf } from "./host.js";
import { Player } from "./player.js";
import { unshelve } from "./shelf.js";
import { theTab } from "./tab.js";

/** @typedef {HTMLElement & {player?: Player, latest?: Uint8Array}} Holder */

/**
 * @param {Holder} holder
 * @param {any} plotly
 * @param {any} envelope
 * @param {Uint8Array} scene
 */
export async function showScene(holder, plotly, envelope, scene) {
  const tab = theTab();
  if (tab.disowns(envelope.lineage)) return;
  if (!holder.player) {
    holder.querySelector(".lp-failure")?.remove();
    holder.player = new Player(
      holder,
      plotly,
      hostOf(
        () => envelope.address,
        () => holder.player,
      ),
    );
    if (unshelve("presenting")) holder.player.stage.toggle();
  }
  fitToWindow(holder);
  await holder.player.load({ ...envelope, place: tab.placeOn(envelope.page, envelope.place) }, scene);
}

/**
 * Tell the style sheet how much of the window is left for the charts.
 * @param {HTMLElement} host
 */
function fitToWindow(host) {
  const scrolled = host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  host.style.setProperty("--lp-above", `${Math.round(host.getBoundingClientRect().top + scrolled) + 8}px`);
}
