// The tab holds the visitor's state. The server works on a copy, and is sent the original when it has none.
import { AddressBar, currentAddress, framed, linkQuery } from "./address.js";
import { shelve, unshelve } from "./shelf.js";

/** @typedef {import("./types.js").Place} TabPlace */
/** @typedef {{kind: string} & import("./types.js").Json} TabEvent */

/**
 * What the server says after each change. See ui/tab.py.
 * @typedef {object} News
 * @property {string} lineage
 * @property {number} revision
 * @property {number} heard
 * @property {string} state
 * @property {Record<string, string | null>} files by digest; null for one that the tab has
 * @property {string} page
 * @property {number} cue
 * @property {string} query
 * @property {string} frame_key
 * @property {boolean} customised
 */

/** The one Tab that all of this window's components share. */
export function theTab() {
  const shared = /** @type {{playgroundTab?: Tab}} */ (window);
  return (shared.playgroundTab ??= new Tab());
}

class Tab {
  /** @type {{lineage: string, revision: number, heard: number, state: string} | undefined} */
  kept = unshelve("state") ?? undefined;
  /** @type {Record<string, string>} */
  files = unshelve("files") ?? {};
  /** @type {TabEvent[]} numbered, and sent again and again until the server has heard them */
  outbox = unshelve("outbox") ?? [];
  /** @type {Record<string, TabPlace>} by page */
  places = unshelve("places") ?? {};
  /** @type {{id: string, opened: string, query: string}} */
  visit = unshelve("visit") ?? { id: "", opened: "", query: "" };
  /** @type {News | undefined} */
  news;
  /** @type {((mail: object) => void) | undefined} */
  post;
  /** @type {string[]} the downloads that have arrived */
  saved = [];
  /** @type {string[]} the host's widgets, for a server that has forgotten them */
  keys = [];
  /** @type {{id: number, digest: number, scene: Uint8Array} | undefined} the last from the express line */
  ahead;
  lookingAhead = false;
  address = new AddressBar();
  restoring = Boolean(this.kept);
  resume = false;
  posted = { files: "", heavy: false };

  constructor() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    // A frame starts again from its first address, whatever it showed last.
    this.resume = framed && currentAddress() === this.visit.opened;
    const marked = history.state?.visit === this.visit.id;
    const echoed = framed && Boolean(this.visit.query) && linkQuery() === this.visit.query;
    if (this.kept && (this.resume || marked || echoed || (!framed && arrival?.type === "reload"))) return;
    this.visit = { id: String(Math.random()), opened: currentAddress(), query: "" };
    shelve("visit", this.visit);
    shelve("places", (this.places = {}));
    shelve("presenting", false);
    if (this.kept)
      this.send({ kind: "Follow", query: Object.fromEntries(new URLSearchParams(location.search)) });
  }

  /** Where each page's player is, as events. */
  get looks() {
    return Object.entries(this.places).map(([page, { cue, frame, views, enlarged }]) => {
      return { kind: "Look", page, cue, frame, views, enlarged };
    });
  }

  /** @param {TabEvent} event */
  send(event) {
    this.enclose(event);
    this.mail();
  }

  /** @param {TabEvent} event to go with the next mail */
  enclose(event) {
    this.outbox = this.insure(event);
  }

  /**
   * Store the outbox with one more event, which a reload will send if it comes before the next news.
   * @param {TabEvent} event
   */
  insure(event) {
    const number = 1 + (this.outbox.at(-1)?.number ?? this.kept?.heard ?? 0);
    const outbox = [...this.outbox, { ...event, number }];
    shelve("outbox", outbox);
    return outbox;
  }

  mail() {
    const { kept, files, keys, resume, looks, outbox: events, saved } = this;
    const ahead = this.ahead && { id: this.ahead.id, digest: this.ahead.digest };
    const restore = this.restoring && kept ? { ...kept, files, keys, resume } : undefined;
    const has = Object.keys(files);
    this.posted = { files: has.join(), heavy: Boolean(restore && has.length) };
    this.post?.({ id: Math.random(), restore, looks, events, has, saved, ahead });
  }

  /** The next server may be a new one, so its first message must bring the state. */
  reconnect() {
    this.restoring = true;
    this.mail();
  }

  /** Files need cross the line only once, but the host repeats the last mail with every action. */
  tidy() {
    if (!this.restoring && (this.posted.heavy || this.posted.files !== Object.keys(this.files).join()))
      this.mail();
  }

  /** @param {string} lineage a new server's own, until it has been sent the state */
  disowns(lineage) {
    return Boolean(this.kept) && lineage !== this.kept?.lineage;
  }

  /** @param {News} news */
  hear(news) {
    const { lineage, revision, heard, state } = news;
    if (this.disowns(lineage) || revision < (this.kept?.revision ?? 0)) return this.reconnect();
    this.restoring = this.resume = false;
    this.news = news;
    shelve("state", (this.kept = { lineage, revision, heard, state }));
    shelve("outbox", (this.outbox = this.outbox.filter(({ number }) => number > heard)));
    if (Object.keys(news.files).join() !== Object.keys(this.files).join()) {
      const files = Object.entries(news.files).map(([digest, content]) => [
        digest,
        content ?? this.files[digest],
      ]);
      shelve(
        "files",
        (this.files = Object.fromEntries(files.filter(([, content]) => content !== undefined))),
      );
    }
    this.showAddress();
  }

  /**
   * @param {string} page
   * @param {TabPlace} place
   */
  note(page, place) {
    shelve("places", (this.places = { ...this.places, [page]: place }));
    this.showAddress();
  }

  /**
   * The tab knows best where the player was, unless the server has cued a frame since.
   * @param {string} page
   * @param {TabPlace} given
   * @returns {TabPlace}
   */
  placeOn(page, given) {
    const own = this.places[page] ?? given;
    return own.cue === given.cue ? { ...own, frame: own.frame ?? given.frame } : { ...own, ...given };
  }

  showAddress() {
    if (!this.news) return;
    const { page, cue, frame_key, customised } = this.news;
    const query = new URLSearchParams(this.news.query);
    const place = this.places[page];
    const frame = place?.cue === cue && frame_key ? place.frame : null;
    if (frame !== null) query.set(frame_key, String(frame));
    for (const key of /** @type {const} */ (["views", "enlarged"])) {
      if (place?.cue !== cue) continue;
      if (place[key]) query.set(key, place[key]);
      else query.delete(key);
    }
    const written =
      customised || this.visit.query || String(query) !== String(new URLSearchParams(this.news.query));
    if (written) shelve("visit", (this.visit = { ...this.visit, query: String(query) }));
    this.address.show(written ? query : undefined, this.visit.id);
  }
}
