import { loadPlotly } from "./plotly-loader.js";

/**
 * The player's module and plotly.js, each fetched once for the life of the tab.
 * @param {{player: string, plotly: string}} addresses
 * @returns {Promise<[typeof import("./in-streamlit.js"), any]>}
 */
export function loadScripts({ player, plotly }) {
  return Promise.all([import(new URL(player, document.baseURI).href), loadPlotly(plotly)]);
}
