// How a request reaches the application in the static site. It takes the place of the page's own file.
//
// One worker keeps things, and answers what needs no search. Each search has a worker to itself, which is ended to
// stop it: with no shared memory, nothing else can.

import { withdraw } from "./notices.js";
import { say } from "./texts.js";

/** @import { Deliver, RequestOptions } from "./api.js" */

/** What a worker is sent. Only the one that `keeps` things may write.
 * @typedef {{ program: WebAssembly.Module, request: string, file?: Blob, keeps: boolean }} Job */

export { atRest } from "./updates.js";

/** There is no server to wait for. */
export class Offline extends Error {}

const IDLE_SEARCHERS = 2;

/** The program is packed, since many hosts would send it as it is. */
const program = fetch(new URL("core.bin", import.meta.url)).then(({ ok, body }) => {
  if (!ok || !body) throw new Error("core.bin is missing");
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers }),
  );
});

/** For each worker, a promise that is broken if it cannot be loaded.
 * @type {WeakMap<Worker, Promise<never>>} */
const failures = new WeakMap();

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error(say("not-loaded"), { cause: "crash" }));
  });
  failure.catch(() => {});
  failures.set(worker, failure);
  return worker;
}

let keeper = startWorker();
/** @type {Worker[]} */
const searchers = [];

/** @type {(worker: Worker, job: Omit<Job, "program">, options: RequestOptions) => Promise<any>} */
async function runOn(worker, job, { signal, onReport }) {
  const { port1, port2 } = new MessageChannel();
  const over = new AbortController();
  worker.postMessage({ ...job, program: await program }, [port2]);
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason), over);
    failures.get(worker)?.catch(reject);
    port1.onmessage = ({ data: { report, answer, failure } }) => {
      if (report) onReport?.(report);
      else if (answer) resolve(answer);
      else
        reject(
          new Error(FAILURES[failure]?.() ?? failure, { cause: failure in FAILURES ? "known" : "crash" }),
        );
    };
  }).finally(() => {
    over.abort();
    port1.close();
  });
}

/** @type {Record<string, () => string>} */
const FAILURES = {
  full: () => say("storage-full"),
  refused: () => say("storage-refused"),
  unloaded: () => say("not-loaded"),
};

/** @type {Deliver} */
export async function deliver(request, options) {
  if (options.lasts) navigator.storage?.persist?.().catch(() => {});
  const job = { request: JSON.stringify(request), file: options.file, keeps: true };
  const asked = keeper;
  const answer = await runOn(asked, job, options).catch((error) => {
    // A program that stopped halfway would refuse every later request.
    if (error.cause === "crash" && keeper === asked) keeper = startWorker();
    throw error;
  });
  if (!answer.searches) return answer;
  const searcher = searchers.pop() ?? startWorker();
  const found = await runOn(searcher, { ...job, keeps: false }, options).catch((error) => {
    searcher.terminate();
    throw error;
  });
  withdraw(say("not-loaded"));
  if (searchers.push(searcher) > IDLE_SEARCHERS) searchers.shift()?.terminate();
  if (!found.followUp) return found;
  const last = await deliver({ ...found.followUp, lang: request.lang }, {});
  return { ...found, ...last, notices: [...(found.notices ?? []), ...(last.notices ?? [])] };
}
