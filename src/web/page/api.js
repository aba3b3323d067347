// Requests to the server. A refusal becomes an Error whose message is fit to show.

import { pause } from "./dom.js";
import { notify, withdraw } from "./notices.js";
import { recall } from "./preferences.js";
import { say } from "./texts.js";

const TOO_LARGE = 413;
const RETRY_MILLISECONDS = 1000;

class Offline extends Error {}

/** @type {Set<Promise<unknown>>} */
const changes = new Set();

/** @param {string} path */
export function address(path) {
  return `api/${path}${path.includes("?") ? "&" : "?"}lang=${encodeURIComponent(recall("language") ?? "")}`;
}

/** A browser has its own words for a connection that fails, before the answer or within it.
 * @type {<T>(transfer: Promise<T>) => Promise<T>} */
function connected(transfer) {
  return transfer.catch((error) => {
    throw error.name === "AbortError" ? error : new Offline(say("offline"));
  });
}

/** A GET, or a POST if there is a body.
 * @type {(path: string, body: unknown, options: RequestInit) => Promise<Response>} */
async function send(path, body, options) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const file = { body: /** @type {Blob} */ (body), headers: { "content-type": "text/plain" } };
  const sending = body === undefined ? {} : { method: "POST", ...(body instanceof Blob ? file : json) };
  const response = await connected(fetch(address(path), { ...sending, ...options }));
  withdraw(say("offline"));
  if (response.ok) return response;
  if (response.status === TOO_LARGE) throw new Error(say("too-large"));
  const isOurs = response.headers.get("content-type") === "application/json";
  throw new Error(isOurs ? (await read(response)).error : say("not-understood"));
}

/** @param {Response} response */
async function read(response) {
  const answer = await connected(response.json());
  answer.notices?.forEach(notify);
  return answer;
}

/** @type {(response: Response, each: (finding: any) => void, signal?: AbortSignal) => Promise<void>} */
async function readLines(response, each, signal) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader && connected(reader.read());
  let unfinished = "";
  for (let part = await next(); part?.value; part = await next()) {
    signal?.throwIfAborted();
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const finding of lines.map((line) => JSON.parse(line))) {
      if (finding.error) throw new Error(finding.error);
      each(finding);
    }
  }
}

/** Says that the server is away, and asks again until it is back.
 * @type {<T>(request: () => Promise<T>, signal?: AbortSignal) => Promise<T>} */
async function insist(request, signal) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof Offline)) throw error;
      notify(error.message);
      await pause(RETRY_MILLISECONDS);
    }
  }
}

/** For a request that does no harm if it is sent twice.
 * @type {(path: string, signal?: AbortSignal, body?: unknown) => Promise<any>} */
export async function call(path, signal, body) {
  const answer = await insist(async () => read(await send(path, body, { signal })), signal);
  signal?.throwIfAborted();
  return answer;
}

/** Hands over each line of JSON as it arrives, and after a break from the first line again. Aborting
 * stops the server's search.
 * @type {(path: string, signal: AbortSignal, body: unknown, each: (finding: any) => void) => Promise<void>} */
export function stream(path, signal, body, each) {
  return insist(async () => readLines(await send(path, body, { signal }), each, signal), signal);
}

/** For a request that changes what is saved. It is sent once, and outlives the view and even the page.
 * @type {(path: string, body: unknown, method?: string) => Promise<any>} */
export function change(path, body, method = "POST") {
  const answer = send(path, body, { method, keepalive: true }).then(read);
  changes.add(answer);
  return answer.finally(() => changes.delete(answer));
}

/** A view must not be drawn from what a change is about to replace. */
export function changesMade() {
  return Promise.allSettled(changes);
}

/** @type {(path: string, file: Blob, each: (finding: any) => void) => Promise<void>} */
export async function upload(path, file, each) {
  await readLines(await send(path, file, {}), each);
}

/** Gives signals of which only the newest is live, so that a slow answer never overtakes a later one.
 * @param {AbortSignal} parent */
export function newestOnly(parent) {
  let current = new AbortController();
  return () => {
    current.abort();
    current = new AbortController();
    return AbortSignal.any([parent, current.signal]);
  };
}
