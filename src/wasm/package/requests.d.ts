// Generated from the requests' types by src/app/requests/declarations.rs.

export type About = { version: string, variants: Array<VariantRules>,
/**
 * The rating of each `skill`, from 0.
 */
ratings: Array<number>, };

/**
 * In percent, over the moves that were reviewed. It is `null` for a side that has none.
 */
export type Accuracy = { white: number | null, black: number | null, };

export type Action = { "action": "position" } | { "action": "move" } & MoveRequest | { "action": "analyse" } & AnalyseRequest | { "action": "review" } & ReviewRequest | { "action": "picture" } & PictureRequest | { "action": "record" } & RecordRequest | { "action": "about" } | { "action": "cancel" } & CancelRequest;

export type AnalyseRequest = { lines?: number,
/**
 * The only moves to consider.
 */
searchmoves?: readonly string[], };

/**
 * By action.
 */
export type Answers = { position: Position, move: ChosenMove, analyse: Lines, review: Review, picture: Picture, record: WrittenRecord, about: About, };

/**
 * With `lower` the true score is at least the one given, and with `upper` at most.
 */
export type Bound = "lower" | "upper";

export type CancelRequest = {
/**
 * The `id` of a request that is to answer at once with what it has.
 */
target?: unknown, };

export type ChosenMove = { move: string,
/**
 * 100 is one move of a race, or one man.
 */
cp?: number,
/**
 * A proven win in so many moves, or below zero a loss.
 */
mate?: number,
/**
 * The chances of a win, a draw and a loss, in thousandths.
 */
wdl: [number, number, number],
/**
 * Present if `cp` is only a limit of the score, because the search ended within a depth.
 */
bound?: Bound,
/**
 * Present if the line of a race runs into a standstill, which the move limit would decide.
 */
standstill?: Standstill, };

/**
 * The game that a request is about, and the limits of its search.
 */
export type Common = { variant?: string,
/**
 * The first position.
 */
fen?: string,
/**
 * The moves since then.
 */
moves?: readonly string[],
/**
 * One game's text, in place of `fen` and `moves`. Its own tags come before the fields for the rules.
 */
pdn?: string,
/** After move N, a side with a man at home loses; 0 is no deadline. */
homeDeadline?: number,
/** After move N, the men in the targets are counted; 0 is the variant's own limit. */
moveLimit?: number,
/** Black loses if it is still copying White after move N; 0 allows copying. */
mirrorLimit?: number,
/** How Corners is won: last-reply, first or filled. */
finish?: "last-reply" | "first" | "filled", nodes?: number, depth?: number,
/**
 * In milliseconds.
 */
movetime?: number, };

export type Envelope = {
/**
 * Comes back in the answer.
 */
id?: unknown,
/**
 * The language of the coach's words, and of an error.
 */
lang?: string, };

/**
 * One of the best moves, with the play that is expected after it.
 */
export type Line = { depth: number,
/**
 * Empty if the game is over.
 */
moves: Array<string>,
/**
 * 100 is one move of a race, or one man.
 */
cp?: number,
/**
 * A proven win in so many moves, or below zero a loss.
 */
mate?: number,
/**
 * The chances of a win, a draw and a loss, in thousandths.
 */
wdl: [number, number, number],
/**
 * Present if `cp` is only a limit of the score, because the search ended within a depth.
 */
bound?: Bound,
/**
 * Present if the line of a race runs into a standstill, which the move limit would decide.
 */
standstill?: Standstill, };

export type Lines = {
/**
 * The best first.
 */
lines: Array<Line>, };

export type MoveRequest = { level?: string,
/**
 * A finer scale, on which 20 is full strength. Of `level`, `skill` and `elo`, the weakest holds.
 */
skill?: number,
/**
 * A rating, from the first to the last of the `ratings` that `about` gives.
 */
elo?: number,
/**
 * Picks among nearly equal moves in the opening.
 */
variety?: boolean,
/**
 * Prefers racing to blocking in Chinese checkers, for shorter games.
 */
haste?: boolean,
/**
 * Fixes the choices of a weak level and of `variety`; 0 leaves them to chance.
 */
seed?: number,
/**
 * White's clock, in milliseconds.
 */
wtime?: number, btime?: number,
/**
 * What White gains with each move.
 */
winc?: number, binc?: number,
/**
 * The moves until more time comes.
 */
movestogo?: number, };

export type Picture = { svg: string, };

export type PictureRequest = { flip?: boolean,
/**
 * Moves that are legal, or were just played.
 */
arrows?: readonly string[], };

export type Position = { fen: string, turn: Side,
/**
 * Every legal move.
 */
moves: Array<string>,
/**
 * The given moves, in the engine's own spelling.
 */
played: Array<string>,
/**
 * `*` while the game goes on; else as a record has it, such as `1-0`.
 */
result: string, reason: string | null, };

/**
 * The coach's verdict on one move.
 */
export type Rating = {
/**
 * The game's place in its file, from 1.
 */
game: number,
/**
 * The move's place in the game, from 1.
 */
ply: number,
/**
 * The move that was played.
 */
move: string,
/**
 * The best move; the played one if nothing was lost.
 */
best: string,
/**
 * The expected play, which begins with `best`.
 */
line: Array<string>,
/**
 * The expected play, which begins with `move`.
 */
sequel: Array<string>,
/**
 * What the move cost: 100 is one move of a race, or one man.
 */
loss: number,
/**
 * It follows the difference between the two `chances`.
 */
verdict: Verdict,
/**
 * White's lead after the move, on the scale of `loss`; a proven result is ±1000.
 */
eval: number,
/**
 * White's expected score after `best` and after `move`, in thousandths.
 */
chances: [number, number],
/**
 * A short key for the reason that `comment` gives, if it gives one.
 */
reason: string | null,
/**
 * The coach's words.
 */
comment: string, };

export type RecordRequest = {
/**
 * Such as `White`, `Black` and `Event`. `Result` ends a game that the rules have not ended.
 */
tags?: { [key in string]: string }, };

/**
 * What a request gets in place of its answer.
 */
export type Refusal = {
/**
 * The cause, in the language of `lang`.
 */
error: string,
/**
 * A fixed key, such as `illegal-move`.
 */
code: string,
/**
 * From 1, where a move is at fault.
 */
ply?: number, };

export type Review = { moves: Array<Rating>, accuracy: Accuracy, };

export type ReviewRequest = {
/**
 * For one move alone, from 1.
 */
ply?: number, };

export type Side = "white" | "black";

/**
 * The men that each side has in its target during a standstill. The side with more would win.
 */
export type Standstill = { white: number, black: number, };

/**
 * A variant, with the defaults of the house rules that it has.
 */
export type VariantRules = { name: string,
/** After move N, a side with a man at home loses; 0 is no deadline. */
homeDeadline?: number,
/** After move N, the men in the targets are counted; 0 is the variant's own limit. */
moveLimit?: number,
/** Black loses if it is still copying White after move N; 0 allows copying. */
mirrorLimit?: number,
/** How Corners is won: last-reply, first or filled. */
finish?: "last-reply" | "first" | "filled", };

/**
 * How good a move was, by how far it lowered the mover's chances.
 */
export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export type WrittenRecord = { pdn: string, };
