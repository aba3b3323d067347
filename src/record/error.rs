//! What can be wrong with a record.

use crate::rules::{Color, Message, RulesError, Variant, Worded, errors};

errors! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum PdnError {
        NotText { line: usize } = "not-text",
        NotATag { text: String } = "tag",
        OpenComment = "open-comment",
        LongComment { most: usize } = "long-comment",
        OpenVariation = "open-variation",
        DeepVariation { most: usize } = "nested",
        Stray { sign: String } = "stray",
        LatePosition = "late-position",
        ManyBytes { most: usize } = "many-bytes",
        ManyPlies { most: usize } = "many-plies",
        ManyTags { most: usize } = "many-tags",
        UnknownGameType { text: String } = "game-type",
        FalseResult { given: &'static str, due: &'static str } = "result",
        AtMove { side: Color, number: u32, cause: RulesError } = "at-move",
        AtLine { line: usize, cause: Box<PdnError> } = "line",
        InCodePage { cause: Box<PdnError>, name: &'static str } = "code-page",
        LegalIn { cause: Box<PdnError>, name: Variant } = "advice",
    } wraps {
        Rules(RulesError),
    }
}

/// The first thing that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) struct Fault {
    pub line: usize,
    pub cause: PdnError,
    /// Where the variant was guessed, another in which the game is sound.
    pub legal_in: Option<Variant>,
}

impl Fault {
    pub(super) fn new(line: usize, cause: PdnError) -> Self {
        Self { line, cause, legal_in: None }
    }

    pub(super) fn explanation(&self) -> PdnError {
        let advise = |cause: PdnError, name| PdnError::LegalIn { cause: cause.into(), name };
        self.legal_in.into_iter().fold(self.cause.clone(), advise)
    }
}

impl Worded for Fault {
    fn message(&self) -> Message {
        PdnError::AtLine { line: self.line, cause: self.explanation().into() }.message()
    }
}
