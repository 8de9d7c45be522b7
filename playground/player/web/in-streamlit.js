// The player as a Streamlit component. This runs again whenever the data or the theme changes.
import { unpack } from "./decode.js";
import { hostOf } from "./host.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plotly.js";
import { unshelve } from "./shelf.js";
import { theTab } from "./tab.js";

/**
 * @param {object} component
 * @param {Uint8Array} component.data
 * @param {HTMLElement & {player?: Player, latest?: Uint8Array}} component.parentElement
 */
export default function mount({ data, parentElement: host }) {
  const { header, body } = unpack(data);
  const envelope = JSON.parse(header);
  const { page, address } = envelope;
  const tab = theTab();
  host.latest = data;
  loadPlotly(envelope.plotly).then(
    async (plotly) => {
      if (host.latest !== data || tab.disowns(envelope.lineage)) return;
      const arrives = !host.player;
      if (arrives) host.querySelector(".lp-failure")?.remove();
      host.player ??= new Player(
        host,
        plotly,
        hostOf(
          () => address,
          () => host.player,
        ),
      );
      if (arrives && unshelve("presenting")) host.player.stage.toggle();
      fitToWindow(host);
      await host.player.load({ ...envelope, place: tab.placeOn(page, envelope.place) }, body);
    },
    () => {
      const text = "The charts could not be loaded. Check the connection, then reload the page.";
      host.append(Object.assign(document.createElement("p"), { className: "lp-failure", textContent: text }));
    },
  );
  return () => {
    host.player?.destroy();
    host.player = host.latest = undefined;
  };
}

/**
 * Tell the style sheet how much of the window is left for the charts.
 * @param {HTMLElement} host
 */
function fitToWindow(host) {
  const scrolled = host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  host.style.setProperty("--lp-above", `${Math.round(host.getBoundingClientRect().top + scrolled) + 8}px`);
}
