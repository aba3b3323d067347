// What the coach has found in a saved game: the lines that bear a verdict out, and the count of the slips.

import { button, fill, html, setText } from "../dom.js";
import { SIDES } from "../sides.js";
import { say } from "../texts.js";

/** @import { CourseView, RatingView } from "../actions.js" */
/** @import { Step } from "./tree.js" */

const SLIPS = ["inaccuracy", "mistake", "blunder"];

/** The better line of a marked move, and the play that is expected after the move itself. */
export class Proofs {
  element = html("div", { class: "proofs" });
  /** The move whose lines are listed. Its buttons stay, so as to keep the focus.
   * @type {Step | null} */
  #listed = null;

  /** @param {(mistake: Step, line: string[], length: number) => void} follow */
  constructor(follow) {
    this.follow = follow;
  }

  /** @param {Step | null} mistake @param {Step} step The one on the board. */
  draw(mistake, step) {
    if (mistake !== this.#listed) fill(this.element, ...this.#lines(mistake));
    this.#listed = mistake;
    const begun = mistake ? String(step.moves.slice(mistake.ply - 1)) : "";
    for (const move of this.element.querySelectorAll("button"))
      move.ariaPressed = String(move.dataset.line === begun);
  }

  /** @param {Step | null} mistake */
  #lines(mistake) {
    if (!mistake?.rating) return [];
    const { line, sequel } = mistake.rating;
    return [this.#line(mistake, say("better-line"), line), this.#line(mistake, say("played-line"), sequel)];
  }

  /** @param {Step} mistake @param {string} label @param {string[]} moves */
  #line(mistake, label, moves) {
    const buttons = moves.map((text, index) =>
      button(text, () => this.follow(mistake, moves, index + 1), {
        "data-line": String(moves.slice(0, index + 1)),
      }),
    );
    return html("p", {}, html("strong", {}, `${label}: `), ...buttons);
  }
}

/** @param {HTMLElement} label */
function tallyRow(label, kind = "") {
  const figures = SIDES.map((side) => html("span", { class: `count ${side}`, title: say(side) }));
  return { figures, element: html("div", { class: kind }, label, ...figures) };
}

/** Each side's accuracy and slips. */
export class Tally {
  #accuracy = tallyRow(html("small", {}, say("accuracy-label")), "accuracy");
  #slips = SLIPS.map((verdict) =>
    tallyRow(html("small", { "data-verdict": verdict }, say(`verdict-${verdict}`))),
  );
  element = html(
    "div",
    { class: "tally" },
    this.#accuracy.element,
    ...this.#slips.map(({ element }) => element),
  );

  /** @param {RatingView[]} ratings @param {CourseView["accuracy"] | undefined} accuracy */
  draw(ratings, accuracy) {
    for (const [column, side] of SIDES.entries()) {
      setText(this.#accuracy.figures[column], `${accuracy?.[side] ?? "–"}%`);
      for (const [row, verdict] of SLIPS.entries()) {
        const slips = ratings.filter((rating) => rating.side === side && rating.verdict === verdict);
        setText(this.#slips[row].figures[column], String(slips.length));
      }
    }
  }
}
