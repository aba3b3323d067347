// What the part of the address after # holds.

import { say } from "./texts.js";

/** @import { DeclaredEnding, GameSpec, Identity, Setup, Side } from "./actions.js" */

/** A game as a link has it: with the place in it, the side that it is seen from, how it ended, and which game it is.
 * @typedef {GameSpec & { ply?: number, viewer?: Side, ending?: DeclaredEnding, identity?: Identity }} LinkedGame */

/** What a view is given: the parts of its address, and a `signal` that fires when the user leaves it.
 * @typedef {{ name: string, argument: string, detail: string, setup: Setup, signal: AbortSignal }} ViewContext */

/** @type {(view: string, line: LinkedGame) => string} */
export function linkTo(view, line) {
  return `#/${view}/${encodeURIComponent(JSON.stringify(line))}`;
}

/** What `linkTo` put into an address, less the house rules that its variant lacks; `null` if it holds nothing.
 * @type {(argument: string, setup: Setup) => LinkedGame | null} */
export function lineOf(argument, { variants, houseRules }) {
  try {
    // A link in a message often takes the end of its sentence along.
    const line = argument ? JSON.parse(decodeURIComponent(argument).replace(/[.,;:!?)]+$/, "")) : null;
    const own = variants.find(({ name }) => name === line?.variant)?.rules;
    for (const { field } of houseRules) if (own && !(field in own)) delete line[field];
    return line;
  } catch {
    throw new Error(say("broken-link"));
  }
}

/** The number of the game that an address names.
 * @param {string} argument */
export function gameNumber(argument) {
  if (!/^\d{1,15}$/.test(argument)) throw new Error(say("not-found"));
  return Number(argument);
}

/** The address of the view that is shown. A link changes `location` a moment before its view is told to leave. */
let shown = location.hash;
addEventListener("hashchange", () => (shown = location.hash));

/** Draws the view afresh from its address, as a reload would. */
export function drawAgain() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Makes a reload, and Back from the next view, come to this address.
 * @type {(hash: string, signal: AbortSignal) => void} */
export function stayAt(hash, signal) {
  if (signal.aborted || location.hash !== shown || hash === shown) return;
  try {
    history.replaceState(history.state, "", hash);
    shown = location.hash;
  } catch {
    // Safari refuses more than a hundred in ten seconds, as when a key is held down.
  }
}
