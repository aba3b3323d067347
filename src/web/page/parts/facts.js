// What is known of a saved game besides its moves.

import { say } from "../texts.js";

/** @import { GameEntry } from "../actions.js" */

/** A study goes by its name, and a game by its players.
 * @param {GameEntry} game */
export function titleOf({ shelf, event, players }) {
  return shelf === "studies" ? (event ?? say("study")) : `${players.white} – ${players.black}`;
}

/** @param {GameEntry} game */
export function factsOf({ id, variant, event, round, date, time }) {
  return [
    `#${id}`,
    variant,
    event,
    round && `${say("round")} ${round}`,
    date && [date, time?.slice(0, 5)].join(" ").trim(),
  ]
    .filter(Boolean)
    .join(" · ");
}
