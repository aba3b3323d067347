// What is known of a saved game besides its players and its moves.

import { say } from "../texts.js";

/** @param {Summary} game */
export function factsOf({ id, variant, event, round, date }) {
  return [`#${id}`, variant, event, round && `${say("round")} ${round}`, date].filter(Boolean).join(" · ");
}
