// Generated from the requests' types by src/app/requests/declarations.rs.

export type BackUp = {
/**
 * Whether to report the text in numbered pieces, and answer with the last. A browser's strings are too short
 * for a large library.
 */
inPieces?: boolean | null, boards?: Array<KeptBoard> | null, };

export type BackupPiece = {
/**
 * That of the whole file.
 */
name: string,
/**
 * From 0.
 */
piece: number, text: string, };

export type BestLines = {
/**
 * The best first.
 */
lines: Array<LineView>, };

export type BoardView = { columns: number, rows: number,
/**
 * Whether the cells are holes in a lattice of triangles, where a column is half a step.
 */
lattice: boolean,
/**
 * The columns' letters, if those and the rows' numbers name every cell.
 */
letters: Array<string> | null, cells: Array<CellView>, };

/**
 * With `lower` the true score is at least the one given, and with `upper` at most.
 */
export type Bound = "lower" | "upper";

export type BySide<T> = { white: T, black: T, };

export type CellView = { name: string, column: number, row: number, dark: boolean,
/**
 * Whose home it lies in, in a race.
 */
home: Side | null, piece: PieceView | null, };

export type Change = "attend" | "leave" | "move" | "reply" | "undo" | "resign" | "draw";

export type ClockChoice = { name: string, minutes: number,
/**
 * In seconds.
 */
increment: number, };

/**
 * How the game has gone, as far as it has been reviewed.
 */
export type CourseView = {
/**
 * White's chances at the start and after each move, in thousandths.
 */
graph: Array<number>,
/**
 * The ply that lost most, from 1.
 */
worst: number | null,
/**
 * In percent.
 */
accuracy: BySide<number | null>, };

export type DeclaredCause = "resignation" | "agreement" | "time" | "recorded";

/**
 * An end that the board does not show, as a link carries it.
 */
export type DeclaredEnding = {
/**
 * A draw has none.
 */
winner: Side | null, cause: DeclaredCause, };

/**
 * The answer of an action that has nothing to say.
 */
export type Done = Record<symbol, never>;

/**
 * A file for the user to save.
 */
export type Download = { name: string, text: string, };

/**
 * Makes a position of men that were placed by hand.
 */
export type Edit = {
/**
 * Only its rules count.
 */
line: GameFields,
/**
 * By the names of their squares.
 */
pieces: { [key in string]: PieceView }, turn: Side, moveNumber: number, };

export type ExerciseEntry = { id: string, number: number, title: string,
/**
 * The heading that it stands under.
 */
group: string,
/**
 * The title of its variant, or that of one's own mistakes.
 */
part: string, variant: string,
/**
 * Whether it is made of one's own mistake.
 */
own: boolean, solved: boolean,
/**
 * Whether it is to be tried again.
 */
failed: boolean, };

export type ExerciseList = { exercises: Array<ExerciseEntry>,
/**
 * A recent game of one's own whose mistakes have not been looked for. `review-game` finds them.
 */
unreviewed: number | null, };

/**
 * An exercise, and how a try at it stands after its last move.
 */
export type ExerciseState = {
/**
 * Its id.
 */
name: string, number: number, title: string, group: string,
/**
 * What a lesson teaches.
 */
introduction: string | null, task: string,
/**
 * The solver's.
 */
side: Side,
/**
 * Those that the men have to reach.
 */
squares: Array<string>,
/**
 * The move that an own mistake was.
 */
played: MoveView | null,
/**
 * How many plies of its game came before an own mistake.
 */
earlierPlies: number,
/**
 * The id of the exercise to go on with.
 */
next: string | null, state: Outcome,
/**
 * What is said of the last move. For a wrong one, it follows that move's text.
 */
message: string | null,
/**
 * The last move, if it was wrong.
 */
wrongMove: string | null,
/**
 * The captures that follow a solved combination.
 */
aftermath: Array<string>,
/**
 * The men that it has given and taken.
 */
count: string | null,
/**
 * The positions to be shown before `position`.
 */
steps: Array<PositionView>, position: PositionView,
/**
 * Every right move.
 */
solutions: Array<MoveView>,
/**
 * The first names the man to move, and the second gives the move away.
 */
hints: [string, string] | null, };

