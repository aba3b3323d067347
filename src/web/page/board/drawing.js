// The parts of a board as SVG. One unit is the distance between two neighbouring cells.

import { svg } from "../dom.js";

/** @import { BoardView, CellView, MoveView, PieceView, Side } from "../actions.js" */

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ move: Pick<MoveView, "route">, kind: string }} Arrow */

const ROW_OF_TRIANGLES = Math.sqrt(3) / 2;

/** Where the cells of a board lie, as one side sees them. */
export class Geometry {
  /** @param {BoardView} grid @param {Side} viewer */
  constructor(grid, viewer) {
    this.grid = grid;
    this.viewer = viewer;
    this.pitch = grid.lattice ? { x: 0.5, y: ROW_OF_TRIANGLES } : { x: 1, y: 1 };
    this.width = (grid.columns - 1) * this.pitch.x + 1;
    this.height = (grid.rows - 1) * this.pitch.y + 1;
    this.margin = this.height / (grid.letters ? 20 : 36);
    this.centres = new Map(grid.cells.map((cell) => [cell.name, this.place(cell.column, cell.row)]));
  }

  /** @param {number} column @param {number} row */
  place(column, row) {
    const x = column * this.pitch.x + 0.5;
    const y = row * this.pitch.y + 0.5;
    return this.viewer === "white" ? { x, y: this.height - y } : { x: this.width - x, y };
  }

  /** @param {string} name */
  centre(name) {
    return this.centres.get(name) ?? { x: 0, y: 0 };
  }

  /** @param {Point} point */
  cellAt(point) {
    const within = (/** @type {Point} */ { x, y }) =>
      Math.abs(x - point.x) <= 0.5 && Math.abs(y - point.y) <= this.pitch.y / 2;
    return [...this.centres].find(([, centre]) => within(centre))?.[0];
  }

  /** The nearest cell in a direction. Of two equally near, opposite directions take opposite ones.
   * @param {string} name @param {Point} way */
  neighbour(name, way) {
    const from = this.centre(name);
    const offsets = [...this.centres].map(([other, { x, y }]) => {
      const along = (x - from.x) * way.x + (y - from.y) * way.y;
      const across = (x - from.x) * way.y + (y - from.y) * way.x;
      return { other, along, across, cost: along + Math.abs(across) + across / 100 };
    });
    const ahead = offsets.filter(({ along, across }) => along > 0.1 && Math.abs(across) <= (way.y ? 1 : 0.1));
    return ahead.sort((one, other) => one.along - other.along || one.cost - other.cost)[0]?.other ?? name;
  }

  /** The whole picture, with its frame. */
  get box() {
    const { margin } = this;
    return { x: -margin, y: -margin, width: this.width + 2 * margin, height: this.height + 2 * margin };
  }
}

/** @param {Point} point */
export function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/** @param {Geometry} geometry */
export function drawFrame(geometry) {
  const { grid, box, width, height, margin } = geometry;
  const label = (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y) =>
    svg("text", { class: "coordinate", x, y, "font-size": margin * 0.7 }, text);
  const labels = (grid.letters ?? []).flatMap((letter, index) => [
    label(letter, geometry.place(index, 0).x, height + margin / 2),
    label(String(index + 1), -margin / 2, geometry.place(0, index).y),
  ]);
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("rect", { class: "frame", ...box, rx: height / 50 }),
    svg("rect", { class: "field", width, height, rx: grid.lattice && height / 80 }),
    ...labels,
  );
}

/** The numbers of the squares, which stand above the men so that none is hidden.
 * @param {Geometry} geometry */
export function drawNumbers(geometry) {
  const { cells, letters, lattice } = geometry.grid;
  const number = (/** @type {CellView} */ { name }) => {
    const { x, y } = geometry.centre(name);
    return svg("text", { class: "numeral", x: x - 0.47, y: y - 0.34 }, name);
  };
  return svg(
    "g",
    { class: "overlay", "aria-hidden": "true" },
    ...(letters || lattice ? [] : cells.map(number)),
  );
}

/** The target of `player` is outlined, or else both are.
 * @type {(cell: CellView, geometry: Geometry, player?: Side | null) => SVGGElement} */
export function drawCell(cell, geometry, player) {
  const { lattice } = geometry.grid;
  const shape = (/** @type {string} */ kind) =>
    lattice
      ? svg("circle", { class: kind, r: 0.42 })
      : svg("rect", { class: kind, x: -0.5, y: -0.5, width: 1, height: 1 });
  const { x, y } = geometry.centre(cell.name);
  return svg(
    "g",
    {
      class: "cell",
      role: "button",
      tabindex: -1,
      "data-square": cell.name,
      transform: `translate(${x} ${y})`,
    },
    shape(cell.dark ? "ground dark" : "ground"),
    cell.home && shape(`home ${cell.home}`),
    shape("tint"),
    lattice && svg("text", { class: "name" }, cell.name),
    cell.home &&
      cell.home !== player &&
      svg("rect", {
        class: "target",
        x: -0.44,
        y: -0.44,
        width: 0.88,
        height: 0.88,
        rx: lattice ? 0.44 : 0.08,
      }),
    svg("circle", { class: "goal", r: 0.45 }),
    svg("circle", { class: "dot", r: 0.15 }),
    svg("rect", {
      class: "cursor",
      x: -0.46,
      y: -0.46,
      width: 0.92,
      height: 0.92,
      rx: lattice ? 0.46 : 0.06,
    }),
  );
}

/** @type {(piece: PieceView, at: Point) => SVGGElement} */
export function drawPiece(piece, at) {
  const element = svg(
    "g",
    { class: `piece ${piece.side}` },
    svg("circle", { class: "shadow", r: 0.39, cy: 0.055 }),
    svg("circle", { class: "body", r: 0.38 }),
    svg("circle", { class: "groove", r: 0.28 }),
    svg("circle", { class: "groove inner", r: 0.17 }),
    svg("path", { class: "crown", d: "M-.16 .12l-.04-.23 .12 .09 .08-.16 .08 .16 .12-.09-.04 .23z" }),
  );
  element.classList.toggle("king", piece.king);
  element.style.transform = translation(at);
  return element;
}

/** An arrow through every landing square of a move.
 * @type {(arrow: Arrow, geometry: Geometry) => SVGGElement} */
export function drawArrow({ move, kind }, geometry) {
  const points = move.route.map((name) => geometry.centre(name));
  const [before, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const neck = { x: tip.x - 0.3 * Math.cos(angle), y: tip.y - 0.3 * Math.sin(angle) };
  const shaft = [...points.slice(0, -1), neck].map(({ x, y }) => `${x},${y}`).join(" ");
  const pose = `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`;
  const head = svg("path", { d: "M.04 0l-.4 .24v-.48z", transform: pose });
  return svg("g", { class: `arrow ${kind}` }, svg("polyline", { points: shaft }), head);
}
