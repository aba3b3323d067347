// Requests to the server. A refusal becomes an Error whose message is fit to show.

import { notify, withdraw } from "./notices.js";
import { recall } from "./preferences.js";
import { say } from "./texts.js";

const TOO_LARGE = 413;

/** @param {string} path */
export function address(path) {
  return `api/${path}?lang=${encodeURIComponent(recall("language") ?? "")}`;
}

/** @type {(path: string, body: unknown, signal?: AbortSignal) => Promise<Response>} */
async function send(path, body, signal) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const sending = body === undefined ? {} : { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(address(path), { ...sending, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error(say("offline"));
  });
  withdraw(say("offline"));
  if (response.ok) return response;
  if (response.status === TOO_LARGE) throw new Error(say("too-large"));
  const isOurs = response.headers.get("content-type") === "application/json";
  throw new Error(isOurs ? heed(await response.json()).error : await response.text());
}

/** @param {any} answer */
function heed(answer) {
  answer.notices?.forEach(notify);
  return answer;
}

/** A GET, or a POST if there is a body.
 * @type {(path: string, signal?: AbortSignal, body?: unknown) => Promise<any>} */
export async function call(path, signal, body) {
  return heed(await (await send(path, body, signal)).json());
}

/** Hands over each line of JSON as it arrives. Aborting stops the server's search.
 * @type {(path: string, signal: AbortSignal, body: unknown, each: (finding: any) => void) => Promise<void>} */
export async function stream(path, signal, body, each) {
  const reader = (await send(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    signal.throwIfAborted();
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const finding of lines.map((line) => JSON.parse(line))) {
      if (finding.error) throw new Error(finding.error);
      each(finding);
    }
  }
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

/** @type {(view: string, line: Line) => string} */
export function linkTo(view, line) {
  return `#/${view}/${encodeURIComponent(JSON.stringify(line))}`;
}

/** The line that `linkTo` put into an address, if there is one.
 * @type {(argument: string) => Line | null} */
export function lineOf(argument) {
  try {
    return JSON.parse(decodeURIComponent(argument));
  } catch {
    return null;
  }
}