export type ExportStudy = Study;

/**
 * A request that the client is to send next.
 */
export type FollowUp = { action: string, };

/**
 * A game with nothing left out, as an answer names it.
 */
export type FullGameSpec = { variant: string,
/**
 * The first position.
 */
fen: string, moves: Array<string>,
/** After move N, a side with a man at home loses; 0 is no deadline. */
homeDeadline?: number,
/** After move N, the men in the targets are counted; 0 is the variant's own limit. */
moveLimit?: number,
/** Black loses if it is still copying White after move N; 0 allows copying. */
mirrorLimit?: number,
/** How Corners is won: last-reply, first or filled. */
finish?: "last-reply" | "first" | "filled", };

/**
 * What a list shows of a saved game.
 */
export type GameEntry = { id: number, shelf: Shelf, date: string | null, time: string | null, event: string | null, round: string | null,
/**
 * Its title, in the user's language.
 */
variant: string,
/**
 * Its name, as a request gives it.
 */
variantName: string, players: BySide<string>, plies: number,
/**
 * With White's points first; nothing while the game is unfinished.
 */
result: string | null, };

/**
 * A [`GameSpec`] that has not been read yet. Serde would lose the code and the language of an error in it.
 */
export type GameFields = { variant?: string,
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
finish?: "last-reply" | "first" | "filled", };

export type GameList = { games: Array<GameEntry>, counts: ShelfCounts, };

/**
 * Rules, a first position and moves. What is left out is the variant's own.
 */
export type GameSpec = { variant?: string,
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
finish?: "last-reply" | "first" | "filled", };

/**
 * A saved game as it stands.
 */
export type GameState = { summary: GameEntry, position: PositionView,
/**
 * The side that the computer plays.
 */
computer: Side | null,
/**
 * The milliseconds that are left.
 */
clocks: BySide<number> | null, clockRuns: boolean, canUndo: boolean,
/**
 * Whether the person has won or lost against the computer.
 */
verdict: string | null,
/**
 * What the person must heed now.
 */
warning: string | null,
/**
 * Says where the game as it was has been kept, if the change would have erased something.
 */
note: string | null,
/**
 * Whether the game ended, as by a fallen flag, before the change could be made.
 */
tooLate: boolean, };

/**
 * What `export-study` gives, with the coach's marks, comments and lines as far as the main line is the saved game.
 */
export type GetAnnotated = Study;

export type GetBestLines = { line: GameFields, };

export type GetBoard = { line: GameFields,
/**
 * How the game ended in this position, if the board does not show it.
 */
ending?: DeclaredEnding | null, };

/**
 * Reads a game without touching its clocks.
 */
export type GetGame = { game: number, };

export type GetHint = { game: number, };

export type GetRecord = { game: number, };

/**
 * Has the computer move, if it is its turn.
 */
export type GetReply = { game: number, };

export type GetScale = Record<symbol, never>;

export type GetSetup = {
/**
 * The language that is chosen in the page's own menu.
 */
chosen?: string | null,
/**
 * The browser's languages, the best first.
 */
known?: Array<string> | null, };

/**
 * It is written as hexadecimal digits. Copies that have gone different ways share it.
 */
export type Identity = string;

/**
 * The games are in the file that comes with it.
 */
export type Import = {
/**
 * They serve where a game's tags give none.
 */
rules?: GameFields | null,
/**
 * Whether to save nothing, and answer with a question, if the variant has to be guessed.
 */
careful?: boolean | null, };

export type ImportAnswer = { question: string, } | Imported;

export type ImportProgress = {
/**
 * The share of the file that has been read.
 */
done: number, games: number, };

