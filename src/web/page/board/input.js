// Turns the pointer and the keyboard into what the user means on a board.

/** @import { Board } from "./board.js" */

/** A press that moves less than this, in cells, is a click. */
const DRAG = 0.2;

/** @type {Record<string, Point>} */
const WAYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {Board} board */
export function followPointer(board) {
  const { picture } = board;
  /** @type {{ square: string, at: Point, dragged: boolean, wasSelected: boolean } | null} */
  let press = null;
  const locate = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());

  picture.addEventListener("pointerdown", (event) => {
    const at = locate(event);
    const square = board.geometry.cellAt(at);
    if (event.button !== 0 || !square) return;
    const wasSelected = board.selected === square;
    if (!wasSelected) board.activate(square);
    if (board.selected !== square) return;
    press = { square, at, dragged: false, wasSelected };
    picture.setPointerCapture(event.pointerId);
  });
  picture.addEventListener("pointermove", (event) => {
    const at = locate(event);
    board.preview(board.geometry.cellAt(at));
    if (!press) return;
    press.dragged ||= Math.hypot(at.x - press.at.x, at.y - press.at.y) > DRAG;
    if (press.dragged) board.carry(press.square, at);
  });
  picture.addEventListener("pointerup", (event) => {
    if (press?.dragged) board.drop(press.square, board.geometry.cellAt(locate(event)));
    else if (press?.wasSelected) board.activate(press.square);
    press = null;
  });
  picture.addEventListener("pointercancel", () => {
    if (press) board.drop(press.square, undefined);
    press = null;
  });
  // A screen reader clicks without a pointer.
  picture.addEventListener("click", (event) => {
    const square = squareOf(event);
    if (event.detail === 0 && square) board.activate(square);
  });
}

/** @param {Board} board */
export function followKeyboard(board) {
  board.picture.addEventListener("keydown", (event) => {
    const square = squareOf(event);
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in WAYS) board.focus(board.geometry.neighbour(square, WAYS[event.key]));
    else if (event.key === "Enter" || event.key === " ") board.activate(square);
    else if (event.key === "Escape") board.select(null);
    else return;
    event.preventDefault();
  });
}

/** @param {Event} event */
function squareOf({ target }) {
  return target instanceof Element ? target.closest(".cell")?.getAttribute("data-square") : null;
}
