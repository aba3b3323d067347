// A board of any shape. It offers the moves that it is given, and knows no rules.

import { button, fill, html, svg } from "../dom.js";
import { say } from "../texts.js";
import { drawArrow, drawCell, drawFrame, drawPiece, Geometry, translation } from "./drawing.js";
import { followKeyboard, followPointer } from "./input.js";

const HOP_MILLISECONDS = 230;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** Told of the move that the user makes. Without it, the board only shows.
   * @type {((move: Move) => void) | null} */
  onMove = null;
  /** While this is set, it gets each square that is pressed, and no moves are made.
   * @type {((square: string) => void) | null} */
  onPress = null;
  /** @type {string | null} */
  selected = null;
  picture = svg("svg", { role: "group", "aria-label": say("board") });

  /** @type {Move[]} */
  #legal = [];
  /** @type {Arrow[]} */
  #arrows = [];
  /** @type {string[]} */
  #goals = [];
  /** @type {Map<string, SVGGElement>} */
  #cells = new Map();
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  /** A piece that the user has already put down on its square. */
  #dropped = "";
  #pieceLayer = svg("g", { class: "overlay" });
  #arrowLayer = svg("g", { class: "overlay" });
  #previewLayer = svg("g", { class: "overlay" });
  #chooser = html("div", { class: "chooser" });
  element = html("div", { class: "board" }, this.picture, this.#chooser);

  /** @param {Position} position @param {Side} viewer */
  constructor(position, viewer = "white") {
    this.position = position;
    this.geometry = new Geometry(position.board, viewer);
    this.#build(viewer);
    followPointer(this);
    followKeyboard(this);
  }

  /** Shows a position. If it follows from the one on show, its last move is played out first.
   * @param {Position} position @param {boolean} canMove */
  async show(position, canMove = true) {
    const [before, left] = [this.position, this.#pieces];
    this.position = position;
    this.#legal = [];
    this.selected = null;
    if (position.line.variant === before.line.variant) this.#draw();
    else this.#build(this.geometry.viewer);
    if (position.last && position.line.moves.length === before.line.moves.length + 1) {
      await this.#animate(position.last, left);
    }
    if (this.position === position && canMove && this.onMove) this.#legal = position.legal;
    this.#mark();
  }

  flip() {
    this.#build(this.geometry.viewer === "white" ? "black" : "white");
  }

  /** @param {Arrow[]} arrows */
  point(arrows) {
    this.#arrows = arrows;
    fill(this.#arrowLayer, ...arrows.map((arrow) => drawArrow(arrow, this.geometry)).reverse());
  }

  /** @param {string[]} squares */
  markGoals(squares) {
    this.#goals = squares;
    this.#mark();
  }

  /** A click or a key on a square: it ends a move there, or picks the man up, or lets go.
   * @param {string} square */
  activate(square) {
    if (this.onPress) this.onPress(square);
    else if (!this.#moveTo(square))
      this.select(square !== this.selected && this.#canMove(square) ? square : null);
  }

  /** @param {string | null} square */
  select(square) {
    this.selected = square;
    this.#mark();
  }

  /** @param {string} square */
  focus(square) {
    for (const [name, cell] of this.#cells) cell.tabIndex = name === square ? 0 : -1;
    this.#cells.get(square)?.focus();
    this.preview(square);
  }

  /** Traces the chain by which the selected man would reach a square.
   * @param {string | undefined} square */
  preview(square) {
    const chains = this.#movesTo(square).filter((move) => move.route.length > 2);
    fill(this.#previewLayer, ...chains.map((move) => drawArrow({ move, kind: "preview" }, this.geometry)));
  }

  /** @param {string} square @param {Point} at */
  carry(square, at) {
    const piece = this.#pieces.get(square);
    if (!piece || square !== this.selected) return;
    if (piece.nextSibling) this.#pieceLayer.append(piece);
    piece.style.transform = `${translation(at)} scale(1.12)`;
  }

  /** @param {string} from @param {string | undefined} to */
  drop(from, to) {
    const landing = to && this.#movesTo(to).length === 1 ? to : from;
    this.#pieces.get(from)?.style.setProperty("transform", translation(this.geometry.centre(landing)));
    this.#dropped = landing;
    if (to) this.#moveTo(to);
  }

  /** @param {string} square */
  #canMove(square) {
    return this.#legal.some((move) => move.route[0] === square);
  }

  /** @param {string | undefined} square */
  #movesTo(square) {
    return this.#legal.filter(({ route }) => route[0] === this.selected && route.at(-1) === square);
  }

  /** Two captures may share their ends, and then the user picks one.
   * @param {string} square */
  #moveTo(square) {
    const moves = this.#movesTo(square);
    if (moves.length === 1) this.#make(moves[0]);
    if (moves.length > 1) {
      fill(this.#chooser, ...moves.map((move) => button(move.text, () => this.#make(move))));
      this.#chooser.querySelector("button")?.focus();
    }
    return moves.length > 0;
  }

  /** @param {Move} move */
  #make(move) {
    this.#legal = [];
    this.select(null);
    this.onMove?.(move);
  }

  /** @param {Side} viewer */
  #build(viewer) {
    const geometry = new Geometry(this.position.board, viewer);
    const { cells, lattice } = geometry.grid;
    this.geometry = geometry;
    this.#cells = new Map(cells.map((cell) => [cell.name, drawCell(cell, geometry)]));
    const first = cells.find((cell) => cell.piece?.side === viewer) ?? cells[0];
    this.#cells.get(first.name)?.setAttribute("tabindex", "0");
    this.picture.setAttribute("viewBox", Object.values(geometry.box).join(" "));
    this.picture.classList.toggle("lattice", lattice);
    const layers = [this.#pieceLayer, this.#arrowLayer, this.#previewLayer];
    fill(this.picture, drawFrame(geometry), ...this.#cells.values(), ...layers);
    this.#draw();
    this.point(this.#arrows);
  }

  #draw() {
    this.#pieces = new Map();
    for (const { name, piece } of this.position.board.cells) {
      if (piece) this.#pieces.set(name, drawPiece(piece, this.geometry.centre(name)));
    }
    fill(this.#pieceLayer, ...this.#pieces.values());
    this.#mark();
  }

  #mark() {
    fill(this.#chooser);
    fill(this.#previewLayer);
    this.element.classList.toggle("ready", this.#legal.length > 0);
    for (const { name, piece } of this.position.board.cells) {
      const cell = this.#cells.get(name);
      const states = {
        selected: name === this.selected,
        reachable: this.#movesTo(name).length > 0,
        movable: this.#canMove(name),
        passed: this.position.last?.route.includes(name) ?? false,
        wanted: this.#goals.includes(name),
      };
      for (const [state, holds] of Object.entries(states)) cell?.classList.toggle(state, holds);
      const occupant = piece && say(`piece-${piece.side}-${piece.king ? "king" : "man"}`);
      cell?.setAttribute(
        "aria-label",
        [name, occupant, states.reachable && say("reachable")].filter(Boolean).join(", "),
      );
      cell?.setAttribute("aria-pressed", String(states.selected));
    }
  }

  /** @param {Move} move @param {Map<string, SVGGElement>} left The pieces as they stood before it. */
  async #animate({ route, captured }, left) {
    const end = route[route.length - 1];
    const [piece, isInPlace] = [this.#pieces.get(end), this.#dropped === end && route.length === 2];
    this.#dropped = "";
    if (!piece || isInPlace || stillness.matches || document.hidden) return;
    const taken = captured.flatMap((square) => left.get(square) ?? []);
    this.#pieceLayer.append(...taken, piece);
    const duration = HOP_MILLISECONDS * (route.length - 1);
    const frames = hops(route.map((square) => this.geometry.centre(square)));
    taken.forEach((man) => man.animate({ opacity: [1, 1, 0] }, duration));
    await piece.animate(frames, duration).finished;
    taken.forEach((man) => man.remove());
  }
}

/** Keyframes that rise over each man jumped, and touch down on each landing square.
 * @param {Point[]} points */
function hops(points) {
  const resting = (/** @type {Point} */ at) => ({
    transform: `${translation(at)} scale(1)`,
    easing: "ease-in",
  });
  const later = points.slice(1).flatMap((to, index) => {
    const from = points[index];
    const height = Math.hypot(to.x - from.x, to.y - from.y) > 1.5 ? 1.3 : 1;
    const middle = translation({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    return [{ transform: `${middle} scale(${height})`, easing: "ease-out" }, resting(to)];
  });
  return [resting(points[0]), ...later];
}
