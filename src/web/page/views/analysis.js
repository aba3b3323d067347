// A free board with the engine's best lines. All of it lives in the address, so a reload keeps it.

import { lineOf, linkTo, stayAt } from "../address.js";
import { call, newestOnly, stream } from "../api.js";
import { Board } from "../board/board.js";
import { bar, button, field, fill, html, linkButton, select, table } from "../dom.js";
import { clearNotices } from "../notices.js";
import { editor, isBeingEdited } from "../parts/editor.js";
import { Bar, scoreText } from "../parts/graph.js";
import { HouseRules } from "../parts/house-rules.js";
import { MoveList, stepper } from "../parts/moves.js";
import { draft, keepDraft } from "../preferences.js";
import { say } from "../texts.js";

const LINES = 3;

/** @param {Visit} visit */
export async function analysisView(visit) {
  /** @type {Partial<Study>} */
  const study = lineOf(visit.argument) ?? draft("analysis") ?? {};
  /** @type {Position} */
  const position = await call("position", visit.signal, study);
  return new AnalysisView(position, study, visit).element;
}

class AnalysisView {
  #status = html("h1", { class: "status", "aria-live": "polite" });
  #warning = html("p", { class: "message warning", "aria-live": "polite" });
  #depth = html("small");
  #choices = Array.from({ length: LINES }, () => html("button", { type: "button", class: "line" }));
  #lines = html("div", { class: "lines" });
  #bar = new Bar();
  #moves = new MoveList((plies) => this.#go(plies));
  #fen = html("input", { spellcheck: "false", class: "fen" });
  #playOn = linkButton(say("play-from-here"), "#/play");
  #editButton = button(say("edit-position"), () => this.#edit());
  #back = button(say("main-line"), () => this.#returnToGame());

  /** @param {Position} position @param {Partial<Study>} study @param {Visit} visit */
  constructor(position, { ply, trunk, review, viewer }, visit) {
    this.visit = visit;
    /** The whole line, of which the board shows the first `plies`. */
    this.line = position.line;
    this.plies = Number.isInteger(ply) ? Number(ply) : position.line.moves.length;
    /** The moves that the line had before it first branched off. */
    this.trunk = trunk;
    /** The address of the review that it came from. */
    this.review = review;
    this.newest = newestOnly(visit.signal);
    this.rules = new HouseRules(visit.setup);
    this.board = new Board(position, viewer === "black" ? "black" : "white");
    this.#bar.element.classList.toggle("flipped", viewer === "black");
    this.board.onMove = (move) => this.#play(move);
    this.element = this.#table();
    this.#go(this.plies, () => isBeingEdited(this.board.position) && this.#edit());
  }

