// The engine's best lines in the position on the board. Any move of them can be pressed.

import { call } from "../api.js";
import { html, toggle } from "../dom.js";
import { Bar, scoreText } from "../parts/graph.js";
import { preference } from "../preferences.js";
import { say } from "../texts.js";

/** @import { BestLines, FullGameSpec, LineView } from "../actions.js" */
/** @import { Arrow } from "../board/drawing.js" */

const [LINES, MOVES] = [3, 10];

export class Engine {
  bar = new Bar();
  #depth = html("small");
  /** The buttons stay, so that one can be pressed or hold the focus while the search goes on. */
  #rows = Array.from({ length: LINES }, () => {
    const [score, moves] = [
      html("strong"),
      Array.from({ length: MOVES }, (_, index) =>
        html("button", { type: "button", tabindex: index > 0 && -1 }),
      ),
    ];
    return { score, moves, element: html("p", { hidden: true }, score, ...moves) };
  });

  /** @param {string} name Under which the switch is remembered.
   * @param {boolean} isOnAtFirst
   * @param {{ play: (moves: string[]) => void, point: (arrows: Arrow[]) => void, switched: () => void }} board */
  constructor(name, isOnAtFirst, board) {
    this.board = board;
    this.switch = preference(name, isOnAtFirst);
    this.switch.addEventListener("change", board.switched);
    const head = html("div", { class: "spread" }, toggle(say("engine"), this.switch), this.#depth);
    this.element = html("div", { class: "lines" }, head, ...this.#rows.map(({ element }) => element));
  }

  clear() {
    this.bar.element.hidden = !this.switch.checked;
    this.#show([]);
  }

  /** @param {FullGameSpec} line @param {AbortSignal} signal */
  async think(line, signal) {
    const show = (/** @type {BestLines} */ { lines }) => this.#show(lines);
    if (this.switch.checked) show(await call("best-lines", signal, { line }, show));
  }

  /** @param {LineView[]} lines */
  #show(lines) {
    const playable = lines.filter(({ moves }) => moves.length);
    if (lines.length) this.bar.show(lines[0]);
    this.#depth.textContent = playable.length ? `${say("depth")} ${lines[0].depth}` : "";
    this.board.point(
      playable.map(({ moves }, index) => ({ move: moves[0], kind: index ? "other" : "best" })),
    );
    this.#rows.forEach(({ score, moves, element }, rank) => {
      const texts = playable[rank]?.moves.map(({ text }) => text) ?? [];
      element.hidden = !this.switch.checked;
      score.textContent = playable[rank] ? scoreText(playable[rank]) : "";
      moves.forEach((move, index) => {
        move.hidden = index >= texts.length;
        if (move.textContent !== (texts[index] ?? "")) move.textContent = texts[index];
        move.onclick = () => this.board.play(texts.slice(0, index + 1));
      });
    });
  }
}
