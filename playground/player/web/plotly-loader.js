import { gunzip } from "./packets.js";

/**
 * The library for flat charts. All of plotly.js is slow to start, so it waits until a 3-D chart asks for it.
 * @param {{flat: string, whole: string}} addresses
 */
export async function loadFlatPlotly({ flat, whole }) {
  return Object.assign(await loadPlotly(flat), { loadWhole: () => loadPlotly(whole) });
}

/**
 * Load the compressed library, once for the life of the browser tab.
 * @param {string} address
 * @returns {Promise<any>}
 */
export function loadPlotly(address) {
  const tab = /** @type {import("./types.js").Json} */ (window);
  const loads = (tab.playgroundPlotly ??= {});
  loads[address] ??= (async () => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The charts could not be loaded (${response.status}).`);
    const src = URL.createObjectURL(new Blob([await gunzip(response).blob()], { type: "text/javascript" }));
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
    URL.revokeObjectURL(src);
    return tab.Plotly;
  })().catch((error) => {
    loads[address] = null; // so that the next scene tries again
    throw error;
  });
  return loads[address];
}
