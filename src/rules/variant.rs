//! The list of variants, and the one place where a variant becomes a concrete type.

use std::{fmt, str::FromStr};

use super::{
    RulesError, Settings,
    draughts::{self, Dialect, DraughtsRules, Eight, Size, Ten, Twelve, Width},
    race::{Diagonal, Geometry, Halma, Home, Orthogonal, RaceRules, Star},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Corners(Home),
    DiagonalCorners(Home),
    Halma(Home),
    ChineseCheckers(Home),
    Draughts(&'static Dialect),
}

const HOME_3X3: Home = &[3, 3, 3];
const HOME_3X4: Home = &[4, 4, 4];
const HOME_4X4: Home = &[4, 4, 4, 4];
const HOME_TRIANGLE: Home = &[4, 3, 2, 1];

const VARIANTS: &[Variant] = &[
    Variant { name: "corners", kind: Kind::Corners(HOME_3X3) },
    Variant { name: "corners-3x4", kind: Kind::Corners(HOME_3X4) },
    Variant { name: "corners-4x4", kind: Kind::Corners(HOME_4X4) },
    Variant { name: "corners-triangle", kind: Kind::Corners(HOME_TRIANGLE) },
    Variant { name: "corners-diagonal", kind: Kind::DiagonalCorners(HOME_3X3) },
    Variant { name: "corners-3x4-diagonal", kind: Kind::DiagonalCorners(HOME_3X4) },
    Variant { name: "corners-4x4-diagonal", kind: Kind::DiagonalCorners(HOME_4X4) },
    Variant { name: "corners-triangle-diagonal", kind: Kind::DiagonalCorners(HOME_TRIANGLE) },
    Variant { name: "russian", kind: Kind::Draughts(&draughts::RUSSIAN) },
    Variant { name: "international", kind: Kind::Draughts(&draughts::INTERNATIONAL) },
    Variant { name: "brazilian", kind: Kind::Draughts(&draughts::BRAZILIAN) },
    Variant { name: "canadian", kind: Kind::Draughts(&draughts::CANADIAN) },
    Variant { name: "pool", kind: Kind::Draughts(&draughts::POOL) },
    Variant { name: "english", kind: Kind::Draughts(&draughts::ENGLISH) },
    Variant { name: "italian", kind: Kind::Draughts(&draughts::ITALIAN) },
    Variant { name: "giveaway", kind: Kind::Draughts(&draughts::GIVEAWAY) },
    Variant { name: "antidraughts", kind: Kind::Draughts(&draughts::ANTIDRAUGHTS) },
    Variant { name: "halma", kind: Kind::Halma(&[5, 5, 4, 3, 2]) },
    Variant { name: "chinese-checkers", kind: Kind::ChineseCheckers(&[1, 2, 3, 4]) },
    Variant { name: "chinese-checkers-15", kind: Kind::ChineseCheckers(&[1, 2, 3, 4, 5]) },
];

/// A game that the engine plays. Parse one from its name; the default is `corners`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    name: &'static str,
    kind: Kind,
}

/// Receives a variant's rules in their concrete type.
pub(crate) trait Visitor {
    type Output;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output;

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output;
}

impl Variant {
    /// Every variant, `corners` first.
    pub fn all() -> impl Iterator<Item = Self> {
        VARIANTS.iter().copied()
    }

    /// The name that options, flags and records use.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether men race to a target, as in Corners.
    pub(crate) fn is_race(self) -> bool {
        match self.kind {
            Kind::Corners(_) | Kind::DiagonalCorners(_) | Kind::Halma(_) | Kind::ChineseCheckers(_) => true,
            Kind::Draughts(_) => false,
        }
    }

    /// Halma and Chinese checkers.
    pub(crate) fn is_big_race(self) -> bool {
        matches!(self.kind, Kind::Halma(_) | Kind::ChineseCheckers(_))
    }

    /// Whether `home_deadline`, `mirror_limit` and `finish` apply: in Corners and its house variants.
    pub(crate) fn has_home_rule(self) -> bool {
        matches!(self.kind, Kind::Corners(_) | Kind::DiagonalCorners(_))
    }

    /// A home deadline that fair play can meet. Larger sides jam in the middle, unless they can move diagonally.
    pub(crate) fn suitable_home_deadline(self) -> u32 {
        match self.kind {
            Kind::Corners(HOME_3X4) => 60,
            Kind::Corners(HOME_4X4) => 80,
            _ => Settings::default().home_deadline,
        }
    }

    /// Whether Black can answer every move by its mirror image: in Corners without diagonals.
    pub(crate) fn can_be_copied(self) -> bool {
        matches!(self.kind, Kind::Corners(_))
    }

    /// The row of rules, in the draughts family.
    pub(crate) fn dialect(self) -> Option<&'static Dialect> {
        if let Kind::Draughts(dialect) = self.kind { Some(dialect) } else { None }
    }

    pub(crate) fn names() -> Vec<&'static str> {
        Self::all().map(Self::name).collect()
    }

    pub(crate) fn visit<V: Visitor>(self, settings: Settings, visitor: V) -> V::Output {
        match self.kind {
            Kind::Corners(home) => visitor.race(RaceRules::<Orthogonal>::new(home, settings)),
            Kind::DiagonalCorners(home) => visitor.race(RaceRules::<Diagonal>::new(home, settings)),
            Kind::Halma(home) => visitor.race(RaceRules::<Halma>::new(home, settings)),
            Kind::ChineseCheckers(home) => visitor.race(RaceRules::<Star>::new(home, settings)),
            Kind::Draughts(dialect) => match dialect.width {
                Width::Eight => visitor.draughts(DraughtsRules::<Eight>::new(dialect)),
                Width::Ten => visitor.draughts(DraughtsRules::<Ten>::new(dialect)),
                Width::Twelve => visitor.draughts(DraughtsRules::<Twelve>::new(dialect)),
            },
        }
    }
}

impl Default for Variant {
    fn default() -> Self {
        VARIANTS[0]
    }
}

impl FromStr for Variant {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        Self::all()
            .find(|variant| variant.name.eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| RulesError::UnknownVariant(name.into()))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
