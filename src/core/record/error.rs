//! What can be wrong with a record.

use std::{error::Error, fmt};

use crate::{
    message::{Message, ToMessage, errors},
    rules::{Color, RulesError, Variant},
};

errors! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum PdnError {
        NotText { line: usize } = "not-text":
            "line {line} holds a zero byte, so this is not a text file, or is UTF-16 with no byte-order mark; save it as UTF-8",
        NotATag { text: String } = "tag": "'{text}' is not a tag, such as [White \"name\"]",
        OpenComment = "open-comment": "a comment that opens with { is not closed",
        LongComment { most: usize } = "long-comment":
            "a comment that opens with { is not closed within {most} bytes",
        OpenVariation = "open-variation": "a variation that opens with ( is not closed",
        DeepVariation { most: usize } = "nested": "variations are nested more than {most} deep",
        Stray { sign: String } = "stray": "this {sign} closes nothing",
        LatePosition = "late-position": "a position can be set up only before the first move",
        StrayRule { text: String, name: &'static str } = "stray-rule":
            "'{text}' would not be read as a rule; write it as a tag named {name}",
        RuleTwice { name: String } = "rule-twice": "the tag {name} is given twice, with different values",
        ManyBytes { most: usize } = "many-bytes": "the game holds more than {most} bytes",
        ManyPlies { most: usize } = "many-plies": "the game holds more than {most} plies",
        ManyTags { most: usize } = "many-tags": "the game holds more than {most} tags",
        UnknownGameType { text: String } = "game-type": "GameType {text} is not a game that ugolki plays",
        FalseResult { given: &'static str, due: &'static str } = "result":
            "the result is given as {given}, but by the rules it is {due}",
        AtMove { side: Color, number: u32, cause: RulesError } = "at-move": "{side}'s move {number}: {cause}",
        AtLine { line: usize, cause: Box<PdnError> } = "line": "line {line}: {cause}",
        InCodePage { cause: Box<PdnError>, name: &'static str } = "code-page":
            "{cause}; the file is not UTF-8, and its code page was guessed to be {name}, so try saving it as UTF-8",
        LegalIn { cause: Box<PdnError>, name: Variant } = "advice":
            "{cause}; the game would be legal with --variant {name}",
    } wraps {
        Rules(RulesError),
    }
}

/// The first thing that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub cause: PdnError,
    /// Where the variant was guessed, another in which the game is sound.
    pub legal_in: Option<Variant>,
}

impl Fault {
    pub(super) fn new(line: usize, cause: PdnError) -> Self {
        Self { line, cause, legal_in: None }
    }

    /// The cause, with advice on the variant if there is any.
    pub(super) fn explanation(&self) -> PdnError {
        let cause = self.cause.clone();
        match self.legal_in {
            Some(name) => PdnError::LegalIn { cause: cause.into(), name },
            None => cause,
        }
    }
}

impl ToMessage for Fault {
    fn message(&self) -> Message {
        PdnError::AtLine { line: self.line, cause: self.explanation().into() }.message()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl Error for Fault {}
