// Places men by hand. The server says whether they make a position.

import { call } from "../api.js";
import { button, field, html, radios, row } from "../dom.js";
import { say } from "../texts.js";

/** @import { Board } from "../board/board.js" */

/** @type {Side[]} */
const SIDES = ["white", "black"];

/** Takes the board over until `done` is called, with the new position or with nothing.
 * @type {(board: Board, visit: Visit, done: (position: Position | null) => void) => HTMLElement} */
export function editor(board, { setup, signal }, done) {
  const { line, turn, moveNumber } = board.position;
  const isRace = setup.variants.find(({ name }) => name === line.variant)?.race;
  const kinds = SIDES.flatMap((side) => (isRace ? [`${side}-man`] : [`${side}-man`, `${side}-king`]));
  const brushes = [
    ...kinds.map((name) => ({ name, title: say(`piece-${name}`) })),
    { name: "", title: say("eraser") },
  ];
  const number = html("input", {
    type: "number",
    min: 1,
    max: setup.greatestSetting,
    value: moveNumber,
    required: true,
  });

  /** @param {(cell: Cell) => Piece | null} occupant */
  function arrange(occupant) {
    const cells = board.position.board.cells.map((cell) => ({ ...cell, piece: occupant(cell) }));
    board.show({ ...board.position, last: null, board: { ...board.position.board, cells } }, false);
  }

  /** Pressing a man with its own brush takes it off.
   * @param {string} square */
  function paint(square) {
    const [side, kind] = String(new FormData(form).get("brush")).split("-");
    const brush = kind ? { side: /** @type {Side} */ (side), king: kind === "king" } : null;
    const isBrush = (/** @type {Piece | null} */ piece) =>
      piece?.side === brush?.side && piece?.king === brush?.king;
    arrange(({ name, piece }) => (name !== square ? piece : isBrush(piece) ? null : brush));
  }

  async function restart() {
    /** @type {Position} */
    const start = await call("position", signal, { variant: line.variant });
    arrange(({ name }) => start.board.cells.find((cell) => cell.name === name)?.piece ?? null);
  }

  /** @param {Position | null} position */
  function finish(position) {
    board.onPress = null;
    done(position);
  }

  const form = html(
    "form",
    { class: "card" },
    html("h1", {}, say("edit-position")),
    radios("brush", say("place"), brushes, kinds[0]),
    row(
      button(say("clear-board"), () => arrange(() => null)),
      button(say("starting-position"), restart),
    ),
    radios(
      "turn",
      say("side-to-move"),
      SIDES.map((name) => ({ name, title: say(name) })),
      turn,
    ),
    isRace && field(say("move-number"), number),
    row(
      button(say("cancel"), () => finish(null)),
      html("button", { class: "primary" }, say("done")),
    ),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const men = board.position.board.cells.flatMap(({ name, piece }) => (piece ? [[name, piece]] : []));
    const edit = {
      line,
      pieces: Object.fromEntries(men),
      turn: new FormData(form).get("turn"),
      moveNumber: number.valueAsNumber,
    };
    finish(await call("position/edit", signal, edit));
  });
  board.onPress = paint;
  board.point([]);
  arrange(({ piece }) => piece);
  return form;
}
