// The window onto a board. On a small screen a large board can be magnified, and then scrolls within it.

import { html } from "../dom.js";
import { recall, remember } from "../preferences.js";

/** @import { PositionView, Side } from "../actions.js" */
/** @import { Geometry } from "./drawing.js" */

/** A board with so many rows has squares too small for a finger. */
const LARGE = 13;
const MOST_ZOOM = 2;
/** The cells of room that the squares in sight get, besides the distance between their centres. */
const ROOM = 2;

/** The square of a man in the midst of a side's men, if it has any.
 * @type {(position: PositionView, side: Side) => string[]} */
export function middleMan({ board }, side) {
  const men = board.cells.filter(({ piece }) => piece?.side === side);
  return men.length > 0 ? [men[men.length >> 1].name] : [];
}

export class Viewport {
  /** @type {Geometry | null} */
  #geometry = null;
  /** @type {string[]} */
  #squares = [];
  #window;

  /** @param {SVGElement} picture */
  constructor(picture) {
    this.#window = html("div", { class: "window" }, picture);
    this.element = html("div", { class: "board" }, this.#window);
    this.element.classList.toggle("magnified", recall("magnified") === "on");
    // A board has no size until it is on the page, and gets another when the phone is turned.
    new ResizeObserver(() => this.#scroll("instant")).observe(this.element);
  }

  toggle() {
    remember("magnified", this.element.classList.toggle("magnified") ? "on" : "off");
    this.#scroll("instant");
  }

  /** Brings squares into sight. While they stay the same, the user's own scrolling is left alone.
   * @param {Geometry} geometry @param {string[]} squares */
  show(geometry, squares) {
    if (geometry === this.#geometry && String(squares) === String(this.#squares)) return;
    this.#geometry = geometry;
    this.#squares = squares;
    this.element.classList.toggle("large", geometry.grid.rows >= LARGE);
    this.#scroll("auto");
  }

  /** Squares that lie far apart are magnified less, so that all of them fit.
   * @param {ScrollBehavior} behavior */
  #scroll(behavior) {
    const geometry = this.#geometry;
    if (!geometry || this.#squares.length === 0 || !this.element.matches(".large.magnified")) return;
    const { box } = geometry;
    const centres = this.#squares.map((name) => geometry.centre(name));
    const across = span(centres.map(({ x }) => x));
    const down = span(centres.map(({ y }) => y));
    const fitting = box.width / (Math.max(across.length, down.length) + ROOM);
    this.element.style.setProperty("--zoom", String(Math.max(1, Math.min(fitting, MOST_ZOOM))));

    const { scrollWidth, clientWidth, clientHeight } = this.#window;
    const scale = scrollWidth / box.width;
    const left = (across.middle - box.x) * scale - clientWidth / 2;
    const top = (down.middle - box.y) * scale - clientHeight / 2;
    this.#window.scrollTo({ left, top, behavior });
  }
}

/** @param {number[]} values */
function span(values) {
  const least = Math.min(...values);
  const most = Math.max(...values);
  return { middle: (least + most) / 2, length: most - least };
}
