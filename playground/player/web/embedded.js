// What export/page.py writes into a page.
import { loadPlotly } from "./plotly-loader.js";

/** @param {Element | null} holder */
const asAddress = (holder) => `data:application/octet-stream;base64,${holder?.textContent}`;

export async function embedded() {
  const holders = [...document.querySelectorAll("script.scene")];
  const slides = holders.map(async (holder, digest) => ({
    /** @type {import("./types.js").Envelope} */
    envelope: { ...JSON.parse(holder.getAttribute("data-envelope") ?? ""), digest },
    bytes: new Uint8Array(await (await fetch(asAddress(holder))).arrayBuffer()),
  }));
  return {
    plotly: await loadPlotly(asAddress(document.getElementById("plotly"))),
    slides: await Promise.all(slides),
  };
}
