//! Why a variant, a house rule, a position or a move was refused.

use super::{Color, Finish, Move, Reason, Variant};
use crate::message::{Message, ToMessage, ToValue, errors};

/// A variant, position or move that the rules refuse. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// No variant has this name.
    UnknownVariant(String),
    /// No way to finish has this name.
    UnknownFinish(String),
    /// A house rule cannot be as it was given.
    BadRule(HouseRuleError),
    /// The text is not a position of this variant.
    BadPosition {
        /// The position as given.
        text: String,
        /// What is wrong with it.
        cause: FenError,
    },
    /// The text is not a legal move here.
    IllegalMove {
        /// The move as given.
        text: String,
        /// What is wrong with it.
        cause: MoveError,
    },
    /// A search was to choose among no moves.
    NoSearchMoves,
    /// A move was offered after the end.
    GameOver {
        /// The move as given.
        text: String,
        /// How the game ended.
        reason: Reason,
    },
}

impl ToMessage for RulesError {
    fn message(&self) -> Message {
        match self {
            Self::BadRule(cause) => cause.message(),
            Self::NoSearchMoves => Message {
                code: "no-search-moves",
                english: "the list of moves to search is empty",
                values: Vec::new(),
            },
            Self::UnknownVariant(text) => Message {
                code: "unknown-variant",
                english: "unknown variant '{text}'; the variants are {names}",
                values: vec![("text", text.value()), ("names", Variant::names().value())],
            },
            Self::UnknownFinish(text) => Message {
                code: "unknown-finish",
                english: "unknown finish '{text}'; it is last-reply, first or filled",
                values: vec![("text", text.value()), ("names", Finish::NAMES.to_vec().value())],
            },
            Self::BadPosition { text, cause } => Message {
                code: "bad-position",
                english: "bad position '{text}': {cause}",
                values: vec![("text", text.value()), ("cause", cause.value())],
            },
            Self::IllegalMove { text, cause } => Message {
                code: "illegal-move",
                english: "illegal move '{text}': {cause}",
                values: vec![("text", text.value()), ("cause", cause.value())],
            },
            Self::GameOver { text, reason } => Message {
                code: "game-over",
                english: "illegal move '{text}': the game is over ({reason})",
                values: vec![("text", text.value()), ("reason", reason.value())],
            },
        }
    }
}

impl std::fmt::Display for RulesError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for RulesError {}

errors! {
    /// What is wrong with a house rule, which goes by the `name` that it was given under.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum HouseRuleError {
        NotAMoveNumber { name: &'static str, text: String, most: u32 } = "bad-rule":
            "{name} takes a move number from 0 to {most}, not '{text}'",
        NotInVariant { name: &'static str, variant: Variant } = "no-such-rule":
            "{variant} has no rule {name}",
    }
}

errors! {
    /// What is wrong with a position.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum FenError {
        Empty = "empty": "it is empty",
        MenOutOfRange { side: Color, count: u32, most: u32 } = "men":
            "{side} has {count} men, and needs from 1 to {most}",
        WrongRowCount { count: usize, given: usize } = "rows":
            "the board of this variant has {count} rows, not {given}",
        WrongRowLength { text: String, count: usize } = "row":
            "the row '{text}' does not have {count} squares",
        NotAMan { text: String } = "sign": "'{text}' is not a man; White's are P and Black's are p",
        NoTurn = "turn-missing": "the side to move (w or b) is missing",
        BadFields = "fields": "after the board come the side to move and the move number, as in 'w 1'",
        BadTurn { text: String } = "turn": "the side to move is w or b, not '{text}'",
        BadMoveNumber { text: String, most: u32 } = "move-number":
            "'{text}' is not a move number from 1 to {most}",
        TurnNotFirst = "turn-first": "a position starts with the side to move, as in W:W21,22,K5:B1-12",
        SideTwice { side: Color } = "side-twice": "{side}'s pieces are listed twice",
        SquareTwice { square: String } = "square-twice": "{square} is listed twice",
        NotAList { text: String } = "no-list": "'{text}' is not a list of White's or Black's pieces",
        ListMissing = "lists": "it needs a list for White and one for Black, as in W:W21,22,K5:B1-12",
        NotASquare { text: String } = "no-playing-square": "'{text}' is not a playing square",
        BadCount { text: String, most: u32 } = "count": "'{text}' is not a count from 0 to {most}",
        BackwardRange { text: String } = "range": "the range '{text}' runs backwards",
        SharedSquare { square: String } = "shared": "both sides have a piece on {square}",
        EmptyBoard = "empty-board": "the board is empty",
        NoLastMover { side: Color } = "no-mover": "{side} has no piece, and so cannot have just moved",
        TooManyPieces { side: Color, count: usize, most: usize } = "pieces":
            "{side} has {count} pieces, and can have at most {most}",
        Uncrowned { side: Color, square: String } = "uncrowned":
            "{side}'s man on {square} would be a king; write it with a K",
    }
}

errors! {
    /// What is wrong with a move.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum MoveError {
        BadRaceNotation = "race-notation": "a move is a list of squares, as in c3-d3 or b1:d1:d3",
        BadNotation { example: &'static str } = "notation": "a move is a list of squares, as in {example}",
        OneSquare = "two-squares": "a move needs two squares, as in c3-d3",
        NotASquare { text: String } = "no-square": "'{text}' is not a square",
        NotAPlayingSquare { text: String } = "no-playing-square": "'{text}' is not a playing square",
        NoMan { side: Color, square: String } = "no-man": "{side} has no man on {square}",
        NoPiece { side: Color, square: String } = "no-piece": "{side} has no piece on {square}",
        EndsAtStart = "circle": "it ends where it began",
        Occupied { square: String } = "occupied": "{square} is occupied",
        Unreachable { from: String, to: String } = "no-way":
            "no step or chain of jumps leads from {from} to {to}",
        NotAJump { from: String, to: String } = "no-jump": "{from} to {to} is not a jump",
        Ambiguous { moves: Vec<Move> } = "ambiguous": "it is ambiguous, and could be {moves}",
        MustCapture { side: Color, moves: Vec<Move> } = "must-capture":
            "{side} must capture: {moves} is compulsory",
        NoCapture { side: Color } = "no-capture": "{side} has nothing to capture",
        /// `from` is a square, or in the short notation a column.
        Stuck { side: Color, from: String } = "stuck": "{side} has no move from {from}",
        OnlyOthers { side: Color, from: String, moves: Vec<Move> } = "only":
            "from {from}, {side} can only play {moves}",
        OtherPosition = "not-here": "it is not legal here",
        GameTooLong { most: usize } = "too-long": "a game may hold no more than {most} plies",
    }
}
