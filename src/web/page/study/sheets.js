// What has been tried on the board, kept in this browser after every change.

import { notify } from "../notices.js";
import { recall, recallObject, remember, remembered, whenAnotherTabChanges } from "../preferences.js";
import { say } from "../texts.js";

/** @import { DeclaredEnding, FullGameSpec, Identity, Side, StudyNode } from "../actions.js" */

/** The game that a board began as, with what its moves do not say.
 * @typedef {{ moves: string[], ending?: DeclaredEnding, identity?: Identity }} Origin */

/** A study as this browser keeps it. `seen` is the fingerprint of its saved game, and `at` the time of its last change.
 * @typedef {{ line: FullGameSpec, nodes: StudyNode[], viewer: Side, origin?: Origin, seen?: string, at?: number }} Sheet */

const PREFIX = "sheet-";
const MOST_BARE = 100;

/** @type {(key: string) => Sheet | null} */
export function sheet(key) {
  return recallObject(PREFIX + key);
}

/** The newest first.
 * @returns {[string, Sheet][]} */
export function sheets() {
  const all = remembered(PREFIX).map((key) => /** @type {[string, Sheet]} */ ([key, sheet(key)]));
  return all.filter(([, kept]) => kept).sort(([, one], [, other]) => Number(other.at) - Number(one.at));
}

/** One line with no words or marks, as every link and exercise leaves behind. Only such sheets are ever dropped.
 * @param {StudyNode[]} nodes */
function isBare(nodes) {
  return nodes.every(({ parent, comment, marks }, place) => parent >= place - 1 && !comment && !marks.length);
}

/** @param {string} key @param {Sheet} kept */
export function keepSheet(key, kept, at = Date.now()) {
  if (remembered(PREFIX).length > MOST_BARE)
    sheets()
      .filter(([, { nodes }]) => isBare(nodes))
      .slice(MOST_BARE)
      .forEach(([old]) => dropSheet(old));
  if (!remember(PREFIX + key, JSON.stringify({ ...kept, at }))) notify(say("sheet-not-kept"));
}

/** @param {string} key */
export function dropSheet(key) {
  remember(PREFIX + key, null);
}

/** @type {(key: string, action: () => void, signal: AbortSignal) => void} */
export function watchSheet(key, action, signal) {
  whenAnotherTabChanges(PREFIX + key, action, signal);
}

/** The identity of the study that a sheet has been saved as. It outlasts the sheet.
 * @param {string} key */
export function studyOf(key) {
  return recall(`study-of-${key}`);
}

/** @type {(key: string, identity: Identity) => void} */
export function rememberStudy(key, identity) {
  remember(`study-of-${key}`, identity);
}

/** The same line always comes to the same sheet.
 * @param {FullGameSpec & Partial<Origin>} line */
export function keyOf(line) {
  const mix = (/** @type {number} */ hash, /** @type {string} */ sign) =>
    Math.imul(hash ^ sign.charCodeAt(0), 0x1000193);
  return `s${([...JSON.stringify(line)].reduce(mix, 0x811c9dc5) >>> 0).toString(36)}`;
}
