// Requests to the application. A refusal becomes an Error whose message is fit to show.

import { pause } from "./dom.js";
import { notify, withdraw } from "./notices.js";
import { language, say } from "./texts.js";
import { deliver, Offline } from "./transport.js";

const RETRY_MILLISECONDS = 1000;

/** @type {Set<Promise<unknown>>} */
const changes = new Set();

/** @type {(ask: string, fields: object, manner: Manner) => Promise<any>} */
async function send(ask, fields, manner) {
  const answer = await deliver({ ...fields, ask, lang: language() }, manner);
  withdraw(say("offline"));
  // The report of an import shows its own.
  if (!answer.faults) answer.notices?.forEach(notify);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** For a request that does no harm if it is sent twice: while the server is away, it is asked again. `hear` gets
 * what a search finds before its answer, and aborting stops the search.
 * @type {(ask: string, signal?: AbortSignal, fields?: object, hear?: (finding: any) => void) => Promise<any>} */
export async function call(ask, signal, fields = {}, hear = undefined) {
  for (;;) {
    try {
      const answer = await send(ask, fields, { signal, hear });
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
 * @type {(ask: string, fields: object) => Promise<any>} */
export function change(ask, fields) {
  const answer = send(ask, fields, { lasts: true });
  changes.add(answer);
  return answer.finally(() => changes.delete(answer));
}

/** A view must not be drawn from what a change is about to replace. */
export function changesMade() {
  return Promise.allSettled(changes);
}

/** @type {(ask: string, fields: object, file: Blob, hear?: (finding: any) => void) => Promise<any>} */
export function upload(ask, fields, file, hear) {
  return send(ask, fields, { file, hear, lasts: true });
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
