// Generated from the requests' types by src/app/api/schema.rs.

export type About = {
  variants: VariantRules[];
  version: string;
};

export type Action = {
  action: "position";
} | {
  action: "move";
} & MoveRequest | {
  action: "analyse";
} & AnalyseRequest | {
  action: "review";
} & ReviewRequest | {
  action: "picture";
} & PictureRequest | {
  action: "about";
} | {
  action: "cancel";
} & CancelRequest;

export type AnalyseRequest = {
  lines?: number;
  /** The only moves to consider. */
  searchmoves?: readonly string[];
};

/** By action. */
export type Answers = {
  about: About;
  analyse: Lines;
  move: ChosenMove;
  picture: Picture;
  position: Position;
  review: Review;
};

export type CancelRequest = {
  /** The `id` of a request that is to answer at once with what it has. */
  target?: unknown;
};

/** It has `cp` or `mate`, for the mover. */
export type ChosenMove = {
  /** 100 is one move of a race, or one man. */
  cp?: number;
  /** A proven win in so many moves, or below zero a loss. */
  mate?: number;
  move: string;
  /** The chances of a win, a draw and a loss, in thousandths. */
  wdl: [number, number, number];
};

/** The game that a request is about, and the limits of its search. */
export type Common = {
  depth?: number;
  /** The first position. */
  fen?: string;
  /** How Corners is won: last-reply, first or filled. */
  finish?: "last-reply" | "first" | "filled";
  /** After move N, a side with a man at home loses; 0 is no deadline. */
  homeDeadline?: number;
  /** Black loses if it is still copying White after move N; 0 allows copying. */
  mirrorLimit?: number;
  /** After move N, the men in the targets are counted; 0 is the variant's own limit. */
  moveLimit?: number;
  /** The moves since then. */
  moves?: readonly string[];
  /** In milliseconds. */
  movetime?: number;
  nodes?: number;
  /** One game's text, in place of `fen` and `moves`. Its own tags come before the fields for the rules. */
  pdn?: string;
  /** One of corners, corners-3x4, corners-4x3, corners-4x4, corners-triangle, corners-diagonal, corners-3x4-diagonal, corners-4x4-diagonal, corners-triangle-diagonal, russian, international, brazilian, canadian, pool, english, italian, giveaway, antidraughts, halma, chinese-checkers, chinese-checkers-15. */
  variant?: string;
};

export type Envelope = {
  /** Comes back in the answer. */
  id?: unknown;
  /** The language of the coach's words, and of an error. One of en, ru, kk. */
  lang?: string;
};

/** One of the best moves, with the play that is expected after it. */
export type Line = {
  /** 100 is one move of a race, or one man. */
  cp?: number;
  depth: number;
  /** A proven win in so many moves, or below zero a loss. */
  mate?: number;
  /** Empty if the game is over. */
  moves: string[];
  /** The chances of a win, a draw and a loss, in thousandths. */
  wdl: [number, number, number];
};

export type Lines = {
  /** The best first. */
  lines: Line[];
};

export type MoveRequest = {
  binc?: number;
  btime?: number;
  /** One of Novice, Amateur, Strong, Master. */
  level?: string;
  /** The moves until more time comes. */
  movestogo?: number;
  /** Fixes a weak level's choices; 0 leaves them to chance. */
  seed?: number;
  /** A finer scale, on which 20 is full strength. The weaker of the two holds. */
  skill?: number;
  /** What White gains with each move. */
  winc?: number;
  /** White's clock, in milliseconds. */
  wtime?: number;
};

export type Picture = {
  svg: string;
};

export type PictureRequest = {
  /** Moves that are legal, or were just played. */
  arrows?: readonly string[];
  flip?: boolean;
};

export type Position = {
  fen: string;
  /** Every legal move. */
  moves: string[];
  /** The given moves, in the engine's own spelling. */
  played: string[];
  reason: string | null;
  /** `*` while the game goes on; else as a record has it, such as `1-0`. */
  result: string;
  turn: "white" | "black";
};

/** The coach's verdict on one move. */
export type Rating = {
  /** The best move; the played one if nothing was lost. */
  best: string;
  /** White's expected score after `best` and after `move`, in thousandths. */
  chances: [number, number];
  /** The coach's words. */
  comment: string;
  /** White's lead after the move, on the scale of `loss`; a proven result is ±1000. */
  eval: number;
  /** The game's place in its file, from 1. */
  game: number;
  /** The expected play, which begins with `best`. */
  line: string[];
  /** What the move cost: 100 is one move of a race, or one man. */
  loss: number;
  /** The move that was played. */
  move: string;
  /** The move's place in the game, from 1. */
  ply: number;
  /** A short key for the reason that `comment` gives, if it gives one. */
  reason: string | null;
  /** The expected play, which begins with `move`. */
  sequel: string[];
  /** It follows the difference between the two `chances`. */
  verdict: Verdict;
};

/** What a request gets in place of its answer. */
export type Refusal = {
  /** A fixed key, such as `illegal-move`. */
  code: string;
  /** The cause, in the language of `lang`. */
  error: string;
  /** From 1, where a move is at fault. */
  ply?: number;
};

export type Review = {
  moves: Rating[];
};

export type ReviewRequest = {
  /** For one move alone, from 1. */
  ply?: number;
};

/** A variant, with the defaults of the house rules that it has. */
export type VariantRules = {
  /** How Corners is won: last-reply, first or filled. */
  finish?: "last-reply" | "first" | "filled";
  /** After move N, a side with a man at home loses; 0 is no deadline. */
  homeDeadline?: number;
  /** Black loses if it is still copying White after move N; 0 allows copying. */
  mirrorLimit?: number;
  /** After move N, the men in the targets are counted; 0 is the variant's own limit. */
  moveLimit?: number;
  name: string;
};

/** How good a move was, by the chances that it lost. */
export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
