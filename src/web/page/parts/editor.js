// Places men by hand. The application says whether they make a position.

import { call } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { bar, button, field, fill, html, radios } from "../dom.js";
import { draft, keepDraft } from "../preferences.js";
import { say } from "../texts.js";
import { wholeNumber } from "./house-rules.js";

/** @import { CellView, PieceView, PositionView, Side } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */
/** @import { Board } from "../board/board.js" */

/** @type {Side[]} */
const SIDES = ["white", "black"];

/** @param {PositionView} position */
function piecesOf({ board }) {
  const men = board.cells.flatMap(({ name, piece }) =>
    piece ? [[name, { side: piece.side, king: piece.king }]] : [],
  );
  return Object.fromEntries(men);
}

/** Whether the editor was left open on this position.
 * @param {PositionView} position */
export function isBeingEdited({ fen, line }) {
  return draft("editor")?.of === line.variant + fen;
}

/** Takes the board over until `done` is called, with the new position, or with nothing if there is none.
 * @type {(board: Board, context: ViewContext, done: (position: PositionView | null) => void) => HTMLElement} */
export function editor(board, { setup, signal }, done) {
  const { line, fen } = board.position;
  /** @type {{ turn: Side, moveNumber: number, pieces?: Record<string, PieceView> }} */
  const { turn, moveNumber, pieces } = isBeingEdited(board.position) ? draft("editor") : board.position;
  const unchanged = JSON.stringify({
    pieces: piecesOf(board.position),
    turn: board.position.turn,
    moveNumber: board.position.moveNumber,
  });
  const isRace = setup.variants.find(({ name }) => name === line.variant)?.race;
  const kinds = SIDES.flatMap((side) => (isRace ? [`${side}-man`] : [`${side}-man`, `${side}-king`]));
  const brushes = [
    ...kinds.map((name) => ({ name, title: say(`piece-${name}`) })),
    { name: "", title: say("eraser") },
  ];
  const number = wholeNumber(1, setup.greatestSetting + 1, { value: moveNumber ?? "" });
  const counts = html("span", { class: "counts", "aria-live": "polite" });

  /** @param {(cell: CellView) => PieceView | null} occupant */
  function arrange(occupant) {
    const cells = board.position.board.cells.map((cell) => ({ ...cell, piece: occupant(cell) }));
    board.show({ ...board.position, last: null, board: { ...board.position.board, cells } }, false);
    const count = (/** @type {Side} */ side) => cells.filter(({ piece }) => piece?.side === side).length;
    fill(
      counts,
      ...SIDES.map((side) => html("span", { class: `count ${side}`, title: say(side) }, `${count(side)}`)),
    );
    keep();
  }

  function arrangement() {
    const turn = /** @type {Side} */ (new FormData(form).get("turn"));
    return { pieces: piecesOf(board.position), turn, moveNumber: number.valueAsNumber };
  }

  function keep() {
    keepDraft("editor", { of: line.variant + fen, ...arrangement() });
  }

  /** Pressing a man with its own brush takes it off.
   * @param {string} square */
  function paint(square) {
    const [side, kind] = String(new FormData(form).get("brush")).split("-");
    const brush = kind ? { side: /** @type {Side} */ (side), king: kind === "king" } : null;
    const isBrush = (/** @type {PieceView | null} */ piece) =>
      piece?.side === brush?.side && piece?.king === brush?.king;
    arrange(({ name, piece }) => (name !== square ? piece : isBrush(piece) ? null : brush));
  }

  async function restart() {
    const start = await call("board", signal, { line: { variant: line.variant } });
    arrange(({ name }) => start.board.cells.find((cell) => cell.name === name)?.piece ?? null);
  }

  /** @param {PositionView | null} position */
  function finish(position) {
    board.onPress = null;
    keepDraft("editor", null);
    done(position);
  }

  const form = html(
    "form",
    { class: "card editor" },
    html("div", { class: "spread" }, html("h1", {}, say("edit-position")), counts),
    radios("brush", say("place"), brushes, kinds[0]),
    bar(
      button(say("clear-board"), () => arrange(() => null)),
      button(say("starting-position"), restart),
      button(say("cancel"), () => finish(null)),
      html("button", { class: "primary" }, say("done")),
    ),
    radios(
      "turn",
      say("side-to-move"),
      SIDES.map((name) => ({ name, title: say(name) })),
      turn,
    ),
    isRace && field(say("move-number"), number),
  );
  const submit = oneAtATime(async () => {
    const edit = arrangement();
    const isSame = JSON.stringify(edit) === unchanged;
    finish(isSame ? null : await call("edit", signal, { line, ...edit }));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  form.addEventListener("change", keep);
  board.onPress = paint;
  board.point([]);
  arrange(({ name, piece }) => (pieces ? (pieces[name] ?? null) : piece));
  return form;
}
