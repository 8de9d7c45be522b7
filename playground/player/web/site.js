// The static site: the player and the declared controls, with Python in a worker in the server's place.
import { linkQuery } from "./address.js";
import { unpack } from "./packets.js";
import { button, element } from "./dom.js";
import { fitToWindow, hostOf, hostedPlayer } from "./host.js";
import { loadFlatPlotly } from "./plotly-loader.js";
import { save } from "./save.js";
import { itemsIn } from "./site-items.js";
import { Notices } from "./site-notices.js";
import { Python } from "./site-python.js";
import { theTab } from "./tab.js";

const NO_PYTHON =
  "Python could not be loaded, so settings, links and courses cannot be applied. Each page's opening scene " +
  "still plays. Reload the page to try again.";
const NO_SCENE = "The scene could not be loaded. Check the connection, and reload the page.";
const FAULT = "A fault in the app stopped that. Cancel it, or change a setting.";
const QUIET_MS = 500; // work that is done sooner goes unmentioned
const LARGEST_COURSE = 8_000_001; // enough for Python to see that it is too large
const asset = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const root = asset("..").slice(0, -1);
const whole = (/** @type {string} */ link) =>
  root + link.replace(/^\/sigmoid$/, "/").replace(/^(\/[\w-]+)/, "$1/");
const pageNow = () =>
  location.pathname.slice(new URL(`${root}/`).pathname.length).replace(/\/?(index.html)?$/, "") || "sigmoid";

class Site {
  tab = theTab();
  opened = [pageNow(), linkQuery()];
  plotly = loadFlatPlotly({ flat: asset("plotly-flat.bin"), whole: asset("plotly.bin") });
  python = new Python(
    asset("site-worker.js"),
    () => this.letter(),
    (kind, header, packet) => this.hear(kind, header, packet),
  );
  host = hostOf(pageNow, () => this.player);
  surroundings = {
    ...this.host,
    send: (/** @type {{kind: string}} */ event) => this.send(event),
    whole,
    bring: (/** @type {File} */ file) => this.bring(file),
  };
  controls = itemsIn(element("aside", { "aria-label": "Settings" }), this.surroundings);
  remarks = itemsIn(element("div"), this.surroundings);
  notices = new Notices(() => this.send({ kind: "Cancel" }));
  body = itemsIn(element("div", { class: "site-body" }), this.surroundings);
  sharing = itemsIn(element("div"), this.surroundings);
  qr = element("img", { alt: "QR code of the link" });
  dialog = element(
    "dialog",
    { "aria-label": "Share this page" },
    this.sharing.node,
    this.qr,
    button("Close", () => this.dialog.close()),
  );
  stage = element("div");
  /** @type {import("./player.js").Player | undefined} */
  player;
  /** @type {{digest: number, bytes: Uint8Array} | undefined} */
  scene;
  mail = {};
  shown = { address: "", live: false, turn: 0 };
  asked = { page: "", sharing: false };
  work = { text: "", timer: 0 };

  constructor() {
    const open = matchMedia("(min-width: 769px) and (min-height: 481px)").matches;
    const sidebar = element(
      "details",
      { class: "site-sidebar" },
      element("summary", {}, "Settings"),
      this.controls.node,
    );
    sidebar.open = open;
    const { trouble, lasting, status, passing } = this.notices;
    const main = element("main", {}, trouble, lasting, this.remarks.node, this.stage, this.body.node);
    document.querySelector("header")?.after(sidebar, main, this.dialog, status, passing);
    // Relative addresses would lead astray once the page's own has changed.
    for (const link of document.links) link.setAttribute("href", link.href);
    this.tab.post = (mail) => {
      this.mail = mail;
      this.python.ask();
      this.report();
    };
    addEventListener("click", (click) => this.follow(click));
    addEventListener("popstate", () => this.arrive());
    addEventListener("resize", () => fitToWindow(this.stage));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.player?.draw();
    this.arrive();
  }

  letter() {
    const { opened, mail, scene, dialog, work } = this;
    this.asked = { page: pageNow(), sharing: dialog.open };
    work.timer ||= setTimeout(() => this.report(work.text || "Working…"), QUIET_MS);
    return { ...this.asked, opened, mail, root, digest: scene?.digest ?? null };
  }

  /** @param {MouseEvent} click */
  follow(click) {
    const target = click.target instanceof Element ? click.target : undefined;
    if (!target?.closest("nav summary")) document.querySelector("nav details")?.removeAttribute("open");
    const link = target?.closest("a[data-page]");
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    const page = link.getAttribute("data-page");
    if (page === pageNow()) return;
    this.player?.leave();
    history.pushState(null, "", whole(`/${page}`));
    scrollTo(0, 0);
    this.arrive();
  }

