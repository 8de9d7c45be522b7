// The address bar, kept as a link to what is on screen.

const PAUSE_MS = 350; // Safari allows 100 changes in 30 seconds
const HOSTS_KEYS = ["embed", "embed_options"];

export const framed = window.parent !== window;

export function currentAddress() {
  return location.pathname + location.search;
}

/** The query without the keys that are for whoever embeds the app. */
export function linkQuery() {
  return String(
    new URLSearchParams(
      [...new URLSearchParams(location.search)].filter(([key]) => !HOSTS_KEYS.includes(key)),
    ),
  );
}

export class AddressBar {
  timer = 0;
  /** @type {(() => void) | undefined} */
  due;

  /**
   * Rewrite this history entry; a new one for each change would bury the way back.
   * @param {URLSearchParams | undefined} query absent to leave it as it is
   * @param {string} visit marks the entry as this visit's
   */
  show(query, visit) {
    const path = location.pathname;
    const write = () => {
      this.due = undefined;
      if (location.pathname !== path) return;
      const own = [...new URLSearchParams(location.search)].filter(([key]) => HOSTS_KEYS.includes(key));
      const search = query ? `?${new URLSearchParams([...query, ...own])}` : location.search;
      if (search === location.search && history.state?.visit === visit) return;
      history.replaceState({ ...history.state, visit }, "", path + search);
      // Community Cloud shows the app in a frame, and copies this to its own address.
      if (framed && query)
        parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: `?${query}` }, "*");
      this.timer = setTimeout(() => {
        this.timer = 0;
        this.due?.();
      }, PAUSE_MS);
    };
    if (this.timer) this.due = write;
    else write();
  }
}
