// A board of any shape. It offers the moves that it is given, and knows no rules.

import { button, fill, html, signButton, svg } from "../dom.js";
import { recall } from "../preferences.js";
import { sound } from "../sounds.js";
import { say } from "../texts.js";
import { drawArrow, drawCell, drawFrame, drawNumbers, drawPiece, Geometry, translation } from "./drawing.js";
import { Entry } from "./entry.js";
import { followKeyboard, followPointer } from "./input.js";
import { middleMan, Viewport } from "./viewport.js";

/** @import { MoveView, PositionView, Side } from "../actions.js" */
/** @import { Arrow, Point } from "./drawing.js" */

/** All that a board shows, but for a move that is half entered.
 * @typedef {object} BoardState
 * @property {PositionView} position
 * @property {Side} viewer The side that sits at the bottom.
 * @property {Side | null} [player] The side whose target is outlined. Without one, both are.
 * @property {boolean} [canMove]
 * @property {Arrow[]} [arrows]
 * @property {string[]} [goals] The squares that the men have to reach in an exercise.
 * @property {string[]} [sight] The squares that a magnified board keeps in sight, in place of the last move.
 */

const HOP_MILLISECONDS = 230;
const ROUTE_COLOURS = 4;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** Told of the move that the user makes.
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
  /** It resolves when the last move has been played out. */
  playedOut = Promise.resolve();

  #state;
  /** @type {Map<string, SVGGElement>} */
  #cells = new Map();
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  /** @type {Entry | null} */
  #entry = null;
  /** The position whose last move is being played out.
   * @type {PositionView | null} */
  #moving = null;
  /** The square to which the user has already brought the man, so that the move need not be played out. */
  #brought = "";
  #pieceLayer = svg("g", { class: "overlay" });
  #arrowLayer = svg("g", { class: "overlay" });
  #previewLayer = svg("g", { class: "overlay" });
  #viewport = new Viewport(this.picture);
  element = this.#viewport.element;

  /** @param {BoardState} state */
  constructor(state) {
    this.#state = state;
    this.geometry = new Geometry(state.position.board, state.viewer);
    this.#build();
    this.set(state);
    followPointer(this);
    followKeyboard(this);
  }

  get position() {
    return this.#state.position;
  }

  get #legal() {
    return this.#state.canMove && this.#moving !== this.position ? this.position.legal : [];
  }

  /** Draws what has changed. If the position follows from the one on show, its last move is played out.
   * @param {BoardState} state */
  set(state) {
    const before = this.#state;
    const oldPieces = this.#pieces;
    const { position, viewer, player, canMove, arrows = [] } = state;
    const isNewPosition = position !== before.position;
    const isNewBoard =
      position.line.variant !== before.position.line.variant ||
      viewer !== before.viewer ||
      player !== before.player;
    this.#state = state;

    if (isNewBoard) this.#build();
    else if (isNewPosition || (canMove && !before.canMove)) this.#drawPieces();
    else if (!canMove && before.canMove) this.select(null);
    if (isNewPosition && position.last && follows(position, before.position))
      this.playedOut = this.#playOut(position.last, oldPieces);
    if (isNewPosition || canMove) this.#brought = "";

    fill(this.#arrowLayer, ...arrows.map((arrow) => drawArrow(arrow, this.geometry)).reverse());
    this.#viewport.show(this.geometry, state.sight ?? position.last?.route ?? middleMan(position, viewer));
  }

  /** A button that magnifies the board. A view gives it a place, and it shows only where it is needed. */
  magnifier() {
    const magnifier = signButton("⌕", say("magnify"), () => this.#viewport.toggle());
    magnifier.classList.add("magnifier");
    return magnifier;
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

  /** @param {MoveView} move @param {string} brought */
  #make(move, brought) {
    this.select(null);
    this.#brought = brought;
    if (brought) this.#put(move.route[0], brought);
    this.onMove?.(move);
  }

  #build() {
    const { position, viewer, player } = this.#state;
    const geometry = new Geometry(position.board, viewer);
    const { cells, lattice } = geometry.grid;
    this.geometry = geometry;
    this.#cells = new Map(cells.map((cell) => [cell.name, drawCell(cell, geometry, player)]));
    const first = cells.find((cell) => cell.piece?.side === viewer) ?? cells[0];
    this.#cells.get(first.name)?.setAttribute("tabindex", "0");
    this.picture.setAttribute("viewBox", Object.values(geometry.box).join(" "));
    this.picture.classList.toggle("lattice", lattice);
    const layers = [this.#pieceLayer, drawNumbers(geometry), this.#arrowLayer, this.#previewLayer];
    fill(this.picture, drawFrame(geometry), ...this.#cells.values(), ...layers);
    this.#drawPieces();
  }

  #drawPieces() {
    this.#entry = null;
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
        wanted: this.#state.goals?.includes(name) ?? false,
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

  /** No move can be entered meanwhile.
   * @param {MoveView} move @param {Map<string, SVGGElement>} oldPieces The pieces as they stood before it. */
  async #playOut(move, oldPieces) {
    const { position } = this;
    this.#moving = position;
    this.#mark();
    sound(move.captured.length > 0 ? "capture" : "move");
    await this.#animate(move, oldPieces);
    if (this.#moving !== position) return;
    this.#moving = null;
    if (this.position === position) this.#mark();
  }

  /** @param {MoveView} move @param {Map<string, SVGGElement>} oldPieces */
  async #animate({ route, captured, crowns }, oldPieces) {
    const end = route[route.length - 1];
    const piece = this.#pieces.get(end);
    if (!piece || this.#brought === end || stillness.matches || document.hidden) return;
    const taken = captured.flatMap((square) => oldPieces.get(square) ?? []);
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

/** Whether one move leads from `before` to `position`.
 * @type {(position: PositionView, before: PositionView) => boolean} */
function follows(position, before) {
  return String(position.line.moves.slice(0, -1)) === String(before.line.moves);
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
