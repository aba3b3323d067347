/** The game that a request is about, and the limits of its search. What is left out has the engine's default. */
export interface Common {
  /** Comes back in the answer. */
  id?: unknown;
  /** Such as `corners`, `corners-3x4`, `russian` or `halma`. The error for an unknown one lists them all. */
  variant?: string;
  homeDeadline?: number;
  moveLimit?: number;
  mirrorLimit?: number;
  finish?: "last-reply" | "first" | "filled";
  /** The first position. */
  fen?: string;
  /** The moves since then. */
  moves?: readonly string[];
  nodes?: number;
  depth?: number;
  /** In milliseconds. A search with no limit takes one second. */
  movetime?: number;
}

export type Request = Common &
  (
    | { action: "position" }
    | {
        action: "move";
        /** `Novice`, `Amateur`, `Strong` or, by default, `Master`. */
        level?: string;
        /** From 0 to 20, which is full strength. */
        skill?: number;
        /** From 1 to 2147483647, it fixes a weak level's choices. */
        seed?: number;
      }
    | { action: "analyse"; lines?: number }
    | {
        action: "review";
        /** For one move alone, from 1. */
        ply?: number;
        /** `en`, `ru` or `kk`. */
        lang?: string;
      }
    | { action: "picture"; flip?: boolean; arrows?: readonly string[] }
  );

export interface Position {
  fen: string;
  turn: "white" | "black";
  /** Every legal move. */
  moves: string[];
  /** `*` while the game goes on; else as a record has it, such as `1-0`. */
  result: string;
  reason: string | null;
}

/** It has `cp` or `mate`, for the mover. */
export interface Line {
  cp?: number;
  mate?: number;
  /** The chances of a win, a draw and a loss, in thousandths. */
  wdl: [number, number, number];
  depth: number;
  /** Empty if the game is over. */
  moves: string[];
}

/** The coach's verdict on one move. */
export interface Rating {
  game: number;
  ply: number;
  move: string;
  best: string;
  /** The expected play, beginning with `best`. */
  line: string[];
  /** The same, beginning with `move`. */
  sequel: string[];
  /** White's expected score after `best` and after `move`, in thousandths. */
  chances: [number, number];
  loss: number;
  verdict: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
  /** White's lead. */
  eval: number;
  comment: string;
}

/** By action. */
export interface Answers {
  position: Position;
  move: { move: string };
  analyse: { lines: Line[] };
  review: { moves: Rating[] };
  picture: { svg: string };
}

/** Unlike `string`, TypeScript knows this to be true in an `if`. */
type Cause = `${any}`;

/** It has either `error` or the action's fields. */
export type Answer<Action extends keyof Answers> = { id: unknown } & (
  | (Answers[Action] & { error?: undefined })
  | ({ [Field in keyof Answers[Action]]?: undefined } & { error: Cause })
);

export interface Engine {
  /** Thinks on the calling thread. It never rejects: a bad request resolves to an `error` with the cause. */
  request<Action extends keyof Answers>(request: Request & { action: Action }): Promise<Answer<Action>>;
}

/** Loads the engine. A variant's net is loaded when it is first searched. */
export default function load(): Promise<Engine>;
