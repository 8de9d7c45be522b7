// The player in a file of its own, with its scenes and plotly.js written into the page.
import { embedded } from "./embedded.js";
import { Player } from "./player.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const { plotly, slides } = await embedded();
let [slideShown, cues] = [0, 0];

/** @param {number} position */
function showSlide(position) {
  if (!slides[position]) return;
  const { envelope, bytes } = slides[(slideShown = position)];
  standAlone.load({ ...envelope, place: { ...envelope.place, cue: ++cues } }, bytes);
}

const standAlone = new Player(main, plotly, undefined, {
  turn: (by) => showSlide(slideShown + by),
  goTo: showSlide,
  reset: () => showSlide(slideShown),
});
showSlide(Number(main.dataset.first));
matchMedia("(prefers-color-scheme: dark)").onchange = () => standAlone.draw();
