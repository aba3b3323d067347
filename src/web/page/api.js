// Requests to the application. A refusal becomes an Error whose message is fit to show.

import { pause } from "./dom.js";
import { notify, withdraw } from "./notices.js";
import { language, say } from "./texts.js";
import { deliver, Offline } from "./transport.js";

/** @import { LibraryAnswers, LibraryReports, LibraryRequests, Refusal, Reply } from "./actions.js" */

/** @typedef {keyof LibraryRequests} Action */

/** An action's parameters `P`. Unlike TypeScript's own check, this refuses an unknown field in a spread object too.
 * @template {Action} A
 * @template P
 * @typedef {P & Record<Exclude<keyof P, keyof LibraryRequests[A]>, never>} Exact */

/** Gets what a long action finds before its answer.
 * @template {Action} A
 * @typedef {A extends keyof LibraryReports ? (report: LibraryReports[A]) => void : never} OnReport */

/** A request that `lasts` goes on when its page is left.
 * @typedef {{ signal?: AbortSignal, file?: Blob, onReport?: (report: any) => void, lasts?: boolean }} RequestOptions */

/** What a transport does. It knows no action, so it leaves the fields of the answer untyped.
 * @typedef {(request: { action: string, lang?: string }, options: RequestOptions) => Promise<Reply & Partial<Refusal>>} Deliver */

const RETRY_MILLISECONDS = 1000;

/** @type {Set<Promise<unknown>>} */
const changes = new Set();

/** @template {Action} A
 * @param {A} action @param {LibraryRequests[A]} parameters @param {RequestOptions} options */
async function send(action, parameters, options) {
  const reply = await deliver({ ...parameters, action, lang: language() }, options);
  withdraw(say("offline"));
  // An import shows its notices with its outcome.
  if (action !== "import" || reply.error) reply.notices?.forEach(notify);
  if (reply.error) throw new Error(reply.error);
  return /** @type {LibraryAnswers[A] & Reply} */ (reply);
}

/** For a request that does no harm if it is sent twice: while the server is away, it is sent again. Aborting stops
 * its search.
 * @template {Action} A
 * @template {LibraryRequests[A]} P
 * @param {A} action @param {AbortSignal | undefined} signal @param {Exact<A, P>} parameters
 * @param {OnReport<A>} [onReport] */
export async function call(action, signal, parameters, onReport) {
  for (;;) {
    try {
      const answer = await send(action, parameters, { signal, onReport });
      signal?.throwIfAborted();
      return answer;
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof Offline)) throw error;
      notify(error.message);
      await pause(RETRY_MILLISECONDS);
    }
  }
}

/** For a request that changes what is saved. It is sent once, and outlives the view.
 * @template {Action} A
 * @template {LibraryRequests[A]} P
 * @param {A} action @param {Exact<A, P>} parameters */
export function change(action, parameters) {
  const answer = send(action, parameters, { lasts: true });
  changes.add(answer);
  return answer.finally(() => changes.delete(answer));
}

/** A view must not be drawn from what a change is about to replace. */
export function changesMade() {
  return Promise.allSettled(changes);
}

/** For a request that comes with a file.
 * @template {Action} A
 * @template {LibraryRequests[A]} P
 * @param {A} action @param {Exact<A, P>} parameters @param {Blob} file @param {OnReport<A>} [onReport] */
export function upload(action, parameters, file, onReport) {
  return send(action, parameters, { file, onReport, lasts: true });
}

/** Gives signals of which only the newest is live, so that a slow answer never overtakes a later one.
 * @param {AbortSignal} parent */
export function newestOnly(parent) {
  let current = new AbortController();
  parent.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    if (parent.aborted) current.abort();
    return current.signal;
  };
}
