//! How well the engine plays.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::scale::{self, RATINGS};
use crate::excerpt::excerpt;

/// A point on the scale of `Skill Level`, or a rating between two of them. The weaker level is the lesser. It
/// displays as its name if it has one, and else as `Skill 9` or `Elo 2000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    skill: u8,
    /// A rating from that of `skill` up to that of the next.
    elo: Option<u32>,
}

impl Level {
    pub const NOVICE: Self = Self::at(1);
    pub const AMATEUR: Self = Self::at(scale::AMATEUR);
    pub const STRONG: Self = Self::at(scale::STRONG);
    /// Full strength.
    pub const MASTER: Self = Self::at(20);
    /// The rating of each skill.
    pub const RATINGS: [u32; Self::MASTER.skill as usize + 1] = RATINGS;
    pub const ELO_RANGE: RangeInclusive<u32> = RATINGS[0]..=RATINGS[RATINGS.len() - 1];
    pub const NAMED: [(Self, &str); 4] = [
        (Self::NOVICE, "Novice"),
        (Self::AMATEUR, "Amateur"),
        (Self::STRONG, "Strong"),
        (Self::MASTER, "Master"),
    ];

    const fn at(skill: u8) -> Self {
        Self { skill, elo: None }
    }

    /// The level with this skill. Anything above full strength is full strength.
    pub fn of_skill(skill: u32) -> Self {
        Self::at(skill.min(Self::MASTER.skill.into()) as u8)
    }

    /// The level with this rating, or the nearest that the scale has. Even its top is below full strength, which has no
    /// limit of nodes.
    pub fn of_elo(elo: u32) -> Self {
        let elo = elo.clamp(*Self::ELO_RANGE.start(), *Self::ELO_RANGE.end());
        let below_master = &RATINGS[..RATINGS.len() - 1];
        let reached = below_master.partition_point(|&rating| rating <= elo);
        Self { skill: reached as u8 - 1, elo: Some(elo) }
    }

    /// For a rating, the skill at or below it.
    pub const fn skill(self) -> u8 {
        self.skill
    }

    /// The rating by which it was chosen, if it was.
    pub const fn elo(self) -> Option<u32> {
        self.elo
    }

    /// How far it lies on the way from its skill to the next, from 0 to 1.
    pub(super) fn fraction(self) -> f64 {
        let Some(elo) = self.elo else { return 0.0 };
        let lower = RATINGS[usize::from(self.skill)];
        let upper = RATINGS[usize::from(self.skill) + 1];
        if elo == upper { 1.0 } else { f64::from(elo - lower) / f64::from(upper - lower) }
    }

    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|&(level, _)| level == self).map(|(_, name)| name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self.elo) {
            (Some(name), _) => f.pad(name),
            (None, Some(elo)) => write!(f, "Elo {elo}"),
            (None, None) => write!(f, "Skill {}", self.skill),
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        for level in (0..=Self::MASTER.skill).map(Self::at) {
            let spellings = [level.to_string(), format!("Skill {}", level.skill)];
            if spellings.iter().any(|name| name.eq_ignore_ascii_case(text)) {
                return Ok(level);
            }
        }
        let names = Self::NAMED.map(|(_, name)| name).join(", ");
        Err(format!("unknown level '{}'; the levels are {names}", excerpt(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_rating_is_never_a_weaker_level_and_stays_below_full_strength() {
        let levels: Vec<Level> = Level::ELO_RANGE.map(Level::of_elo).collect();
        assert!(RATINGS.is_sorted() && levels.is_sorted());
        assert!(levels.is_sorted_by_key(|level| f64::from(level.skill) + level.fraction()));
        let top = Level::of_elo(u32::MAX);
        assert!(top < Level::MASTER && top.fraction() == 1.0);
        assert_eq!(Level::of_elo(0), levels[0]);
    }

    #[test]
    fn the_named_levels_divide_the_scale_about_evenly() {
        let ratings = Level::NAMED.map(|(level, _)| RATINGS[usize::from(level.skill)]);
        let third = (ratings[3] - ratings[0]) / 3;
        for pair in ratings.windows(2) {
            assert!((pair[1] - pair[0]).abs_diff(third) < third / 3, "{ratings:?}");
        }
    }
}
