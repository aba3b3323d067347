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
type Arrow = { move: Move; kind: string };
type Point = { x: number; y: number };
type Choice = { name: string; title: string };
type Child = Node | string | false | null | undefined;

type Line = {
  variant: string;
  homeDeadline?: number;
  moveLimit?: number;
  mirrorLimit?: number;
  fen?: string;
  moves: string[];
};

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
  legal: Move[];
  last: Move | null;
};

type Setup = {
  language: string;
  languages: Choice[];
  texts: Record<string, string>;
  variants: (Choice & { race: boolean; homeRule: boolean })[];
  levels: Choice[];
  clocks: { name: string; minutes: number; increment: number }[];
  homeDeadline: number;
  greatestSetting: number;
  heartbeat: number;
};

type Summary = {
  id: number;
  date: string | null;
  variant: string;
  players: BySide<string>;
  plies: number;
  result: string | null;
};

type Game = {
  summary: Summary;
  position: Position;
  comments: string[];
  computer: Side | null;
  clocks: BySide<number> | null;
  clockRuns: boolean;
  canUndo: boolean;
  warning: string | null;
};

type Rating = {
  ply: number;
  side: Side;
  played: Move;
  best: Move;
  verdict: string;
  mark: string;
  lead: number;
  comment: string;
};

type BestLine = { lead: number; provenIn: number | null; depth: number; moves: Move[] };
type Entry = { id: string; number: number; title: string; group: string; solved: boolean };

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
};

/** What a view is given. `signal` fires when the user leaves it. */
type Visit = { name: string; argument: string; setup: Setup; signal: AbortSignal };
