import { Player } from "./player.js";
import { shelve, unshelve } from "./shelf.js";
import { theTab } from "./tab.js";

/**
 * The tab, as a player's way to whoever makes new scenes.
 * @param {() => string} address of the page that events belong to
 * @param {() => Player | undefined} player a course's goes from page to page
 * @returns {import("./types.js").Host}
 */
export function hostOf(address, player) {
  const tab = theTab();
  return {
    send: (event) => tab.send({ ...event, page: address() }),
    note: (place) => tab.note(player()?.envelope.page ?? address(), place),
    renew: () => tab.mail(),
    busy: () => tab.outbox.length > 0,
    stage: (presenting) => shelve("presenting", presenting),
  };
}

/**
 * A page's player, which goes on presenting if the last one was.
 * @param {HTMLElement} parent
 * @param {any} plotly
 * @param {import("./types.js").Host} host
 */
export function hostedPlayer(parent, plotly, host) {
  const player = new Player(parent, plotly, host);
  if (unshelve("presenting")) player.stage.toggle();
  return player;
}

/**
 * Tell the style sheet how much of the window is left for the charts.
 * @param {HTMLElement} parent the player's
 */
export function fitToWindow(parent) {
  const scrolled = parent.closest("[data-testid=stMain]")?.scrollTop ?? scrollY;
  parent.style.setProperty(
    "--lp-above",
    `${Math.round(parent.getBoundingClientRect().top + scrolled) + 8}px`,
  );
}