export type Imported = { summary: string,
/**
 * The numbers of the games that were added.
 */
ids: Array<number>,
/**
 * How many were in the library already.
 */
skipped: number,
/**
 * Why games were left out.
 */
faults: Array<string>,
/**
 * Where the last game that was added is.
 */
shelf: Shelf | null, };

/**
 * Follows `exercise`.
 */
export type KeepResult = { name: string, solved: boolean, failed: boolean, };

/**
 * Follows `review-game`.
 */
export type KeepReview = { game: number, review: unknown, };

export type KeptBoard = {
/**
 * The page's name for it.
 */
key: string,
/**
 * The number of the saved game that it is a review of.
 */
game: number | null, line: GameFields, nodes: Array<StudyNode>,
/**
 * Whatever else the page keeps with it.
 */
rest: object, };

export type LanguageChoice = { name: string, title: string, };

export type LevelChoice = { name: string, title: string, skill: number, };

/**
 * By action.
 */
export type LibraryAnswers = { setup: Setup, scale: Scale, board: PositionView, edit: PositionView, "best-lines": BestLines, "new-game": SavedAs, rematch: SavedAs, game: GameState, "update-game": GameState, reply: GameState, "offer-draw": GameState, hint: MoveView, rate: RatingView, "review-game": Mistakes, "keep-review": Mistakes, "game-record": Download, annotated: Download, study: OpenedStudy, "export-study": Download, "save-study": SaveAnswer, exercises: ExerciseList, exercise: ExerciseState, "keep-result": Done, games: GameList, shelve: Shelved, import: ImportAnswer, backup: BackupPiece, restore: Restored, };

/**
 * What a long action sends before its answer.
 */
export type LibraryReports = { "best-lines": BestLines, "review-game": ReviewProgress, import: ImportProgress, backup: BackupPiece, };

/**
 * By action.
 */
export type LibraryRequests = { setup: GetSetup, scale: GetScale, board: GetBoard, edit: Edit, "best-lines": GetBestLines, "new-game": NewGame, rematch: Rematch, game: GetGame, "update-game": UpdateGame, reply: GetReply, "offer-draw": OfferDraw, hint: GetHint, rate: Rate, "review-game": ReviewGame, "keep-review": KeepReview, "game-record": GetRecord, annotated: GetAnnotated, study: OpenStudy, "export-study": ExportStudy, "save-study": SaveStudy, exercises: ListExercises, exercise: TryExercise, "keep-result": KeepResult, games: ListGames, shelve: Shelve, import: Import, backup: BackUp, restore: Restore, };

/**
 * One of the best moves, with the play that is expected after it. Its scores are for White.
 */
export type LineView = { lead: number,
/**
 * In thousandths.
 */
chances: number,
/**
 * The moves until the end, if that is proven.
 */
provenIn: number | null, bound: Bound | null, standstill: Standstill | null, depth: number, moves: Array<MoveView>, };

export type ListExercises = {
/**
 * The course, or else the puzzles.
 */
lessons?: boolean | null, };

/**
 * What is left out does not narrow the list, except that removed games must be asked for.
 */
export type ListGames = {
/**
 * Words that must all be in the players' names, the event, the site, the date or the time, or be the
 * game's number.
 */
text?: string | null, shelf?: Shelf | null, variant?: string | null,
/**
 * As in PDN, with White's points first.
 */
result?: string | null, identity?: Identity | null, order?: Order | null, offset?: number | null, limit?: number | null,
/**
 * Whether to leave out one's own games that were left before the first move.
 */
begun?: boolean | null, };

export type Mistakes = {
/**
 * The ids of the puzzles that the player's own mistakes in this game have become.
 */
mistakes: Array<string>, };

export type MoveView = { text: string,
/**
 * The squares that its man stands on, from the first to the last.
 */
route: Array<string>, captured: Array<string>,
/**
 * Every route by which a legal move of draughts can be entered.
 */
routes?: Array<Array<string>>,
/**
 * The landings on those routes that crown its man.
 */
crowns?: Array<string>, };

