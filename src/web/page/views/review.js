// A saved game, move by move, with the coach's findings as they arrive.

import { gamePath, linkTo, stayAt } from "../address.js";
import { address, call, newestOnly, stream } from "../api.js";
import { Board } from "../board/board.js";
import { bar, button, fill, html, linkButton, table } from "../dom.js";
import { Seats } from "../parts/clocks.js";
import { factsOf } from "../parts/facts.js";
import { CERTAIN, chancesOf, Graph } from "../parts/graph.js";
import { MoveList, stepper } from "../parts/moves.js";
import { say } from "../texts.js";

/** The far end of a line is guesswork, unless the game is decided. */
const PLIES_SHOWN = 6;
const PROVEN_LEAD = 1000;
const SLIPS = ["inaccuracy", "mistake", "blunder"];

/** @param {Visit} visit */
export async function reviewView({ argument, detail, signal }) {
  return new ReviewView(await call(gamePath(argument), signal), detail, signal).element;
}

/** The lines that bear a rating out, each with its label.
 * @param {Rating | undefined} rating @returns {[string, string[]][]} */
function proofsOf(rating) {
  if (!rating || rating.verdict === "best") return [];
  const { line, sequel, side, chances, lead } = rating;
  const wasWon = chances[0] === (side === "white" ? CERTAIN : 0);
  return [
    ["better-line", wasWon ? line : line.slice(0, PLIES_SHOWN)],
    ["played-line", Math.abs(lead) === PROVEN_LEAD ? sequel : sequel.slice(0, PLIES_SHOWN)],
  ];
}

