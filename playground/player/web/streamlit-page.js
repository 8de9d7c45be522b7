// Where Streamlit's own page gets in the way of a phone or a keyboard.
import { smallScreen } from "./dom.js";

const LINKS = "[data-testid=stSidebar] a";
const SCROLLING_KEYS = /^(Arrow|Page|Home|End| )/;

export function mendThePage() {
  const small = smallScreen();
  const shutMenu = () => {
    const button = document.querySelector("[data-testid=stSidebarCollapseButton] [aria-expanded=true]");
    if (small.matches && button instanceof HTMLElement) button.click();
  };
  const whenThere = new MutationObserver(() => {
    // A shut menu has no such button, and its first opening must not be taken for its arrival.
    if (!document.querySelector("[data-testid=stSidebarCollapseButton], [data-collapsed=true]")) return;
    whenThere.disconnect();
    shutMenu();
  });
  whenThere.observe(document.body, { childList: true, subtree: true });
  window.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest(LINKS) && shutMenu(),
  );
  // It is not the document that scrolls, so the keys need the focus to be in what does.
  window.addEventListener("keydown", ({ target, key }) => {
    const main = document.querySelector("[data-testid=stMain]");
    const adrift = target === document.body || (target instanceof Element && target.matches("header a"));
    if (adrift && SCROLLING_KEYS.test(key) && main instanceof HTMLElement) main.focus();
  });
}
