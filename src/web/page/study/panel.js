// The parts that Analysis and a review have in common: the board, the engine, the moves and the notes.

import { Board } from "../board/board.js";
import { fill, html } from "../dom.js";
import { flipButton, MoveList, stepper } from "../parts/moves.js";
import { Engine } from "./engine.js";
import { Notes } from "./notes.js";

/** @import { PositionView } from "../actions.js" */
/** @import { Arrow } from "../board/drawing.js" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */

/** How a view moves about in its tree, and the switch for its engine.
 * @typedef {object} Controls
 * @property {(step: Step) => void} select
 * @property {(plies: number) => void} shift
 * @property {HTMLInputElement} engineSwitch
 */

/** What a view adds to its study.
 * @typedef {object} Extras
 * @property {Step} [subject] The move that the notes are about, if it is not the one on the board.
 * @property {boolean} [isFixed] Whether that move cannot be deleted.
 * @property {Arrow[]} [arrows] They take the place of the engine's.
 * @property {string | null} [annotator]
 * @property {PositionView | null} [edited] The men as the editor has them, in place of the step's position.
 */

export class Panel {
  words = html("blockquote");

  /** @param {Study} study @param {PositionView} position It stands on the board until the step's has come.
   * @param {Controls} controls @param {AbortSignal} signal */
  constructor(study, position, { select, shift, engineSwitch }, signal) {
    this.study = study;
    study.usesEngine = engineSwitch.checked;
    engineSwitch.addEventListener("change", () => study.switchEngine(engineSwitch.checked));
    this.board = new Board({ position, viewer: study.viewer });
    this.board.onMove = ({ text }) => study.play(study.step, [text]);
    this.engine = new Engine(engineSwitch, (from, moves) => study.play(from, moves));
    this.notes = new Notes(study.start, (step) => study.edited(step));
    this.moves = new MoveList(select, { showsVerdicts: true });
    this.stage = html("div", { class: "with-bar" }, this.engine.bar.element, this.board.element);
    const flip = flipButton(() => study.flip());
    this.stepper = stepper(shift, signal, flip, this.board.magnifier());
  }

  /** @param {Extras} extras */
  draw({ subject = this.study.step, isFixed = false, arrows = [], annotator, edited }) {
    const { start, step, viewer } = this.study;
    // The last position stays on the board until the next has come.
    const position = edited ?? step.position ?? this.board.position;
    const isReady = position === step.position;
    const enginesArrows = this.engine.draw(this.study);
    const shownArrows = arrows.length > 0 ? arrows : enginesArrows;
    this.board.set({
      position,
      viewer,
      canMove: isReady,
      arrows: isReady ? shownArrows : [],
      // The editor leaves the board where the user has scrolled it.
      sight: edited || arrows.length > 0 ? arrows.flatMap(({ move }) => move.route) : undefined,
    });
    this.moves.draw(start, subject, position);
    this.notes.draw(subject, isFixed);

    const marks = subject.ownMarks;
    const words = [subject.ownPreface, marks && subject.text + marks, subject.words]
      .filter(Boolean)
      .join(" ");
    const author = annotator?.replace(/(^|, )ugolki$/, "");
    const cite = words && author ? `${author}: ` : "";
    if (this.words.textContent !== cite + words) fill(this.words, cite && html("cite", {}, cite), words);
  }
}
