// The player on a Streamlit page. loader.js calls this whenever the data or the theme changes.
import { ExpressLine } from "./express.js";
import { fitToWindow, hostOf, hostedPlayer } from "./host.js";
import { theTab } from "./tab.js";

/** @typedef {HTMLElement & {player?: import("./player.js").Player, latest?: Uint8Array, envelope?: any}} Holder */

/**
 * @param {Holder} holder
 * @param {any} plotly
 * @param {any} envelope
 * @param {Uint8Array} scene empty if it has come ahead
 */
export async function showScene(holder, plotly, envelope, scene) {
  const tab = theTab();
  const ahead = tab.ahead?.digest === envelope.digest ? tab.ahead?.scene : undefined;
  // An empty one that the tab no longer has is an answer to older mail, and a newer one follows.
  if (tab.disowns(envelope.lineage) || !(ahead || scene.length)) return;
  holder.envelope = envelope;
  holder.player ??= newPlayer(holder, plotly);
  await load(holder, envelope, ahead ?? scene);
}

/**
 * @param {Holder} holder
 * @param {any} plotly
 */
function newPlayer(holder, plotly) {
  holder.querySelector(".lp-failure")?.remove();
  const page = holder.envelope.address;
  const express = new ExpressLine(
    () => holder.envelope,
    (envelope, scene) => load(holder, envelope, scene),
  );
  const host = hostOf(
    () => page,
    () => holder.player,
  );
  const player = hostedPlayer(holder, plotly, { ...host, send: (event) => express.send({ ...event, page }) });
  express.listen(player.lifetime.signal);
  return player;
}

/**
 * @param {Holder} holder
 * @param {any} envelope
 * @param {Uint8Array} scene
 */
async function load(holder, envelope, scene) {
  fitToWindow(holder);
  await holder.player?.load({ ...envelope, place: theTab().placeOn(envelope.page, envelope.place) }, scene);
}
