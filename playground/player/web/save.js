import { unpack } from "./packets.js";
import { theTab } from "./tab.js";

/** @param {Uint8Array} download */
export function save(download) {
  const { header, body } = unpack(download);
  const { id, name } = JSON.parse(header);
  const tab = theTab();
  if (tab.saved.includes(id)) return;
  const href = URL.createObjectURL(new Blob([body.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tab.saved = [...tab.saved.slice(-20), id];
  tab.mail();
}
