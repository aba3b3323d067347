// A move while it is being entered: the man that is lifted, and the hops that it has made so far.
// Only the moves that the position lists can come of it. A capture has its routes, and in a race their shapes
// show what a hop is.

/** @import { MoveView, PositionView } from "../actions.js" */
/** @import { Point } from "./drawing.js" */
/** @import { Geometry } from "./drawing.js" */

const NEAR = 0.01;

/** @type {(from: Point, to: Point) => Point} */
const way = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });
/** @type {(one: Point, other: Point) => boolean} */
const isParallel = (one, other) => Math.abs(one.x * other.y - one.y * other.x) < NEAR;
/** @type {(vector: Point) => number} */
const length = ({ x, y }) => Math.hypot(x, y);
/** @type {(move: MoveView) => string} */
const end = ({ route }) => route[route.length - 1];
/** @type {(move: MoveView) => string[][]} */
const hopsOf = ({ route }) => route.slice(1).map((to, index) => [route[index], to]);

export class Entry {
  /** @type {Set<string> | undefined} */
  #reached;

  /** @param {PositionView} position @param {Geometry} geometry @param {string[]} path */
  constructor(position, geometry, path) {
    this.position = position;
    this.geometry = geometry;
    this.path = path;
    this.start = path[0];
    this.at = path[path.length - 1];
    this.men = position.board.cells.flatMap(({ name, piece }) => (piece && name !== this.start ? name : []));
    /** The men that it has jumped. */
    this.jumped = path.slice(1).flatMap((to, index) => this.#menBetween(path[index], to));
    const own = position.legal.filter(({ route }) => route[0] === this.start);
    this.captures = own.some(({ captured }) => captured.length > 0);
    const goesOn = (/** @type {string[]} */ route) => path.every((square, index) => square === route[index]);
    /** The moves that it can still become. */
    this.moves = own.filter(({ routes }) => !this.captures || routes?.some(goesOn));
    const routes = this.moves.flatMap((move) => move.routes?.filter(goesOn) ?? []);
    /** The squares that one more hop reaches. */
    this.hops = this.captures
      ? [...new Set(routes.flatMap((route) => route[path.length] ?? []))]
      : this.#nextJumps();
    this.isCrowned = this.moves.some(({ crowns }) =>
      path.slice(1).some((square) => crowns?.includes(square)),
    );
  }

  /** @param {string} square */
  after(square) {
    return new Entry(this.position, this.geometry, [...this.path, square]);
  }

  /** The moves that a press on this square could mean. A man that has begun to jump goes on from where it is.
   * @param {string | undefined} square */
  endingOn(square) {
    const moves = square === this.at ? [] : this.moves.filter((move) => end(move) === square);
    const isOpen = this.path.length === 1 || this.captures;
    return moves.filter((move) => isOpen || (this.#isJump(move) && this.#onward().has(end(move))));
  }

  /** The squares that further jumps reach. */
  #onward() {
    if (this.#reached) return this.#reached;
    const reached = new Set(this.hops);
    for (const square of reached) this.after(square).hops.forEach((next) => reached.add(next));
    return (this.#reached = reached);
  }

  /** The move that the hops so far make, if they make one. */
  get made() {
    const isWhole = (/** @type {MoveView} */ { captured }) =>
      !this.captures || captured.length === this.jumped.length;
    return this.path.length > 1
      ? this.moves.find((move) => end(move) === this.at && isWhole(move))
      : undefined;
  }

  #nextJumps() {
    const jumps = this.moves.filter((move) => this.#isJump(move));
    const shapes = jumps.flatMap(hopsOf).map(([from, to]) => this.#way(from, to));
    const isHop = (/** @type {string} */ square) => {
      const hop = this.#way(this.at, square);
      const fits = shapes.some(
        (shape) => isParallel(shape, hop) && Math.abs(length(shape) - length(hop)) < NEAR,
      );
      return fits && this.#menBetween(this.at, square).length === 1;
    };
    return jumps.map(end).filter((square) => !this.path.includes(square) && isHop(square));
  }

  /** @param {MoveView} move */
  #isJump({ route }) {
    return this.#menBetween(route[0], route[1]).length > 0;
  }

  /** @param {string} from @param {string} to */
  #way(from, to) {
    return way(this.geometry.centre(from), this.geometry.centre(to));
  }

  /** @param {string} from @param {string} to */
  #menBetween(from, to) {
    const whole = this.#way(from, to);
    return this.men.filter((square) => {
      const first = this.#way(from, square);
      const second = this.#way(square, to);
      return isParallel(first, whole) && first.x * second.x + first.y * second.y > NEAR;
    });
  }
}
