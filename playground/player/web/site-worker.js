// Python, in a worker of the static site. It answers each letter with static/host.py.
import { gunzip } from "./packets.js";

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
let ticket = "";

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(beside(name));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status}).`);
  return response.arrayBuffer();
}

/** Python cannot hear messages while it works. So the page revokes an address, and this tries it. */
function isSuperseded() {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

async function start() {
  const [python, libraries] = await Promise.all([
    import(beside("pyodide.mjs")).then(({ loadPyodide }) => loadPyodide({ indexURL: beside(".") })),
    fetched("libraries.zip"),
  ]);
  python.unpackArchive(libraries, "zip");
  const post = (/** @type {string} */ kind, /** @type {any} */ content) => {
    const packet = content.toJs();
    postMessage({ kind, packet }, { transfer: [packet.buffer] });
  };
  return { python, site: python.pyimport("playground.static.host").Site(post, isSuperseded) };
}

const started = start();
started.then(
  () => postMessage({ kind: "ready" }),
  (error) => postMessage({ kind: "broken", why: String(error) }),
);

onmessage = async ({ data: { letter, course, ticket: given } }) => {
  const { python, site } = await started;
  ticket = given;
  try {
    // Pages that are downloaded carry the charts' library, which is fetched only for that.
    if (letter.includes('"Download"')) await supplyPlotly(python);
    site.answer(letter, ...(course ? [python.toPy(course).tobytes()] : []));
    postMessage({ kind: "ready" });
  } catch (error) {
    postMessage({ kind: "ready", why: String(error) });
  }
};

/** @param {any} python */
async function supplyPlotly(python) {
  const path = "plotly/package_data/plotly.min.js";
  if (python.FS.analyzePath(path).exists) return;
  const source = await gunzip(new Response(await fetched("plotly.bin"))).arrayBuffer();
  python.FS.writeFile(path, new Uint8Array(source));
}
