// A game in progress. The application holds it; this shows its latest word, and passes on what the user does.

import { gameNumber } from "../address.js";
import { call, change, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { oneAtATime } from "../clicks.js";
import { ask, bar, button, choose, fill, html, linkButton, pause, table, toggle } from "../dom.js";
import { Seats } from "../parts/clocks.js";
import { MoveList, signButton, stepper } from "../parts/moves.js";
import { explainRefusals } from "../parts/refusals.js";
import { preference } from "../preferences.js";
import { sound } from "../sounds.js";
import { learningLink } from "../study/review.js";
import { Step } from "../study/tree.js";
import { say } from "../texts.js";

/** @import { GameState, MoveView, Side, UpdateGame } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */
/** @import { Arrow } from "../board/drawing.js" */

/** An instant answer is hard to follow. */
const REPLY_PAUSE = 250;

/** @param {ViewContext} context */
export async function gameView(context) {
  const game = await call("update-game", context.signal, {
    game: gameNumber(context.argument),
    change: "attend",
  });
  return new GameView(game, context).element;
}

class GameView {
  #status = html("h1", { class: "status", "aria-live": "polite" });
  #warning = html("p", { class: "message warning", "aria-live": "polite" });
  #advice = html("p", { class: "message advice", "aria-live": "polite" });
  #note = html("p", { class: "message", "aria-live": "polite" });
  #coaching = preference("coach");
  #learning = html("div", { class: "row" });
  #moves = new MoveList((step) => this.#lookBack(step.ply));
  #steps = [new Step(null)];
  /** The plies on the board, while those are not the whole game.
   * @type {number | null} */
  #past = null;
  /** Whether the last move has been played out, so that the clock is to run. */
  #isReady = true;
  /** Whether the computer failed to move, and is to be asked again. */
  #owesReply = false;
  #hint = button(say("hint"), () => this.#showHint());
  #undo = button(
    say("undo"),
    oneAtATime(() => this.#update({ change: "undo" })),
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

  /** @param {GameState} game @param {ViewContext} context */
  constructor(game, { setup, signal }) {
    this.game = game;
    this.signal = signal;
    this.saved = { game: game.summary.id };
    this.newestLook = newestOnly(signal);
    this.newestAdvice = newestOnly(signal);
    this.newestNews = newestOnly(signal);
    this.board = new Board(game.position, game.computer === "white" ? "black" : "white");
    this.board.onMove = (move) => this.#play(move);
    explainRefusals(this.board, signal);
    this.attend = oneAtATime(() => this.#attend());
    this.seats = new Seats(game, signal, this.attend);
    this.afterwards = [
      linkButton(say("review"), `#/review/${game.summary.id}`, "primary"),
      button(
        say("rematch"),
        oneAtATime(async () => (location.hash = `#/game/${(await change("rematch", this.saved)).game}`)),
      ),
      linkButton(say("new-game"), "#/play"),
    ];
    this.element = this.#table();
    this.seats.surround(this.board.element, this.board.geometry.viewer);
    this.#coaching.addEventListener("change", () => this.#advise(""));
    const heartbeat = setInterval(
      () => this.game.position.over || !this.#isReady || this.attend(),
      setup.heartbeat,
    );
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    if (game.summary.plies < 2 && !game.position.over)
      this.#advise(`${game.position.goal} ${say("how-to-move")}`);
    this.#show(game);
  }

  #table() {
    const { summary, position } = this.game;
    const steps = stepper(
      (plies) => this.#lookBack((this.#past ?? this.game.summary.plies) + plies),
      null,
      this.signal,
    );
    const flip = signButton("⇅", say("flip"), () => {
      this.board.flip();
      this.seats.surround(this.board.element, this.board.geometry.viewer);
    });
    const settings = html(
      "div",
      { class: "card" },
      html("strong", {}, summary.variant),
      html("small", { class: "rules" }, [position.goal, position.rules].join(" ").trim()),
      toggle(say("coach"), this.#coaching),
      position.rules && toggle(say("hop-by-hop"), preference("hops")),
      html("small", { class: "keys" }, say("keys")),
    );
    return table("playing", {
      stage: [this.board.element],
      controls: [bar(this.#hint, this.#undo, ...this.#endings, ...this.afterwards, flip)],
      caption: [this.#status, this.#warning, this.board.prompt, this.#advice, this.#note, this.#learning],
      rest: [steps, this.#moves.element, settings],
    });
  }

  /** @param {GameState} game */
  async #show(game) {
    const { position, computer } = game;
    const [signal, computerMoves] = [this.newestNews(), !position.over && position.turn === computer];
    const hasJustEnded = position.over && !this.game.position.over;
    [this.game, this.#past, this.#isReady, this.#owesReply] = [game, null, false, false];
    this.newestLook();
    this.seats.update(game, false);
    this.#status.textContent = [game.verdict, position.status].join(" ").trim();
    this.#status.classList.toggle("ending", position.over);
    this.#warning.textContent = game.warning;
    if (game.note) this.#note.textContent = game.note;
    this.#hint.disabled = computerMoves;
    this.#undo.disabled = !game.canUndo;
    [this.#hint, ...this.#endings].forEach((control) => (control.hidden = position.over));
    this.afterwards.forEach((control) => (control.hidden = !position.over));
    this.#steps = new Step(null).afterAll(position.line.moves).path;
    this.#moves.list(position, this.#steps[0]);
    this.#moves.highlight(this.#steps[this.#steps.length - 1]);
    fill(this.#learning);
    if (position.over) document.querySelector("dialog")?.close();
    const shown = this.board.show(position, !computerMoves && this.#pending === 0);
    const ready = (computerMoves ? Promise.resolve() : shown).then(() =>
      signal.aborted ? undefined : this.#startClock(),
    );
    if (hasJustEnded) shown.then(() => sound("end"));
    if (position.over)
      fill(this.#learning, learningLink((await call("review-game", signal, this.saved)).mistakes));
    if (!computerMoves) return;
    const [next] = await Promise.all([
      ready.then(() => call("reply", signal, this.saved)),
      shown.then(() => pause(REPLY_PAUSE)),
    ]).catch((error) => {
      this.#owesReply = !signal.aborted;
      throw error;
    });
    if (!signal.aborted) await this.#show(next);
  }

  /** A move stops the clocks, and they wait for this. */
  async #startClock() {
    this.#isReady = true;
    this.seats.update(this.game);
    if (this.game.clockRuns) await this.attend();
  }

  /** Shows an earlier position of the game, in which nothing can be played, or else the present one.
   * @param {number} plies */
  async #lookBack(plies) {
    const [signal, { position, computer }] = [this.newestLook(), this.game];
    const shown = Math.max(0, Math.min(plies, position.line.moves.length));
    this.#past = shown < position.line.moves.length ? shown : null;
    this.#moves.highlight(this.#steps[shown]);
    this.#advise(this.#past === null ? "" : say("looking-back"));
    this.board.freeze();
    const line = { ...position.line, moves: position.line.moves.slice(0, shown) };
    if (this.#past === null)
      await this.board.show(position, position.turn !== computer && this.#pending === 0);
    else await this.board.show(await call("board", signal, { line }), false);
  }

  /** @param {Omit<UpdateGame, "game" | "fen">} update */
  #update(update) {
    return this.#act((fen) => change("update-game", { ...this.saved, fen, ...update }));
  }

  /** Does what the user asks in the position on the page. If it fails, the page goes back to what it had.
   * @param {(fen: string) => Promise<GameState>} send @returns {Promise<GameState>} */
  #act(send) {
    this.#advise("");
    this.#note.textContent = "";
    this.#pending++;
    // A move that was entered now would be played in another position.
    this.board.freeze();
    const answer = this.#asked.then(async () => {
      let { game } = this;
      this.newestNews();
      try {
        return (game = await send(game.position.fen));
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
    const game = await call("update-game", this.signal, { ...this.saved, change: "attend" });
    if (this.#pending > 0 || this.game !== seen) return;
    const essence = (/** @type {GameState} */ { position }) => JSON.stringify([position.line, position.over]);
    if (essence(game) === essence(seen) && !this.#owesReply) this.seats.update(game);
    else this.#show(game);
  }

  /** @param {MoveView} move */
  async #play(move) {
    const rated = this.#update({ change: "move", text: move.text });
    const signal = this.newestAdvice();
    const { summary, position } = await rated;
    // The flag may have fallen first.
    if (!this.#coaching.checked || position.last?.text !== move.text) return;
    const { comment, verdict } = await call("rate", signal, { ...this.saved, ply: summary.plies });
    this.#advise(`${move.text} — ${comment}`, verdict);
  }

  async #showHint() {
    if (this.#past !== null) await this.#lookBack(Infinity);
    const signal = this.newestAdvice();
    await this.#asked;
    const move = await call("hint", signal, this.saved);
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
    const game = await this.#act((fen) => change("offer-draw", { ...this.saved, fen }));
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
    if (side) await this.#update({ change: "resign", side: /** @type {Side} */ (side) });
  }
}