  #table() {
    const { setup, signal } = this.visit;
    const variant = select(setup.variants, this.line.variant);
    const fresh = () => ({
      variant: variant.value,
      
    });
    variant.addEventListener("change", () => this.#open({ ...fresh(), moves: [] }));
    this.#fen.addEventListener("change", () => this.#open({ ...this.line, fen: this.#fen.value, moves: [] }));
    this.rules.element.addEventListener("change", () => this.rules.check() && this.#changeRules());
    this.rules.show(this.line.variant, this.line);
    const flip = () => {
      this.board.flip();
      this.#bar.element.classList.toggle("flipped");
      this.#keepPlace(signal);
    };
    const settings = [field(say("variant"), variant), field(say("position"), this.#fen), this.rules.element];
    return table("analysis", {
      stage: [html("div", { class: "with-bar" }, this.#bar.element, this.board.element)],
      controls: [
        stepper((plies) => this.#go(this.plies + plies), flip, signal),
        bar(...this.#choices),
        bar(this.#editButton, this.#playOn, this.#back),
      ],
      report: [
        html("div", { class: "spread" }, this.#status, this.#depth),
        this.board.prompt,
        this.#warning,
        this.#lines,
      ],
      rest: [html("div", { class: "card" }, ...settings), this.#moves.element],
    });
  }

  /** @param {Line} line */
  async #open(line) {
    this.#replace((await call("position", this.visit.signal, line)).line);
    this.rules.show(this.line.variant, this.line);
    await this.#go(0);
  }

  /** @param {Line} line */
  #replace(line) {
    // Back then brings the old line again.
    if (this.line.moves.length > 0) history.pushState(history.state, "", location.hash);
    [this.line, this.trunk, this.review] = [line, undefined, undefined];
    clearNotices();
  }

  /** Rules that would have ended the line sooner are refused, and no move is lost. */
  async #changeRules() {
    try {
      const line = { ...this.line, ...this.rules.chosen };
      if (this.trunk) await call("position", this.visit.signal, { ...line, moves: this.trunk });
      this.line = (await call("position", this.visit.signal, line)).line;
    } finally {
      this.rules.show(this.line.variant, this.line);
    }
    clearNotices();
    await this.#go(this.plies);
  }

  /** @param {Move} move */
  async #play({ text }) {
    const { moves } = this.line;
    if (moves[this.plies] !== text) {
      if (this.plies < moves.length || this.review) this.trunk ??= moves;
      this.line = { ...this.line, moves: [...moves.slice(0, this.plies), text] };
    }
    await this.#go(this.plies + 1);
  }

  /** To where the line branched off, and from there to the review. */
  async #returnToGame() {
    const { trunk, line } = this;
    if (!trunk) return (location.hash = `#/review/${this.review}`);
    const fork = line.moves.findIndex((move, index) => move !== trunk[index]);
    [this.line, this.trunk] = [{ ...line, moves: trunk }, undefined];
    await this.#go(fork < 0 ? line.moves.length : fork);
  }

  /** @param {AbortSignal} signal */
  #keepPlace(signal) {
    const { line, plies, trunk, review, board } = this;
    const study = { ...line, ply: plies, trunk, review, viewer: board.geometry.viewer };
    stayAt(linkTo("analysis", study), signal);
    keepDraft("analysis", study);
  }

  /** @param {number} plies @param {() => unknown} [whenShown] */
  async #go(plies, whenShown) {
    const signal = this.newest();
    this.plies = Math.max(0, Math.min(plies, this.line.moves.length));
    const line = { ...this.line, moves: this.line.moves.slice(0, this.plies) };
    this.#keepPlace(signal);
    this.board.freeze();
    this.#showLines([]);
    this.#back.disabled = !this.trunk && !this.review;
    this.#editButton.disabled = true;
    /** @type {Position} */
    const position = await call("position", signal, line);
    this.#status.textContent = position.status;
    this.#warning.textContent = position.warning;
    this.#fen.value = position.fen;
    this.#playOn.href = linkTo("play", line);
    this.#playOn.inert = position.over;
    this.#editButton.disabled = false;
    this.#moves.list(position, this.line.moves);
    this.#moves.highlight(this.plies);
    await this.board.show(position);
    if (!signal.aborted) whenShown?.();
    await stream("position/analyse", signal, line, ({ lines }) => this.#showLines(lines));
  }

  /** @param {BestLine[]} lines */
  #showLines(lines) {
    const playable = lines.filter(({ moves }) => moves.length);
    if (lines.length) this.#bar.show(lines[0]);
    this.#depth.textContent = playable.length ? `${say("depth")} ${lines[0].depth}` : "";
    this.board.point(
      playable.map(({ moves }, index) => ({ move: moves[0], kind: index ? "other" : "best" })),
    );
    const score = (/** @type {BestLine} */ line) => html("strong", {}, scoreText(line));
    fill(
      this.#lines,
      ...playable.map((line) =>
        html("p", {}, score(line), ...line.moves.map(({ text }) => html("span", {}, `${text} `))),
      ),
    );
    // The buttons stay, so that one can be clicked or hold the focus while the search goes on.
    this.#choices.forEach((choice, index) => {
      const move = playable[index]?.moves[0];
      choice.disabled = !move;
      choice.textContent = move?.text ?? "…";
      choice.onclick = () => this.#play(move);
    });
  }

  #edit() {
    this.newest();
    const form = editor(this.board, this.visit, (position) => {
      form.remove();
      clearNotices();
      if (position) this.#replace(position.line);
      this.#go(this.plies);
    });
    this.element.append(form);
    form.querySelector("input")?.focus({ preventScroll: true });
  }
}
