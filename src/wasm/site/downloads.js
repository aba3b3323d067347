// Fetches the program and the nets, each once.

import nets from "./nets.js";
import { say } from "./texts.js";

/** The variant that a request means if it names none. */
export const FIRST_VARIANT = "corners";

/** The error for a part of the program that is missing. Until the page has its texts, the loading screen says so. */
export function notLoaded() {
  const screen = document.getElementById("loading");
  if (!screen) return new Error(say("not-loaded"));
  screen.dispatchEvent(new Event("error"));
  return new DOMException("the loading screen has said why", "AbortError");
}

/** @param {URL} address */
async function fetchFile(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is missing`);
  return response;
}

async function fetchProgram() {
  const progress = document.querySelector("progress");
  const counter = new TransformStream({
    transform(part, next) {
      if (progress) progress.value += part.length;
      next.enqueue(part);
    },
  });
  const { body } = await fetchFile(new URL("core.bin", import.meta.url));
  const unpacked = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "content-type": "application/wasm" } }),
  );
}

export const program = fetchProgram().catch(() => Promise.reject(notLoaded()));

/** Undoes `packNet` of `scripts/site/pack.js`.
 * @param {Response} response */
async function unpackNet({ body }) {
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  const halves = new Int8Array(await unpacked.arrayBuffer());
  const count = halves.length / 2;
  return new Int16Array(count).map((_, index) => halves[index] + 256 * halves[count + index]).buffer;
}

/** @type {Map<string, Promise<ArrayBuffer>>} */
const fetchedNets = new Map();

/** @type {(variant: string) => Promise<ArrayBuffer>} */
export function net(variant) {
  const bytes = fetchedNets.get(variant) ?? fetchFile(nets[variant]).then(unpackNet);
  fetchedNets.set(variant, bytes);
  return bytes.catch(() => {
    forgetNet(variant);
    throw new Error(say("no-net"));
  });
}

/** So that it is fetched again.
 * @param {string} variant */
export function forgetNet(variant) {
  fetchedNets.delete(variant);
}

/** Settles when the first game has all that it needs. */
export const firstGame = program.then(() => net(FIRST_VARIANT)).catch(() => {});
