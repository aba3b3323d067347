// The two sides of a game.

/** @import { GameState, Side } from "./actions.js" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/** @type {(side: Side) => Side} */
export function opposite(side) {
  return side === "white" ? "black" : "white";
}

/** The side of the person who plays the computer, or `null` if two people play.
 * @param {GameState} game */
export function personOf({ computer }) {
  return computer && opposite(computer);
}
