// One lesson or puzzle. The application judges each move, and plays the replies.

import { linkTo, stayAt } from "../address.js";
import { call, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { bar, button, html, linkButton, pause, table } from "../dom.js";
import { explainRefusals } from "../parts/refusals.js";
import { recallObject, remember } from "../preferences.js";
import { say } from "../texts.js";

/** @import { ExerciseState } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */

const [REPLY_PAUSE, SOLUTION_PAUSE, WRONG_PAUSE] = [250, 600, 700];
const VERDICTS = { open: "", wrong: "mistake", right: "best", solved: "best" };

/** One try: the right moves so far, whether one was given away, and whether one was wrong. It is kept with its
 * exercise until that is solved unaided, or started again.
 * @typedef {{ moves: string[], shown: boolean, slipped: boolean }} Try */

/** @returns {Try} */
const freshTry = () => ({ moves: [], shown: false, slipped: false });

/** All that is said of a try's last move.
 * @param {ExerciseState} exercise */
function wordsOf({ message, wrongMove, count }) {
  if (wrongMove) return `${wrongMove}: ${message}`;
  return count ? `${message} ${count}` : message;
}

/** @param {ViewContext} context */
export async function exerciseView({ name: tab, argument, detail, signal }) {
  /** @type {(tried: Try, signal: AbortSignal) => Promise<ExerciseState>} */
  const judge = (tried, signal) =>
    call("exercise", signal, { ...tried, name: argument, lessons: tab === "lessons" });
  const fresh = await judge(freshTry(), signal);
  /** @type {Try | null} */
  const begun = detail === "again" ? null : recallObject(`try-${fresh.name}`);
  stayAt(`#/${tab}/${argument}`, signal);
  return new ExerciseView(begun ? await judge(begun, signal) : fresh, begun ?? freshTry(), judge, tab, signal)
    .element;
}

class ExerciseView {
  #message = html("p", { class: "message advice", "aria-live": "polite" });
  #hint = button(say("hint"), () => this.#showHint(), { "data-repeats": true });
  #solution = button(say("solution"), () => this.#showSolution());
  #analyse = linkButton(say("analysis"), "#/analysis");
  #hintsGiven = 0;

  /** @param {ExerciseState} exercise @param {Try} tried
   * @param {(tried: Try, signal: AbortSignal) => Promise<ExerciseState>} judge @param {string} tab @param {AbortSignal} signal */
  constructor(exercise, tried, judge, tab, signal) {
    const { next, group, number, title, introduction, task } = exercise;
    const list = `#/${tab}`;
    const restart = () => {
      this.tried = freshTry();
      return this.#submit([]);
    };
    this.now = exercise;
    this.tried = tried;
    this.judge = judge;
    this.newest = newestOnly(signal);
    this.next = linkButton(next ? say("next") : say(tab), next ? `${list}/${next}` : list);
    this.board = new Board(exercise.position, exercise.side);
    this.board.markGoals(exercise.squares);
    this.board.onMove = (move) => this.#submit([...this.tried.moves, move.text]);
    explainRefusals(this.board, signal);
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
      controls: [bar(this.#hint, this.#solution, button(say("restart"), restart), this.#analyse, this.next)],
      caption: [this.board.prompt, this.#message],
      report: [
        !introduction && html("small", { class: "cost" }, say("hint-costs")),
        html("small", { class: "keys" }, say("keys")),
      ],
    });
    this.#keep(exercise);
    this.#show(exercise);
  }

  /** @param {ExerciseState} exercise */
  #keep({ name, state }) {
    const { moves, shown, slipped } = this.tried;
    const isWorthKeeping = shown || (state !== "solved" && (moves.length > 0 || slipped));
    remember(`try-${name}`, isWorthKeeping ? JSON.stringify(this.tried) : null);
  }

  /** Whatever was under way is called off, so what is shown is always the last thing asked for.
   * @param {string[]} moves */
  async #submit(moves, signal = this.newest()) {
    this.board.freeze();
    this.board.point([]);
    this.#hint.disabled = this.#solution.disabled = true;
    const exercise = await this.judge({ ...this.tried, moves }, signal);
    const isWrong = exercise.state === "wrong";
    this.tried = isWrong ? { ...this.tried, slipped: true } : { ...this.tried, moves };
    this.#keep(exercise);
    this.#tell(isWrong ? wordsOf(exercise) : "", VERDICTS[exercise.state]);
    for (const position of exercise.steps) {
      await this.board.show(position, false);
      await pause(isWrong ? WRONG_PAUSE : REPLY_PAUSE);
      signal.throwIfAborted();
    }
    await this.#show(exercise);
  }

  /** @param {ExerciseState} exercise */
  async #show(exercise) {
    const { state, position, played, side } = exercise;
    const isSolved = state === "solved";
    [this.now, this.#hintsGiven] = [exercise, 0];
    this.#tell(wordsOf(exercise) ?? say("how-to-move"), VERDICTS[state]);
    this.next.classList.toggle("primary", isSolved);
    this.#analyse.href = linkTo("analysis", { ...position.line, viewer: side });
    this.board.point(played && !isSolved ? [{ move: played, kind: "played" }] : []);
    await this.board.show(position, !isSolved);
    if (this.now === exercise) this.#hint.disabled = this.#solution.disabled = isSolved;
    if (isSolved) this.next.focus({ preventScroll: true });
  }

  /** @param {string | null} text */
  #tell(text, verdict = "") {
    this.#message.textContent = text;
    this.#message.dataset.verdict = verdict;
  }

  /** First the man to move, and then the move. */
  async #showHint() {
    const { solutions, hints } = this.now;
    const [solution] = solutions;
    if (!solution || !hints) return;
    const givesItAway = this.#hintsGiven++ > 0;
    this.tried.shown ||= givesItAway;
    this.#keep(this.now);
    this.#tell(hints[Number(givesItAway)]);
    this.board.select(solution.route[0]);
    this.board.point(givesItAway ? [{ move: solution, kind: "best" }] : []);
    // So that it is listed to be tried again, even if it is left now.
    if (givesItAway) await this.judge(this.tried, this.newest());
  }

  async #showSolution() {
    const signal = this.newest();
    this.tried.shown = true;
    while (this.now.solutions.length > 0) {
      await this.#submit([...this.tried.moves, this.now.solutions[0].text], signal);
      if (this.now.state === "wrong") return;
      this.board.freeze();
      if (this.now.solutions.length > 0) await pause(SOLUTION_PAUSE);
      signal.throwIfAborted();
    }
    const solution = this.now.position.line.moves.slice(this.now.earlierPlies);
    this.#tell(`${solution.join(" ")} — ${wordsOf(this.now)}`, "best");
  }
}
