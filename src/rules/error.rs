//! Why a variant, a house rule, a position or a move was refused.

use super::{Color, Finish, Message, Move, Reason, Variable, Variant, Worded, errors};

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
    /// A move was offered after the end.
    GameOver {
        /// The move as given.
        text: String,
        /// How the game ended.
        reason: Reason,
    },
}

impl Worded for RulesError {
    fn message(&self) -> Message {
        let (code, text, detail) = match self {
            Self::BadRule(cause) => return cause.message(),
            Self::UnknownVariant(text) => ("unknown-variant", text, ("names", Variant::names().value())),
            Self::UnknownFinish(text) => ("unknown-finish", text, ("names", Finish::NAMES.to_vec().value())),
            Self::BadPosition { text, cause } => ("bad-position", text, ("cause", cause.value())),
            Self::IllegalMove { text, cause } => ("illegal-move", text, ("cause", cause.value())),
            Self::GameOver { text, reason } => ("game-over", text, ("reason", reason.value())),
        };
        Message { code, values: vec![("text", text.value()), detail] }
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
        NotAMoveNumber { name: &'static str, text: String, most: u32 } = "bad-rule",
        NotInVariant { name: &'static str, variant: Variant } = "no-such-rule",
    }
}

errors! {
    /// What is wrong with a position.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum FenError {
        Empty = "empty",
        MenOutOfRange { side: Color, count: u32, most: u32 } = "men",
        WrongRowCount { count: usize, given: usize } = "rows",
        WrongRowLength { text: String, count: usize } = "row",
        NotAMan { text: String } = "sign",
        NoTurn = "turn-missing",
        BadFields = "fields",
        BadTurn { text: String } = "turn",
        BadMoveNumber { text: String, most: u32 } = "move-number",
        TurnNotFirst = "turn-first",
        SideTwice { side: Color } = "side-twice",
        SquareTwice { square: String } = "square-twice",
        NotAList { text: String } = "no-list",
        ListMissing = "lists",
        NotASquare { text: String } = "no-playing-square",
        BadCount { text: String, most: u32 } = "count",
        BackwardRange { text: String } = "range",
        SharedSquare { square: String } = "shared",
        EmptyBoard = "empty-board",
        NoLastMover { side: Color } = "no-mover",
        TooManyPieces { side: Color, count: usize, most: usize } = "pieces",
        Uncrowned { side: Color, square: String } = "uncrowned",
    }
}

errors! {
    /// What is wrong with a move.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum MoveError {
        BadRaceNotation = "race-notation",
        BadNotation { example: &'static str } = "notation",
        OneSquare = "two-squares",
        NotASquare { text: String } = "no-square",
        NotAPlayingSquare { text: String } = "no-playing-square",
        NoMan { side: Color, square: String } = "no-man",
        NoPiece { side: Color, square: String } = "no-piece",
        EndsAtStart = "circle",
        Occupied { square: String } = "occupied",
        Unreachable { from: String, to: String } = "no-way",
        NotAJump { from: String, to: String } = "no-jump",
        Ambiguous { moves: Vec<Move> } = "ambiguous",
        MustCapture { side: Color, moves: Vec<Move> } = "must-capture",
        NoCapture { side: Color } = "no-capture",
        /// `from` is a square, or in the short notation a column.
        Stuck { side: Color, from: String } = "stuck",
        OnlyOthers { side: Color, from: String, moves: Vec<Move> } = "only",
        OtherPosition = "not-here",
        GameTooLong { most: usize } = "too-long",
    }
}
