// Why a move that was tried on a board is not legal.

import { call } from "../api.js";

/** @import { Board } from "../board/board.js" */

/** @param {Board} board @param {AbortSignal} signal */
export function explainRefusals(board, signal) {
  board.onRefusal = (text) => {
    const { line } = board.position;
    return call("board", signal, { line: { ...line, moves: [...line.moves, text] } }).then(
      () => "",
      ({ message }) => message,
    );
  };
}
