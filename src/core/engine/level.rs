//! How well the engine plays.

use std::{fmt, str::FromStr};

use crate::excerpt::excerpt;

/// A point on the scale of `Skill Level`. It displays as its name if it has one, and else as `Skill 9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const NOVICE: Self = Self(1);
    pub const AMATEUR: Self = Self(4);
    pub const STRONG: Self = Self(7);
    /// Full strength.
    pub const MASTER: Self = Self(20);
    pub const NAMED: [(Self, &str); 4] = [
        (Self::NOVICE, "Novice"),
        (Self::AMATEUR, "Amateur"),
        (Self::STRONG, "Strong"),
        (Self::MASTER, "Master"),
    ];

    /// The level with this skill. Anything above full strength is full strength.
    pub fn of_skill(skill: u32) -> Self {
        Self(skill.min(Self::MASTER.0.into()) as u8)
    }

    pub const fn skill(self) -> u8 {
        self.0
    }

    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|&(level, _)| level == self).map(|(_, name)| name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => write!(f, "Skill {}", self.0),
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        for level in (0..=Self::MASTER.0).map(Self) {
            let spellings = [level.to_string(), format!("Skill {}", level.0)];
            if spellings.iter().any(|name| name.eq_ignore_ascii_case(text)) {
                return Ok(level);
            }
        }
        let names = Self::NAMED.map(|(_, name)| name).join(", ");
        Err(format!("unknown level '{}'; the levels are {names}", excerpt(text)))
    }
}
