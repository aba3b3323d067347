// What the server sends. The page is checked against these; they are not served.

type Side = "white" | "black";
type BySide<T> = Record<Side, T>;
type Piece = { side: Side; king: boolean };
type Cell = {
  name: string;
  column: number;
  row: number;
  dark: boolean;
  home: Side | null;
  piece: Piece | null;
};
type Grid = { columns: number; rows: number; lattice: boolean; letters: string[] | null; cells: Cell[] };
type Move = { text: string; route: string[]; captured: string[] };
type Arrow = { move: Pick<Move, "route">; kind: string };
type Point = { x: number; y: number };
type Choice = { name: string; title: string };
type Child = Node | string | false | null | undefined;

type Rules = { homeDeadline?: number; moveLimit?: number; mirrorLimit?: number; finish?: string };
type Line = Rules & { variant: string; fen?: string; moves: string[] };

/** A line as the analysis keeps it: with the place in it, the moves that it branched from, and its review. */
type Study = Line & { ply?: number; trunk?: string[]; review?: string; viewer?: Side };

type Position = {
  line: Line;
  board: Grid;
  fen: string;
  turn: Side;
  moveNumber: number;
  firstNumber: number;
  opensSecond: boolean;
  over: boolean;
  status: string;
  warning: string | null;
  rules: string | null;
  legal: Move[];
  last: Move | null;
};

type Setup = {
  language: string;
  languages: Choice[];
  texts: Record<string, string>;
  variants: (Choice & { rules: Rules })[];
  levels: (Choice & { skill: number })[];
  houseRules: { field: keyof Rules; key: string; words: string[] }[];
  clocks: { name: string; minutes: number; increment: number }[];
  greatestSetting: number;
  heartbeat: number;
};

type Shelf = "own" | "imported" | "removed";
type ImportReport = { summary: string; ids: number[]; faults: string[]; notices: string[] };

type Summary = {
  id: number;
  shelf: Shelf;
  event: string | null;
  round: string | null;
  date: string | null;
  variant: string;
  players: BySide<string>;
  plies: number;
  result: string | null;
};

type Game = {
  summary: Summary;
  position: Position;
  introduction: string;
  annotator: string | null;
  comments: string[];
  marks: string[];
  sideLines: string[][];
  computer: Side | null;
  clocks: BySide<number> | null;
  clockRuns: boolean;
  canUndo: boolean;
  warning: string | null;
  note: string | null;
};

type Rating = {
  ply: number;
  side: Side;
  played: Move;
  best: Move;
  line: string[];
  sequel: string[];
  verdict: string;
  mark: string;
  lead: number;
  chances: [best: number, played: number];
  comment: string;
};

type BestLine = { lead: number; chances: number; provenIn: number | null; depth: number; moves: Move[] };
type Tile = { id: string; variant: string; number: number; title: string; group: string; solved: boolean };

type Exercise = {
  collection: string;
  number: number;
  title: string;
  group: string;
  introduction: string | null;
  task: string;
  side: Side;
  squares: string[];
  next: string | null;
  state: "open" | "wrong" | "right" | "solved";
  message: string | null;
  beforeReply: Position;
  position: Position;
  solution: Move | null;
  hints: [man: string, move: string] | null;
};

/** What a view is given. `signal` fires when the user leaves it. */
type Visit = { name: string; argument: string; detail: string; setup: Setup; signal: AbortSignal };
