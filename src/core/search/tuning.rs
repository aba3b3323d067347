//! The search's constants. Scores are in the evaluation's hundredths, and depths in plies.

use crate::rules::Variant;

/// A move's history and its surprise stay within plus or minus these.
pub(super) const HISTORY_LIMIT: i32 = 16_384;
pub(super) const SURPRISE_LIMIT: i32 = 400;

/// Most nodes of this depth or less are pruned on their evaluation, and the table seldom holds them. So they
/// probe it only after pruning has failed, which saves a cache miss.
pub(super) const SHALLOW: i32 = 2;

/// No win within this many plies escapes the search. Trying every move for a longer one would take for ever,
/// unless `go mate` asks for that.
pub(super) const SHORT_MATE: i32 = 8;

/// The part of its share of the clock after which a search starts no new depth, by how many depths
/// in a row the best move has held.
pub(super) const TIME_BY_STABILITY: [f64; 5] = [2.0, 1.4, 1.15, 0.95, 0.8];

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $policy:literal, $race:literal, $draughts:literal, $least:literal..=$most:literal;)*) => {
        /// The margins and weights that suit one family of games.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            const POLICY: Self = Self { $($name: $policy,)* };
            const RACE: Self = Self { $($name: $race,)* };
            /// A combination can turn any score round, so the margins are wide and the depths shallow.
            const DRAUGHTS: Self = Self { $($name: $draughts,)* };

            /// Each constant by its name, with the range in which it makes sense.
            #[cfg(feature = "tuning")]
            pub fn constants(&mut self) -> Vec<(&'static str, &mut i32, std::ops::RangeInclusive<i32>)> {
                vec![$((stringify!($name), &mut self.$name, $least..=$most),)*]
            }
        }
    };
}

