// A game as a tree of variations. Of a move's children, the first goes on with its line.

/** @import { LineView, MoveView, PositionView, RatingView, StudyNode } from "../actions.js" */

/** An annotated record has the coach's words so, after the mark if that is the coach's too. */
const COACHS_WORDS = / ?\[ugolki: ([?!]+ )?[^\]]*\]/;
/** The preface of a side line that the coach has added. */
const COACHS_LINE = "[ugolki]";

/** Both texts, unless one holds the other.
 * @type {(one: string, other: string) => string} */
function joined(one, other) {
  if (one.includes(other)) return one;
  return other.includes(one) ? other : `${one} ${other}`;
}

export class Step {
  /** @type {Step[]} */
  children = [];
  comment = "";
  /** @type {number[]} */
  marks = [];
  preface = "";
  ply = 0;

  // What the application has said of this step is not stored. It goes when the step goes.
  /** @type {PositionView | null} */
  position = null;
  /** The coach's verdict on the move that leads here.
   * @type {RatingView | null} */
  rating = null;
  /** @type {MoveView | null} */
  hint = null;
  /** The engine's best lines from here.
   * @type {LineView[]} */
  lines = [];

  /** The start has no parent, and no move.
   * @param {Step | null} parent */
  constructor(parent, text = "") {
    this.parent = parent;
    this.text = text;
    if (parent) this.ply = parent.ply + 1;
  }

  /** The part of the comment that a person wrote. The coach's part is not shown, as a review says it afresh. */
  get words() {
    return this.comment.replace(COACHS_WORDS, "");
  }

  set words(words) {
    const coachs = COACHS_WORDS.exec(this.comment)?.[0].trim();
    this.comment = coachs ? `${words} ${coachs}` : words;
  }

  /** The preface, if a person wrote it. */
  get ownPreface() {
    return this.preface === COACHS_LINE ? "" : this.preface;
  }

  /** The marks as text, unless the coach gave them. */
  get ownMarks() {
    const text = this.marks.map((mark) => MARKS[mark - 1] ?? ` $${mark}`).join("");
    return COACHS_WORDS.exec(this.comment)?.[1] === `${text} ` ? "" : text;
  }

  /** @param {string} text */
  child(text) {
    return this.children.find((child) => child.text === text);
  }

  /** Where a move leads, which is added if it is new.
   * @param {string} text */
  after(text) {
    const known = this.child(text);
    if (known) return known;
    const step = new Step(this, text);
    this.children.push(step);
    return step;
  }

  /** @param {string[]} moves */
  afterAll(moves) {
    return moves.reduce((/** @type {Step} */ step, text) => step.after(text), this);
  }

  /** Follows moves for as long as the tree has them, and adds none.
   * @param {string[]} moves */
  along(moves) {
    /** @type {Step} */
    let step = this;
    for (const text of moves) {
      const next = step.child(text);
      if (!next) break;
      step = next;
    }
    return step;
  }

  /** The last step of its line. */
  get end() {
    const { onward } = this;
    return onward[onward.length - 1];
  }

  /** So many plies on or back, as far as its line goes.
   * @param {number} plies */
  shifted(plies) {
    if (plies < 0) return this.path[Math.max(0, this.ply + plies)];
    return this.onward[plies] ?? this.end;
  }

  /** From the start to this one. */
  get path() {
    const path = [];
    for (let step = /** @type {Step | null} */ (this); step; step = step.parent) path.push(step);
    return path.reverse();
  }

  get moves() {
    return this.path.slice(1).map(({ text }) => text);
  }

  /** From this one to the end of its line. */
  get onward() {
    const line = [/** @type {Step} */ (this)];
    for (const step of line) line.push(...step.children.slice(0, 1));
    return line;
  }

  /** This one and all that follow from it, each after its parent. */
  get all() {
    const all = [/** @type {Step} */ (this)];
    for (const step of all) all.push(...step.children);
    return all;
  }

  get isMain() {
    return this.path.every((step) => !step.parent || step.parent.children[0] === step);
  }

  makeMain() {
    for (const step of this.path)
      step.parent?.children.sort((one, other) => Number(other === step) - Number(one === step));
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  /** Adds what a list holds to this start. A move that is there twice keeps the words of both.
   * @param {StudyNode[]} nodes */
  graft(nodes) {
    /** @type {Step[]} */
    const steps = [];
    const listed = new Set();
    /** The places of the moves of a coach's line that only repeat another line. It is marked where it turns off. */
    const repeating = new Set();
    for (const [place, { parent, text, comment, marks, preface = "" }] of nodes.entries()) {
      const step = place > 0 ? steps[parent].after(text) : this;
      step.comment = joined(step.comment, comment);
      step.marks = [...new Set([...step.marks, ...marks])];
      const isCoachs = preface === COACHS_LINE || (!preface && repeating.has(parent));
      if (isCoachs && listed.has(step)) repeating.add(place);
      else if (isCoachs) step.preface ||= COACHS_LINE;
      else if (preface) step.preface = joined(step.ownPreface, preface);
      steps.push(step);
      listed.add(step);
    }
    return this;
  }

  /** @returns {StudyNode[]} */
  get flat() {
    const places = new Map(this.all.map((step, place) => [step, place]));
    return [...places.keys()].map(({ parent, text, comment, marks, preface }) => ({
      parent: places.get(parent ?? this) ?? 0,
      text,
      comment,
      marks,
      preface,
    }));
  }
}

/** By PDN's numbers, from 1. */
export const MARKS = ["!", "?", "!!", "??", "!?", "?!"];
