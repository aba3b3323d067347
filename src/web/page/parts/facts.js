// What is known of a saved game besides its players and its moves.

import { say } from "../texts.js";

/** @import { GameEntry } from "../actions.js" */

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