// Each row has the value for a race with a policy, for a race without one and for draughts, and then the range
// for `scripts/tune.py`, which leaves a value outside it alone.
tuning! {
    /// For each point by which its evaluation beats beta and the margin, a node loses so many 1024ths of a ply,
    /// up to the limit in plies.
    excess_margin: -6, -10, 0, -50..=50;
    excess_reduction: 68, 52, 0, 0..=200;
    excess_limit: 5, 5, 0, 0..=16;
    /// Reverse futility: a node this shallow is cut when its evaluation beats beta by the margin.
    reverse_futility_depth: 9, 9, 6, 0..=16;
    reverse_futility_margin: 10, 10, 34, -20..=60;
    reverse_futility_margin_per_ply: 7, 8, 29, 0..=40;
    reverse_futility_improving: 12, 12, -5, -20..=40;
    /// Razoring: a node this shallow is cut when its evaluation and the margin miss alpha.
    razoring_depth: 5, 5, 4, 0..=10;
    razoring_margin: 0, 0, 96, -40..=120;
    razoring_margin_per_ply: 38, 53, 71, 0..=100;
    /// An entry of the table that is too shallow still cuts off if it clears the window by this margin.
    shallow_entry_margin: 3, 8, 115, 0..=200;
    shallow_entry_margin_per_ply: 8, 9, 50, 0..=60;
    /// With a policy, a move is skipped when its logit lies more than this margin below the best one's. Logits
    /// are in 256ths.
    policy_margin: 380, 0, 0, 0..=1200;
    policy_margin_per_ply: 95, 0, 0, 0..=150;
    policy_margin_on_pv: 250, 0, 0, 0..=1500;
    /// The margin loses so many 16ths for each point by which the evaluation misses alpha, up to the limit.
    policy_margin_by_deficit: 30, 0, 0, 0..=160;
    policy_deficit_limit: 150, 0, 0, 0..=400;
    /// Without a policy, futility: at a node this shallow, a move is skipped when its likely gain and the margin miss alpha.
    futility_depth: 0, 8, 5, 0..=12;
    futility_margin: 0, 16, 55, -20..=80;
    futility_margin_per_ply: 0, 19, 34, 0..=60;
    /// Without a policy, a move whose promise is below zero is skipped at a node this shallow.
    backward_depth: 0, 2, 0, 0..=10;
    /// Late-move pruning: a node searches this many moves, and more by the square of its depth, in 16ths.
    late_moves: 2, 5, 7, 2..=20;
    late_moves_per_squared_ply: 7, 2, 34, 0..=48;
    late_moves_on_pv: 14, 18, 13, 0..=30;
    /// A node is caught if its best score is this far below its evaluation. After so many false escapes in its line,
    /// the rest of its moves count as late.
    caught_margin: 100, 100, 100, 30..=400;
    false_escapes: 3, 3, 999, 1..=12;
    /// In a decided game, a depth is overdue once it has multiplied the search's nodes by this. With 0 it never is.
    overdue_factor: 3, 0, 0, 0..=10;
    /// Proofs of losses may try so many moves, and the search's count of nodes shifted right by the share.
    proof_moves: 20000, 20000, 20000, 0..=100000;
    proof_share: 3, 3, 0, 0..=16;
    /// From this depth on, a move that another thread is searching is put off until the others have been tried.
    /// Shallower nodes are so many that sharing their marks costs more than it saves.
    deferral_depth: 8, 99, 99, 2..=99;
    /// Late-move reductions, in 1024ths of a ply: a base, and a factor of ln(depth) × ln(move index).
    reduction_base: 300, 900, 856, 0..=2500;
    reduction_factor: 651, 850, 661, 100..=1400;
    /// Added for each 256 by which the move's logit lies below the best one's.
    reduction_by_shortfall: 596, 0, 0, 0..=1500;
    reduction_on_pv: 900, 400, 1078, 0..=2000;
    /// Taken off for each 256 of history.
    reduction_by_history: 52, 45, 46, 0..=160;
    reduction_improving: 300, 300, 16, 0..=1500;
    /// Whether a node for which the table has no move loses a ply, and from which depth on.
    internal_iterative_reduction: 0, 0, 1, 0..=1;
    internal_iterative_depth: 4, 4, 4, 2..=12;
    history_bonus_per_ply: 480, 480, 623, 50..=1200;
    history_bonus_limit: 1600, 1600, 2208, 400..=5000;
    /// The weight of the latest surprise in the running one, in 256ths.
    surprise_rate: 0, 109, 99, 0..=256;
    /// How much of its surprise is added to a move's promise to give its likely gain, in 64ths.
    surprise_trust: 0, 46, 34, 0..=96;
    /// What a point of logit, promise or surprise, and being a killer, are worth in history when moves are ordered.
    policy_weight: 40, 0, 0, 4..=120;
    promise_weight: 0, 110, 103, 0..=300;
    surprise_weight: 0, 52, 15, 0..=300;
    killer_weight: 7500, 6125, 7321, 0..=16000;
    /// The same for a point of continuation history, in 64ths.
    continuation_weight: 50, 70, 90, 0..=128;
    /// Continuation history goes by the opponent's last move if this is 0, and by the mover's own if it is 1.
    continuation_lag: 1, 0, 0, 0..=1;
    /// The most points by which the history of one side's formation corrects the evaluation.
    correction_weight: 28, 0, 0, 0..=100;
    /// A node adds its error times its depth to that history. These are the limit of each, and a factor in 16ths.
    correction_error: 70, 0, 0, 10..=300;
    correction_depth: 12, 0, 0, 1..=30;
    correction_rate: 19, 0, 0, 1..=80;
    /// A position's entry in the table is kept if it is more than this many plies deeper than a new one.
    replacement_margin: 3, 3, 3, 0..=12;
    /// Whether the mate search runs without `go mate`.
    mate_search: 1, 1, 0, 0..=1;
    /// Aspiration windows start at this depth, and this wide on each side.
    aspiration_depth: 4, 4, 4, 2..=10;
    aspiration_width: 7, 10, 18, 3..=80;
}

impl Tuning {
    pub fn of(variant: Variant, has_policy: bool) -> Self {
        if has_policy {
            Self::POLICY
        } else if variant.is_big_race() {
            // A backward move is rarely good there, and there are many of them.
            Self { backward_depth: 6, ..Self::RACE }
        } else if variant.is_race() {
            Self::RACE
        } else {
            Self::DRAUGHTS
        }
    }
}
