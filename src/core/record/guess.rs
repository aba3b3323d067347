//! Finds the likeliest variant for records that name none.
//!
//! Each record is replayed in every variant, and costs those that it does not fit. It costs little if one typo
//! would explain the misfit: a single wrong move, or a result with the winner swapped.

use std::cmp::Reverse;

use super::{Record, moves, replay};
use crate::rules::{Game, GuessRank, Settings, Variant};

/// What a record costs a variant that it would fit but for one typo.
const TYPO_COST: usize = 1;
/// What a record costs a variant that it does not fit even so.
const MISMATCH_COST: usize = 3;

/// The variant that was chosen for records that name none.
#[derive(Clone, Debug)]
pub struct Guess {
    pub variant: Variant,
    /// The other variants that fit the records equally well, the likeliest first.
    pub others: Vec<Variant>,
}

struct Candidate {
    variant: Variant,
    /// Its rank among the variants that are common in this notation, if it is one of them.
    guess_rank: Option<usize>,
    /// The sum of what the records cost it.
    misfit_cost: usize,
    /// How many plies of the records it could play.
    plies: usize,
}

/// Orders the candidates, the likeliest first. Each field breaks the ties of those before it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    cost_with_penalty: usize,
    is_rare: bool,
    rarity_penalty: usize,
    plies: Reverse<usize>,
    guess_rank: Option<usize>,
}

pub(super) fn guess(records: &[&Record], settings: Settings) -> Guess {
    let is_numbered = is_numbered(records);
    let candidate_for = |variant: Variant| {
        let guess_rank = match (variant.info().guess_rank, is_numbered) {
            (Some(GuessRank::Numbered(rank)), true) | (Some(GuessRank::Lettered(rank)), false) => Some(rank),
            _ => None,
        };
        Candidate { variant, guess_rank, misfit_cost: 0, plies: 0 }
    };
    let mut candidates: Vec<_> = Variant::all().map(candidate_for).collect();
    for record in records {
        let played: Vec<_> = Variant::all().map(|variant| replay::play(record, variant, settings)).collect();
        for (candidate, own) in candidates.iter_mut().zip(&played) {
            candidate.plies += own.game.plies();
            candidate.misfit_cost += misfit_cost(record, own, &played);
        }
    }
    candidates.sort_by_key(|candidate| candidate.sort_key(records.len()));
    let best = candidates.remove(0);
    // A variant that needs a typo in every record does not fit, even if the best one does no better.
    let poor_fit = TYPO_COST * records.len();
    candidates.retain(|other| {
        other.misfit_cost == best.misfit_cost && other.plies >= best.plies && other.misfit_cost < poor_fit
    });
    Guess { variant: best.variant, others: candidates.iter().map(|other| other.variant).collect() }
}

impl Candidate {
    fn sort_key(&self, record_count: usize) -> SortKey {
        let rarity_penalty = self.rarity_penalty(record_count);
        SortKey {
            cost_with_penalty: self.misfit_cost + rarity_penalty,
            is_rare: self.guess_rank.is_none(),
            rarity_penalty,
            plies: Reverse(self.plies),
            guess_rank: self.guess_rank,
        }
    }

    /// A rare variant must fit better than a common one by more than this to be preferred. That is one typo in
    /// each record for a house variant of Corners, and one in all for any other.
    fn rarity_penalty(&self, record_count: usize) -> usize {
        match self.guess_rank {
            Some(_) => 0,
            None if self.variant.has_home_rule() => TYPO_COST * record_count,
            None => TYPO_COST,
        }
    }
}

/// Whether the squares are numbered. The moves show it best, since Russian collections set up numbered
/// squares and then play lettered moves.
fn is_numbered(records: &[&Record]) -> bool {
    let first_move = records.iter().find_map(|record| record.moves.first());
    // The letter `b` is left out because it may stand for Black.
    let numbered_fen = |fen: &str| fen.contains(':') && !fen.contains(['a', 'c', 'd', 'e', 'f', 'g', 'h']);
    match first_move {
        Some(mv) => mv.text.starts_with(|c: char| c.is_ascii_digit()),
        None => records.iter().find_map(|record| record.tag("FEN")).is_some_and(numbered_fen),
    }
}

/// What `record` costs one variant. `own` is its replay in that variant, and `all` has its replay in each.
fn misfit_cost(record: &Record, own: &replay::Played, all: &[replay::Played]) -> usize {
    if !own.tags_are_usable {
        MISMATCH_COST
    } else if own.game.plies() == record.moves.len() {
        if replay::contradicts_result(record, &own.game) { TYPO_COST } else { 0 }
    } else if has_one_typo(record, &own.game, all) {
        TYPO_COST
    } else {
        MISMATCH_COST
    }
}

/// Whether the moves after the refused one, at which the replay is `stuck`, are all legal. The refused move is
/// either replaced by a legal one, or let stand as another variant plays it.
fn has_one_typo(record: &Record, stuck: &Game, all: &[replay::Played]) -> bool {
    let refused_ply = stuck.plies();
    let rest = &record.moves[refused_ply + 1..];
    let from = |fen: String| Game::from_fen(stuck.variant(), stuck.settings(), &fen).ok();
    let let_stand = all.iter().filter(|other| other.game.plies() > refused_ply).filter_map(|other| {
        let game = other.game.rewound(refused_ply + 1);
        // If the turn has not passed, the other variant has the other side move first, which no typo explains.
        from(game.fen()).filter(|game| game.turn() != stuck.turn())
    });
    let replaced = stuck.legal_moves().into_iter().filter_map(|mv| stuck.after(&mv));
    let_stand.chain(replaced).any(|mut game| rest.iter().all(|mv| moves::play(&mut game, &mv.text).is_ok()))
}
