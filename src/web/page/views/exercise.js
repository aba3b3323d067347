// One lesson or puzzle. The application judges each move, and plays the replies.

import { linkTo, stayAt } from "../address.js";
import { call, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { bar, button, html, linkButton, pause, table } from "../dom.js";
import { Advice } from "../parts/advice.js";
import { explainRefusals } from "../parts/refusals.js";
import { recallObject, remember } from "../preferences.js";
import { say } from "../texts.js";

/** @import { ExerciseState, PositionView } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */
/** @import { Arrow } from "../board/drawing.js" */
/** @import { Words } from "../parts/advice.js" */

const REPLY_PAUSE = 250;
const SOLUTION_PAUSE = 600;
const WRONG_PAUSE = 700;
const VERDICTS = { open: "", wrong: "mistake", right: "best", solved: "best" };

/** One try: the right moves so far, whether one was given away, and whether one was wrong. It is kept with its
 * exercise until that is solved unaided, or started again.
 * @typedef {{ moves: string[], shown: boolean, slipped: boolean }} Try */

/** All that the view shows.
 * @typedef {object} State
 * @property {ExerciseState} exercise How the try stands.
 * @property {Try} tried
 * @property {PositionView} position The exercise's own, or one on the way to it.
 * @property {boolean} isBusy Whether a move is being judged or played out.
 * @property {number} hints How many have been asked for in this position.
 * @property {boolean} listsSolution Whether the solution has just been played out.
 */

/** @typedef {(tried: Try, signal: AbortSignal) => Promise<ExerciseState>} Judge */

/** @returns {Try} */
function freshTry() {
  return { moves: [], shown: false, slipped: false };
}

/** The address names the exercise, and then has up to two words: `again` begins a new try, and `failed` has Next
 * go through the puzzles that are to be tried again.
 * @param {ViewContext} context */
export async function exerciseView({ name: tab, argument, detail, signal }) {
  const words = detail.split("-");
  const isAmongFailed = words.includes("failed");
  /** @type {Judge} */
  const judge = (tried, signal) =>
    call("exercise", signal, { ...tried, name: argument, lessons: tab === "lessons" });
  const fresh = await judge(freshTry(), signal);
  /** @type {Try | null} */
  const begun = words.includes("again") ? null : recallObject(`try-${fresh.name}`);
  const exercise = begun ? await judge(begun, signal) : fresh;
  const nextName = isAmongFailed ? await nextFailed(fresh.name, signal) : fresh.next;
  const next = nextName
    ? linkButton(say("next"), `#/${tab}/${nextName}/${isAmongFailed ? "failed-again" : "again"}`)
    : linkButton(say(tab), `#/${tab}`);
  stayAt(`#/${tab}/${argument}${isAmongFailed ? "/failed" : ""}`, signal);
  return new ExerciseView(exercise, begun ?? freshTry(), { judge, tab, next }, signal).element;
}

/** Another puzzle that is to be tried again. After the last comes the first.
 * @param {string} name @param {AbortSignal} signal */
async function nextFailed(name, signal) {
  const { exercises } = await call("exercises", signal, { lessons: false });
  const place = exercises.findIndex(({ id }) => id === name);
  const others = [...exercises.slice(place + 1), ...exercises.slice(0, place)];
  return others.find(({ failed }) => failed)?.id;
}

/** @type {(state: State) => Words} */
function adviceOf({ exercise, position, isBusy, hints, listsSolution }) {
  const { message, wrongMove, count, earlierPlies } = exercise;
  const verdict = VERDICTS[exercise.state];
  if (hints > 0 && exercise.hints) return { text: exercise.hints[hints > 1 ? 1 : 0] };
  // A wrong move is explained while it is played out. All else waits for its position.
  if (wrongMove && (!isBusy || position !== exercise.position))
    return { text: `${wrongMove}: ${message}`, verdict };
  if (isBusy) return { text: "" };
  const text = [message ?? say("how-to-move"), count].join(" ").trim();
  if (!listsSolution) return { text, verdict };
  return { text: `${position.line.moves.slice(earlierPlies).join(" ")} — ${text}`, verdict };
}

/** @type {(state: State) => Arrow[]} */
function arrowsOf({ exercise, isBusy, hints }) {
  if (isBusy || exercise.state === "solved") return [];
  if (hints > 1) return [{ move: exercise.solutions[0], kind: "best" }];
  return exercise.played ? [{ move: exercise.played, kind: "played" }] : [];
}

class ExerciseView {
  /** @type {State} */
  #state;
  #advice = new Advice();
  #hint = button(say("hint"), () => this.#showHint(), { "data-repeats": true });
  #solution = button(say("solution"), () => this.#showSolution());
  #analyse = linkButton(say("analysis"), "#/analysis");

  /** @param {ExerciseState} exercise @param {Try} tried
   * @param {{ judge: Judge, tab: string, next: HTMLElement }} course @param {AbortSignal} signal */
  constructor(exercise, tried, { judge, tab, next }, signal) {
    const { group, number, title, introduction, task, position, side } = exercise;
    const list = `#/${tab}`;
    const restart = button(say("restart"), () => this.#submit(freshTry()));
    this.#state = { exercise, tried, position, isBusy: false, hints: 0, listsSolution: false };
    this.judge = judge;
    this.newest = newestOnly(signal);
    this.next = next;
    this.board = new Board({ position, viewer: side, player: side, goals: exercise.squares });
    this.board.onMove = ({ text }) => this.#submit(this.#tryWith(text));
    explainRefusals(this.board, signal, (text) => judge(this.#tryWith(text), signal));
    this.element = table(introduction ? "lesson" : "puzzle", {
      heading: [
        html(
          "div",
          { class: "spread" },
          html("h1", {}, `${number}. ${title}`),
          html("a", { href: list }, group),
        ),
        introduction && html("p", {}, introduction),
        html("p", { class: "task" }, task),
      ],
      stage: [this.board.element],
      controls: [bar(this.#hint, this.#solution, restart, this.#analyse, this.next, this.board.magnifier())],
      caption: [this.board.prompt, this.#advice.element],
      report: [
        !introduction && html("small", { class: "cost" }, say("hint-costs")),
        html("small", { class: "keys" }, say("keys")),
      ],
    });
    this.#update({});
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    this.#state = { ...this.#state, ...changes };
    const { exercise, tried } = this.#state;
    const isBegun = tried.moves.length > 0 || tried.slipped;
    const isWorthKeeping = tried.shown || (isBegun && exercise.state !== "solved");
    remember(`try-${exercise.name}`, isWorthKeeping ? JSON.stringify(tried) : null);
    this.#draw();
  }

  /** Nothing else writes to the screen. */
  #draw() {
    const { exercise, position, isBusy } = this.#state;
    const { side, squares } = exercise;
    const isSolved = exercise.state === "solved";
    const canMove = !isBusy && !isSolved;
    const arrows = arrowsOf(this.#state);
    const hinted = this.#state.hints > 0 ? exercise.solutions[0] : undefined;
    const sight = (hinted ?? arrows.at(0)?.move)?.route;
    this.board.set({ position, viewer: side, player: side, goals: squares, canMove, arrows, sight });
    this.#advice.draw(adviceOf(this.#state));
    this.#hint.disabled = !canMove;
    this.#solution.disabled = !canMove;
    this.#analyse.href = linkTo("analysis", { ...exercise.position.line, viewer: side });
    this.next.classList.toggle("primary", isSolved && !isBusy);
  }

  /** The try so far, and one more move.
   * @param {string} text */
  #tryWith(text) {
    const { tried } = this.#state;
    return { ...tried, moves: [...tried.moves, text] };
  }

  /** Whatever was under way is called off, so what is shown is always the last thing asked for.
   * @param {Try} tried */
  async #submit(tried, signal = this.newest()) {
    this.#update({ isBusy: true, hints: 0, listsSolution: false, position: this.#state.exercise.position });
    try {
      const exercise = await this.judge(tried, signal);
      const isWrong = exercise.state === "wrong";
      const kept = isWrong ? { ...this.#state.tried, slipped: true } : tried;
      for (const position of [...exercise.steps, exercise.position]) {
        this.#update({ exercise, tried: kept, position });
        await this.board.playedOut;
        if (position !== exercise.position) await pause(isWrong ? WRONG_PAUSE : REPLY_PAUSE);
        signal.throwIfAborted();
      }
    } finally {
      // After a failure too, the user can go on.
      if (!signal.aborted) this.#update({ isBusy: false });
    }
    if (this.#state.exercise.state === "solved") this.next.focus({ preventScroll: true });
  }

  /** First the man to move, and then the move. */
  async #showHint() {
    const { exercise, tried, hints } = this.#state;
    const [solution] = exercise.solutions;
    if (!solution) return;
    const givesItAway = hints > 0;
    this.#update({ hints: hints + 1, tried: { ...tried, shown: tried.shown || givesItAway } });
    this.board.select(solution.route[0]);
    // So that it is listed to be tried again, even if it is left now.
    if (givesItAway) await this.judge(this.#state.tried, this.newest());
  }

  async #showSolution() {
    const signal = this.newest();
    this.#update({ tried: { ...this.#state.tried, shown: true } });
    while (this.#state.exercise.solutions.length > 0) {
      await this.#submit(this.#tryWith(this.#state.exercise.solutions[0].text), signal);
      if (this.#state.exercise.state !== "right") break;
      this.#update({ isBusy: true });
      await pause(SOLUTION_PAUSE);
      signal.throwIfAborted();
    }
    this.#update({ listsSolution: true });
  }
}