export type NewGame = { line?: GameFields | null,
/**
 * The computer's. Without it, two people play.
 */
skill?: number | null,
/**
 * The computer's rating, which takes the place of its skill.
 */
elo?: number | null,
/**
 * The person's. Without it, the side is drawn by lot.
 */
side?: Side | null,
/**
 * A name, or `MINUTES+SECONDS`.
 */
clock?: string | null, };

/**
 * Draws the game if the opponent agrees. A second person at the board has agreed already.
 */
export type OfferDraw = { game: number,
/**
 * The position that the user saw.
 */
fen: string, };

export type OpenStudy = { game: number, };

export type OpenedStudy = { game: GameState, nodes: Array<StudyNode>,
/**
 * The game's fingerprint.
 */
seen: string, identity: Identity,
/**
 * How the game ended, if the board does not show it.
 */
ending: DeclaredEnding | null, annotator: string | null,
/**
 * The whole of the tag `Event`, which a list may shorten.
 */
title: string | null, };

export type Order = "added" | "newest" | "oldest";

/**
 * What the last move of a try has come to.
 */
export type Outcome = "open" | "wrong" | "right" | "solved";

export type PieceView = { side: Side, king: boolean, };

export type PositionView = {
/**
 * The game that has led to it.
 */
line: FullGameSpec, board: BoardView, fen: string, turn: Side, moveNumber: number,
/**
 * The number of the game's first move.
 */
firstNumber: number,
/**
 * Whether that move was by the side that usually moves second.
 */
opensSecond: boolean, over: boolean,
/**
 * Whose move it is, or how the game ended.
 */
status: string,
/**
 * What the mover must heed now.
 */
warning: string | null, goal: string,
/**
 * The house rules in force.
 */
rules: string | null, legal: Array<MoveView>, last: MoveView | null, };

export type Rate = { game: number,
/**
 * From 1.
 */
ply: number, };

/**
 * The coach's verdict on one move of a saved game.
 */
export type RatingView = {
/**
 * From 1.
 */
ply: number, side: Side, played: MoveView, best: MoveView,
/**
 * The expected play, which begins with `best`.
 */
line: Array<string>,
/**
 * The expected play, which begins with `played`.
 */
sequel: Array<string>, verdict: Verdict,
/**
 * Such as `?!`; empty for a good move.
 */
mark: string,
/**
 * White's lead after the move.
 */
lead: number,
/**
 * White's chances after `best` and after `played`, in thousandths.
 */
chances: [number, number], comment: string, };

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

export type Rematch = { game: number, };

/**
 * An answer or a refusal, as it is sent. It displays as one line of JSON.
 */
export type Reply = { id: unknown,
/**
 * The search was called off, and this is what it had found.
 */
cancelled?: boolean,
/**
 * What the user should be told besides, such as that a damaged file was set aside.
 */
notices?: Array<string>,
/**
 * The request that saves what a search has found. The fields of its answer replace those of this one.
 */
followUp?: FollowUp, };

/**
 * The backup is the file that comes with it.
 */
export type Restore = Record<symbol, never>;

export type Restored = { summary: string,
/**
 * For the page to add to its own.
 */
boards: Array<KeptBoard>, };

export type ReviewGame = { game: number, };

export type ReviewProgress = { rating: RatingView, course: CourseView | null, };

export type RuleChoice = { field: keyof VariantChoice['rules'],
/**
 * The id of its text.
 */
key: string,
/**
 * Its values, unless it is a number.
 */
words: Array<string>, };

export type SaveAnswer = { game: number, identity: Identity, } | { question: string, seen: string, };

