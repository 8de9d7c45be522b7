// The tab's own storage, which outlasts a reload and ends with the tab.

// Frames of one page share their tab's storage, so each takes a prefix of its own.
const PREFIX = `playground/${framePath(window)}/`;

/**
 * @param {Window} frame
 * @returns {string}
 */
function framePath(frame) {
  const { parent } = frame;
  if (parent === frame) return "";
  const siblings = Array.from({ length: parent.length }, (_, position) => parent[position]);
  return `${framePath(parent)}.${siblings.indexOf(frame)}`;
}

/**
 * A browser may refuse storage, or run out of it. The page then works on, and a reload has its address.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export function unshelve(name) {
  return withStorage((storage) => JSON.parse(storage.getItem(PREFIX + name) ?? "null"));
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function shelve(name, value) {
  withStorage((storage) => {
    storage.removeItem(PREFIX + name); // better none than an outdated one
    storage.setItem(PREFIX + name, JSON.stringify(value));
  });
}
