// The free board: any variant, position and house rules, with the engine beside it.

import { lineOf, linkTo, stayAt } from "../address.js";
import { call } from "../api.js";
import { button, html, linkButton, setText, table } from "../dom.js";
import { clearNotices } from "../notices.js";
import { Editor, isBeingEdited } from "../parts/editor.js";
import { preference, recall, remember } from "../preferences.js";
import { Panel } from "../study/panel.js";
import { Setting } from "../study/setting.js";
import { keepSheet, keyOf, sheet } from "../study/sheets.js";
import { Study } from "../study/study.js";
import { Tools } from "../study/tools.js";
import { Step } from "../study/tree.js";
import { say } from "../texts.js";

/** @import { FullGameSpec, PositionView, Side } from "../actions.js" */
/** @import { LinkedGame, ViewContext } from "../address.js" */
/** @import { Sheet } from "../study/sheets.js" */

/** All that the view shows. While there is an editor, it has the board. Of a game that came by a link, `ending` says
 * how it ended and `saved` is its number in the library.
 * @typedef {{ study: Study, editor: Editor | null, ending?: string, saved?: number }} State */

/** The address holds the line that the board is in, so that it can be shared, and then names the sheet that has the
 * rest of the tree. A sheet and a place in it will do too.
 * @param {ViewContext} context */
export async function analysisView(context) {
  const { argument, detail, setup, signal } = context;
  const [name, place] = argument ? [argument, detail] : (recall("analysis") ?? "").split("/");
  const kept = sheet(name);
  const namesSheet = /^s\w*$/.test(name);
  if (argument && namesSheet && !kept) throw new Error(say("board-elsewhere"));
  /** @type {LinkedGame} */
  const given = kept?.line ?? lineOf(namesSheet ? "" : name, setup) ?? {};
  const position = await call("board", signal, { line: given, ending: given.ending });
  if (kept) {
    const study = new Study(name, kept, signal);
    const step = study.start.all[Number.parseInt(place)] ?? study.start.end;
    return new AnalysisView(study, step, position, context).element;
  }

  const { moves } = position.line;
  const { ply = moves.length, ending, identity } = given;
  // A link can say anything.
  /** @type {Side} */
  const viewer = given.viewer === "black" ? "black" : "white";
  const key = holds(sheet(place), position.line, given) ? place : sheetFor(position.line, given);
  const before = sheet(key);
  const tree = new Step(null).graft(before?.nodes ?? []);
  tree.afterAll(moves);
  const origin = before?.origin ?? (ending || identity ? { moves, ending, identity } : undefined);
  const fresh = { line: { ...position.line, moves: [] }, nodes: tree.flat, viewer, origin };
  if (Object.keys(given).length > 0) keepSheet(key, fresh);
  const study = new Study(key, fresh, signal);
  const step = study.start.along(moves).path[Number(ply)] ?? study.start;
  return new AnalysisView(study, step, position, context).element;
}

/** Whether a sheet has this line already. One of the same name in another browser may have anything.
 * @type {(kept: Sheet | null, line: FullGameSpec, link: LinkedGame) => boolean} */
function holds(kept, line, { identity }) {
  if (!kept || kept.origin?.identity !== identity || keyOf(kept.line) !== keyOf({ ...line, moves: [] }))
    return false;
  return new Step(null).graft(kept.nodes).along(line.moves).ply === line.moves.length;
}

/** The key of a line's sheet. One whose rules have been changed since is passed over, as its moves may be illegal here.
 * @type {(line: FullGameSpec, link: LinkedGame) => string} */
function sheetFor(line, { ending, identity }) {
  const rules = keyOf({ ...line, moves: [] });
  let key = keyOf({ ...line, ending, identity });
  for (let kept = sheet(key); kept && keyOf(kept.line) !== rules; kept = sheet(key)) key += "_";
  return key;
}

