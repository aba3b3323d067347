// The board to study on: free in Analysis, and with the coach's findings in a review.

import { gameNumber, lineOf, linkTo, stayAt } from "../address.js";
import { call, change, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { oneAtATime } from "../clicks.js";
import { ask, bar, button, choose, download, fill, html, linkButton, table } from "../dom.js";
import { clearNotices } from "../notices.js";
import { editor, isBeingEdited } from "../parts/editor.js";
import { MoveList, stepper } from "../parts/moves.js";
import { recall, remember } from "../preferences.js";
import { Engine } from "../study/engine.js";
import { Notes } from "../study/notes.js";
import { Review } from "../study/review.js";
import { Setting } from "../study/setting.js";
import { dropSheet, keepSheet, keyOf, sheet, watchSheet } from "../study/sheets.js";
import { marksOf, Step } from "../study/tree.js";
import { say } from "../texts.js";

/** @import { FullGameSpec, OpenedStudy, PositionView, RatingView } from "../actions.js" */
/** @import { LinkedGame, ViewContext } from "../address.js" */
/** @import { Arrow } from "../board/drawing.js" */
/** @import { Sheet } from "../study/sheets.js" */

/** The address names a sheet and a place in it, or holds a line.
 * @param {ViewContext} context */
export async function analysisView(context) {
  const [key, place] = context.argument
    ? [context.argument, context.detail]
    : (recall("analysis") ?? "").split("/");
  const kept = sheet(key);
  const given = kept?.line ?? lineOf(/^s\w*$/.test(key) ? "" : key, context.setup) ?? {};
  const position = await call("board", context.signal, { line: given });
  if (kept) return new StudyView(key, kept, position, context).open(place);
  const { line } = position;
  const { ply = line.moves.length, viewer = "white" } = /** @type {LinkedGame} */ (given);
  const start = new Step(null).graft(sheet(keyOf(line))?.nodes ?? []);
  const step = start.afterAll(line.moves).path[ply] ?? start;
  const fresh = { line: { ...line, moves: [] }, nodes: start.flat, viewer };
  if (line.moves.length > 0 || Object.keys(given).length > 0) keepSheet(keyOf(line), fresh);
  return new StudyView(keyOf(line), fresh, position, context).open(String(start.all.indexOf(step)));
}

/** What was tried in a game stays with it, even if the game has gone on since.
 * @param {ViewContext} context */
export async function reviewView(context) {
  const opened = await call("study", context.signal, { game: gameNumber(context.argument) });
  const { game, nodes, seen } = opened;
  const line = { ...game.position.line, moves: [] };
  const key = `g${game.summary.id}${keyOf({ ...line, fen: `${line.fen} ${game.summary.date} ${game.summary.time}` })}`;
  const kept = sheet(key);
  const merged = kept?.seen === seen ? kept.nodes : new Step(null).graft(nodes).graft(kept?.nodes ?? []).flat;
  const viewer = game.computer === "white" ? "black" : "white";
  return new StudyView(key, { line, nodes: merged, viewer, seen }, game.position, context, opened).open(
    context.detail,
  );
}

class StudyView {
  #turn = html("p", { class: "turn", "aria-live": "polite" });
  #warning = html("p", { class: "message warning", "aria-live": "polite" });
  #words = html("blockquote");
  #playOn = linkButton(say("play-from-here"), "#/play");
  #unsaved = html(
    "div",
    { class: "spread unsaved" },
    say("unsaved"),
    button(say("discard"), () => this.#discard()),
  );
  #moves = new MoveList((step) => this.#choose(step));
  /** In a review, the move of the game that the coach speaks of, from 1. */
  #topic = 0;
  /** @type {Arrow[]} */
  #coachsArrows = [];

  /** @param {string} key @param {Sheet} kept @param {PositionView} position @param {ViewContext} context @param {OpenedStudy} [opened] */
  constructor(key, kept, position, context, opened) {
    this.key = key;
    this.line = kept.line;
    this.context = context;
    this.opened = opened;
    this.start = new Step(null).graft(kept.nodes);
    this.step = this.start;
    this.newest = newestOnly(context.signal);
    this.board = new Board(position, kept.viewer);
    this.board.onMove = ({ text }) => this.#add(this.step.after(text));
    this.notes = new Notes(this.start, (step) => this.#add(step ?? this.step));
    this.engine = new Engine(opened ? "review-engine" : "engine", !opened, {
      play: (moves) => this.#add(this.step.afterAll(moves)),
      point: (arrows) => this.board.point(this.#coachsArrows.length > 0 ? this.#coachsArrows : arrows),
      switched: () => this.#show(),
    });
    this.engine.bar.element.classList.toggle("flipped", kept.viewer === "black");
    this.review =
      opened &&
      new Review(opened.game, {
        discuss: (ply) => this.#discuss(ply),
        follow: (line, length) => {
          const path = this.#inGame(this.#topic - 1).afterAll(line).path;
          this.#add(path[this.#topic - 1 + length], this.#topic);
        },
        rated: (rating) => this.#rated(rating),
      });
    this.setting = opened ? null : new Setting(key, this.line, context, (line) => this.#changeRules(line));
    this.element = this.#table();
    watchSheet(key, () => this.#takeOthersWork(), context.signal);
  }

  /** @param {string} [place] The place of a step in the tree, and after a dash the move under discussion. */
  open(place = "") {
    const [index, topic] = place.split("-").map((number) => Number.parseInt(number));
    this.#list();
    const step = this.start.all[index] ?? (this.opened ? this.#inGame(Infinity) : this.start.onward.at(-1));
    this.#go(
      step,
      topic || undefined,
      () => this.setting && isBeingEdited(this.board.position) && this.#edit(),
    );
    this.review?.listen(this.context.signal);
    return this.element;
  }

  #table() {
    const { review, opened } = this;
    const flip = () => {
      this.board.flip();
      this.engine.bar.element.classList.toggle("flipped");
      if (!opened) this.#keep();
    };
    const tools = [
      bar(
        button(
          say("save-study"),
          oneAtATime(() => this.#save()),
        ),
        button(say("export-study"), async () =>
          download(await call("export-study", undefined, this.#whole())),
        ),
        button(say("share"), () => this.#share()),
      ),
      bar(this.#playOn, this.setting && button(say("edit-position"), () => this.#edit())),
    ];
    const ending = opened?.game.position;
    return table(`study ${opened ? "review" : "analysis"}`, {
      heading: ending && [html("h1", { class: "status" }, ending.over ? ending.status : say("unfinished"))],
      stage: [html("div", { class: "with-bar" }, this.engine.bar.element, this.board.element)],
      controls: [
        review?.graph.element,
        stepper((plies) => this.#step(plies), flip, this.context.signal),
        review && bar(...review.jumps),
      ],
      caption: [
        review ? this.#turn : html("h1", { class: "status" }, this.#turn),
        this.board.prompt,
        this.#warning,
        review?.advice,
      ],
      report: [review?.proofs, this.#words, this.engine.element, this.#moves.element],
      rest: [
        review?.card,
        this.notes.element,
        html(
          "div",
          { class: "card" },
          this.#unsaved,
          ...tools,
          html("small", { class: "keys" }, say("keys")),
        ),
        this.setting?.element,
      ],
    });
  }

  /** The step after so many moves of the saved game, or the last that the tree still has.
   * @param {number} plies */
  #inGame(plies) {
    const moves = this.opened?.game.position.line.moves.slice(0, plies) ?? [];
    return moves.reduce(
      (step, text, ply) => (step.ply === ply && step.children.find((child) => child.text === text)) || step,
      this.start,
    );
  }

  /** How many of a step's moves are those of the saved game.
   * @param {Step} step */
  #shared(step) {
    const played = this.opened?.game.position.line.moves ?? [];
    const fork = step.moves.findIndex((text, ply) => text !== played[ply]);
    return fork < 0 ? step.ply : fork;
  }

  /** A marked move is shown in the position in which it was chosen.
   * @param {number} ply */
  #discuss(ply) {
    this.#go(this.#inGame(this.review?.ratings[ply - 1]?.mark ? ply - 1 : ply), ply);
  }

  /** @param {Step} step */
  #choose(step) {
    if (this.review && this.#shared(step) === step.ply) this.#discuss(step.ply);
    else this.#go(step);
  }

  /** A marked move takes two steps: the choice, and the move made.
   * @param {number} plies */
  #step(plies) {
    const { step } = this;
    const isChoosing = this.#topic > step.ply;
    const isInGame = this.review && this.#shared(step) === step.ply;
    const isMarked = (/** @type {number} */ ply) => isInGame && this.review?.ratings[ply - 1]?.mark;
    if (plies === 1 && !isChoosing && isMarked(step.ply + 1)) this.#discuss(step.ply + 1);
    else if (plies === -1 && !isChoosing && isMarked(step.ply)) this.#discuss(step.ply);
    else if (plies > 0)
      this.#go(step.onward[plies] ?? step.onward.at(-1), isInGame ? undefined : this.#topic);
    else if (plies === -1 && isChoosing) this.#go(step);
    else if (plies === -1 && step.parent) this.#go(step.parent, isInGame ? undefined : this.#topic);
    else this.#go(this.start);
  }

  /** Goes to a step of a tree that has changed.
   * @param {Step} step @param {number} [topic] */
  #add(step, topic) {
    this.#keep();
    this.#list();
    if (step === this.step) this.#describe();
    else this.#go(step, topic);
  }

  #keep() {
    const { line, start, board, opened } = this;
    keepSheet(this.key, { line, nodes: start.flat, viewer: board.geometry.viewer, seen: opened?.seen });
  }

  #takeOthersWork() {
    const [kept, moves] = [sheet(this.key), this.step.moves];
    if (!kept) return;
    [this.line, this.start] = [kept.line, new Step(null).graft(kept.nodes)];
    const step = this.start.afterAll(moves);
    this.#list();
    this.#go(step, this.#topic);
  }

  #list() {
    const saved = this.opened && new Step(null).graft(this.opened.nodes);
    this.#unsaved.hidden = !saved || JSON.stringify(saved.flat) === JSON.stringify(this.start.flat);
    this.#moves.list(this.board.position, this.start);
    const path = this.#inGame(Infinity).path;
    this.review?.ratings.forEach((rating) => this.#moves.annotate(path[rating.ply], rating));
  }

  /** @param {RatingView} rating */
  #rated(rating) {
    this.#moves.annotate(this.#inGame(rating.ply).path[rating.ply], rating);
    if (rating.ply === this.#topic) this.#describe();
  }

  /** Off the game, the coach speaks of the move that the line has replaced.
   * @param {Step} step @param {number} [topic] @param {() => unknown} [whenShown] */
  #go(step, topic, whenShown) {
    const shared = this.#shared(step);
    this.step = step;
    this.#topic = Math.min(topic ?? shared + Number(shared < step.ply), this.opened?.game.summary.plies ?? 0);
    this.#describe();
    return this.#show(whenShown);
  }

  /** All that is known of the step without asking. */
  #describe() {
    const { step, opened } = this;
    const place = `${this.start.all.indexOf(step)}${this.#topic > 0 ? `-${this.#topic}` : ""}`;
    stayAt(
      opened ? `#/review/${opened.game.summary.id}/${place}` : `#/analysis/${this.key}/${place}`,
      this.context.signal,
    );
    if (!opened) remember("analysis", `${this.key}/${place}`);
    const isGamesMove = step.ply === this.#topic && this.#shared(step) === step.ply;
    this.#coachsArrows =
      this.review?.explain(this.#topic, isGamesMove ? null : step.moves.slice(this.#topic - 1)) ?? [];
    if (this.review) this.board.point(this.#coachsArrows);
    // While a move is shown as a choice, the words and the notes are those of that move.
    const subject = this.#topic > step.ply ? this.#inGame(this.#topic) : step;
    const { comment, preface, marks, text } = subject;
    const words = [preface, marks.length > 0 && text + marksOf({ marks }), comment].filter(Boolean).join(" ");
    fill(this.#words, words && opened?.annotator && html("cite", {}, `${opened.annotator}: `), words);
    this.#moves.highlight(subject);
    this.notes.show(
      subject,
      opened?.game.summary.shelf !== "studies" && this.#shared(subject) === subject.ply,
    );
  }

  /** @param {() => unknown} [whenShown] */
  async #show(whenShown) {
    const [signal, line] = [this.newest(), { ...this.line, moves: this.step.moves }];
    this.board.freeze();
    this.engine.clear();
    const position = await call("board", signal, { line });
    this.#turn.textContent = position.over && this.review ? "" : position.status;
    this.#warning.textContent = this.review ? "" : position.warning;
    if (this.setting) this.setting.fen.value = position.fen;
    this.#playOn.href = linkTo("play", line);
    this.#playOn.inert = position.over;
    await this.board.show(position);
    if (!signal.aborted) whenShown?.();
    await this.engine.think(line, signal);
  }

  #whole() {
    return {
      line: this.line,
      nodes: this.start.flat,
      game: this.opened?.game.summary.id,
      seen: this.opened?.seen,
    };
  }

  /** @param {FullGameSpec} line */
  async #changeRules(line) {
    await call("export-study", this.context.signal, { ...this.#whole(), line });
    this.line = (await call("board", this.context.signal, { line })).line;
    clearNotices();
    this.#keep();
    this.#show();
    return this.line;
  }

  async #save() {
    const title = html("input", {
      value: this.opened?.game.summary.event ?? say("study"),
      "aria-label": say("study-title"),
    });
    if (
      !(await choose(say("study-title"), [{ name: "yes", title: say("save-study") }], say("cancel"), title))
    )
      return;
    const { game } = await change("save-study", { ...this.#whole(), title: title.value });
    this.#reopen(`#/review/${game}/${this.start.all.indexOf(this.step)}`);
  }

  async #discard() {
    if (await ask(say("discard-question"), say("discard"), say("cancel")))
      this.#reopen(`#/review/${this.opened?.game.summary.id}`);
  }

  /** Shows a game as it is saved.
   * @param {string} address */
  #reopen(address) {
    if (this.opened) dropSheet(this.key);
    // The address may be the same as before, and the view is to be drawn again all the same.
    history.pushState(null, "", address);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  /** The link holds the line that the board is in, so it needs nothing that is stored here. */
  async #share() {
    const shared = {
      ...this.line,
      moves: this.step.onward.at(-1)?.moves,
      ply: this.step.ply,
      viewer: this.board.geometry.viewer,
    };
    const link = html("input", {
      value: new URL(linkTo("analysis", shared), location.href).href,
      readonly: true,
      "aria-label": say("share"),
    });
    link.addEventListener("focus", () => link.select());
    const copy = navigator.clipboard ? [{ name: "copy", title: say("copy") }] : [];
    if (await choose(say("share-help"), copy, say("close"), link))
      await navigator.clipboard.writeText(link.value);
  }

  #edit() {
    this.newest();
    const form = editor(this.board, this.context, (position) => {
      form.remove();
      clearNotices();
      if (position) location.hash = linkTo("analysis", position.line);
      else this.#show();
    });
    this.element.append(form);
    form.querySelector("input")?.focus({ preventScroll: true });
  }
}
