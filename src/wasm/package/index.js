import instantiate, { Core, loadNet } from "./core.js";
import nets from "./nets.js";

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {URL} url */
async function read(url) {
  // Node's `fetch` reads no files, and an `import` of its module would trouble bundlers.
  const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs/promises");
  if (files) return files.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Hands a file to `use` once, however many ask for it. After a failure, the next to ask tries again.
 * @param {URL} url
 * @param {(bytes: Uint8Array<ArrayBuffer>) => unknown} use
 */
function loadOnce(url, use) {
  const loading =
    loads.get(url.href) ??
    read(url)
      .then(use)
      .catch((error) => {
        loads.delete(url.href);
        throw new Error(`cannot load ${url}: ${causeOf(error)}`);
      });
  loads.set(url.href, loading);
  return loading;
}

/**
 * One serves all who call `load`, since each has a table of 16 MB.
 * @type {Core | undefined}
 */
let core;

/** @param {string} text */
function ask(text) {
  core ??= new Core();
  try {
    return JSON.parse(core.answer(text));
  } catch (error) {
    // A core that stopped halfway would refuse every later request.
    core = undefined;
    throw new Error(`the engine failed on this request: ${causeOf(error)}`);
  }
}

/**
 * The `id` stays here, so it can be any value. JSON would make `NaN` into `null`, which means the default.
 * @param {unknown} request
 */
function textOf(request) {
  return JSON.stringify(request ?? null, (key, value) => {
    if (key === "id") return undefined;
    if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${key} cannot be ${value}`);
    return value;
  });
}

/** @type {import("./index.js").Engine["request"]} */
async function request(fields) {
  const id = fields?.id ?? null;
  try {
    const text = textOf(fields);
    let answer = ask(text);
    const variant = answer.needs;
    if (variant) {
      await loadOnce(nets[variant], (bytes) => loadNet(variant, bytes));
      answer = ask(text);
    }
    return { ...answer, id };
  } catch (error) {
    return /** @type {any} */ ({ id, error: causeOf(error), code: "engine-failed" });
  }
}

/** @type {typeof import("./index.js").default} */
const load = async () => {
  await loadOnce(new URL("core_bg.wasm", import.meta.url), (bytes) => instantiate({ module_or_path: bytes }));
  return { request };
};

export default load;
