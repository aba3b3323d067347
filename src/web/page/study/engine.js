// The engine's best lines in the position on the board. Any move of them can be pressed.

import { html, setText, toggle } from "../dom.js";
import { Bar, scoreText } from "../parts/graph.js";
import { say } from "../texts.js";

/** @import { Arrow } from "../board/drawing.js" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */

const LINES = 3;
const MOVES = 10;

/** The buttons stay, so that one can be pressed or hold the focus while the search goes on. */
function emptyRow() {
  const score = html("strong");
  const buttons = Array.from({ length: MOVES }, (_, index) =>
    html("button", { type: "button", tabindex: index > 0 && -1 }),
  );
  const note = html("small");
  return { score, note, buttons, element: html("p", {}, score, note, ...buttons) };
}

export class Engine {
  bar = new Bar();
  #depth = html("small");
  #rows = Array.from({ length: LINES }, emptyRow);

  /** @param {HTMLInputElement} engineSwitch @param {(from: Step, moves: string[]) => void} play */
  constructor(engineSwitch, play) {
    this.play = play;
    const head = html("div", { class: "spread" }, toggle(say("engine"), engineSwitch), this.#depth);
    this.element = html("div", { class: "lines" }, head, ...this.#rows.map(({ element }) => element));
  }

  /** @param {Study} study @returns {Arrow[]} The first move of each line, for the board. */
  draw({ step, usesEngine, viewer }) {
    const lines = usesEngine ? step.lines : [];
    const playable = lines.filter(({ moves }) => moves.length > 0);
    this.bar.element.hidden = !usesEngine;
    this.bar.element.classList.toggle("flipped", viewer === "black");
    if (lines.length > 0) this.bar.show(lines[0]);
    setText(this.#depth, playable.length > 0 ? `${say("depth")} ${lines[0].depth}` : "");

    for (const [rank, { score, note, buttons, element }] of this.#rows.entries()) {
      const line = playable.at(rank);
      const texts = line?.moves.map(({ text }) => text) ?? [];
      element.hidden = !usesEngine;
      setText(score, line ? scoreText(line) : "");
      const count = line?.standstill;
      note.hidden = !count;
      setText(note, count ? `${say("standstill")} ${count.white}:${count.black}` : "");
      for (const [index, button] of buttons.entries()) {
        button.hidden = index >= texts.length;
        setText(button, texts[index] ?? "");
        button.onclick = () => this.play(step, texts.slice(0, index + 1));
      }
    }
    return playable.map(({ moves }, rank) => ({ move: moves[0], kind: rank === 0 ? "best" : "other" }));
  }
}