class AnalysisView {
  /** @type {State} */
  #state;
  #status = html("h1", { class: "status", "aria-live": "polite" });
  #warning = html("p", { class: "message warning", "aria-live": "polite" });
  #inLibrary = linkButton(say("in-library"), "#/history");

  /** @param {Study} study @param {Step} step @param {PositionView} position @param {ViewContext} context */
  constructor(study, step, position, context) {
    this.#state = { study, editor: null };
    this.context = context;
    const controls = {
      select: (/** @type {Step} */ chosen) => study.go(chosen),
      shift: (/** @type {number} */ plies) => study.go(study.step.shifted(plies)),
      engineSwitch: preference("engine"),
    };
    const panel = new Panel(study, position, controls, context.signal);
    const edit = button(say("edit-position"), () => this.#edit());
    this.panel = panel;
    this.tools = new Tools(study, null, edit);
    this.setting = new Setting(study.key, study.line, context, (line) => this.#changeRules(line));
    this.element = table("study analysis", {
      stage: [panel.stage],
      controls: [panel.stepper],
      caption: [this.#status, panel.board.prompt, this.#warning],
      report: [html("div", { class: "remarks" }, panel.words), panel.engine.element, panel.moves.element],
      rest: [this.#inLibrary, panel.notes.element, this.tools.element, this.setting.element],
    });

    study.onChange = () => this.#draw();
    study.go(step).then(() => {
      if (step.position && isBeingEdited(step.position)) this.#edit();
    });
    this.#askAboutOrigin();
  }

  async #askAboutOrigin() {
    const { line, origin } = this.#state.study;
    const { signal } = this.context;
    if (!origin) return;
    const { moves, ending, identity } = origin;
    if (ending)
      this.#state.ending = (await call("board", signal, { line: { ...line, moves }, ending })).status;
    this.#draw();
    if (identity) this.#state.saved = (await call("games", signal, { identity, limit: 1 })).games[0]?.id;
    this.#draw();
  }

  /** Nothing else writes to the screen. */
  #draw() {
    const { study, editor, ending, saved } = this.#state;
    const { board } = this.panel;
    const { signal } = this.context;
    this.panel.draw({ edited: editor?.position });
    this.tools.draw();
    this.setting.draw(study.line, board.position.fen);
    const hasEnded = board.position === study.step.position && study.endingAt(study.step);
    setText(this.#status, (hasEnded && ending) || board.position.status);
    this.#inLibrary.hidden = !saved || !study.origin;
    this.#inLibrary.href = `#/review/${saved}`;
    setText(this.#warning, board.position.warning);

    board.onPress = editor && ((square) => editor.paint(square));
    if (!editor) this.element.querySelector(".editor")?.remove();
    else if (!editor.element.parentNode) this.element.append(editor.element);

    this.element.ariaBusy = String(!study.step.position);
    if (signal.aborted) return;
    stayAt(`${linkTo("analysis", study.linked)}/${study.key}`, signal);
    remember("analysis", `${study.key}/${study.place}`);
  }

  /** Rules that would have ended a line sooner are refused.
   * @param {FullGameSpec} line */
  async #changeRules(line) {
    const { study } = this.#state;
    const { signal } = this.context;
    const checked = await call("board", signal, { line });
    let nodes;
    // A move may be added while the tree is being checked.
    while (nodes !== study.nodes) {
      nodes = study.nodes;
      await call("export-study", signal, { line, nodes });
    }
    clearNotices();
    study.changeRules(checked.line);
  }

  #edit() {
    const editor = new Editor(this.panel.board.position, this.context, {
      changed: () => this.#draw(),
      done: (position) => {
        clearNotices();
        this.#state.editor = null;
        if (position) location.hash = linkTo("analysis", position.line);
        else this.#draw();
      },
      magnifier: this.panel.board.magnifier(),
    });
    this.#state.editor = editor;
    this.#draw();
    editor.element.querySelector("input")?.focus({ preventScroll: true });
  }
}
