// One lesson or puzzle. The server judges each move, and plays the replies.

import { call, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { button, html, linkButton, pause, row, table } from "../dom.js";
import { say } from "../texts.js";

const REPLY_PAUSE = 250;
const VERDICTS = { open: "", wrong: "mistake", right: "best", solved: "best" };

/** @param {Visit} visit */
export async function exerciseView({ argument, signal }) {
  const newest = newestOnly(signal);
  /** @type {(moves: string[]) => Promise<Exercise>} */
  const attempt = (moves) => call(`exercises/${encodeURIComponent(argument)}`, newest(), moves);
  const start = await attempt([]);
  let [now, played, hints] = [start, /** @type {string[]} */ ([]), 0];

  const board = new Board(start.position, start.side);
  const message = html("p", { class: "message advice", "aria-live": "polite" });
  const hint = button(say("hint"), showHint);
  const list = `#/${start.collection}`;
  const next = linkButton(
    start.next ? say("next") : say(start.collection),
    start.next ? `${list}/${start.next}` : list,
  );

  /** @param {Exercise} exercise */
  async function show(exercise) {
    [now, hints] = [exercise, 0];
    const isSolved = exercise.state === "solved";
    board.point([]);
    hint.disabled = true;
    if (exercise.state === "right")
      await board.show(exercise.beforeReply, false).then(() => pause(REPLY_PAUSE));
    if (now !== exercise) return;
    message.textContent = exercise.message;
    message.dataset.verdict = VERDICTS[exercise.state];
    hint.disabled = isSolved;
    next.classList.toggle("primary", isSolved);
    await board.show(exercise.position, !isSolved);
    if (isSolved) next.focus({ preventScroll: true });
  }

  /** First the man to move, and then the move. */
  function showHint() {
    if (!now.solution) return;
    board.select(now.solution.route[0]);
    if (hints++ > 0) board.point([{ move: now.solution, kind: "best" }]);
  }

  function restart() {
    played = [];
    show(start);
  }

  board.onMove = async (move) => {
    const exercise = await attempt([...played, move.text]).catch((error) => {
      board.show(now.position);
      throw error;
    });
    if (exercise.state !== "wrong") played.push(move.text);
    await show(exercise);
  };
  board.markGoals(start.squares);
  await show(start);
  const card = html(
    "div",
    { class: "card" },
    html("small", {}, html("a", { href: list }, say(start.collection)), ` · ${start.group}`),
    html("h1", {}, `${start.number}. ${start.title}`),
    start.introduction && html("p", {}, start.introduction),
    html("p", { class: "task" }, start.task),
  );
  return table(
    [board.element],
    [
      card,
      html("div", { class: "card feedback" }, message, row(hint, button(say("restart"), restart), next)),
    ],
  );
}
