// The players' names and clocks. The application keeps the time; this counts down between its readings.

import { html, setText } from "../dom.js";
import { opposite, SIDES } from "../sides.js";

/** @import { GameState, Side } from "../actions.js" */

const TICK_MILLISECONDS = 100;
const SHORT_MILLISECONDS = 20_000;

/** @param {number} milliseconds */
function reading(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @typedef {{ game: GameState, viewer: Side, runsSince: number | null }} SeatsState */

export class Seats {
  #faces = { white: html("span", { role: "timer" }), black: html("span", { role: "timer" }) };
  #state;
  #seats;

  /** @param {SeatsState} state @param {HTMLElement} board @param {AbortSignal} signal @param {() => void} onFlag */
  constructor(state, board, signal, onFlag) {
    const { players } = state.game.summary;
    const seat = (/** @type {Side} */ side) =>
      html("div", { class: `seat ${side}` }, html("strong", {}, players[side]), this.#faces[side]);
    this.#state = state;
    this.#seats = { white: seat("white"), black: seat("black") };
    this.board = board;
    this.onFlag = onFlag;
    const timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Puts the viewer's seat below the board, and the other above it.
   * @param {SeatsState} state */
  draw(state) {
    const { over, turn } = state.game.position;
    this.#state = state;
    this.board.before(this.#seats[opposite(state.viewer)]);
    this.board.after(this.#seats[state.viewer]);
    for (const side of SIDES) this.#seats[side].classList.toggle("to-move", !over && turn === side);
    this.#tick();
  }

  #tick() {
    const { game, runsSince } = this.#state;
    if (!game.clocks) return;
    for (const side of SIDES) {
      const runs = game.clockRuns && runsSince !== null && game.position.turn === side;
      const left = Math.max(0, game.clocks[side] - (runs ? performance.now() - runsSince : 0));
      if (runs && left === 0) this.onFlag();
      setText(this.#faces[side], reading(left));
      this.#faces[side].classList.toggle("short", left < SHORT_MILLISECONDS);
    }
  }
}
