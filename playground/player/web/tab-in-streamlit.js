// The tab's line to a Streamlit server, as four kinds of component, of which only Cancel is seen.
import { element } from "./dom.js";
import { loadScripts } from "./scripts.js";
import { save } from "./save.js";
import { mendThePage } from "./streamlit-page.js";
import { theTab } from "./tab.js";

/**
 * @param {object} component
 * @param {Uint8Array | import("./types.js").Json} component.data
 * @param {(name: string, value: unknown) => void} component.setStateValue
 * @param {ShadowRoot} component.parentElement
 */
export default function mount({ data, setStateValue, parentElement }) {
  const tab = theTab();
  if (data instanceof Uint8Array) return save(data);
  if (data.role === "canceller") return parentElement.replaceChildren(cancelButton());
  if (data.role === "keeper") {
    tab.hear(data.news);
    if (!tab.restoring) delete document.documentElement.dataset.restoring;
    return;
  }
  const first = !tab.post;
  tab.post = (mail) => setStateValue("mail", mail);
  if (!first) return;
  loadScripts(data.scripts).catch(() => {}); // ahead of the scene, whose own component reports any failure
  watchTheServer();
  window.addEventListener("click", pressButton, true);
  mendThePage();
  if (tab.restoring) document.documentElement.dataset.restoring = "";
  if (tab.restoring || tab.outbox.length) tab.mail();
}

function cancelButton() {
  const look = "padding: 0.5em 1em; border: 1px solid #8888; border-radius: 0.5em; background: Canvas";
  const cancel = element("button", { style: `${look}; font: inherit; cursor: pointer` }, "Cancel");
  cancel.onclick = () => theTab().send({ kind: "Cancel" });
  return cancel;
}

/** Mail posted while the line is down is the first thing that Streamlit sends when it is up again. */
function watchTheServer() {
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));
  const tab = theTab();
  new MutationObserver(() => {
    const classes = [...app.querySelectorAll("[class*=st-key-]")].flatMap((node) => [...node.classList]);
    tab.keys = classes.flatMap((name) => name.match(/^st-key-(\w+-\w{6})$/)?.[1] ?? []);
    tab.reconnect();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  new MutationObserver(() => app.dataset.testScriptState === "notRunning" && tab.tidy()).observe(app, {
    attributeFilter: ["data-test-script-state"],
  });
}

/**
 * A button's key spells its event: see ui/widgets.py.
 * @param {MouseEvent} click
 */
function pressButton(click) {
  const pressed = click.target instanceof Element && click.target.closest("button:enabled");
  const holder = pressed && pressed.closest("[class*=st-key-send-], .st-key-copy-link");
  if (!holder) return;
  click.stopPropagation();
  const spelt = holder.className.match(/st-key-send-(\w+)/)?.[1];
  if (!spelt) return copyLink(holder);
  const [tab, event] = [theTab(), JSON.parse(decodeURIComponent(spelt.replace(/../g, "%$&")))];
  tab.send({ ...event, page: tab.news?.page });
  if (event.kind === "AddScene") holder.closest("[data-testid=stSidebarContent]")?.scrollTo(0, 0); // to its texts
}

/** @param {Element} holder */
function copyLink(holder) {
  const link = holder.closest(".st-key-link")?.querySelector("code");
  if (link) getSelection()?.selectAllChildren(link);
  // The newer clipboard interface is closed to a lecturer's own server, which has no HTTPS.
  holder.toggleAttribute("data-copied", document.execCommand("copy"));
}
