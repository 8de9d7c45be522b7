// The player as a Streamlit component. This runs again whenever the data or the theme changes.
import { unpack } from "./decode.js";
import { Player } from "./player.js";
import { loadPlotly } from "./plotly.js";

/**
 * @param {object} component
 * @param {Uint8Array} component.data
 * @param {HTMLElement & {player?: Player, latest?: Uint8Array}} component.parentElement
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export default function mount({ data, parentElement: host, setTriggerValue }) {
  const { header, body } = unpack(data);
  const envelope = JSON.parse(header);
  host.latest = data;
  loadPlotly(envelope.plotly).then(
    async (plotly) => {
      if (host.latest !== data) return;
      if (!host.player) host.querySelector(".lp-failure")?.remove();
      const player = (host.player ??= new Player(host, plotly, (event) => setTriggerValue("event", event)));
      player.onRest = () => updateAddress(player);
      fitToWindow(host);
      await player.load(envelope, body);
      if (envelope.customised && host.player) updateAddress(player);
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
 * Keep the address bar a link to what is on screen, so that a reload loses no settings.
 * @param {Player} player
 */
function updateAddress({ envelope, transport }) {
  const query = new URLSearchParams(envelope.query);
  if (envelope.frame_key) query.set(envelope.frame_key, String(transport.value));
  history.replaceState(history.state, "", `?${query}`);
}

/**
 * Tell the style sheet how much of the window is left for the charts.
 * @param {HTMLElement} host
 */
function fitToWindow(host) {
  const scrolled = host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  host.style.setProperty("--lp-above", `${Math.round(host.getBoundingClientRect().top + scrolled) + 8}px`);
}
