// How a request reaches the application under `ugolki serve`. The static site has another file in its place.

import { say } from "./texts.js";

/** The request may be sent again when the server is back. */
export class Offline extends Error {}

/** A browser has its own words for a connection that fails, before the answer or within it.
 * @type {<T>(transfer: Promise<T>) => Promise<T>} */
function connected(transfer) {
  return transfer.catch((error) => {
    throw error.name === "AbortError" ? error : new Offline(say("offline"));
  });
}

/** The answer is the line that has an `id`, and those before it are findings.
 * @type {Deliver} */
export async function deliver(request, { signal, file, hear, lasts }) {
  const text = JSON.stringify(request);
  const query = new URLSearchParams({ lang: request.lang ?? "", ...(file && { request: text }) });
  const headers = {
    accept: "application/x-ndjson",
    "content-type": file ? "text/plain" : "application/json",
  };
  // A browser keeps only small requests alive.
  const keepalive = lasts && !file && text.length < 8000;
  const response = await connected(
    fetch(`api?${query}`, { method: "POST", body: file ?? text, headers, signal, keepalive }),
  );
  if (!response.headers.get("content-type")?.includes("json")) throw new Error(say("not-understood"));
  if (!response.ok || !response.body) return connected(response.json());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await connected(reader.read()); !part.done; part = await connected(reader.read())) {
    signal?.throwIfAborted();
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const finding of lines.map((line) => JSON.parse(line))) {
      if ("id" in finding) return finding;
      hear?.(finding);
    }
  }
  throw new Offline(say("offline"));
}

/** Called when nothing is under way on the page. */
export function atRest() {}

// The server has turned the token into a cookie, and an address is for sharing.
if (location.search.includes("token=")) history.replaceState(null, "", location.pathname + location.hash);
