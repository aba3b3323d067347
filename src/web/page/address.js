// What the part of the address after # holds.

import { say } from "./texts.js";

/** @type {(view: string, line: Line | Study) => string} */
export function linkTo(view, line) {
  return `#/${view}/${encodeURIComponent(JSON.stringify(line))}`;
}

/** What `linkTo` put into an address; `null` if it holds nothing.
 * @type {(argument: string) => Study | null} */
export function lineOf(argument) {
  try {
    return argument ? JSON.parse(decodeURIComponent(argument)) : null;
  } catch {
    throw new Error(say("not-found"));
  }
}

/** The path of the game that an address names.
 * @param {string} argument */
export function gamePath(argument) {
  if (!/^\d{1,15}$/.test(argument)) throw new Error(say("not-found"));
  return `games/${argument}`;
}

/** Makes a reload, and Back from the next view, come to this address.
 * @type {(hash: string, signal: AbortSignal) => void} */
export function stayAt(hash, signal) {
  if (!signal.aborted) history.replaceState(history.state, "", hash);
}
