// A saved game, move by move, with the coach's findings as they arrive.

import { address, call, linkTo, newestOnly, stream } from "../api.js";
import { Board } from "../board/board.js";
import { fill, html, linkButton, row, table } from "../dom.js";
import { Seats } from "../parts/clocks.js";
import { Graph } from "../parts/graph.js";
import { MoveList, stepper } from "../parts/moves.js";
import { say } from "../texts.js";

const SLIPS = ["inaccuracy", "mistake", "blunder"];

/** @param {Visit} visit */
export async function reviewView({ argument, signal }) {
  return new ReviewView(await call(`games/${encodeURIComponent(argument)}`, signal), signal).element;
}

class ReviewView {
  /** @type {Rating[]} */
  #ratings = [];
  #advice = html("p", { class: "message advice steady", "aria-live": "polite" });
  #comment = html("blockquote");
  #tally = html("div", { class: "tally" });
  #moves = new MoveList((plies) => this.#go(plies));
  #analyse = linkButton(say("analysis"), "#/analysis");

  /** @param {Game} game @param {AbortSignal} signal */
  constructor(game, signal) {
    const { position, summary } = game;
    this.game = game;
    this.plies = summary.plies;
    this.newest = newestOnly(signal);
    this.board = new Board(position, game.computer === "white" ? "black" : "white");
    this.seats = new Seats({ ...game, clocks: null, position: { ...position, over: true } }, signal);
    this.graph = new Graph(summary.plies, (plies) => this.#go(plies));
    this.progress = html("progress", { max: summary.plies, "aria-label": say("review") });
    this.element = table([this.board.element], this.#panel(signal));
    this.seats.surround(this.board.element, this.board.geometry.viewer);
    this.#moves.list(position, position.line.moves);
    this.#go(this.plies);
    stream(`games/${summary.id}/review`, signal, {}, (rating) => this.#add(rating)).then(() =>
      this.progress.remove(),
    );
  }

  /** @param {AbortSignal} signal */
  #panel(signal) {
    const { summary, position } = this.game;
    const flip = () => {
      this.board.flip();
      this.seats.surround(this.board.element, this.board.geometry.viewer);
    };
    const steps = stepper((plies) => this.#go(this.plies + plies), flip, signal);
    const download = (/** @type {string} */ label, /** @type {string} */ kind) =>
      html("a", { class: "button", href: address(`games/${summary.id}/${kind}`), download: true }, label);
    const result = html("h1", { class: "status" }, position.over ? position.status : say("unfinished"));
    return [
      html("div", { class: "card" }, steps, this.#advice, this.#comment),
      html("div", { class: "card" }, result, this.graph.element, this.progress, this.#tally),
      this.#moves.element,
      row(this.#analyse, download("PDN", "pdn"), download(say("annotated-pdn"), "annotated")),
    ];
  }

  /** @param {Rating} rating */
  #add(rating) {
    this.#ratings.push(rating);
    this.#moves.annotate(rating);
    this.progress.value = rating.ply;
    this.graph.draw(this.#ratings, this.plies);
    this.#count();
    if (rating.ply === this.plies) this.#explain();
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

  /** @param {number} plies */
  async #go(plies) {
    const whole = this.game.position.line;
    this.plies = Math.max(0, Math.min(plies, whole.moves.length));
    const line = { ...whole, moves: whole.moves.slice(0, this.plies) };
    this.#analyse.href = linkTo("analysis", line);
    this.#moves.highlight(this.plies);
    this.graph.draw(this.#ratings, this.plies);
    this.#explain();
    await this.board.show(await call("position", this.newest(), line));
  }

  #explain() {
    const rating = this.#ratings[this.plies - 1];
    const waiting = this.plies ? say("thinking") : say("starting-position");
    this.#advice.textContent = rating ? `${rating.played.text} — ${rating.comment}` : waiting;
    this.#advice.dataset.verdict = rating?.verdict ?? "";
    this.#comment.textContent = this.game.comments[this.plies - 1] ?? "";
    this.board.point(rating && rating.verdict !== "best" ? [{ move: rating.best, kind: "better" }] : []);
  }
}
