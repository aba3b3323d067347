//! The search's constants. Scores are in the evaluation's hundredths, and depths in plies.

use crate::rules::Variant;

/// A move's history, and its surprise, lie within these, either way.
pub(super) const HISTORY_LIMIT: i32 = 16_384;
pub(super) const SURPRISE_LIMIT: i32 = 400;

/// A node of this depth or less keeps to the front of the transposition table, until its thread has
/// searched so many nodes that the front overflows.
pub(super) const SHALLOW: i32 = 3;
pub(super) const FRONT_NODES: u64 = 250_000;

/// No win within this many plies escapes the search. Trying every move for a longer one would take for ever,
/// unless `go mate` asks for that.
pub(super) const SHORT_MATE: i32 = 8;

/// The part of its share of the clock after which a search starts no new depth, by how many depths
/// in a row the best move has held.
pub(super) const PATIENCE: [f64; 5] = [1.4, 1.0, 0.8, 0.65, 0.55];

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $race:literal, $draughts:literal, $least:literal..=$most:literal;)*) => {
        /// The margins and weights that suit one family of games.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            const RACE: Self = Self { $($name: $race,)* };
            /// A combination can turn any score round, so little is pruned for looking bad.
            const DRAUGHTS: Self = Self { $($name: $draughts,)* };

            /// Each constant by its name, with the range in which it makes sense.
            #[cfg(feature = "tuning")]
            pub fn constants(&mut self) -> Vec<(&'static str, &mut i32, std::ops::RangeInclusive<i32>)> {
                vec![$((stringify!($name), &mut self.$name, $least..=$most),)*]
            }
        }
    };
}

// Each row has the value for races, the value for draughts, and the range for `scripts/tune.py`.
tuning! {
    /// Reverse futility: a node this shallow is cut when its evaluation beats beta by the margin.
    reverse_futility_depth: 9, 5, 0..=16;
    reverse_futility_margin: 12, 30, -20..=100;
    reverse_futility_margin_per_ply: 8, 30, 0..=60;
    reverse_futility_improving: 8, 0, -20..=40;
    /// Razoring: a node this shallow is cut when its evaluation and the margin miss alpha.
    razoring_depth: 2, 0, 0..=10;
    razoring_margin: 0, 0, -40..=120;
    razoring_margin_per_ply: 53, 53, 0..=100;
    /// An entry of the table that is too shallow still cuts off if it clears the window by this margin.
    shallow_entry_margin: 8, 120, 0..=200;
    shallow_entry_margin_per_ply: 9, 50, 0..=60;
    /// Futility: at a node this shallow, a move is skipped when its likely gain and the margin miss alpha.
    futility_depth: 5, 3, 0..=12;
    futility_margin: 12, 50, -40..=120;
    futility_margin_per_ply: 24, 40, 0..=80;
    /// At a node this shallow, a move whose promise is below zero is skipped.
    backward_depth: 2, 0, 0..=10;
    /// Late-move pruning: a node searches this many moves, and more by the square of its depth, in 16ths.
    late_moves: 8, 6, 2..=20;
    late_moves_per_squared_ply: 3, 32, 0..=48;
    late_moves_on_pv: 18, 13, 0..=30;
    /// Late-move reductions, in 1024ths of a ply: a base, and a factor of ln(depth) × ln(move index).
    reduction_base: 900, 400, 0..=2500;
    reduction_factor: 760, 450, 100..=1400;
    reduction_on_pv: 24, 1024, 0..=2000;
    /// Taken off for each 256 of history.
    reduction_by_history: 63, 63, 0..=160;
    reduction_improving: 300, 0, 0..=1500;
    history_bonus_per_ply: 480, 480, 50..=1200;
    history_bonus_limit: 1600, 1600, 400..=5000;
    /// The weight of the latest surprise in the running one, in 256ths.
    surprise_rate: 109, 109, 16..=256;
    /// How much of its surprise is added to a move's promise to give its likely gain, in 64ths.
    surprise_trust: 42, 42, 0..=96;
    /// What a point of promise or surprise, and being a killer, are worth in history when moves are ordered.
    promise_weight: 119, 119, 10..=300;
    surprise_weight: 52, 52, 0..=300;
    killer_weight: 6125, 6125, 0..=16000;
    /// The same for a point of continuation history, in 64ths.
    continuation_weight: 70, 80, 0..=128;
    /// A position's entry in the table is kept if it is more than this many plies deeper than a new one.
    replacement_margin: 3, 3, 0..=12;
    /// Whether the mate search runs without `go mate`.
    mate_search: 1, 0, 0..=1;
    /// Aspiration windows start at this depth, and this wide on each side.
    aspiration_depth: 4, 4, 2..=10;
    aspiration_width: 10, 33, 3..=80;
}

impl Tuning {
    pub fn of(variant: Variant) -> Self {
        if variant.is_big_race() {
            // A backward move is rarely good there, and there are many of them.
            Self { backward_depth: 6, ..Self::RACE }
        } else if variant.is_race() {
            Self::RACE
        } else {
            Self::DRAUGHTS
        }
    }
}
