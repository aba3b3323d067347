// One worker of `worker.js`, and the requests that wait for it.

import { forgetNet, net, notLoaded, program } from "./downloads.js";
import { say } from "./texts.js";

/** @import { RequestOptions } from "./api.js" */

/** What a worker is asked. Only the one that `keeps` things may write.
 * @typedef {{ request: string, file?: Blob, keeps: boolean, net?: { variant: string, bytes: ArrayBuffer } }} Job */

/** @type {Record<string, () => string>} */
const FAILURES = {
  full: () => say("storage-full"),
  refused: () => say("storage-refused"),
  "bad-net": () => say("no-net"),
};

export class Runner {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #ending = new AbortController();

  constructor() {
    this.#worker.onerror = () => this.end(notLoaded());
  }

  get isEnded() {
    return this.#ending.signal.aborted;
  }

  /** The requests that still wait fail with this error.
   * @param {unknown} [error] */
  end(error) {
    this.#worker.terminate();
    this.#ending.abort(error);
  }

  /** @type {(job: Job, options: RequestOptions) => Promise<any>} */
  async run(job, options) {
    const answer = await this.#ask(job, options);
    const variant = answer.needs;
    if (!variant) return answer;
    return this.run({ ...job, net: { variant, bytes: await net(variant) } }, options);
  }

  /** @type {(job: Job, options: RequestOptions) => Promise<any>} */
  async #ask(job, { signal, onReport }) {
    const message = { ...job, program: await program };
    const signals = signal ? [signal, this.#ending.signal] : [this.#ending.signal];
    for (const each of signals) each.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    // The signals outlive the request, and a listener that stayed on one would keep the request in memory.
    const over = new AbortController();
    this.#worker.postMessage(message, [port2]);
    return new Promise((resolve, reject) => {
      for (const each of signals)
        each.addEventListener("abort", () => reject(each.reason), { signal: over.signal });
      port1.onmessage = ({ data: { report, answer, failure } }) => {
        if (failure === "bad-net" && job.net) forgetNet(job.net.variant);
        if (report) onReport?.(report);
        else if (answer) resolve(answer);
        else if (failure in FAILURES) reject(new Error(FAILURES[failure]()));
        // A program that stopped halfway would refuse every later request.
        else this.end(new Error(failure));
      };
    }).finally(() => {
      over.abort();
      port1.close();
    });
  }
}
