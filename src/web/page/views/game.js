// A game in progress. The server holds it; this shows its latest word, and passes on what the user does.

import { call, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { ask, button, fill, html, linkButton, pause, row, table } from "../dom.js";
import { Seats } from "../parts/clocks.js";
import { MoveList, signButton } from "../parts/moves.js";
import { recall, remember } from "../preferences.js";
import { say } from "../texts.js";

/** An instant answer is hard to follow. */
const REPLY_PAUSE = 250;

/** @param {Visit} visit */
export async function gameView(visit) {
  return new GameView(
    await call(`games/${encodeURIComponent(visit.argument)}`, visit.signal, { action: "attend" }),
    visit,
  ).element;
}

class GameView {
  #status = html("h1", { class: "status", "aria-live": "polite" });
  #warning = html("p", { class: "message warning", "aria-live": "polite" });
  #advice = html("p", { class: "message advice", "aria-live": "polite" });
  #coaching = html("input", { type: "checkbox", checked: recall("coach") !== "off" });
  #moves = new MoveList();
  #hint = button(say("hint"), () => this.#showHint());
  #undo = button(say("undo"), () => this.#act("", { action: "undo" }));
  #endings = row(
    button(say("offer-draw"), () => this.#offerDraw()),
    button(say("resign"), () => this.#resign()),
  );
  /** The requests that may change the game: how many have begun, and how many are under way. */
  #changes = 0;
  #pending = 0;

  /** @param {Game} game @param {Visit} visit */
  constructor(game, { setup, signal }) {
    this.game = game;
    this.signal = signal;
    this.path = `games/${game.summary.id}`;
    this.newestAdvice = newestOnly(signal);
    this.board = new Board(game.position, game.computer === "white" ? "black" : "white");
    this.board.onMove = (move) => this.#play(move);
    this.seats = new Seats(game, signal);
    this.afterwards = row(
      linkButton(say("review"), `#/review/${game.summary.id}`, "primary"),
      linkButton(say("new-game"), "#/play"),
    );
    this.element = table([this.board.element], this.#panel());
    this.seats.surround(this.board.element, this.board.geometry.viewer);
    this.#coaching.addEventListener("change", () => {
      remember("coach", this.#coaching.checked ? "on" : "off");
      this.#advise("");
    });
    const heartbeat = setInterval(() => this.game.position.over || this.#attend(), setup.heartbeat);
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    this.#show(game);
  }

  #panel() {
    const flip = signButton("⇅", say("flip"), () => {
      this.board.flip();
      this.seats.surround(this.board.element, this.board.geometry.viewer);
    });
    const heading = html("small", {}, this.game.summary.variant);
    const coach = html("label", { class: "switch" }, html("strong", {}, say("coach")), this.#coaching);
    return [
      html(
        "div",
        { class: "card" },
        heading,
        this.#status,
        this.#warning,
        this.afterwards,
        row(this.#hint, this.#undo, flip),
        this.#endings,
      ),
      html("div", { class: "card feedback" }, coach, this.#advice),
      this.#moves.element,
    ];
  }

  /** @param {Game} game */
  async #show(game) {
    const { position, computer } = game;
    const computerMoves = !position.over && position.turn === computer;
    this.game = game;
    this.seats.update(game);
    this.#status.textContent = position.status;
    this.#warning.textContent = game.warning;
    this.#hint.disabled = position.over || computerMoves;
    this.#undo.disabled = !game.canUndo;
    this.#endings.hidden = position.over;
    this.afterwards.hidden = !position.over;
    this.#moves.list(position, position.line.moves);
    this.#moves.highlight(position.line.moves.length);
    const shown = this.board.show(position, !computerMoves);
    if (computerMoves)
      await this.#request(
        "/reply",
        {},
        shown.then(() => pause(REPLY_PAUSE)),
      );
  }

  /** Shows the game as a request leaves it, no sooner than `ready`, unless a later request has begun.
   * @param {string} path @param {object} body @param {Promise<void>} [ready] */
  async #request(path, body, ready) {
    const change = ++this.#changes;
    this.#pending++;
    try {
      /** @type {[Game, void]} */
      const [game] = await Promise.all([call(this.path + path, this.signal, body), ready]);
      if (change === this.#changes) this.#show(game);
      return game;
    } finally {
      this.#pending--;
    }
  }

  /** Does what the user asks in the position on the page.
   * If it is refused, the board goes back to what the server has.
   * @param {string} path @param {object} body */
  async #act(path, body) {
    this.#advise("");
    try {
      return await this.#request(path, { fen: this.game.position.fen, ...body });
    } catch (error) {
      this.board.show(this.game.position, this.game.position.turn !== this.game.computer);
      this.#attend();
      throw error;
    }
  }

  /** Keeps the clock running, and picks up what another window has done or a lost request has missed. */
  async #attend() {
    const [change, wasQuiet] = [this.#changes, this.#pending === 0];
    /** @type {Game} */
    const game = await call(this.path, this.signal, { action: "attend" });
    if (!wasQuiet || change !== this.#changes) return;
    const essence = (/** @type {Game} */ { position }) => JSON.stringify([position.line, position.over]);
    const awaitsReply = !game.position.over && game.position.turn === game.computer;
    if (awaitsReply || essence(game) !== essence(this.game)) await this.#show(game);
    else this.seats.update(game);
  }

  /** @param {Move} move */
  async #play(move) {
    const game = await this.#act("", { action: "move", text: move.text });
    if (!this.#coaching.checked) return;
    /** @type {Rating} */
    const rating = await call(
      `${this.path}/rate/${game.position.line.moves.length}`,
      this.newestAdvice(),
      {},
    );
    this.#advise(
      `${move.text} — ${rating.comment}`,
      rating.verdict,
      rating.mark ? [{ move: rating.best, kind: "better" }] : [],
    );
  }

  async #showHint() {
    /** @type {Move} */
    const move = await call(`${this.path}/hint`, this.newestAdvice(), {});
    this.#advise(`${say("hint")}: ${move.text}`, "best", [{ move, kind: "best" }]);
  }

  /** @param {string} text @param {Arrow[]} arrows */
  #advise(text, verdict = "", arrows = []) {
    this.newestAdvice();
    fill(this.#advice, text);
    this.#advice.dataset.verdict = verdict;
    this.board.point(arrows);
  }

  async #offerDraw() {
    if (!this.game.computer && !(await ask(say("draw-question"), say("agree"), say("cancel")))) return;
    const game = await this.#act("/draw", {});
    if (!game.position.over) this.#advise(say("draw-declined"));
  }

  async #resign() {
    if (await ask(say("resign-question"), say("resign"), say("cancel")))
      await this.#act("", { action: "resign" });
  }
}
