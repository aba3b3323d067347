//! A variant, and the one place where it becomes a concrete type.

use std::{fmt, str::FromStr};

use super::{
    RulesError, Settings,
    draughts::{Dialect, DraughtsRules, Eight, Size, Ten, Twelve, Width},
    race::{Diagonal, Geometry, Halma, Orthogonal, RaceRules, Star},
    variants::{ROWS, VariantInfo, VariantKind},
};

/// A game that the engine plays. Parse one from its name; the default is `corners`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Variant(usize);

/// Receives a variant's rules in their concrete type.
pub(crate) trait Visitor {
    type Output;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output;

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output;
}

impl Variant {
    /// Every variant, `corners` first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS.len()).map(Self)
    }

    /// The name that options, flags and records use.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Its row in the table of variants.
    #[doc(hidden)]
    pub fn info(self) -> &'static VariantInfo {
        &ROWS[self.0]
    }

    #[doc(hidden)]
    pub fn usual_draughts() -> Self {
        Self::all().find(|variant| variant.info().is_usual_draughts).unwrap_or_default()
    }

    /// Whether men race to a target, as in Corners.
    pub fn is_race(self) -> bool {
        match self.info().kind {
            VariantKind::Corners(_)
            | VariantKind::DiagonalCorners(_)
            | VariantKind::Halma(_)
            | VariantKind::ChineseCheckers(_) => true,
            VariantKind::Draughts(_) => false,
        }
    }

    /// Whether it is Halma or Chinese checkers.
    #[doc(hidden)]
    pub fn is_big_race(self) -> bool {
        matches!(self.info().kind, VariantKind::Halma(_) | VariantKind::ChineseCheckers(_))
    }

    /// Whether `home_deadline`, `mirror_limit` and `finish` apply: in Corners and its house variants.
    #[doc(hidden)]
    pub fn has_home_rule(self) -> bool {
        matches!(self.info().kind, VariantKind::Corners(_) | VariantKind::DiagonalCorners(_))
    }

    /// The move after which a race is counted.
    pub fn move_limit(self, settings: Settings) -> u32 {
        match settings.move_limit {
            0 if self.is_big_race() => 200,
            0 => 100,
            limit => limit.min(Settings::MAX),
        }
    }

    /// Its rules, if it is a variant of draughts.
    #[doc(hidden)]
    pub fn dialect(self) -> Option<&'static Dialect> {
        if let VariantKind::Draughts(dialect) = self.info().kind { Some(dialect) } else { None }
    }

    #[doc(hidden)]
    pub fn names() -> Vec<&'static str> {
        Self::all().map(Self::name).collect()
    }

    /// The settings with every default spelt out, so that settings which give the same game are equal.
    #[doc(hidden)]
    pub fn spelt_out(self, settings: Settings) -> Settings {
        let settings = settings.in_force(self);
        Settings { move_limit: self.move_limit(settings), ..settings }
    }

    /// Calls `visitor` with the variant's rules in their concrete type.
    pub(crate) fn visit<V: Visitor>(self, settings: Settings, visitor: V) -> V::Output {
        let settings = self.spelt_out(settings);
        match self.info().kind {
            VariantKind::Corners(home) => visitor.race(RaceRules::<Orthogonal>::new(home, settings)),
            VariantKind::DiagonalCorners(home) => visitor.race(RaceRules::<Diagonal>::new(home, settings)),
            VariantKind::Halma(home) => visitor.race(RaceRules::<Halma>::new(home, settings)),
            VariantKind::ChineseCheckers(home) => visitor.race(RaceRules::<Star>::new(home, settings)),
            VariantKind::Draughts(dialect) => match dialect.width {
                Width::Eight => visitor.draughts(DraughtsRules::<Eight>::new(dialect)),
                Width::Ten => visitor.draughts(DraughtsRules::<Ten>::new(dialect)),
                Width::Twelve => visitor.draughts(DraughtsRules::<Twelve>::new(dialect)),
            },
        }
    }
}

impl FromStr for Variant {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        Self::all()
            .find(|variant| variant.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| RulesError::UnknownVariant(name.into()))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
