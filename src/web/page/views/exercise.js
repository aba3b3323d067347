// One lesson or puzzle. The server judges each move, and plays the replies.

import { call, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { bar, button, html, linkButton, pause, table } from "../dom.js";
import { draft, keepDraft } from "../preferences.js";
import { say } from "../texts.js";

const REPLY_PAUSE = 250;
const SOLUTION_PAUSE = 600;
const VERDICTS = { open: "", wrong: "mistake", right: "best", solved: "best" };

/** The right moves so far, and whether one was given away.
 * @typedef {{ path: string, played: string[], shown: boolean }} Attempt */

/** @type {(attempt: Attempt, moves: string[], signal: AbortSignal) => Promise<Exercise>} */
const judge = ({ path, shown }, moves, signal) => call(`${path}&shown=${shown}`, signal, moves);

/** @param {Visit} visit */
export async function exerciseView({ name, argument, signal }) {
  const path = `exercises/${encodeURIComponent(argument)}?collection=${name}`;
  /** @type {Attempt} */
  const attempt = draft("exercise")?.path === path ? draft("exercise") : { path, played: [], shown: false };
  return new ExerciseView(await judge(attempt, attempt.played, signal), attempt, signal).element;
}

class ExerciseView {
  #message = html("p", { class: "message advice", "aria-live": "polite" });
  #hint = button(say("hint"), () => this.#showHint(), { "data-repeats": true });
  #solution = button(say("solution"), () => this.#showSolution());
  #hintsGiven = 0;

  /** @param {Exercise} exercise @param {Attempt} attempt @param {AbortSignal} signal */
  constructor(exercise, attempt, signal) {
    const { collection, next, group, number, title, introduction, task } = exercise;
    const list = `#/${collection}`;
    this.now = exercise;
    this.attempt = attempt;
    this.newest = newestOnly(signal);
    this.next = linkButton(next ? say("next") : say(collection), next ? `${list}/${next}` : list);
    this.board = new Board(exercise.position, exercise.side);
    this.board.markGoals(exercise.squares);
    this.board.onMove = (move) => this.#submit([...attempt.played, move.text]);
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
      controls: [
        bar(
          this.#hint,
          this.#solution,
          button(say("restart"), () => this.#submit([])),
          this.next,
        ),
      ],
      report: [this.board.prompt, this.#message],
    });
    this.#keep();
    this.#show(exercise);
  }

  #keep() {
    keepDraft("exercise", this.attempt);
  }

  /** Whatever was under way is called off, so what is shown is always the last thing asked for.
   * @param {string[]} moves */
  async #submit(moves, signal = this.newest()) {
    this.board.freeze();
    this.board.point([]);
    this.#hint.disabled = this.#solution.disabled = true;
    const exercise = await judge(this.attempt, moves, signal);
    if (exercise.state !== "wrong") this.attempt.played = moves;
    this.#keep();
    if (exercise.state === "right") {
      await this.board.show(exercise.beforeReply, false);
      await pause(REPLY_PAUSE);
      signal.throwIfAborted();
    }
    await this.#show(exercise);
  }

  /** @param {Exercise} exercise */
  async #show(exercise) {
    const isSolved = exercise.state === "solved";
    [this.now, this.#hintsGiven] = [exercise, 0];
    this.#tell(exercise.message ?? say("how-to-move"), VERDICTS[exercise.state]);
    this.next.classList.toggle("primary", isSolved);
    await this.board.show(exercise.position, !isSolved);
    if (this.now === exercise) this.#hint.disabled = this.#solution.disabled = isSolved;
    if (isSolved) this.next.focus({ preventScroll: true });
  }

  /** @param {string} text */
  #tell(text, verdict = "") {
    this.#message.textContent = text;
    this.#message.dataset.verdict = verdict;
  }

  /** First the man to move, and then the move. */
  #showHint() {
    const { solution, hints } = this.now;
    if (!solution || !hints) return;
    const givesItAway = this.#hintsGiven++ > 0;
    this.attempt.shown ||= givesItAway;
    this.#keep();
    this.#tell(hints[Number(givesItAway)]);
    this.board.select(solution.route[0]);
    this.board.point(givesItAway ? [{ move: solution, kind: "best" }] : []);
  }

  async #showSolution() {
    const signal = this.newest();
    this.attempt.shown = true;
    while (this.now.solution) {
      await this.#submit([...this.attempt.played, this.now.solution.text], signal);
      this.board.freeze();
      if (this.now.solution) await pause(SOLUTION_PAUSE);
      signal.throwIfAborted();
    }
    this.#tell(`${this.now.position.line.moves.join(" ")} — ${this.now.message}`, "best");
  }
}
