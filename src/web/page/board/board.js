// A board of any shape. It offers the moves that it is given, and knows no rules.

import { button, fill, html, svg } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { sound } from "../sounds.js";
import { say } from "../texts.js";
import { drawArrow, drawCell, drawFrame, drawNumbers, drawPiece, Geometry, translation } from "./drawing.js";
import { Entry } from "./entry.js";
import { followKeyboard, followPointer } from "./input.js";

/** @import { MoveView, PositionView, Side } from "../actions.js" */
/** @import { Arrow, Point } from "./drawing.js" */

const HOP_MILLISECONDS = 230;
/** A board with so many rows has squares too small for a finger, and can be magnified. */
const LARGE = 13;
const ROUTE_COLOURS = 4;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** Told of the move that the user makes. Without it, the board only shows.
   * @type {((move: MoveView) => void) | null} */
  onMove = null;
  /** While this is set, it gets each square that is pressed, and no moves are made.
   * @type {((square: string) => void) | null} */
  onPress = null;
  /** Told of a move that the user has tried and that is not legal. It gives the reason.
   * @type {((text: string) => Promise<string>) | null} */
  onRefusal = null;
  /** Says how to go on with a move that is half entered. A view gives it a place. */
  prompt = html("div", { class: "message prompt", "aria-live": "polite" });
  picture = svg("svg", { role: "group", "aria-label": say("board") });

  /** @type {MoveView[]} */
  #legal = [];
  /** @type {Arrow[]} */
  #arrows = [];
  /** @type {string[]} */
  #goals = [];
  /** @type {Map<string, SVGGElement>} */
  #cells = new Map();
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  /** @type {Entry | null} */
  #entry = null;
  #canMoveOnceShown = false;
  /** The square to which the user has already brought the man, so that the move need not be played out. */
  #brought = "";
  #pieceLayer = svg("g", { class: "overlay" });
  #arrowLayer = svg("g", { class: "overlay" });
  #previewLayer = svg("g", { class: "overlay" });
  #window = html("div", { class: "window" }, this.picture);
  #magnifier = button("⌕", () => this.#magnify(), {
    class: "sign magnifier",
    "aria-label": say("magnify"),
    "data-repeats": true,
  });
  element = html("div", { class: "board" }, this.#window, this.#magnifier);

  /** @param {PositionView} position @param {Side} viewer */
  constructor(position, viewer = "white") {
    this.position = position;
    this.geometry = new Geometry(position.board, viewer);
    this.#build(viewer);
    followPointer(this);
    followKeyboard(this);
  }

  /** Shows a position. If it follows from the one on show, its last move is played out first.
   * @param {PositionView} position @param {boolean} canMove */
  async show(position, canMove = true) {
    const [before, left] = [this.position, this.#pieces];
    this.position = position;
    this.#canMoveOnceShown = canMove;
    this.#legal = [];
    this.#entry = null;
    if (position.line.variant === before.line.variant) this.#draw();
    else this.#build(this.geometry.viewer);
    const follows = String(position.line.moves.slice(0, -1)) === String(before.line.moves);
    if (position.last && follows) {
      sound(position.last.captured.length > 0 ? "capture" : "move");
      this.#bringIntoSight(position.last.route.at(-1));
      await this.#animate(position.last, left);
    }
    this.#brought = "";
    if (this.position === position && this.#canMoveOnceShown && this.onMove) this.#legal = position.legal;
    this.#mark();
  }

  /** Takes no more moves until the next position is shown. */
  freeze() {
    this.#canMoveOnceShown = false;
    this.#legal = [];
    this.select(null);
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

  /** A click or a key on a square: it hops or ends a move there, or picks the man up, or lets go.
   * @param {string} square */
  activate(square) {
    const entry = this.#entry;
    if (this.onPress) this.onPress(square);
    else if (entry?.at === square && entry.made) this.#make(entry.made, square);
    else if (entry?.at !== square && !this.#moveTo(square)) {
      this.select(this.#canLift(square) ? square : null);
      if (!this.#entry) this.#refuse(entry, square);
    }
  }

  /** @param {Entry | null} entry @param {string} square */
  async #refuse(entry, square) {
    const { position } = this;
    const reason = entry && (await this.onRefusal?.([...entry.path, square].join("-")));
    if (reason && this.position === position && !this.#entry) fill(this.prompt, reason);
  }

  /** Picks up the man that stands on a square, if it can move, and says whether it is now in hand.
   * @param {string} square */
  lift(square) {
    if (this.#entry?.at !== square && !this.#isReachable(square) && this.#canLift(square))
      this.select(square);
    return this.#entry?.at === square;
  }

  /** @param {string | null} square */
  select(square) {
    this.#enter(square ? new Entry(this.position, this.geometry, [square]) : null);
  }

  /** @param {string} square */
  focus(square) {
    for (const [name, cell] of this.#cells) cell.tabIndex = name === square ? 0 : -1;
    this.#cells.get(square)?.focus();
    this.preview(square);
  }

  /** Traces the hops made so far, or else the chain by which the lifted man would reach a square.
   * @param {string | undefined} square */
  preview(square) {
    const path = this.#entry?.path ?? [];
    const chains = this.#entry?.endingOn(square).filter((move) => move.route.length > 2) ?? [];
    if (!this.prompt.querySelector(".chooser")) this.#trace(path.length > 1 ? [{ route: path }] : chains);
  }

  /** @param {Point} at */
  carry(at) {
    const piece = this.#pieces.get(this.#entry?.start ?? "");
    if (piece?.nextSibling) this.#pieceLayer.append(piece);
    piece?.style.setProperty("transform", `${translation(at)} scale(1.12)`);
  }

  /** A man that is put down where it cannot go, or where it was, goes back and stays lifted.
   * @param {string | undefined} square */
  drop(square) {
    const entry = this.#entry;
    this.#enter(entry);
    if (square && square !== entry?.at && !this.#moveTo(square, true) && this.onRefusal)
      this.activate(square);
  }

  /** @param {Entry | null} entry */
  #enter(entry) {
    if (this.#entry) this.#put(this.#entry.start, this.#entry.start);
    this.#entry = entry;
    for (const [square, piece] of this.#pieces) {
      piece.classList.toggle("jumped", Boolean(entry?.captures && entry.jumped.includes(square)));
      piece.classList.toggle("crowned", entry?.start === square && entry.isCrowned);
    }
    if (entry) this.#put(entry.start, entry.at);
    this.#mark();
  }

  /** @param {string} man @param {string} square */
  #put(man, square) {
    this.#pieces.get(man)?.style.setProperty("transform", translation(this.geometry.centre(square)));
  }

  /** @param {Pick<MoveView, "route">[]} moves */
  #trace(moves) {
    fill(this.#previewLayer, ...moves.map((move) => drawArrow({ move, kind: "preview" }, this.geometry)));
  }

  /** @param {string} square */
  #canMove(square) {
    return this.#legal.some((move) => move.route[0] === square);
  }

  /** Where a refusal is explained, a man with no move can be tried too.
   * @param {string} square */
  #canLift(square) {
    const { board, turn } = this.position;
    const isOwn = board.cells.some(({ name, piece }) => name === square && piece?.side === turn);
    return this.#canMove(square) || (isOwn && this.#legal.length > 0 && this.onRefusal !== null);
  }

  /** @param {string} square */
  #isReachable(square) {
    return Boolean(this.#entry?.hops.includes(square) || this.#entry?.endingOn(square).length);
  }

  /** A hop from which the man can go on waits for the next. A square farther off ends the move at once.
   * @param {string} square */
  #moveTo(square, wasCarried = false) {
    const entry = this.#entry;
    if (!entry || !this.#isReachable(square)) return false;
    const next = entry.hops.includes(square) ? entry.after(square) : null;
    const mayGoOn = next && next.hops.length > 0 && (next.captures || recall("hops") !== "off");
    const moves = next?.made ? [next.made] : entry.endingOn(square);
    if (next && (mayGoOn || moves.length === 0)) this.#enter(next);
    else if (moves.length > 1) this.#offer(moves);
    else
      this.#make(
        moves[0],
        entry.path.length > 1 || (wasCarried && moves[0].route.length === 2) ? square : "",
      );
    return true;
  }

  /** Two captures may share their ends. Each route is drawn in the colour of its button, which is off the board.
   * @param {MoveView[]} moves */
  #offer(moves) {
    const arrows = moves.map((move, index) => {
      const arrow = drawArrow({ move, kind: `route route-${index % ROUTE_COLOURS}` }, this.geometry);
      const shift = 0.16 * ((index % ROUTE_COLOURS) - (Math.min(moves.length, ROUTE_COLOURS) - 1) / 2);
      arrow.setAttribute("transform", `translate(${shift} 0)`);
      return arrow;
    });
    const choices = moves.map((move, index) => {
      const choice = button(move.text, () => this.#make(move, ""), {
        class: `route-${index % ROUTE_COLOURS}`,
      });
      choice.addEventListener("pointerenter", () => fill(this.#previewLayer, arrows[index]));
      choice.addEventListener("pointerleave", () => fill(this.#previewLayer, ...arrows));
      return choice;
    });
    fill(this.prompt, html("div", { class: "chooser" }, html("strong", {}, say("which-route")), ...choices));
    fill(this.#previewLayer, ...arrows);
    choices[0].focus({ preventScroll: true });
  }

  #magnify() {
    remember("magnified", this.element.classList.toggle("magnified") ? "on" : "off");
    this.#bringIntoSight();
  }

  /** Only a magnified board scrolls. With no square, it shows the viewer's men.
   * @param {string} [square] */
  #bringIntoSight(square) {
    const { board } = this.position;
    const { geometry } = this;
    const men = board.cells.filter(({ piece }) => piece?.side === geometry.viewer);
    const { x, y } = geometry.centre(square ?? men[men.length >> 1]?.name);
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.#window;
    const [left, top] = [
      (x / geometry.width) * scrollWidth - clientWidth / 2,
      (y / geometry.height) * scrollHeight - clientHeight / 2,
    ];
    this.#window.scrollTo({ left, top, behavior: stillness.matches ? "instant" : "smooth" });
  }

  /** @param {MoveView} move @param {string} brought */
  #make(move, brought) {
    this.freeze();
    this.#brought = brought;
    if (brought) this.#put(move.route[0], brought);
    this.onMove?.(move);
  }

  /** @param {Side} viewer */
  #build(viewer) {
    const geometry = new Geometry(this.position.board, viewer);
    const { cells, lattice } = geometry.grid;
    this.geometry = geometry;
    this.#entry = null;
    this.#cells = new Map(cells.map((cell) => [cell.name, drawCell(cell, geometry)]));
    const first = cells.find((cell) => cell.piece?.side === viewer) ?? cells[0];
    this.#cells.get(first.name)?.setAttribute("tabindex", "0");
    this.picture.setAttribute("viewBox", Object.values(geometry.box).join(" "));
    this.picture.classList.toggle("lattice", lattice);
    this.element.classList.toggle("large", geometry.grid.rows >= LARGE);
    this.element.classList.toggle("magnified", recall("magnified") === "on");
    requestAnimationFrame(() => this.#bringIntoSight());
    const layers = [this.#pieceLayer, drawNumbers(geometry), this.#arrowLayer, this.#previewLayer];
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
    const entry = this.#entry;
    const mustCapture = this.#legal.some(({ captured }) => captured.length > 0);

    fill(
      this.prompt,
      entry && entry.path.length > 1 && (entry.made ? say("how-to-stop") : say("how-to-go-on")),
    );
    this.preview(undefined);
    this.element.classList.toggle("ready", this.#legal.length > 0);
    for (const { name, piece } of this.position.board.cells) {
      const cell = this.#cells.get(name);
      const states = {
        selected: name === entry?.at,
        reachable: this.#isReachable(name),
        obliged: mustCapture && !entry && this.#canMove(name),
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

  /** @param {MoveView} move @param {Map<string, SVGGElement>} left The pieces as they stood before it. */
  async #animate({ route, captured, crowns }, left) {
    const end = route[route.length - 1];
    const piece = this.#pieces.get(end);
    if (!piece || this.#brought === end || stillness.matches || document.hidden) return;
    const taken = captured.flatMap((square) => left.get(square) ?? []);
    this.#pieceLayer.append(...taken, piece);
    const duration = HOP_MILLISECONDS * (route.length - 1);
    const frames = hops(route.map((square) => this.geometry.centre(square)));
    taken.forEach((man) => man.animate({ opacity: [1, 0.4, 0] }, duration));
    const crowning = route.findIndex((square, index) => index > 0 && crowns?.includes(square));
    piece.querySelector(".crown")?.animate({ opacity: [0, 0] }, HOP_MILLISECONDS * Math.max(crowning, 0));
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
