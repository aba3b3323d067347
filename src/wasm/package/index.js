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

/** @type {typeof import("./index.js").default} */
const load = async () => {
  await loadOnce(new URL("core_bg.wasm", import.meta.url), (bytes) => instantiate({ module_or_path: bytes }));
  let core = new Core();

  /** @param {string} text */
  function ask(text) {
    try {
      return JSON.parse(core.answer(text));
    } catch (error) {
      // A core that stopped halfway would refuse every later request.
      core = new Core();
      throw new Error(`the engine failed on this request: ${causeOf(error)}`);
    }
  }

  return {
    async request(request) {
      try {
        const text = JSON.stringify(request) ?? "";
        const answer = ask(text);
        if (!answer.needs) return answer;
        await loadOnce(nets[answer.needs], (bytes) => loadNet(answer.needs, bytes));
        return ask(text);
      } catch (error) {
        return { id: request?.id ?? null, error: causeOf(error) };
      }
    },
  };
};

export default load;
