// The player in a file of its own, with the scene and plotly.js written into the page.
import { Player } from "./player.js";
import { loadPlotly } from "./plotly.js";

/** @param {string} id */
const embedded = (id) => `data:application/octet-stream;base64,${document.getElementById(id)?.textContent}`;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const standAlone = new Player(main, await loadPlotly(embedded("plotly")));
const sceneBytes = new Uint8Array(await (await fetch(embedded("scene"))).arrayBuffer());
await standAlone.load({ digest: 0, place: JSON.parse(main.dataset.place ?? "") }, sceneBytes);
matchMedia("(prefers-color-scheme: dark)").onchange = () => standAlone.draw();
