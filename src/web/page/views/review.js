// A saved game or study, with the coach's findings on its moves.

import { gameNumber, stayAt } from "../address.js";
import { call } from "../api.js";
import { bar, button, html, setText, table } from "../dom.js";
import { Advice, LearningLink } from "../parts/advice.js";
import { factsOf, titleOf } from "../parts/facts.js";
import { Graph } from "../parts/graph.js";
import { originOf } from "../parts/link.js";
import { numbered } from "../parts/moves.js";
import { draft, preference } from "../preferences.js";
import { personOf } from "../sides.js";
import { Proofs, Tally } from "../study/findings.js";
import { Panel } from "../study/panel.js";
import { keyOf, sheet } from "../study/sheets.js";
import { Study } from "../study/study.js";
import { Tools } from "../study/tools.js";
import { Step } from "../study/tree.js";
import { say } from "../texts.js";

/** @import { CourseView, OpenedStudy, PositionView, RatingView, ReviewProgress } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */
/** @import { Arrow } from "../board/drawing.js" */
/** @import { Words } from "../parts/advice.js" */

/** All that the view shows.
 * @typedef {object} State
 * @property {Study} study
 * @property {Step[]} played The start and the moves of the saved game, as far as the tree still has them.
 * @property {number} topic The ply of the marked move that the user has asked about, or 0.
 * @property {CourseView | null} course
 * @property {string[] | null} mistakes The puzzles that the game has given, or `null` until the review is whole.
 */

/** What was tried in a game stays with it, even if the game has gone on since. The address names the game, then
 * the place of a step in the tree and, after a dash, the topic.
 * @param {ViewContext} context */
export async function reviewView({ argument, detail, signal }) {
  const opened = await call("study", signal, { game: gameNumber(argument) });
  const { game, nodes, seen } = opened;
  const line = { ...game.position.line, moves: [] };
  const key = `g${game.summary.id}${keyOf({ ...line, fen: `${line.fen} ${game.summary.date} ${game.summary.time}` })}`;
  const kept = sheet(key);
  const merged = kept?.seen === seen ? kept.nodes : new Step(null).graft(nodes).graft(kept?.nodes ?? []).flat;
  const viewer = draft(`viewer-${key}`) ?? kept?.viewer ?? personOf(game) ?? "white";
  const study = new Study(
    key,
    { line, nodes: merged, viewer, origin: originOf(opened), seen },
    signal,
    nodes,
  );
  return new ReviewView(study, opened, detail, signal).element;
}

/** @type {(state: State, step: Step) => boolean} */
function isPlayed({ played }, step) {
  return played[step.ply] === step;
}

/** @param {State} state */
function markedMoves({ played }) {
  return played.filter(({ rating }) => rating?.mark);
}

/** The marked move under discussion. The topic counts only where that move was chosen, or in one of its two lines.
 * @param {State} state */
function mistakeOf({ study, played, topic }) {
  const { step } = study;
  const asked = played.at(topic);
  if (asked?.rating?.mark && step.path[topic - 1] === asked.parent) {
    const begun = step.moves.slice(topic - 1);
    const isBegun = (/** @type {string[]} */ line) => begun.every((text, index) => text === line[index]);
    if (isBegun(asked.rating.line) || isBegun(asked.rating.sequel)) return asked;
  }
  return step.rating?.mark ? step : null;
}

/** The move that the words are about. A marked move is shown in the position in which it was chosen.
 * @param {State} state */
function subjectOf(state) {
  const mistake = mistakeOf(state);
  return mistake?.parent === state.study.step ? mistake : state.study.step;
}

/** The marked move at which the graph falls most.
 * @param {State} state */
function worstOf(state) {
  const graph = state.course?.graph ?? [];
  const fall = (/** @type {Step} */ { ply }) => Math.abs(graph[ply] - graph[ply - 1]) || 0;
  const steepest = markedMoves(state).sort((one, other) => fall(other) - fall(one));
  return state.played[state.course?.worst ?? -1] ?? steepest[0];
}

