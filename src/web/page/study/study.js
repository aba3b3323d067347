// The state of a board to study on, and all that changes it. A view draws it.

import { drawAgain } from "../address.js";
import { call, newestOnly } from "../api.js";
import { keepDraft } from "../preferences.js";
import { opposite } from "../sides.js";
import { dropSheet, keepSheet, sheet, watchSheet } from "./sheets.js";
import { Step } from "./tree.js";

/** @import { BestLines, FullGameSpec, StudyNode } from "../actions.js" */
/** @import { Sheet } from "./sheets.js" */

export class Study {
  /** Called after every change. */
  onChange = () => {};
  usesEngine = false;
  /** The tree as it is stored and sent.
   * @type {StudyNode[]} */
  nodes = [];

  /** Whether the tree differs from that of the saved game which it was opened from. */
  isUnsaved = false;
  /** That game's tree, as text. A free board has none.
   * @type {string | undefined} */
  #saved;

  /** @param {string} key The name of its sheet. @param {Sheet} kept @param {AbortSignal} signal
   * @param {StudyNode[]} [saved] The tree of the saved game, in a review. */
  constructor(key, kept, signal, saved) {
    this.#saved = saved && JSON.stringify(new Step(null).graft(saved).flat);
    this.key = key;
    this.line = kept.line;
    this.seen = kept.seen;
    this.origin = kept.origin;
    this.viewer = kept.viewer;
    this.start = new Step(null).graft(kept.nodes);
    /** The step on the board. It is always in the tree. */
    this.step = this.start;
    this.#flatten();
    this.newest = newestOnly(signal);
    watchSheet(key, () => this.#takeOthersWork(), signal);
  }

  /** The place of the step among the nodes. */
  get place() {
    return this.start.all.indexOf(this.step);
  }

  /** The game that leads to the step. */
  get lineSoFar() {
    return { ...this.line, moves: this.step.moves };
  }

  /** The step at which the game ended in a way that the board does not show, if the tree still has it. */
  get #lastOfGame() {
    const { origin } = this;
    const step = origin?.ending && this.start.along(origin.moves);
    return step?.ply === origin?.moves.length ? step : undefined;
  }

  /** How the game ended at this step, if the board does not show it.
   * @param {Step} step */
  endingAt(step) {
    return step === this.#lastOfGame ? this.origin?.ending : undefined;
  }

  /** Where a step's line ends. Moves that were tried after a resignation do not undo it.
   * @param {Step} step */
  endOf(step) {
    const last = this.#lastOfGame;
    return last && step.onward.includes(last) ? last : step.end;
  }

  /** The line that the board is in, as a link holds it. */
  get linked() {
    const { line, step, viewer, origin } = this;
    const end = this.endOf(step);
    const ending = this.endingAt(end);
    return { ...line, moves: end.moves, ply: step.ply, viewer, ending, identity: origin?.identity };
  }

  /** Puts a step on the board. It resolves when the position has come, and the engine then begins.
   * @param {Step} step */
  async go(step) {
    const signal = this.newest();
    this.step = step;
    this.onChange();
    if (!step.position) {
      step.position = await call("board", signal, { line: this.lineSoFar });
      this.onChange();
    }
    if (this.usesEngine) this.#think(step, signal);
  }

  /** @param {Step} step @param {AbortSignal} signal */
  async #think(step, signal) {
    const take = (/** @type {BestLines} */ { lines }) => {
      step.lines = lines;
      this.onChange();
    };
    take(await call("best-lines", signal, { line: this.lineSoFar }, take));
  }

  /** Adds moves that the application has given for the position of `from`, and goes to the last of them.
   * @param {Step} from @param {string[]} moves */
  play(from, moves) {
    this.edited(from.afterAll(moves));
  }

  /** Keeps a tree that has been changed, and goes on from `step`.
   * @param {Step} step */
  edited(step = this.step) {
    this.#keep();
    if (step === this.step) this.onChange();
    else this.go(step);
  }

  flip() {
    this.viewer = opposite(this.viewer);
    keepDraft(`viewer-${this.key}`, this.viewer);
    this.edited();
  }

  /** @param {boolean} isOn */
  switchEngine(isOn) {
    this.usesEngine = isOn;
    this.go(this.step);
  }

  /** The rules must allow every line of the tree. Under them it is no longer the game that it began as.
   * @param {FullGameSpec} line */
  changeRules(line) {
    this.#replace({ line, nodes: this.nodes });
    this.#keep();
  }

  #flatten() {
    this.nodes = this.start.flat;
    if (this.#saved) this.isUnsaved = JSON.stringify(this.nodes) !== this.#saved;
  }

  /** A mere copy of a saved game is not kept. If the game changed, it would bring back what had been deleted. */
  #keep() {
    this.#flatten();
    const { key, line, nodes, viewer, origin, seen } = this;
    if (this.#saved && !this.isUnsaved) dropSheet(key);
    else keepSheet(key, { line, nodes, viewer, origin, seen });
  }

  /** Another tab may also have saved or discarded its changes, or know another state of the saved game. */
  #takeOthersWork() {
    const kept = sheet(this.key);
    if (kept?.seen !== this.seen) drawAgain();
    else if (kept) this.#replace(kept);
  }

  /** Takes a new tree, and stays as near to the step as that allows.
   * @param {Pick<Sheet, "line" | "nodes" | "origin">} kept */
  #replace({ line, nodes, origin }) {
    this.line = line;
    this.origin = origin;
    this.start = new Step(null).graft(nodes);
    this.#flatten();
    this.go(this.start.along(this.step.moves));
  }
}
