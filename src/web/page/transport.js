// How a request reaches the application under `ugolki serve`. The static site has another file in its place.

import { recall, remember } from "./preferences.js";
import { say } from "./texts.js";

/** @import { Deliver } from "./api.js" */

/** The token of the link that opened this page. It is kept in the storage of our own origin, and in no cookie, which
 * would go to every port. */
let linked = new URLSearchParams(location.search).get("token")?.match(/^\w+$/)?.[0];
if (linked && !recall("token")) remember("token", linked);
// An address is for sharing.
if (location.search.includes("token=")) history.replaceState(null, "", location.pathname + location.hash);

/** The request may be sent again when the server is back. */
export class Offline extends Error {}

/** A browser has its own words for a connection that fails, before the answer or within it.
 * @type {<T>(transfer: Promise<T>) => Promise<T>} */
function connected(transfer) {
  return transfer.catch((error) => {
    throw error.name === "AbortError" ? error : new Offline(say("offline"));
  });
}

/** Any site can link to the page, so a link's token replaces the one that is kept only if the server takes it.
 * @type {(address: string, options: RequestInit & { headers: Record<string, string> }) => Promise<Response>} */
async function fetchWithToken(address, options) {
  const offered = linked;
  const headers = { ...options.headers, authorization: `Bearer ${offered ?? recall("token") ?? ""}` };
  const response = await connected(fetch(address, { ...options, headers }));
  if (offered && response.status === 401) {
    linked = undefined;
    return fetchWithToken(address, options);
  }
  if (offered && response.ok && remember("token", offered)) linked = undefined;
  return response;
}

/** The answer is the line that has an `id`, and those before it are reports.
 * @type {Deliver} */
export async function deliver(request, { signal, file, onReport, lasts }) {
  const text = JSON.stringify(request);
  const query = new URLSearchParams({ lang: request.lang ?? "", ...(file && { request: text }) });
  const headers = {
    accept: "application/x-ndjson",
    "content-type": file ? "text/plain" : "application/json",
  };
  // A browser keeps only small requests alive.
  const keepalive = lasts && !file && text.length < 8000;
  const response = await fetchWithToken(`api?${query}`, {
    method: "POST",
    body: file ?? text,
    headers,
    signal,
    keepalive,
  });
  if (!response.headers.get("content-type")?.includes("json")) throw new Error(say("not-understood"));
  if (!response.ok || !response.body) return connected(response.json());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await connected(reader.read()); !part.done; part = await connected(reader.read())) {
    signal?.throwIfAborted();
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const sent of lines.map((line) => JSON.parse(line))) {
      if ("id" in sent) return sent;
      onReport?.(sent);
    }
  }
  throw new Offline(say("offline"));
}

/** Called when nothing is under way on the page. */
export function atRest() {}
