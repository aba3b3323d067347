// Places men by hand. The application says whether they make a position.

import { call } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { bar, button, field, fill, html, radios } from "../dom.js";
import { draft, keepDraft } from "../preferences.js";
import { SIDES } from "../sides.js";
import { say } from "../texts.js";
import { wholeNumber } from "./house-rules.js";

/** @import { PieceView, PositionView, Side } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */

/** By the names of their squares.
 * @typedef {Record<string, PieceView>} Pieces */
/** @typedef {{ pieces: Pieces, turn: Side, moveNumber: number }} Arrangement */

/** What the editor needs of the view that has the board.
 * @typedef {object} Host
 * @property {() => void} changed Called when the men have changed.
 * @property {(position: PositionView | null) => void} done It gets the new position, if there is one.
 * @property {HTMLElement} magnifier
 */

/** @type {(position: PositionView) => Arrangement} */
function arrangementOf({ board, turn, moveNumber }) {
  /** @type {Pieces} */
  const pieces = {};
  for (const { name, piece } of board.cells) {
    if (piece) pieces[name] = { side: piece.side, king: piece.king };
  }
  return { pieces, turn, moveNumber };
}

/** Whether the editor was left open on this position.
 * @param {PositionView} position */
export function isBeingEdited({ fen, line }) {
  return draft("editor")?.of === line.variant + fen;
}

export class Editor {
  #counts = html("span", { class: "counts", "aria-live": "polite" });

  /** @param {PositionView} original @param {ViewContext} context @param {Host} host */
  constructor(original, { setup, signal }, host) {
    /** @type {Arrangement} */
    const { pieces, turn, moveNumber } = isBeingEdited(original) ? draft("editor") : arrangementOf(original);
    const isRace = setup.variants.find(({ name }) => name === original.line.variant)?.race;
    const kinds = SIDES.flatMap((side) => (isRace ? [`${side}-man`] : [`${side}-man`, `${side}-king`]));
    const brushes = kinds.map((name) => ({ name, title: say(`piece-${name}`) }));
    const sides = SIDES.map((name) => ({ name, title: say(name) }));
    this.original = original;
    /** The original, with the men as they are placed now. */
    this.position = original;
    this.host = host;
    this.signal = signal;
    this.number = wholeNumber(1, setup.greatestSetting + 1, { value: moveNumber ?? "" });
    this.element = html(
      "form",
      { class: "card editor" },
      html("div", { class: "spread" }, html("h1", {}, say("edit-position")), this.#counts, host.magnifier),
      radios("brush", say("place"), [...brushes, { name: "", title: say("eraser") }], kinds[0]),
      bar(
        button(say("clear-board"), () => this.#change({})),
        button(say("starting-position"), () => this.#restart()),
        button(say("cancel"), () => this.#finish(null)),
        html("button", { class: "primary" }, say("done")),
      ),
      radios("turn", say("side-to-move"), sides, turn),
      field(say("move-number"), this.number),
    );

    const submit = oneAtATime(() => this.#submit());
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      submit();
    });
    this.element.addEventListener("change", () => this.#keep());
    this.#arrange(pieces);
  }

  /** Pressing a man with its own brush takes it off.
   * @param {string} square */
  paint(square) {
    const [side, kind] = String(new FormData(this.element).get("brush")).split("-");
    const { pieces } = arrangementOf(this.position);
    const king = kind === "king";
    const isSame = pieces[square]?.side === side && pieces[square].king === king;
    if (!kind || isSame) delete pieces[square];
    else pieces[square] = { side: /** @type {Side} */ (side), king };
    this.#change(pieces);
  }

  /** @param {Pieces} pieces */
  #change(pieces) {
    this.#arrange(pieces);
    this.host.changed();
  }

  /** @param {Pieces} pieces */
  #arrange(pieces) {
    const { board } = this.original;
    const cells = board.cells.map((cell) => ({ ...cell, piece: pieces[cell.name] ?? null }));
    this.position = { ...this.original, last: null, board: { ...board, cells } };
    const counts = SIDES.map((side) => {
      const men = cells.filter(({ piece }) => piece?.side === side);
      return html("span", { class: `count ${side}`, title: say(side) }, String(men.length));
    });
    fill(this.#counts, ...counts);
    this.#keep();
  }

  /** @returns {Arrangement} */
  get #arrangement() {
    const { pieces } = arrangementOf(this.position);
    const turn = /** @type {Side} */ (new FormData(this.element).get("turn"));
    return { pieces, turn, moveNumber: this.number.valueAsNumber };
  }

  #keep() {
    const { line, fen } = this.original;
    keepDraft("editor", { of: line.variant + fen, ...this.#arrangement });
  }

  async #restart() {
    const start = await call("board", this.signal, { line: { variant: this.original.line.variant } });
    this.#change(arrangementOf(start).pieces);
  }

  async #submit() {
    const edit = this.#arrangement;
    const isSame = JSON.stringify(edit) === JSON.stringify(arrangementOf(this.original));
    if (isSame) return this.#finish(null);
    const position = await call("edit", this.signal, { line: this.original.line, ...edit });
    if (position.moveNumber === edit.moveNumber) return this.#finish(position);
    // A position of draughts has no move number, but the FEN that a game starts from may add one.
    const line = { ...position.line, fen: `${position.fen}:F${edit.moveNumber}` };
    this.#finish(await call("board", this.signal, { line }));
  }

  /** @param {PositionView | null} position */
  #finish(position) {
    keepDraft("editor", null);
    this.host.done(position);
  }
}
