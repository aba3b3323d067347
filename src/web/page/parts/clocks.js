// The players' names and clocks. The application keeps the time; this counts down between its readings.

import { html } from "../dom.js";

/** @import { GameState, Side } from "../actions.js" */

const TICK_MILLISECONDS = 100;
const SHORT_MILLISECONDS = 20_000;

/** @param {number} milliseconds */
function reading(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Seats {
  #faces = { white: html("span", { role: "timer" }), black: html("span", { role: "timer" }) };
  #readAt = 0;

  /** @param {GameState} game @param {AbortSignal} signal @param {() => void} onFlag */
  constructor(game, signal, onFlag) {
    this.onFlag = onFlag;
    const seat = (/** @type {Side} */ side) =>
      html(
        "div",
        { class: `seat ${side}` },
        html("strong", {}, game.summary.players[side]),
        this.#faces[side],
      );
    this.game = game;
    this.white = seat("white");
    this.black = seat("black");
    this.update(game);
    const timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {GameState} game @param {boolean} runs Whether the mover can move by now. */
  update(game, runs = true) {
    this.game = game;
    this.runs = runs;
    this.#readAt = performance.now();
    this.white.classList.toggle("to-move", !game.position.over && game.position.turn === "white");
    this.black.classList.toggle("to-move", !game.position.over && game.position.turn === "black");
    this.#tick();
  }

  /** Puts the viewer's seat below the board, and the other above it.
   * @param {HTMLElement} board @param {Side} viewer */
  surround(board, viewer) {
    board.before(viewer === "white" ? this.black : this.white);
    board.after(this[viewer]);
  }

  #tick() {
    const { clocks, clockRuns, position } = this.game;
    if (!clocks) return;
    for (const side of /** @type {Side[]} */ (["white", "black"])) {
      const passed = clockRuns && this.runs && position.turn === side ? performance.now() - this.#readAt : 0;
      const left = Math.max(0, clocks[side] - passed);
      if (passed > 0 && left === 0) this.onFlag();
      this.#faces[side].textContent = reading(left);
      this.#faces[side].classList.toggle("short", left < SHORT_MILLISECONDS);
    }
  }
}