export type SaveStudy = {
/**
 * That of the study which this board is saved as. A study that was opened is saved over itself without it.
 */
identity?: Identity | null,
/**
 * The fingerprint of the study that may be replaced.
 */
seen?: string | null,
/**
 * Whether to make a new study in any case.
 */
copy?: boolean | null,
/**
 * The rules, and the first position.
 */
line: GameFields, nodes: Array<StudyNode>,
/**
 * The saved game that it was opened from.
 */
game?: number | null,
/**
 * How its main line ended, if the board does not show it.
 */
ending?: DeclaredEnding | null,
/**
 * After how many plies it did. The moves that were tried from there on become a side line.
 */
endedAt?: number | null, title?: string | null, };

export type SavedAs = {
/**
 * The number of the game.
 */
game: number, };

export type Scale = {
/**
 * The rating of each skill from 0, in words.
 */
ratings: Array<string>, };

export type Setup = { language: string, languages: Array<LanguageChoice>,
/**
 * Every text that has no variables, by its id.
 */
texts: { [key in string]: string }, variants: Array<VariantChoice>, levels: Array<LevelChoice>, houseRules: Array<RuleChoice>, clocks: Array<ClockChoice>,
/**
 * The most that a house rule can be.
 */
greatestSetting: number,
/**
 * The milliseconds after which an open game has to be attended to again.
 */
heartbeat: number, };

/**
 * The part of the library in which a game is listed.
 */
export type Shelf = "own" | "imported" | "studies" | "removed";

/**
 * How many games on each shelf fit the search.
 */
export type ShelfCounts = { own: number, imported: number, studies: number, removed: number, };

/**
 * Removes games, or brings them back.
 */
export type Shelve = { games: Array<number>, removed: boolean, };

export type Shelved = { removed: boolean, };

export type Side = "white" | "black";

/**
 * The men that each side has in its target during a standstill. The side with more would win.
 */
export type Standstill = { white: number, black: number, };

/**
 * A study as the page has it.
 */
export type Study = {
/**
 * The rules, and the first position.
 */
line: GameFields, nodes: Array<StudyNode>,
/**
 * The saved game that it was opened from.
 */
game?: number | null,
/**
 * How its main line ended, if the board does not show it.
 */
ending?: DeclaredEnding | null,
/**
 * After how many plies it did. The moves that were tried from there on become a side line.
 */
endedAt?: number | null, title?: string | null, };

/**
 * One move. The first node is the start, and has none. Of the nodes with one parent, the first is the main line.
 */
export type StudyNode = {
/**
 * The place of an earlier node.
 */
parent: number, text: string, comment: string,
/**
 * As PDN numbers them.
 */
marks: Array<number>,
/**
 * The comment that opens its side line.
 */
preface: string, };

/**
 * One try at an exercise, from its start. The replies are always the same, so nothing is kept between requests.
 */
export type TryExercise = {
/**
 * The course, or else the puzzles.
 */
lessons: boolean,
/**
 * An id, or a number.
 */
name: string,
/**
 * The solver's own moves so far.
 */
moves: Array<string>,
/**
 * Whether a move of the solution has been shown in this try.
 */
shown: boolean,
/**
 * Whether this try has had a wrong move.
 */
slipped: boolean, };

export type UpdateGame = { game: number, change: Change,
/**
 * The position that the user saw, which another window may have left behind.
 */
fen?: string | null,
/**
 * The move, for `move` and `reply`.
 */
text?: string | null,
/**
 * Which of two people resigns.
 */
side?: Side | null, };

export type VariantChoice = { name: string, title: string, race: boolean,
/**
 * The house rules that it has, with their defaults.
 */
rules: {
/** After move N, a side with a man at home loses; 0 is no deadline. */
homeDeadline?: number,
/** After move N, the men in the targets are counted; 0 is the variant's own limit. */
moveLimit?: number,
/** Black loses if it is still copying White after move N; 0 allows copying. */
mirrorLimit?: number,
/** How Corners is won: last-reply, first or filled. */
finish?: "last-reply" | "first" | "filled", }, };

/**
 * How good a move was, by how far it lowered the mover's chances.
 */
export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
