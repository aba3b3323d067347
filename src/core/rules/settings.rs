//! The house rules of a race.

use std::{fmt, str::FromStr};

use super::{HOUSE_RULES, RulesError, Variant};

/// The house settings of a race. A move number above 10,000 counts as 10,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    /// After this move, a side with a man at home loses. 0 is no deadline, and the default is [`Self::OWN`].
    pub home_deadline: u32,
    /// After this move, the men in the targets are counted. 0 is the variant's own limit.
    pub move_limit: u32,
    /// Black loses if the position is its own mirror image after this move. 0 allows copying.
    pub mirror_limit: u32,
    /// How the race is won, in the variants of Corners.
    pub finish: Finish,
}

impl Settings {
    /// The value of `home_deadline` that asks for the variant's own deadline. A game's settings hold that
    /// deadline in its place.
    pub const OWN: u32 = u32::MAX;
    #[doc(hidden)]
    pub const MAX: u32 = 10_000;

    /// The settings as they hold in a variant: with its own deadline if that is asked for, and without the rules
    /// that it lacks.
    #[doc(hidden)]
    pub fn in_force(mut self, variant: Variant) -> Self {
        for rule in HOUSE_RULES.iter().filter(|rule| !(rule.applies_to)(variant)) {
            (rule.set)(&mut self, (rule.get)(Self::default()));
        }
        if self.home_deadline == Self::OWN {
            self.home_deadline = variant.info().deadline;
        }
        self
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { home_deadline: Self::OWN, move_limit: 0, mirror_limit: 0, finish: Finish::default() }
    }
}

/// How a race is won. It displays as, and parses from, `last-reply`, `first` or `filled`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finish {
    /// All men are in the target after Black's move, so Black has a last reply to a finished White.
    #[default]
    LastReply,
    /// The first side with all its men in its target wins at once.
    First,
    /// As `First`, and also once the target is full with one of the side's own men in it.
    Filled,
}

impl Finish {
    pub(crate) const ALL: [Self; 3] = [Self::LastReply, Self::First, Self::Filled];

    pub(crate) const NAMES: [&str; 3] = ["last-reply", "first", "filled"];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for Finish {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        let known = Self::ALL.into_iter().find(|finish| finish.name().eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| RulesError::UnknownFinish(name.into()))
    }
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
