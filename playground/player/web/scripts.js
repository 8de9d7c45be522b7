import { loadFlatPlotly } from "./plotly-loader.js";

/**
 * The player's module and plotly.js, each fetched once for the life of the tab.
 * @param {{player: string, flat: string, whole: string}} addresses
 * @returns {Promise<[typeof import("./in-streamlit.js"), any]>}
 */
export function loadScripts(addresses) {
  return Promise.all([import(new URL(addresses.player, document.baseURI).href), loadFlatPlotly(addresses)]);
}
