// The sheets as a backup has them, so that it holds all that was written, whether or not it was saved as a study.

import { keepSheet, keyOf, rememberStudy, sheet, sheets, studyOf } from "./sheets.js";
import { Step } from "./tree.js";

/** @import { KeptBoard } from "../actions.js" */
/** @import { Sheet } from "./sheets.js" */

/** The key of a review begins with the number of its game, which is another on another device.
 * @returns {KeptBoard[]} */
export function boardsToBackUp() {
  return sheets().map(([name, { line, nodes, ...rest }]) => {
    const [, game, key] = /^(?:g(\d+))?(.*)$/.exec(name) ?? [];
    return { key, game: game ? Number(game) : null, line, nodes, rest: { ...rest, study: studyOf(name) } };
  });
}

/** Adds what is missing. A sheet that is here already keeps the moves and the words of both.
 * @param {KeptBoard[]} boards */
export function restoreBoards(boards) {
  for (const { key, game, line, nodes, rest } of boards) {
    const { study, ...restored } = /** @type {Sheet & { study?: string }} */ ({ ...rest, line, nodes });
    // A review whose game is missing becomes a free board.
    if (game === null) delete restored.seen;
    let name = game === null ? key : `g${game}${key}`;
    // Its moves may be illegal under the rules that the sheet has here.
    for (let kept = sheet(name); kept && keyOf(kept.line) !== keyOf(restored.line); kept = sheet(name))
      name += "_";
    const here = sheet(name);
    const tree = new Step(null).graft(here?.nodes ?? []).graft(nodes);
    // It keeps its age, or the boards of an old backup would push out those that are newer.
    const at = Math.max(Number(here?.at) || 0, Number(restored.at) || 0);
    keepSheet(name, { ...(here ?? restored), nodes: tree.flat }, at);
    if (study && !studyOf(name)) rememberStudy(name, study);
  }
}
