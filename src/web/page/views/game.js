// A game in progress. The application holds it; this shows its latest word, and passes on what the user does.

import { gameNumber, stayAt } from "../address.js";
import { call, change, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { middleMan } from "../board/viewport.js";
import { oneAtATime } from "../clicks.js";
import { ask, bar, button, choose, html, linkButton, pause, setText, table, toggle } from "../dom.js";
import { Advice, LearningLink } from "../parts/advice.js";
import { Seats } from "../parts/clocks.js";
import { showLinkToGame } from "../parts/link.js";
import { flipButton, MoveList, stepper } from "../parts/moves.js";
import { explainRefusals } from "../parts/refusals.js";
import { draft, keepDraft, preference } from "../preferences.js";
import { opposite, personOf, SIDES } from "../sides.js";
import { sound } from "../sounds.js";
import { Step } from "../study/tree.js";
import { say } from "../texts.js";

/** @import { GameState, MoveView, Side, UpdateGame } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */
/** @import { Words } from "../parts/advice.js" */

/** All that the view shows. Hints and verdicts are on the steps.
 * @typedef {object} State
 * @property {GameState} game The application's latest word.
 * @property {Step} start The moves of that game, as a tree with one line.
 * @property {Step} step The one on the board.
 * @property {Side} viewer
 * @property {boolean} isCoached
 * @property {number} pending How many of the user's changes are not answered yet.
 * @property {number | null} runsSince When the clocks were read, or `null` while they stand.
 * @property {string} note What came of the user's last action, where the board does not show it.
 * @property {string[]} mistakes The puzzles that the game has given.
 */

/** What a reload of this tab has to know, besides the address. The hint is for the position `fen`.
 * @typedef {{ viewer: Side, fen: string, hint: MoveView | null }} Draft */

/** An instant answer is hard to follow. */
const REPLY_PAUSE = 250;

/** The address names the game, and the ply if an earlier position is on the board.
 * @param {ViewContext} context */
export async function gameView(context) {
  const game = await call("update-game", context.signal, {
    game: gameNumber(context.argument),
    change: "attend",
  });
  return new GameView(game, context).element;
}

/** @param {GameState} game */
function isComputersTurn({ position, computer }) {
  return !position.over && position.turn === computer;
}

/** The last move that a person has made, if there is one.
 * @param {State} state */
function personsMove({ game, start }) {
  const { end } = start;
  const step = game.computer === opposite(game.position.turn) ? end.parent : end;
  return step?.parent ? step : null;
}

/** @param {State} state */
function hintOf({ game, step, pending }) {
  return step.children.length === 0 && !game.position.over && pending === 0 ? step.hint : null;
}

/** @type {(state: State) => Words} */
function adviceOf(state) {
  const { position, summary } = state.game;
  if (state.step !== state.start.end) return { text: say("looking-back") };
  const hint = hintOf(state);
  if (hint) return { text: `${say("hint")}: ${hint.text}`, verdict: "best" };
  const rating = state.isCoached && state.pending === 0 && personsMove(state)?.rating;
  if (rating) return { text: `${rating.played.text} — ${rating.comment}`, verdict: rating.verdict };
  const isOpening = summary.plies < 2 && !position.over;
  return { text: isOpening ? `${position.goal} ${say("how-to-move")}` : "" };
}

/** Where the player has to look, if not at the last move: at a hint, or at the men that are to move.
 * @param {State} state */
function sightOf(state) {
  const { game, step, runsSince } = state;
  const hint = hintOf(state);
  if (hint) return hint.route;
  if (step !== state.start.end || game.position.over || runsSince === null || isComputersTurn(game)) return;
  return step.parent?.position?.last?.route.slice(-1) ?? middleMan(game.position, game.position.turn);
}

class GameView {
  /** @type {State} */
  #state;
  #status = html("h1", { class: "status", "aria-live": "polite" });
  #warning = html("p", { class: "message warning", "aria-live": "polite" });
  #advice = new Advice();
  #note = html("p", { class: "message note", "aria-live": "polite" });
  #learning = new LearningLink();
  #moves = new MoveList((step) => this.#go(step), { showsVerdicts: false });
  #hint = button(say("hint"), () => this.#askForHint());
  #undo = button(
    say("undo"),
    oneAtATime(() => this.#change({ change: "undo" })),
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
  #queue = Promise.resolve();
  /** Whether the computer failed to move, and is to be asked again. */
  #owesReply = false;
  /** The move that the coach has been asked about.
   * @type {Step | null} */
  #beingRated = null;

  /** @param {GameState} game @param {ViewContext} context */
  constructor(game, { detail, setup, signal }) {
    const { id } = game.summary;
    const coaching = preference("coach");
    /** @type {Draft | null} */
    const kept = draft(`game-${id}`);
    const start = new Step(null);
    const step = start.afterAll(game.position.line.moves);
    if (kept?.fen === game.position.fen) step.hint = kept.hint;
    this.#state = {
      game,
      start,
      step,
      viewer: kept?.viewer ?? personOf(game) ?? "white",
      isCoached: coaching.checked,
      pending: 0,
      runsSince: null,
      note: "",
      mistakes: [],
    };

    this.signal = signal;
    this.saved = { game: id };
    this.newestGame = newestOnly(signal);
    this.newestLook = newestOnly(signal);
    this.newestHint = newestOnly(signal);
    this.newestRating = newestOnly(signal);
    this.attend = oneAtATime(() => this.#attend());

    this.board = new Board({ position: game.position, viewer: this.#state.viewer, player: personOf(game) });
    this.board.onMove = ({ text }) => this.#change({ change: "move", text });
    explainRefusals(this.board, signal);
    this.seats = new Seats(this.#state, this.board.element, signal, this.attend);
    this.afterwards = [
      linkButton(say("review"), `#/review/${id}`, "primary"),
      button(
        say("rematch"),
        oneAtATime(() => this.#rematch()),
      ),
      linkButton(say("new-game"), "#/play"),
    ];
    this.element = this.#layOut(coaching);

    coaching.addEventListener("change", () => {
      this.#update({ isCoached: coaching.checked });
      this.#rate();
    });
    this.#keepTime(setup.heartbeat);
    this.#adopt(game);
    const earlier = step.path[Number.parseInt(detail)];
    if (earlier) this.#go(earlier);
  }

  /** @param {HTMLInputElement} coaching */
  #layOut(coaching) {
    const { summary, position } = this.#state.game;
    const steps = stepper(
      (plies) => this.#go(this.#state.step.shifted(plies)),
      this.signal,
      flipButton(() => this.#update({ viewer: opposite(this.#state.viewer) })),
      this.board.magnifier(),
    );
    const settings = html(
      "div",
      { class: "card" },
      html("strong", {}, summary.variant),
      html("small", { class: "rules" }, [position.goal, position.rules].join(" ").trim()),
      toggle(say("coach"), coaching),
      position.rules && toggle(say("hop-by-hop"), preference("hops")),
      button(say("share"), () => showLinkToGame(summary.id, this.#state.step.ply, this.#state.viewer)),
      html("small", { class: "keys" }, say("keys")),
    );
    return table("playing", {
      stage: [this.board.element],
      controls: [bar(this.#hint, this.#undo, ...this.#endings, ...this.afterwards), steps],
      caption: [
        this.#status,
        this.#warning,
        this.board.prompt,
        this.#advice.element,
        this.#note,
        this.#learning.element,
      ],
      rest: [this.#moves.element, settings],
    });
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    this.#state = { ...this.#state, ...changes };
    this.#draw();
  }

  /** Nothing else writes to the screen. */
  #draw() {
    const state = this.#state;
    const { game, start, step, viewer, pending } = state;
    const { over, fen } = game.position;
    const isLive = step === start.end;
    // The last position stays on the board until the next has come.
    const position = step.position ?? this.board.position;
    const hint = hintOf(state);
    const isWaiting = pending > 0 || isComputersTurn(game);

    this.board.set({
      position,
      viewer,
      player: personOf(game),
      canMove: isLive && !isWaiting,
      arrows: hint ? [{ move: hint, kind: "best" }] : [],
      sight: sightOf(state),
    });
    this.seats.draw(state);
    this.#moves.draw(start, step, position);

    setText(this.#status, [isLive ? game.verdict : "", position.status].join(" ").trim());
    this.#status.classList.toggle("ending", isLive && over);
    setText(this.#warning, isLive ? game.warning : "");
    this.#advice.draw(adviceOf(state));
    setText(this.#note, isLive ? state.note : "");
    this.#learning.draw(state.mistakes);

    this.#hint.disabled = isComputersTurn(game);
    this.#undo.disabled = !game.canUndo;
    for (const control of [this.#hint, ...this.#endings]) control.hidden = over;
    for (const control of this.afterwards) control.hidden = !over;
    this.element.ariaBusy = String(isWaiting || !step.position);

    if (this.signal.aborted) return;
    stayAt(`#/game/${game.summary.id}${isLive ? "" : `/${step.ply}`}`, this.signal);
    keepDraft(`game-${game.summary.id}`, /** @satisfies {Draft} */ ({ viewer, fen, hint: start.end.hint }));
  }

  /** Shows the game as the application has it, and goes on from there.
   * @param {GameState} game */
  async #adopt(game) {
    const signal = this.newestGame();
    const { start, note } = this.#state;
    const { over, line } = game.position;
    const hasJustEnded = over && !this.#state.game.position.over;

    // Moves that were taken back go, with all that was said of them.
    start.along(line.moves).children = [];
    const step = start.afterAll(line.moves);
    step.position = game.position;
    this.#owesReply = false;
    this.newestHint();
    this.#update({
      game,
      step,
      runsSince: null,
      note: game.note ?? (hasJustEnded ? "" : note),
      mistakes: [],
    });
    this.#rate();

    if (isComputersTurn(game)) return this.#awaitReply(signal);
    if (hasJustEnded) document.querySelector("dialog")?.close();
    await this.board.playedOut;
    if (signal.aborted) return;
    if (hasJustEnded) sound("end");
    if (over) this.#update({ mistakes: (await call("review-game", signal, this.saved)).mistakes });
    else await this.#startClock();
  }

  /** @param {AbortSignal} signal */
  async #awaitReply(signal) {
    const reply = this.#startClock().then(() => call("reply", signal, this.saved));
    const shown = this.board.playedOut.then(() => pause(REPLY_PAUSE));
    try {
      const [game] = await Promise.all([reply, shown]);
      if (!signal.aborted) this.#adopt(game);
    } catch (error) {
      if (!signal.aborted) this.#owesReply = true;
      throw error;
    }
  }

  /** Has the coach rate the person's last move, unless it has been asked already. */
  async #rate() {
    const step = personsMove(this.#state);
    const { isCoached, pending } = this.#state;
    if (!step || step.rating || step === this.#beingRated || !isCoached || pending > 0) return;
    this.#beingRated = step;
    const rating = await call("rate", this.newestRating(), { ...this.saved, ply: step.ply });
    // Another window may have played another move there.
    if (rating.played.text === step.text) step.rating = rating;
    this.#draw();
  }

  /** Shows a position of the game. Only the last can be played from.
   * @param {Step} step */
  async #go(step) {
    const signal = this.newestLook();
    const line = { ...this.#state.game.position.line, moves: step.moves };
    this.#update({ step });
    if (step.position) return;
    const position = await call("board", signal, { line });
    step.position ??= position;
    this.#draw();
  }

  /** The clocks run for as long as the game is on the screen.
   * @param {number} heartbeat */
  #keepTime(heartbeat) {
    const timer = setInterval(() => {
      if (!this.#state.game.position.over && this.#state.runsSince !== null) this.attend();
    }, heartbeat);
    const onVisibility = () => (document.hidden ? this.#stopClock() : this.#startClock());
    document.addEventListener("visibilitychange", onVisibility, { signal: this.signal });
    this.signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#stopClock();
    });
  }

  /** A move stops the clocks, and they wait for this. */
  async #startClock() {
    if (document.hidden) return;
    this.#update({ runsSince: performance.now() });
    if (this.#state.game.clockRuns) await this.attend();
  }

  #stopClock() {
    this.#update({ runsSince: null });
    if (!this.#state.game.clockRuns) return;
    // If this is lost, the application stops the clocks when it hears no more.
    change("update-game", { ...this.saved, change: "leave" }).catch(() => {});
  }

  /** Keeps the clock running, and picks up what another window has done or a lost answer has missed. */
  async #attend() {
    const seen = this.#state.game;
    const game = await call("update-game", this.signal, { ...this.saved, change: "attend" });
    if (this.#state.pending > 0 || this.#state.game !== seen) return;
    const essence = (/** @type {GameState} */ { position }) => JSON.stringify([position.line, position.over]);
    if (essence(game) !== essence(seen) || this.#owesReply) this.#adopt(game);
    else if (this.#state.runsSince !== null) this.#update({ game, runsSince: performance.now() });
  }

  /** @param {Omit<UpdateGame, "game" | "fen">} update */
  #change(update) {
    return this.#act((fen) => change("update-game", { ...this.saved, fen, ...update }));
  }

  /** Does what the user asks in the position on the page. If it fails, the page goes back to what it had.
   * @param {(fen: string) => Promise<GameState>} send @returns {Promise<GameState>} */
  async #act(send) {
    this.newestHint();
    this.newestRating();
    this.#beingRated = null;
    this.#update({ pending: this.#state.pending + 1, note: "" });
    const answer = this.#queue.then(async () => {
      let { game } = this.#state;
      this.newestGame();
      try {
        game = await send(game.position.fen);
        return game;
      } finally {
        this.#state.pending--;
        this.#adopt(game);
      }
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  async #askForHint() {
    await this.#queue;
    const step = this.#state.start.end;
    this.#go(step);
    if (this.#state.game.position.over || isComputersTurn(this.#state.game)) return;
    step.hint ??= await call("hint", this.newestHint(), this.saved);
    this.#draw();
  }

  async #offerDraw() {
    const { computer } = this.#state.game;
    const question = computer ? say("offer-question") : say("draw-question");
    if (!(await ask(question, computer ? say("offer-draw") : say("agree"), say("cancel")))) return;
    const game = await this.#act((fen) => change("offer-draw", { ...this.saved, fen }));
    if (!game.position.over) this.#update({ note: say("draw-declined") });
  }

  async #resign() {
    const person = personOf(this.#state.game);
    const people = SIDES.map((name) => ({ name, title: say(name) }));
    const side = person
      ? await choose(say("resign-question"), [{ name: person, title: say("resign") }], say("cancel"))
      : await choose(say("resign-who"), people, say("cancel"));
    if (side) await this.#change({ change: "resign", side: /** @type {Side} */ (side) });
  }

  async #rematch() {
    const { game } = await change("rematch", this.saved);
    location.hash = `#/game/${game}`;
  }
}
