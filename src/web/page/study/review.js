// The coach's findings on a saved game, as they arrive.

import { call } from "../api.js";
import { bar, button, download, fill, html, linkButton } from "../dom.js";
import { factsOf } from "../parts/facts.js";
import { Graph } from "../parts/graph.js";
import { say } from "../texts.js";

/** @import { CourseView, GameState, RatingView, ReviewProgress, Side } from "../actions.js" */
/** @import { Arrow } from "../board/drawing.js" */

const SLIPS = ["inaccuracy", "mistake", "blunder"];
/** @type {Side[]} */
const SIDES = ["white", "black"];

/** The link to the puzzles that a game's mistakes have become, if there are any.
 * @param {string[]} mistakes */
export function learningLink(mistakes) {
  return (
    mistakes.length > 0 &&
    linkButton(`${say("learn-from-mistakes")}: ${mistakes.length}`, `#/puzzles/${mistakes[0]}/again`, "learn")
  );
}

export class Review {
  /** @type {RatingView[]} */
  ratings = [];
  /** @type {CourseView | null} */
  #course = null;
  /** The move under discussion, from 1; 0 is the start. */
  #topic = 0;
  #isChoosing = false;
  advice = html("p", { class: "message advice", "aria-live": "polite" });
  proofs = html("div", { class: "proofs" });
  #tally = html("div", { class: "tally" });
  #learning = html("div", { class: "row" });

  /** @param {GameState} game
   * @param {{ discuss: (ply: number) => void, follow: (line: string[], length: number) => void, rated: (rating: RatingView) => void }} board */
  constructor(game, board) {
    const { summary, position } = game;
    const jump = (/** @type {string} */ label, /** @type {() => number | null | undefined} */ ply) =>
      button(label, () => board.discuss(ply() ?? this.#topic), { "data-repeats": true, disabled: true });
    const isPast = (/** @type {RatingView} */ { ply }) =>
      ply < this.#topic || (ply === this.#topic && !this.#isChoosing);
    const slips = () => this.ratings.filter(({ mark }) => mark);
    const file = (/** @type {string} */ label, /** @type {"game-record" | "annotated"} */ action) =>
      button(label, async () => download(await call(action, undefined, { game: summary.id })));
    this.game = game;
    this.board = board;
    this.graph = new Graph(summary.plies, board.discuss);
    this.jumps = [
      jump(say("previous-mistake"), () => (slips().findLast(isPast) ?? slips().at(-1))?.ply),
      jump(say("next-mistake"), () => (slips().find(({ ply }) => ply > this.#topic) ?? slips()[0])?.ply),
      jump(say("worst-mistake"), () => this.#course?.worst),
    ];
    // The annotated record waits for the review, so that it is not worked out twice.
    this.annotated = file(say("annotated-pdn"), "annotated");
    this.annotated.disabled = true;
    this.card = html(
      "div",
      { class: "card" },
      html("strong", {}, `${summary.players.white} – ${summary.players.black}`),
      html("small", { class: "facts" }, factsOf(summary)),
      position.rules && html("small", {}, position.rules),
      this.#tally,
      this.#learning,
      bar(file("PDN", "game-record"), this.annotated),
    );
    this.#count();
  }

  /** @param {AbortSignal} signal */
  async listen(signal) {
    /** @param {ReviewProgress} progress */
    const onReport = ({ rating, course }) => {
      this.ratings[rating.ply - 1] = rating;
      this.#course = course ?? this.#course;
      this.#count();
      this.board.rated(rating);
      this.#drawCourse();
    };
    const { mistakes } = await call("review-game", signal, { game: this.game.summary.id }, onReport);
    this.annotated.disabled = false;
    fill(this.#learning, learningLink(mistakes));
  }

  /** Says what it has on a move of the game, when the board shows `begun` in its place, or else the move itself.
   * @param {number} topic @param {string[] | null} begun @returns {Arrow[]} */
  explain(topic, begun) {
    const rating = this.ratings[topic - 1];
    [this.#topic, this.#isChoosing] = [topic, begun?.length === 0];
    const waiting = topic ? say("thinking") : say("starting-position");
    this.advice.textContent = rating ? `${rating.played.text} — ${rating.comment}` : waiting;
    this.advice.dataset.verdict = rating?.verdict ?? "";
    this.#showProofs(rating, begun);
    this.#drawCourse();
    return rating && this.#isChoosing
      ? [
          { move: rating.best, kind: "better" },
          { move: rating.played, kind: "played" },
        ]
      : [];
  }

  /** The lines that bear a rating out. The buttons stay, so as to keep the focus.
   * @param {RatingView | undefined} rating @param {string[] | null} begun */
  #showProofs(rating, begun) {
    const lines = rating?.mark ? { "better-line": rating.line, "played-line": rating.sequel } : {};
    const proof = (/** @type {[string, string[]]} */ [label, moves]) => {
      const step = (/** @type {string} */ text, /** @type {number} */ index) =>
        button(text, () => this.board.follow(moves, index + 1), {
          "data-line": String(moves.slice(0, index + 1)),
        });
      return html("p", {}, html("strong", {}, `${say(label)}: `), ...moves.map(step));
    };
    const key = JSON.stringify([this.#topic, lines]);
    if (this.proofs.dataset.of !== key) fill(this.proofs, ...Object.entries(lines).map(proof));
    this.proofs.dataset.of = key;
    for (const step of this.proofs.querySelectorAll("button"))
      step.ariaPressed = `${step.dataset.line === String(begun)}`;
  }

  #drawCourse() {
    this.graph.draw(this.#course?.graph ?? [], this.ratings, this.#topic);
    this.jumps.forEach((jump) => (jump.disabled = !this.ratings.some(({ mark }) => mark)));
  }

  #count() {
    /** @type {(label: HTMLElement, figure: (side: Side) => string) => HTMLElement} */
    const column = (label, figure) =>
      html(
        "div",
        {},
        label,
        ...SIDES.map((side) => html("span", { class: `count ${side}`, title: say(side) }, figure(side))),
      );
    const slips = (/** @type {string} */ verdict) =>
      column(html("small", { "data-verdict": verdict }, say(`verdict-${verdict}`)), (side) =>
        String(this.ratings.filter((rating) => rating.side === side && rating.verdict === verdict).length),
      );
    const accuracy = column(
      html("small", {}, say("accuracy-label")),
      (side) => `${this.#course?.accuracy[side] ?? "–"}%`,
    );
    accuracy.className = "accuracy";
    fill(this.#tally, accuracy, ...SLIPS.map(slips));
  }
}
