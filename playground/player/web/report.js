// A report's pictures: each scene drawn once, at the frame at which it was left.
import { embedded } from "./embedded.js";
import { Player } from "./player.js";

const report = await embedded();
for (const [position, holder] of document.querySelectorAll(".picture").entries()) {
  const { envelope, bytes } = report.slides[position];
  const player = new Player(/** @type {HTMLElement} */ (holder), report.plotly, undefined, "paper");
  await player.load(envelope, bytes);
  for (const folded of holder.querySelectorAll("details.lp-panel")) folded.toggleAttribute("open", true);
}
