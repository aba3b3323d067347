// Why a move that was tried on a board is not legal.

import { call } from "../api.js";

/** @import { Board } from "../board/board.js" */

/** An exercise can say more than the rules do, so it is asked too about a move that they refuse.
 * @param {Board} board @param {AbortSignal} signal @param {(text: string) => Promise<unknown>} [askExercise] */
export function explainRefusals(board, signal, askExercise) {
  board.onRefusal = async (text) => {
    const { line } = board.position;
    const reason = await reasonOf(call("board", signal, { line: { ...line, moves: [...line.moves, text] } }));
    return reason && askExercise ? reasonOf(askExercise(text)) : reason;
  };
}

/** The words of a request's refusal, or nothing if it is answered.
 * @param {Promise<unknown>} request @returns {Promise<string>} */
function reasonOf(request) {
  return request.then(
    () => "",
    ({ message }) => message,
  );
}
