// Python, in a worker of the static site. It answers each letter with static/host.py.
import { gunzip, unpack } from "./packets.js";

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const plainFetch = fetch;
let ticket = "";

/** @param {unknown} error */
function giveUp(error) {
  postMessage({ kind: "broken", why: String(error) });
  return new Promise(() => {});
}

/**
 * Large files are stored compressed, so that neither their size nor their type depends on the host.
 * @param {string} name
 */
async function fetched(name) {
  const response = await plainFetch(beside(`${name}.bin`));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status}).`);
  return gunzip(response);
}

const bytesOf = async (/** @type {string} */ name) =>
  new Uint8Array(await (await fetched(name)).arrayBuffer());

/** Pyodide has no option for compressed files, and waits for ever if its WebAssembly fails. */
async function startPyodide() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(giveUp);
  self.fetch = async (address) => {
    const { body } = await fetched(String(address)).catch(giveUp);
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(beside("pyodide.js")),
    import(beside("pyodide.asm.js")),
  ]);
  return loadPyodide({ indexURL: beside("."), createPyodideModule });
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
  const [python, libraries] = await Promise.all([startPyodide(), bytesOf("libraries.packet")]);
  const { header, body } = unpack(libraries); // see static/slim.py
  for (const [name, from, to] of JSON.parse(header)) {
    const path = `${python.FS.cwd()}/${name}`;
    python.FS.mkdirTree(python.PATH.dirname(path));
    python.FS.writeFile(path, body.subarray(from, to));
  }
  const post = (/** @type {string} */ kind, /** @type {any} */ content) => {
    const packet = content.toJs();
    postMessage({ kind, packet }, { transfer: [packet.buffer] });
  };
  const site = python.pyimport("playground.static.host").Site(post, isSuperseded);
  postMessage({ kind: "ready" });
  return { python, site };
}

const started = start().catch(giveUp);

onmessage = async ({ data: { letter, course, ticket: given } }) => {
  const { python, site } = await started;
  ticket = given;
  // Pages that are downloaded carry the charts' library. Without it, only the download fails.
  if (letter.includes('"Download"')) await supplyPlotly(python).catch(console.error);
  try {
    site.answer(letter, ...(course ? [python.toPy(course).tobytes()] : []));
    postMessage({ kind: "ready" });
  } catch (error) {
    postMessage({ kind: "ready", why: String(error) });
  }
};

/** @param {any} python */
async function supplyPlotly(python) {
  const path = "plotly/package_data/plotly.min.js";
  if (!python.FS.analyzePath(path).exists) python.FS.writeFile(path, await bytesOf("plotly"));
}