/** @type {(state: State, position: PositionView) => Words} */
function adviceOf(state, position) {
  const subject = subjectOf(state);
  const { rating } = subject;
  if (rating) return { text: `${numbered(subject, position)} — ${rating.comment}`, verdict: rating.verdict };
  if (!subject.parent) return { text: say("starting-position") };
  const fork = subject.path.findIndex((step) => !isPlayed(state, step));
  if (fork < 0) return { text: say("thinking") };
  const replaced = state.played.at(fork);
  return { text: replaced ? `${say("instead-of")} ${numbered(replaced, position)}` : say("not-played") };
}

/** @type {(rating: RatingView) => Arrow[]} */
function arrowsOf({ best, played }) {
  return [
    { move: best, kind: "better" },
    { move: played, kind: "played" },
  ];
}

class ReviewView {
  /** @type {State} */
  #state;
  /** The coach's ratings as they have come. Only the steps that they belong to show them.
   * @type {RatingView[]} */
  #ratings = [];
  #turn = html("p", { class: "turn", "aria-live": "polite" });
  #advice = new Advice();
  #proofs = new Proofs((mistake, line, length) => this.#follow(mistake, line, length));
  #tally = new Tally();
  #learning = new LearningLink();
  #jumps = [
    this.#jump(say("previous-mistake"), () => this.#previousMistake()),
    this.#jump(say("next-mistake"), () => this.#nextMistake()),
    this.#jump(say("worst-mistake"), () => worstOf(this.#state)),
  ];

  /** @param {Study} study @param {OpenedStudy} opened @param {string} place @param {AbortSignal} signal */
  constructor(study, opened, place, signal) {
    const { summary, position } = opened.game;
    const [index, topic] = place.split("-").map((number) => Number.parseInt(number));
    this.#state = { study, played: [], topic: topic || 0, course: null, mistakes: null };
    this.opened = opened;
    this.signal = signal;
    const controls = {
      select: (/** @type {Step} */ step) => this.#discuss(step),
      shift: (/** @type {number} */ plies) => this.#shift(plies),
      engineSwitch: preference("review-engine", false),
    };
    this.panel = new Panel(study, position, controls, signal);
    this.tools = new Tools(study, opened);
    this.graph = new Graph(summary.plies, (ply) => {
      const { played } = this.#state;
      this.#discuss(played[Math.max(0, Math.min(ply, played.length - 1))]);
    });
    this.element = this.#layOut();

    study.onChange = () => this.#update({});
    study.go(study.start.all[index] ?? study.start.along(position.line.moves));
    this.#listen();
  }

  #layOut() {
    const { panel } = this;
    const { summary, position } = this.opened.game;
    const ending = position.over ? position.status : say("unfinished");
    const card = html(
      "div",
      { class: "card" },
      summary.shelf !== "studies" && html("strong", { class: "ending" }, ending),
      html("small", { class: "facts" }, factsOf(summary)),
      position.rules && html("small", {}, position.rules),
      this.#tally.element,
      this.#learning.element,
    );
    const remarks = html("div", { class: "remarks" }, this.#proofs.element, panel.words);
    return table("study review", {
      heading: [html("h1", {}, titleOf(summary))],
      stage: [panel.stage],
      controls: [this.graph.element, panel.stepper, bar(...this.#jumps)],
      caption: [this.#turn, panel.board.prompt, this.#advice.element],
      report: [remarks, panel.engine.element, panel.moves.element],
      rest: [card, panel.notes.element, this.tools.element],
    });
  }

  /** The tree may have changed too, so the game's moves are found in it again, and given their ratings.
   * @param {Partial<State>} changes */
  #update(changes) {
    const played = this.#state.study.start.along(this.opened.game.position.line.moves).path;
    for (const step of played) step.rating = this.#ratings[step.ply - 1] ?? null;
    this.#state = { ...this.#state, ...changes, played };
    this.#draw();
  }

  /** Nothing else writes to the screen. */
  #draw() {
    const state = this.#state;
    const { study, played, topic, course, mistakes } = state;
    const { game, annotator } = this.opened;
    const { id, plies, shelf } = game.summary;
    const subject = subjectOf(state);
    const isChoosing = subject !== study.step;

    this.panel.draw({
      subject,
      isFixed: shelf !== "studies" && isPlayed(state, subject),
      arrows: isChoosing && subject.rating ? arrowsOf(subject.rating) : [],
      annotator,
    });
    this.tools.draw();

    // Only the saved game knows of a resignation, or of a flag that fell.
    const { position } = this.panel.board;
    setText(this.#turn, position === played.at(plies)?.position ? game.position.status : position.status);
    this.#advice.draw(adviceOf(state, position));
    this.#proofs.draw(mistakeOf(state), study.step);

    const ratings = played.flatMap(({ rating }) => rating ?? []);
    const shared = subject.path.findLast((step) => isPlayed(state, step));
    this.graph.draw(course?.graph.slice(0, played.length) ?? [], ratings, shared?.ply ?? 0);
    this.#tally.draw(ratings, played.length > plies ? course?.accuracy : undefined);
    this.#learning.draw(mistakes ?? []);
    for (const jump of this.#jumps) jump.disabled = !ratings.some(({ mark }) => mark);

    this.element.ariaBusy = String(!study.step.position);
    stayAt(`#/review/${id}/${study.place}${topic > 0 ? `-${topic}` : ""}`, this.signal);
  }

  async #listen() {
    let frame = 0;
    // A review that has been worked out before comes much faster than it can be drawn.
    const onReport = (/** @type {ReviewProgress} */ { rating, course }) => {
      this.#ratings[rating.ply - 1] = rating;
      this.#state.course = course ?? this.#state.course;
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.#update({}));
    };
    const saved = { game: this.opened.game.summary.id };
    const { mistakes } = await call("review-game", this.signal, saved, onReport);
    this.#update({ mistakes });
  }

  /** @param {Step} step @param {number} topic */
  #go(step, topic) {
    this.#state.topic = topic;
    this.#state.study.go(step);
  }

  /** Goes to a move, or to the choice of it if it is marked.
   * @param {Step} step */
  #discuss(step) {
    if (step.rating?.mark && step.parent) this.#go(step.parent, step.ply);
    else this.#go(step, 0);
  }

  /** A marked move takes two steps: the choice, and the move made. A side line keeps the topic.
   * @param {number} plies */
  #shift(plies) {
    const state = this.#state;
    const { step } = state.study;
    const subject = subjectOf(state);
    const next = step.shifted(plies);
    if (Math.abs(plies) > 1) this.#go(next, 0);
    else if (subject !== step) this.#go(plies > 0 ? subject : step, 0);
    else if (!isPlayed(state, step)) this.#go(next, state.topic);
    else if (plies < 0 && step.rating?.mark) this.#discuss(step);
    else if (plies > 0 && next !== step) this.#discuss(next);
    else this.#go(next, 0);
  }

  /** Adds one of the lines of a marked move, and goes so many moves into it.
   * @param {Step} mistake @param {string[]} line @param {number} length */
  #follow(mistake, line, length) {
    if (!mistake.parent) return;
    const { path } = mistake.parent.afterAll(line);
    this.#state.topic = mistake.ply;
    this.#state.study.edited(path[mistake.parent.ply + length]);
  }

  /** @param {string} label @param {() => Step | undefined} target */
  #jump(label, target) {
    const jump = () => {
      const step = target();
      if (step) this.#discuss(step);
    };
    return button(label, jump, { "data-repeats": true });
  }

  /** After the first mistake comes the last. */
  #previousMistake() {
    const marked = markedMoves(this.#state);
    const { path } = this.#state.study.step;
    return marked.findLast((step) => path[step.ply] === step) ?? marked.at(-1);
  }

  /** After the last mistake comes the first. */
  #nextMistake() {
    const marked = markedMoves(this.#state);
    const { path } = mistakeOf(this.#state) ?? this.#state.study.step;
    return marked.find((step) => path[step.ply] !== step) ?? marked.at(0);
  }
}
