// A free board with the engine's best lines. The line lives in the address, so a reload keeps it.

import { call, lineOf, linkTo, newestOnly, stream } from "../api.js";
import { Board } from "../board/board.js";
import { button, field, fill, html, linkButton, row, select, table } from "../dom.js";
import { clearNotices } from "../notices.js";
import { editor } from "../parts/editor.js";
import { Bar, scoreText } from "../parts/graph.js";
import { MoveList, stepper } from "../parts/moves.js";
import { say } from "../texts.js";

/** @param {Visit} visit */
export async function analysisView(visit) {
  return new AnalysisView(await call("position", visit.signal, lineOf(visit.argument) ?? {}), visit).element;
}

class AnalysisView {
  #status = html("h1", { class: "status", "aria-live": "polite" });
  #depth = html("small");
  #lines = html("div", { class: "lines" });
  #bar = new Bar();
  #moves = new MoveList((plies) => this.#go(plies));
  #fen = html("input", { spellcheck: "false", class: "fen" });
  #playOn = linkButton(say("play-from-here"), "#/play");

  /** @param {Position} position @param {Visit} visit */
  constructor(position, visit) {
    this.visit = visit;
    /** The whole line, of which the board shows the first `plies`. */
    this.line = position.line;
    this.plies = position.line.moves.length;
    this.newest = newestOnly(visit.signal);
    this.board = new Board(position);
    this.board.onMove = (move) => this.#play(move);
    this.panel = this.#panel();
    this.element = table(
      [html("div", { class: "with-bar" }, this.#bar.element, this.board.element)],
      [this.panel],
    );
    this.#go(this.plies);
  }

  #panel() {
    const variant = select(this.visit.setup.variants, this.line.variant);
    variant.addEventListener("change", () => this.#open({ variant: variant.value, moves: [] }));
    this.#fen.addEventListener("change", () => this.#open({ ...this.line, fen: this.#fen.value, moves: [] }));
    const steps = stepper(
      (plies) => this.#go(this.plies + plies),
      () => this.#flip(),
      this.visit.signal,
    );
    const actions = row(
      button(say("edit-position"), () => this.#edit()),
      this.#playOn,
    );
    return html(
      "div",
      { class: "panel" },
      html(
        "div",
        { class: "card" },
        html("div", { class: "spread" }, this.#status, this.#depth),
        this.#lines,
        steps,
      ),
      this.#moves.element,
      html(
        "div",
        { class: "card" },
        field(say("variant"), variant),
        field(say("position"), this.#fen),
        actions,
      ),
    );
  }

  #flip() {
    this.board.flip();
    this.#bar.element.classList.toggle("flipped");
  }

  /** @param {Line} line */
  async #open(line) {
    this.line = (await call("position", this.visit.signal, line)).line;
    clearNotices();
    await this.#go(0);
  }

  /** @param {Move} move */
  async #play({ text }) {
    const { moves } = this.line;
    if (moves[this.plies] !== text)
      this.line = { ...this.line, moves: [...moves.slice(0, this.plies), text] };
    await this.#go(this.plies + 1);
  }

  /** @param {number} plies */
  async #go(plies) {
    const signal = this.newest();
    this.plies = Math.max(0, Math.min(plies, this.line.moves.length));
    const line = { ...this.line, moves: this.line.moves.slice(0, this.plies) };
    this.#showLines([]);
    /** @type {Position} */
    const position = await call("position", signal, line);
    history.replaceState(null, "", linkTo("analysis", this.line));
    this.#status.textContent = position.status;
    this.#fen.value = position.fen;
    this.#playOn.href = linkTo("play", line);
    this.#playOn.hidden = position.over;
    this.#moves.list(position, this.line.moves);
    this.#moves.highlight(this.plies);
    await this.board.show(position);
    await stream("position/analyse", signal, line, ({ lines }) => this.#showLines(lines));
  }

  /** Buttons are kept from one depth to the next, so that one can be clicked or hold the focus.
   * @param {BestLine[]} lines */
  #showLines(lines) {
    const playable = lines.filter(({ moves }) => moves.length);
    if (lines.length) this.#bar.show(lines[0]);
    this.#depth.textContent = playable.length ? `${say("depth")} ${lines[0].depth}` : "";
    this.board.point(
      playable.map(({ moves }, index) => ({ move: moves[0], kind: index ? "other" : "best" })),
    );
    if (this.#lines.children.length !== playable.length)
      fill(this.#lines, ...playable.map(() => html("button", { class: "line" })));
    this.#lines.querySelectorAll("button").forEach((entry, index) => {
      const { moves } = playable[index];
      fill(
        entry,
        html("strong", {}, scoreText(playable[index])),
        html("span", {}, moves.map(({ text }) => text).join("  ")),
      );
      entry.onclick = () => this.#play(moves[0]);
    });
  }

  #edit() {
    this.newest();
    const form = editor(this.board, this.visit, (position) => {
      form.replaceWith(this.panel);
      clearNotices();
      this.line = position?.line ?? this.line;
      this.#go(this.plies);
    });
    this.panel.replaceWith(form);
    form.querySelector("input")?.focus();
  }
}