  /** Until Python is there, a page is shown as it was built, unless a link or a course asks for another. */
  async arrive() {
    this.tab.mail();
    const plain = !linkQuery() && !(pageNow() === "course" && this.tab.kept);
    if (!this.shown.live && (plain || this.python.state === "broken")) await this.showOpening();
    this.python.start(); // only now, so that the first scene has the line to itself
    this.report();
  }

  async showOpening() {
    try {
      const packet = new Uint8Array(await (await fetch(asset(`${pageNow()}.bin`))).arrayBuffer());
      if (!this.shown.live) await this.show(JSON.parse(unpack(packet).header), packet);
    } catch {
      this.warn(NO_SCENE);
    }
  }

  /** @param {{kind: string}} event */
  send(event) {
    this.host.send(event);
    if (event.kind === "AddScene") this.controls.node.scrollIntoView(); // its texts open at the top
  }

  /** @param {File} file */
  async bring(file) {
    this.python.course = new Uint8Array(await file.slice(0, LARGEST_COURSE).arrayBuffer());
    this.tab.mail();
  }

  /** @type {(kind: string, header: any, packet: Uint8Array) => void} */
  hear(kind, header, packet) {
    if (kind === "news") {
      if (pageNow() !== this.asked.page) return; // the visitor has gone on, and the next letter says so
      if (header.page !== pageNow()) history.replaceState(history.state, "", whole(`/${header.page}`));
      this.tab.hear(header);
    } else if (kind === "view") {
      this.shown.live = true;
      this.warn("");
      this.show(header, packet).catch(() => this.warn(NO_SCENE));
    } else if (kind === "download") save(packet);
    else if (kind === "messages") this.say(header);
    else if (kind === "progress") this.report(`${header.label}… ${Math.round(100 * header.fraction)}%`);
    else this.settled(header);
  }

  /** @param {string} [why] what went wrong */
  settled(why) {
    const { state } = this.python;
    if (state !== "working") {
      clearTimeout(this.work.timer);
      this.work = { text: "", timer: 0 };
    }
    this.report(why && state === "idle" ? "Stopped." : undefined);
    if (!why) return;
    console.error(why);
    this.warn(state === "broken" ? NO_PYTHON : FAULT);
    if (state === "broken") this.showOpening();
  }

  /**
   * @param {import("./types.js").Json} view
   * @param {Uint8Array} packet
   */
  async show({ address, envelope, controls, remarks, body, share, qr }, packet) {
    const { body: bytes } = unpack(packet);
    if (envelope && bytes.length) this.scene = { digest: envelope.digest, bytes };
    if (address !== pageNow() || (this.shown.live && envelope && this.tab.disowns(envelope.lineage))) return;
    const turn = ++this.shown.turn;
    this.controls.load(controls);
    this.remarks.load(remarks);
    this.body.load(body);
    for (const link of document.querySelectorAll("a[data-page]"))
      link.ariaCurrent = link.getAttribute("data-page") === address ? "page" : null;
    const closedSince = this.asked.sharing && !this.dialog.open;
    if (share && !closedSince) {
      this.sharing.load(share);
      Object.assign(this.qr, { hidden: !qr }, qr && { src: qr });
      this.dialog.showModal();
    }
    const plotly = await this.plotly;
    if (turn !== this.shown.turn) return;
    if (address !== this.shown.address || !envelope) {
      this.player?.destroy();
      this.player = undefined;
    }
    this.shown.address = address;
    if (!envelope || !this.scene) return;
    if (!this.player) {
      const host = hostOf(
        () => address,
        () => this.player,
      );
      this.player = hostedPlayer(this.stage, plotly, host);
    }
    fitToWindow(this.stage);
    await this.player.load(
      { ...envelope, place: this.tab.placeOn(envelope.page, envelope.place) },
      this.scene.bytes,
    );
  }

  /** @param {{text: string, lasting: boolean}[]} messages */
  say(messages) {
    this.notices.say(messages);
    fitToWindow(this.stage);
  }

  /** @param {string} text */
  warn(text) {
    this.notices.warn(text);
    fitToWindow(this.stage);
  }

  /** @param {string} [progress] */
  report(progress = this.work.text) {
    const { state } = this.python;
    const waiting = this.tab.outbox.filter(({ kind }) => kind !== "Follow").length;
    const loading = `Loading Python${waiting ? `: ${waiting} of your changes will follow` : this.player ? ", to retrain" : ", to open this"}…`;
    const text = state === "loading" ? loading : progress;
    if (state === "working") this.work.text = progress;
    const [own, former] = [this.player?.status, this.notices.doing.textContent];
    this.notices.report(text, Boolean(progress));
    document.body.dataset.python = state;
    // A modal presentation hides the site's notices, so the player says it too.
    if (own && text && this.player?.stage.presenting) own.textContent = text;
    else if (own?.textContent === former) own.replaceChildren();
  }
}

new Site();
