import { shelve } from "./shelf.js";
import { theTab } from "./tab.js";

/**
 * The tab, as a player's way to whoever makes new scenes.
 * @param {() => string} address of the page that events belong to
 * @param {() => import("./player.js").Player | undefined} player a course's goes from page to page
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
