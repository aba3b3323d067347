// A game in progress. The server holds it; this shows its latest word, and passes on what the user does.

import { gamePath } from "../address.js";
import { call, change, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { oneAtATime } from "../clicks.js";
import { ask, bar, button, choose, fill, html, linkButton, pause, table, toggle } from "../dom.js";
import { Seats } from "../parts/clocks.js";
import { MoveList, signButton } from "../parts/moves.js";
import { recall, remember } from "../preferences.js";
import { say } from "../texts.js";

/** An instant answer is hard to follow. */
const REPLY_PAUSE = 250;

/** @param {Visit} visit */
export async function gameView(visit) {
  return new GameView(await call(gamePath(visit.argument), visit.signal, { action: "attend" }), visit)
    .element;
}

/** @param {string} name */
function preference(name) {
  const box = html("input", { type: "checkbox", checked: recall(name) !== "off" });
  box.addEventListener("change", () => remember(name, box.checked ? "on" : "off"));
  return box;
}

class GameView {
  #status = html("h1", { class: "status", "aria-live": "polite" });
  #warning = html("p", { class: "message warning", "aria-live": "polite" });
  #advice = html("p", { class: "message advice", "aria-live": "polite" });
  #note = html("p", { class: "message", "aria-live": "polite" });
  #coaching = preference("coach");
  #moves = new MoveList();
  #hint = button(say("hint"), () => this.#showHint());
  #undo = button(
    say("undo"),
    oneAtATime(() => this.#act("", { action: "undo" })),
  );
  #endings = [
    button(
      say("offer-draw"),
      oneAtATime(() => this.#offerDraw()),
    ),
    button(
      say("resign"),
      oneAtATime(() => this.#resign()),
    ),
  ];
  /** What the user has asked for is sent in turn, each thing once the last has been answered.
   * @type {Promise<unknown>} */
  #asked = Promise.resolve();
  #pending = 0;

  /** @param {Game} game @param {Visit} visit */
  constructor(game, { setup, signal }) {
    this.game = game;
    this.signal = signal;
    this.path = `games/${game.summary.id}`;
    this.newestAdvice = newestOnly(signal);
    this.newestNews = newestOnly(signal);
    this.board = new Board(game.position, game.computer === "white" ? "black" : "white");
    this.board.onMove = (move) => this.#play(move);
    this.seats = new Seats(game, signal);
    this.afterwards = [
      linkButton(say("review"), `#/review/${game.summary.id}`, "primary"),
      linkButton(say("new-game"), "#/play"),
    ];
    this.element = this.#table();
    this.seats.surround(this.board.element, this.board.geometry.viewer);
    this.#coaching.addEventListener("change", () => this.#advise(""));
    const attend = oneAtATime(() => this.#attend());
    const heartbeat = setInterval(() => this.game.position.over || attend(), setup.heartbeat);
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    if (game.summary.plies < 2 && !game.position.over) this.#advise(say("how-to-move"));
    this.#show(game);
  }

  #table() {
    const { summary, position } = this.game;
    const flip = signButton("⇅", say("flip"), () => {
      this.board.flip();
      this.seats.surround(this.board.element, this.board.geometry.viewer);
    });
    const settings = html(
      "div",
      { class: "card" },
      html("strong", {}, summary.variant),
      position.rules && html("small", { class: "rules" }, position.rules),
      toggle(say("coach"), this.#coaching),
      position.rules && toggle(say("hop-by-hop"), preference("hops")),
    );
    return table("playing", {
      stage: [this.board.element],
      controls: [bar(this.#hint, this.#undo, ...this.#endings, ...this.afterwards, flip)],
      report: [this.#status, this.#warning, this.board.prompt, this.#advice, this.#note],
      rest: [settings, this.#moves.element],
    });
  }

  /** @param {Game} game */
  async #show(game) {
    const { position, computer } = game;
    const [signal, computerMoves] = [this.newestNews(), !position.over && position.turn === computer];
    this.game = game;
    this.seats.update(game);
    this.#status.textContent = position.status;
    this.#warning.textContent = game.warning;
    if (game.note) this.#note.textContent = game.note;
    this.#hint.disabled = position.over || computerMoves;
    this.#undo.disabled = !game.canUndo;
    this.#endings.forEach((control) => (control.hidden = position.over));
    this.afterwards.forEach((control) => (control.hidden = !position.over));
    this.#moves.list(position, position.line.moves);
    this.#moves.highlight(position.line.moves.length);
    const shown = this.board.show(position, !computerMoves && this.#pending === 0);
    if (!computerMoves) return;
    const [next] = await Promise.all([
      call(`${this.path}/reply`, signal, {}),
      shown.then(() => pause(REPLY_PAUSE)),
    ]);
    if (!signal.aborted) await this.#show(next);
  }

  /** Does what the user asks in the position on the page. If it fails, the page goes back to what it had.
   * @param {string} path @param {object} body @returns {Promise<Game>} */
  #act(path, body) {
    this.#advise("");
    this.#note.textContent = "";
    this.#pending++;
    // A move that was entered now would be played in another position.
    this.board.freeze();
    const answer = this.#asked.then(async () => {
      let { game } = this;
      this.newestNews();
      try {
        return (game = await change(this.path + path, { fen: game.position.fen, ...body }));
      } finally {
        this.#pending--;
        this.#show(game);
      }
    });
    this.#asked = answer.catch(() => {});
    return answer;
  }

  /** Keeps the clock running, and picks up what another window has done or a lost answer has missed. */
  async #attend() {
    const seen = this.game;
    /** @type {Game} */
    const game = await call(this.path, this.signal, { action: "attend" });
    if (this.#pending > 0 || this.game !== seen) return;
    const essence = (/** @type {Game} */ { position }) => JSON.stringify([position.line, position.over]);
    if (essence(game) === essence(seen)) this.seats.update(game);
    else this.#show(game);
  }

  /** @param {Move} move */
  async #play(move) {
    const rated = this.#act("", { action: "move", text: move.text });
    const signal = this.newestAdvice();
    const { plies } = (await rated).summary;
    if (!this.#coaching.checked) return;
    /** @type {Rating} */
    const { comment, verdict, mark, best } = await call(`${this.path}/rate/${plies}`, signal, {});
    // The better man may be the one that has moved, and then the arrow would start from nothing.
    const isStillThere = best.route[0] !== move.route[0];
    this.#advise(
      `${move.text} — ${comment}`,
      verdict,
      mark && isStillThere ? [{ move: best, kind: "better" }] : [],
    );
  }

  async #showHint() {
    const signal = this.newestAdvice();
    await this.#asked;
    /** @type {Move} */
    const move = await call(`${this.path}/hint`, signal, {});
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
    const [question, yes] = this.game.computer
      ? ["offer-question", "offer-draw"]
      : ["draw-question", "agree"];
    if (!(await ask(say(question), say(yes), say("cancel")))) return;
    const game = await this.#act("/draw", {});
    if (!game.position.over) this.#advise(say("draw-declined"));
  }

  async #resign() {
    const { computer } = this.game;
    const person = [{ name: computer === "white" ? "black" : "white", title: say("resign") }];
    const people = ["white", "black"].map((name) => ({ name, title: say(name) }));
    const side = await choose(
      computer ? say("resign-question") : say("resign-who"),
      computer ? person : people,
      say("cancel"),
    );
    if (side) await this.#act("", { action: "resign", side });
  }
}
