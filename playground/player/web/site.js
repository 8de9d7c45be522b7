// The static site: the player and the declared controls, with Python in a worker in the server's place.
import { linkQuery } from "./address.js";
import { unpack } from "./packets.js";
import { button, element } from "./dom.js";
import { hostOf } from "./host.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plotly-loader.js";
import { save } from "./save.js";
import { itemsIn } from "./site-items.js";
import { Python } from "./site-python.js";
import { theTab } from "./tab.js";

const MESSAGE_MS = 8000;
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
  plotly = loadPlotly(asset("plotly.bin"));
  python = new Python(
    asset("site-worker.js"),
    () => this.letter(),
    (kind, header, packet) => this.hear(kind, header, packet),
  );
  surroundings = {
    ...hostOf(pageNow, () => this.player),
    whole,
    bring: (/** @type {File} */ file) => this.bring(file),
  };
  controls = itemsIn(element("div"), this.surroundings);
  remarks = itemsIn(element("div"), this.surroundings);
  lasting = itemsIn(element("div", { role: "alert" }), this.surroundings);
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
  status = element("p", { class: "site-status", role: "status" });
  passing = element("p", { class: "site-status site-passing", role: "status" });
  /** @type {Player | undefined} */
  player;
  /** @type {{digest: number, bytes: Uint8Array} | undefined} */
  scene;
  mail = {};
  shown = { address: "", live: false, turn: 0 };
  asked = "";

  constructor() {
    const open = matchMedia("(min-width: 769px) and (min-height: 481px)").matches;
    const sidebar = element(
      "details",
      { class: "site-sidebar" },
      element("summary", {}, "Settings"),
      this.controls.node,
    );
    sidebar.open = open;
    const main = element("main", {}, this.lasting.node, this.remarks.node, this.stage, this.body.node);
    document.querySelector("header")?.after(sidebar, main, this.dialog, this.status, this.passing);
    this.tab.post = (mail) => {
      this.mail = mail;
      this.python.ask();
      this.report();
    };
    addEventListener("click", (click) => this.follow(click));
    addEventListener("popstate", () => this.arrive());
    addEventListener("resize", () => this.fit());
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.player?.draw();
    this.arrive();
  }

  letter() {
    const { opened, mail, scene, dialog } = this;
    return {
      page: (this.asked = pageNow()),
      opened,
      mail,
      sharing: dialog.open,
      root,
      digest: scene?.digest ?? null,
    };
  }

  /** @param {MouseEvent} click */
  follow(click) {
    const link = click.target instanceof Element && click.target.closest("a[data-page]");
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    document.querySelector("nav details")?.removeAttribute("open");
    const page = link.getAttribute("data-page");
    if (page === pageNow()) return;
    this.player?.leave();
    history.pushState(null, "", whole(`/${page}`));
    this.arrive();
  }

  /** Until Python is there, a page that nothing has changed is shown as it was built. */
  async arrive() {
    this.tab.mail();
    const untouched = !this.opened[1] && !this.tab.outbox.some(({ kind }) => kind !== "Follow");
    if (!this.shown.live && (untouched || this.python.state === "broken"))
      await this.showOpening().catch(() => {});
    this.python.start();
    this.report();
  }

  async showOpening() {
    const packet = new Uint8Array(await (await fetch(asset(`${pageNow()}.bin`))).arrayBuffer());
    if (!this.shown.live) await this.show(JSON.parse(unpack(packet).header), packet);
  }

  /** @param {File} file */
  async bring(file) {
    this.python.course = new Uint8Array(await file.slice(0, LARGEST_COURSE).arrayBuffer());
    this.tab.mail();
  }

  /** @type {(kind: string, header: any, packet: Uint8Array) => void} */
  hear(kind, header, packet) {
    if (kind === "news") {
      if (pageNow() !== this.asked) return; // the visitor has gone on, and the next letter says so
      if (header.page !== pageNow()) history.replaceState(history.state, "", whole(`/${header.page}`));
      this.tab.hear(header);
    } else if (kind === "view") {
      this.shown.live = true;
      this.show(header, packet);
    } else if (kind === "download") save(packet);
    else if (kind === "messages") this.say(header);
    else if (kind === "progress") this.report(`${header.label}… ${Math.round(100 * header.fraction)}%`);
    else this.settled(header);
  }

  /** @param {string} [why] what went wrong */
  settled(why) {
    this.report();
    document.body.dataset.python = this.python.state;
    if (!why) return;
    console.error(why);
    const missing =
      "Python could not be loaded, so settings, links and courses cannot be applied. Each page's opening scene still plays.";
    this.say([
      {
        text: this.python.state === "broken" ? missing : "A fault stopped that. Undo it, or reload the page.",
        lasting: true,
      },
    ]);
    if (this.python.state === "broken") this.showOpening();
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
    if (share) {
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
    this.player ??= new Player(
      this.stage,
      plotly,
      hostOf(
        () => address,
        () => this.player,
      ),
    );
    this.fit();
    await this.player.load(
      { ...envelope, place: this.tab.placeOn(envelope.page, envelope.place) },
      this.scene.bytes,
    );
  }

  fit() {
    this.stage.style.setProperty(
      "--lp-above",
      `${Math.round(this.stage.getBoundingClientRect().top + scrollY) + 8}px`,
    );
  }

  /** @param {{text: string, lasting: boolean}[]} messages */
  say(messages) {
    const remarks = messages
      .filter(({ lasting }) => lasting)
      .map(({ text }) => ({ kind: "remark", tone: "warning", text }));
    this.lasting.load(/** @type {any} */ (remarks));
    this.fit();
    const text = messages.flatMap(({ text, lasting }) => (lasting ? [] : text)).join(" ");
    if (!text) return;
    this.passing.textContent = text;
    setTimeout(() => this.passing.textContent === text && this.passing.replaceChildren(), MESSAGE_MS);
  }

  /** @param {string} [progress] */
  report(progress = "") {
    const waiting = this.tab.outbox.filter(({ kind }) => kind !== "Follow").length;
    const loading = `Loading Python${waiting ? `: ${waiting} of your changes will follow` : this.player ? ", to retrain" : ", to open this"}…`;
    const text = this.python.state === "loading" ? loading : progress;
    this.status.textContent = text;
    // A modal presentation would hide it.
    if (this.player?.stage.presenting) this.player.status.textContent = text;
  }
}

new Site();
