// The player's component. Streamlit sends a component's script with every change, so this one is short.
import { unpack } from "./packets.js";
import { loadScripts } from "./scripts.js";

/**
 * @param {object} component
 * @param {Uint8Array} component.data
 * @param {import("./in-streamlit.js").Holder} component.parentElement
 */
export default function mount({ data, parentElement: holder }) {
  const { header, body } = unpack(data);
  const envelope = JSON.parse(header);
  holder.latest = data;
  loadScripts(envelope.scripts).then(
    ([{ showScene }, plotly]) => void (holder.latest === data && showScene(holder, plotly, envelope, body)),
    () => {
      const textContent = "The charts could not be loaded. Check the connection, then reload the page.";
      holder.append(Object.assign(document.createElement("p"), { className: "lp-failure", textContent }));
    },
  );
  return () => {
    holder.player?.destroy();
    holder.player = holder.latest = undefined;
  };
}