class ReviewView {
  /** @type {Rating[]} */
  #ratings = [];
  /** The move under discussion, from 1; 0 is the start. */
  #ply = 0;
  /** If it is set, the board shows the position before that move, and then these moves instead.
   * @type {string[] | null} */
  #instead = null;
  #turn = html("small", { class: "turn" });
  #advice = html("p", { class: "message advice", "aria-live": "polite" });
  #lines = html("div", { class: "proofs" });
  #notes = html("blockquote");
  #tally = html("div", { class: "tally" });
  #moves = new MoveList((ply) => this.#discuss(ply));
  #analyse = linkButton(say("try-it"), "#/analysis");
  #previous = button(say("previous-mistake"), () => this.#discuss(this.#slips().previous), {
    "data-repeats": true,
  });
  #next = button(say("next-mistake"), () => this.#discuss(this.#slips().next), { "data-repeats": true });
  #worst = button(say("worst-mistake"), () => this.#discuss(this.#slips().worst));

  /** @param {Game} game @param {string} place @param {AbortSignal} signal */
  constructor(game, place, signal) {
    const { position, summary } = game;
    const download = (/** @type {string} */ label, /** @type {string} */ kind) =>
      html("a", { class: "button", href: address(`games/${summary.id}/${kind}`), download: true }, label);
    this.game = game;
    this.newest = newestOnly(signal);
    this.board = new Board(position, game.computer === "white" ? "black" : "white");
    this.seats = new Seats({ ...game, clocks: null }, signal);
    this.graph = new Graph(summary.plies, (ply) => this.#discuss(ply));
    this.downloads = [download("PDN", "pdn"), download(say("annotated-pdn"), "annotated")];
    this.element = this.#table(signal);
    this.seats.surround(this.board.element, this.board.geometry.viewer);
    this.#moves.list(position, position.line.moves);
    this.#count();
    const [, before, ply, instead] = /^(before-)?(\d+)((?:,[\w:-]+)*)$/.exec(place) ?? [];
    this.#go(ply ? Number(ply) : summary.plies, before ? instead.split(",").slice(1) : null);
    this.#listen(signal);
  }

  /** @param {AbortSignal} signal */
  #table(signal) {
    const { summary, position } = this.game;
    const flip = () => {
      this.board.flip();
      this.#linkToAnalysis();
      this.seats.surround(this.board.element, this.board.geometry.viewer);
    };
    const result = html("h1", { class: "status" }, position.over ? position.status : say("unfinished"));
    const facts = [
      html("small", { class: "facts" }, factsOf(summary)),
      position.rules && html("small", {}, position.rules),
    ];
    return table("review", {
      heading: [result],
      stage: [this.board.element],
      controls: [
        this.graph.element,
        stepper((plies) => this.#step(plies), flip, signal),
        bar(this.#previous, this.#next, this.#worst, this.#analyse),
      ],
      report: [this.#turn, this.#advice, this.#lines, this.#notes],
      rest: [
        html("div", { class: "card" }, ...facts, this.#tally, bar(...this.downloads)),
        this.#moves.element,
      ],
    });
  }

  /** The annotated record waits for the review, so that it is not worked out twice.
   * @param {AbortSignal} signal */
  async #listen(signal) {
    this.downloads[1].inert = true;
    await stream(`games/${this.game.summary.id}/review`, signal, {}, (/** @type {Rating} */ rating) => {
      this.#ratings[rating.ply - 1] = rating;
      this.#moves.annotate(rating, this.game.marks[rating.ply - 1]);
      this.#count();
      this.#drawCourse();
      if (rating.ply === this.#ply) this.#explain();
    });
    this.downloads[1].inert = false;
  }

  #count() {
    const tally = (/** @type {Side} */ side, /** @type {string} */ verdict) => {
      const slips = this.#ratings.filter((rating) => rating.side === side && rating.verdict === verdict);
      return html("span", { class: `count ${side}`, title: say(side) }, String(slips.length));
    };
    const column = (/** @type {string} */ verdict) =>
      html(
        "div",
        {},
        html("small", { "data-verdict": verdict }, say(`verdict-${verdict}`)),
        tally("white", verdict),
        tally("black", verdict),
      );
    fill(this.#tally, ...SLIPS.map(column));
  }

  /** The plies of the marked moves next to this one, which wrap round, and of the worst of all. */
  #slips() {
    const [slips, chances] = [this.#ratings.filter(({ mark }) => mark), chancesOf(this.#ratings)];
    const harm = (/** @type {Rating} */ { verdict, ply }) => [
      SLIPS.indexOf(verdict),
      Math.abs(chances[ply] - chances[ply - 1]),
    ];
    const [worst] = slips.toSorted(
      (one, other) => harm(other)[0] - harm(one)[0] || harm(other)[1] - harm(one)[1],
    );
    const isPast = (/** @type {Rating} */ { ply }) =>
      ply < this.#ply || (ply === this.#ply && !this.#instead);
    return {
      previous: (slips.findLast(isPast) ?? slips.at(-1))?.ply,
      next: (slips.find(({ ply }) => ply > this.#ply) ?? slips[0])?.ply,
      worst: worst?.ply,
    };
  }

  /** A marked move is shown in the position in which it was chosen.
   * @param {number} [ply] */
  #discuss(ply = this.#ply) {
    this.#go(ply, this.#ratings[ply - 1]?.mark ? [] : null);
  }

  /** A marked move takes two steps: the choice, and the move made. A line on the board is followed to its end.
   * @param {number} plies */
  #step(plies) {
    const isChoosing = this.#instead?.length === 0;
    if (Math.abs(plies) === 1 && this.#instead?.length)
      this.#go(this.#ply, this.#wholeLine(this.#instead).slice(0, this.#instead.length + plies));
    else if (plies === 1 && this.#instead) this.#go(this.#ply, null);
    else if (plies === 1 && this.#ply < this.game.summary.plies) this.#discuss(this.#ply + 1);
    else if (plies === -1 && !isChoosing && this.#ratings[this.#ply - 1]?.mark) this.#go(this.#ply, []);
    else this.#go(this.#ply + plies, null);
  }

  /** The line of the present rating that begins with these moves.
   * @param {string[]} begun */
  #wholeLine(begun) {
    const lines = proofsOf(this.#ratings[this.#ply - 1]).map(([, moves]) => moves);
    return lines.find((moves) => moves[0] === begun[0]) ?? begun;
  }

  /** @param {number} ply @param {string[] | null} instead */
  async #go(ply, instead) {
    const [signal, whole] = [this.newest(), this.game.position.line];
    this.#ply = Math.max(0, Math.min(ply, whole.moves.length));
    this.#instead = this.#ply > 0 ? instead : null;
    const moves = this.#instead
      ? [...whole.moves.slice(0, this.#ply - 1), ...this.#instead]
      : whole.moves.slice(0, this.#ply);
    stayAt(`#/review/${this.#place(Boolean(this.#instead))}`, signal);
    this.#moves.highlight(this.#ply);
    this.#drawCourse();
    this.#explain();
    /** @type {Position} */
    const position = await call("position", signal, { ...whole, moves });
    fill(this.#turn, !position.over && position.status);
    this.seats.update({ ...this.game, clocks: null, position });
    await this.board.show(position);
  }

  /** @param {boolean} isBefore */
  #place(isBefore) {
    return `${this.game.summary.id}/${isBefore ? "before-" : ""}${[this.#ply, ...(this.#instead ?? [])]}`;
  }

  #drawCourse() {
    this.graph.draw(this.#ratings, this.#ply);
    this.#previous.disabled =
      this.#next.disabled =
      this.#worst.disabled =
        !this.#ratings.some(({ mark }) => mark);
  }

  #explain() {
    const rating = this.#ratings[this.#ply - 1];
    const waiting = this.#ply ? say("thinking") : say("starting-position");
    this.#linkToAnalysis();
    this.#advice.textContent = rating ? `${rating.played.text} — ${rating.comment}` : waiting;
    this.#advice.dataset.verdict = rating?.verdict ?? "";
    const arrows = rating && this.#instead?.length === 0 && { better: rating.best, played: rating.played };
    this.board.point(Object.entries(arrows || {}).map(([kind, move]) => ({ move, kind })));
    this.#showProofs(proofsOf(rating));
    this.#showNotes();
  }

  /** Analysis opens with what is on the board, or before a marked move. */
  #linkToAnalysis() {
    const { line } = this.game.position;
    const isBefore = Boolean(this.#instead || this.#ratings[this.#ply - 1]?.mark);
    const [fork, begun] = [this.#ply - Number(isBefore), this.#instead ?? []];
    const branch = { moves: [...line.moves.slice(0, fork), ...this.#wholeLine(begun)], trunk: line.moves };
    this.#analyse.href = linkTo("analysis", {
      ...line,
      ...(begun.length > 0 && branch),
      ply: fork + begun.length,
      review: this.#place(isBefore),
      viewer: this.board.geometry.viewer,
    });
  }

  /** Each move of a line puts its position on the board. The buttons stay, so as to keep the focus.
   * @param {[string, string[]][]} lines */
  #showProofs(lines) {
    const proof = (/** @type {[string, string[]]} */ [label, moves]) => {
      const lineTo = (/** @type {number} */ index) => moves.slice(0, index + 1);
      const steps = moves.map((text, index) =>
        button(text, () => this.#go(this.#ply, lineTo(index)), { "data-line": String(lineTo(index)) }),
      );
      return html("p", {}, html("strong", {}, `${say(label)}: `), ...steps);
    };
    const key = JSON.stringify([this.#ply, lines]);
    if (this.#lines.dataset.of !== key) fill(this.#lines, ...lines.map(proof));
    this.#lines.dataset.of = key;
    for (const step of this.#lines.querySelectorAll("button"))
      step.ariaPressed = `${step.dataset.line === String(this.#instead)}`;
  }

  /** What the game's author has written of this move. */
  #showNotes() {
    const { position, introduction, annotator, comments, marks, sideLines } = this.game;
    const index = this.#ply - 1;
    const marked = marks[index] && position.line.moves[index] + marks[index];
    const notes = (index < 0 ? [introduction] : [marked, comments[index], ...sideLines[index]]).filter(
      Boolean,
    );
    fill(
      this.#notes,
      notes.length > 0 && html("cite", {}, `${annotator ?? say("author")}: `),
      notes.join(" "),
    );
  }
}
