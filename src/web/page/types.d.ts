// What the application sends. The page is checked against these; they are not served.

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
/** A legal move of draughts also has every route that it can take, and the landings that crown its man. */
type Move = { text: string; route: string[]; captured: string[]; routes?: string[][]; crowns?: string[] };
type Arrow = { move: Pick<Move, "route">; kind: string };
type Point = { x: number; y: number };
type Choice = { name: string; title: string };
type Child = Node | string | false | null | undefined;

type Rules = { homeDeadline?: number; moveLimit?: number; mirrorLimit?: number; finish?: string };
type Line = Rules & { variant: string; fen?: string; moves: string[] };

/** A line as a link has it: with the place in it, and the side that it is seen from. */
type Shared = Partial<Line> & { ply?: number; viewer?: Side };

/** A move of a study, as it is sent and kept. The first is the start, and `parent` is the place of an earlier one. */
type FlatNode = { parent: number; text: string; comment: string; marks: number[]; preface: string };
type Opened = { game: Game; nodes: FlatNode[]; seen: string; annotator: string | null };
type Sheet = { line: Line; nodes: FlatNode[]; viewer: Side; seen?: string; at?: number };

type Manner = { signal?: AbortSignal; file?: Blob; hear?: (finding: any) => void; lasts?: boolean };
type Deliver = (request: { ask: string; lang?: string }, manner: Manner) => Promise<any>;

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
  goal: string;
  rules: string | null;
  legal: Move[];
  last: Move | null;
};

type Setup = {
  language: string;
  languages: Choice[];
  texts: Record<string, string>;
  variants: (Choice & { race: boolean; rules: Rules })[];
  levels: (Choice & { skill: number })[];
  houseRules: { field: keyof Rules; key: string; words: string[] }[];
  clocks: { name: string; minutes: number; increment: number }[];
  greatestSetting: number;
  heartbeat: number;
};

type Shelf = "own" | "imported" | "studies" | "removed";
type ImportReport = { summary: string; shelf: Shelf | null; faults: string[]; notices: string[] };

type Summary = {
  id: number;
  shelf: Shelf;
  event: string | null;
  round: string | null;
  date: string | null;
  time: string | null;
  variant: string;
  players: BySide<string>;
  plies: number;
  result: string | null;
};

type Game = {
  summary: Summary;
  position: Position;
  verdict: string | null;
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

type Course = { graph: number[]; worst: number | null; accuracy: BySide<number | null> };
type BestLine = { lead: number; chances: number; provenIn: number | null; depth: number; moves: Move[] };
type Tile = {
  id: string;
  part: string;
  failed: boolean;
  number: number;
  title: string;
  group: string;
  solved: boolean;
};

type Exercise = {
  /** Of the game that a mistake was made in. */
  earlierPlies?: number;
  name: string;
  number: number;
  title: string;
  group: string;
  introduction?: string | null;
  played?: Move;
  task: string;
  side: Side;
  squares: string[];
  next: string | null;
  state: "open" | "wrong" | "right" | "solved";
  message: string | null;
  /** The positions to be shown before `position`. */
  steps: Position[];
  position: Position;
  solution: Move | null;
  hints: [man: string, move: string] | null;
};

/** What a view is given. `signal` fires when the user leaves it. */
type Visit = { name: string; argument: string; detail: string; setup: Setup; signal: AbortSignal };
