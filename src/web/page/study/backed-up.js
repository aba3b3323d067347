// The sheets as a backup has them, so that it holds all that was written, whether or not it was saved as a study.

import { keepSheet, keyOf, rememberStudy, sheet, sheets, studyOf } from "./sheets.js";
import { Step } from "./tree.js";

/** @import { KeptBoard } from "../actions.js" */
/** @import { Sheet } from "./sheets.js" */

/** The key of a review begins with the number of its game, which is another on another device.
 * @returns {KeptBoard<number>[]} */
export function boardsToBackUp() {
  return sheets().map(([name, { line, nodes, ...rest }]) => {
    const [, game, key] = /^(?:g(\d+))?(.*)$/.exec(name) ?? [];
    return { key, game: game ? Number(game) : null, line, nodes, rest: { ...rest, study: studyOf(name) } };
  });
}

/** Adds what is missing. A sheet that is here already keeps the moves and the words of both.
 * @param {KeptBoard<number>[]} boards */
export function restoreBoards(boards) {
  // The newest comes first in a backup, and is to be kept last.
  for (const { key, game, line, nodes, rest } of boards.toReversed()) {
    const { study, ...restored } = /** @type {Sheet & { study?: string }} */ ({ ...rest, line, nodes });
    // A review whose game is missing becomes a free board.
    if (game === null) delete restored.seen;
    let name = game === null ? key : `g${game}${key}`;
    // Its moves may be illegal under the rules that the sheet has here.
    for (let kept = sheet(name); kept && keyOf(kept.line) !== keyOf(restored.line); kept = sheet(name))
      name += "_";
    const here = sheet(name);
    const tree = new Step(null).graft(here?.nodes ?? []).graft(nodes);
    keepSheet(name, { ...(here ?? restored), nodes: tree.flat });
    if (study && !studyOf(name)) rememberStudy(name, study);
  }
}
