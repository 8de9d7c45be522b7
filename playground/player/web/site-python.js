// The page's line to the worker. It sends only the latest letter, since each holds all that is unheard.
import { unpack } from "./packets.js";

export class Python {
  /** @type {"unborn" | "loading" | "idle" | "working" | "broken"} */
  state = "unborn";
  due = false;
  ticket = "";
  /** @type {Uint8Array | undefined} */
  course;
  /** @type {Worker | undefined} */
  worker;

  /**
   * @param {string} script
   * @param {() => object} letter
   * @param {(kind: string, header: any, packet: Uint8Array) => void} hear
   */
  constructor(script, letter, hear) {
    this.script = script;
    this.letter = letter;
    this.hear = hear;
  }

  start() {
    if (this.worker) return;
    this.state = "loading";
    this.worker = new Worker(this.script, { type: "module" });
    this.worker.onerror = () => this.settle("broken", "Its worker did not start.");
    this.worker.onmessage = ({ data: { kind, packet, why } }) => {
      if (packet) this.hear(kind, JSON.parse(unpack(packet).header), packet);
      else this.settle(kind === "ready" ? "idle" : "broken", why);
    };
    this.ask();
  }

  /**
   * @param {"idle" | "broken"} state
   * @param {string} [why] what went wrong
   */
  settle(state, why) {
    this.state = state;
    if (this.due) this.ask();
    this.hear("settled", why, new Uint8Array());
  }

  ask() {
    this.due = true;
    URL.revokeObjectURL(this.ticket); // which cuts short any long work
    if (this.state !== "idle") return;
    const { course } = this;
    Object.assign(this, {
      state: "working",
      due: false,
      course: undefined,
      ticket: URL.createObjectURL(new Blob()),
    });
    this.worker?.postMessage({ letter: JSON.stringify(this.letter()), course, ticket: this.ticket });
  }
}
