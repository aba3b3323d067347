//! Finds the likeliest variant for games that name none.

use std::cmp::Reverse;

use super::{Record, moves, replay};
use crate::rules::{Game, GuessRank, Settings, Variant};

/// A game counts this much against a variant if one slip would explain why it does not fit.
const SLIP: usize = 1;
/// A game counts this much against a variant if a slip cannot explain it.
const MISFIT: usize = 3;

/// The variant that was chosen for games that name none.
#[derive(Clone, Debug)]
pub struct Guess {
    pub variant: Variant,
    /// The variants that fit as well, the likeliest first.
    pub others: Vec<Variant>,
}

struct Candidate {
    variant: Variant,
    /// Its place among the variants that are common in this notation, if it is one of them.
    commonness: Option<usize>,
    flaws: usize,
    plies: usize,
}

pub(super) fn guess(records: &[&Record], settings: Settings) -> Guess {
    let is_numbered = is_numbered(records);
    let candidate_for = |variant: Variant| {
        let commonness = match (variant.row().common, is_numbered) {
            (Some(GuessRank::Numbered(place)), true) | (Some(GuessRank::Lettered(place)), false) => {
                Some(place)
            }
            _ => None,
        };
        Candidate { variant, commonness, flaws: 0, plies: 0 }
    };
    let mut candidates: Vec<_> = Variant::all().map(candidate_for).collect();
    for record in records {
        let played: Vec<_> = Variant::all().map(|variant| replay::play(record, variant, settings)).collect();
        for (candidate, own) in candidates.iter_mut().zip(&played) {
            candidate.plies += own.game.plies();
            candidate.flaws += flaws(record, own, &played);
        }
    }
    candidates.sort_by_key(|candidate| {
        let penalty = candidate.penalty(records.len());
        let place = candidate.commonness;
        (candidate.flaws + penalty, candidate.commonness.is_none(), penalty, Reverse(candidate.plies), place)
    });
    let best = candidates.remove(0);
    candidates.retain(|other| {
        other.flaws == best.flaws && other.plies >= best.plies && other.flaws < SLIP * records.len()
    });
    Guess { variant: best.variant, others: candidates.iter().map(|other| other.variant).collect() }
}

impl Candidate {
    /// How many fewer flaws it needs than a common variant, to be preferred: one for a rarer game, and one
    /// in every game for a house variant.
    fn penalty(&self, games: usize) -> usize {
        match self.commonness {
            Some(_) => 0,
            None if self.variant.has_home_rule() => SLIP * games,
            None => SLIP,
        }
    }
}

/// Whether the squares are numbered. The moves show it best, since Russian collections set up numbered
/// squares and then play lettered moves.
fn is_numbered(records: &[&Record]) -> bool {
    let first_move = records.iter().find_map(|record| record.moves.first());
    let numbered_fen = |fen: &str| fen.contains(':') && !fen.contains(['a', 'c', 'd', 'e', 'f', 'g', 'h']);
    match first_move {
        Some(mv) => mv.text.starts_with(|c: char| c.is_ascii_digit()),
        None => records.iter().find_map(|record| record.tag("FEN")).is_some_and(numbered_fen),
    }
}

/// What one game counts against the variant in which it was played as `own`.
fn flaws(record: &Record, own: &replay::Played, all: &[replay::Played]) -> usize {
    if !own.has_begun {
        MISFIT
    } else if own.game.plies() == record.moves.len() {
        if replay::contradicts_result(record, &own.game) { SLIP } else { 0 }
    } else if has_one_slip(record, &own.game, all) {
        SLIP
    } else {
        MISFIT
    }
}

/// Whether the rest of the game is legal once its refused move is replaced by a legal one, or is let
/// stand as another variant plays it.
fn has_one_slip(record: &Record, stuck: &Game, all: &[replay::Played]) -> bool {
    let slip = stuck.plies();
    let rest = &record.moves[stuck.plies() + 1..];
    let from = |fen: String| Game::from_fen(stuck.variant(), stuck.settings(), &fen).ok();
    let let_stand = all.iter().filter(|other| other.game.plies() > slip).filter_map(|other| {
        let game = other.game.rewound(slip + 1);
        // A game that the other side begins is no slip.
        from(game.fen()).filter(|game| game.turn() != stuck.turn())
    });
    let replaced = stuck.legal_moves().into_iter().filter_map(|mv| stuck.after(&mv));
    let_stand.chain(replaced).any(|mut game| rest.iter().all(|mv| moves::play(&mut game, &mv.text).is_ok()))
}
