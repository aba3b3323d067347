// Turns the pointer and the keyboard into what the user means on a board.

/** @import { Point } from "./drawing.js" */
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

/** Only lifting a man happens as the pointer goes down. All else waits for the click, so that a swipe
 * scrolls the page and plays nothing.
 * @param {Board} board */
export function followPointer(board) {
  const { picture } = board;
  /** Where the man in hand was pressed.
   * @type {Point | null} */
  let grip = null;
  let wasDragged = false;
  /** A click's own place is rounded, and a finger's is moved towards what looks pressable.
   * @type {string | undefined} */
  let pressed;
  const locate = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());

  picture.addEventListener("pointerdown", (event) => {
    const at = locate(event);
    pressed = board.geometry.cellAt(at);
    wasDragged = false;
    if (event.button !== 0 || !pressed || !board.lift(pressed)) return;
    grip = at;
    picture.setPointerCapture(event.pointerId);
  });
  picture.addEventListener("touchmove", (event) => grip && event.preventDefault(), { passive: false });
  picture.addEventListener("pointermove", (event) => {
    const at = locate(event);
    board.preview(board.geometry.cellAt(at));
    if (!grip) return;
    wasDragged ||= Math.hypot(at.x - grip.x, at.y - grip.y) > DRAG;
    if (wasDragged) board.carry(at);
  });
  picture.addEventListener("pointerup", (event) => {
    if (grip && wasDragged) board.drop(board.geometry.cellAt(locate(event)));
    grip = null;
  });
  picture.addEventListener("pointercancel", () => {
    if (grip) board.drop(undefined);
    grip = null;
  });
  picture.addEventListener("click", (event) => {
    // A screen reader clicks without a pointer.
    const square = event.detail === 0 ? squareOf(event) : !wasDragged && pressed;
    if (square) board.activate(square);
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
