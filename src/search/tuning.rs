//! The search's constants. Scores are in the evaluation's hundredths, and depths in plies.

/// A move's merit, and its surprise, lie within these, either way.
pub(super) const HISTORY_LIMIT: i32 = 16_384;
pub(super) const SURPRISE_LIMIT: i32 = 400;

/// The part of its share of the clock after which a search starts no new depth, by how many depths
/// in a row the best move has held.
pub(super) const PATIENCE: [f64; 5] = [1.4, 1.0, 0.8, 0.65, 0.55];

/// The margins and weights that suit one family of games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Reverse futility: a node this shallow is cut when its evaluation beats beta by the margin.
    pub standing_depth: i32,
    pub standing_margin: i32,
    pub standing_margin_per_ply: i32,
    /// Razoring: a node this shallow is cut when its evaluation and the margin miss alpha.
    pub razor_depth: i32,
    pub razor_margin_per_ply: i32,
    /// Futility: at a node this shallow, a move is skipped when its likely gain and the margin miss alpha.
    pub futility_depth: i32,
    pub futility_margin: i32,
    pub futility_margin_per_ply: i32,
    /// At a node this shallow, a move whose promise is below zero is skipped.
    pub backward_depth: i32,
    /// Late-move pruning: a node searches this many moves, and more by the square of its depth.
    pub late_moves: i32,
    /// In sixteenths.
    pub late_moves_per_squared_ply: i32,
    pub late_moves_on_pv: i32,
    /// Late-move reductions, in 1024ths of a ply: a base, and a factor of ln(depth) × ln(place).
    pub reduction_base: i32,
    pub reduction_factor: i32,
    pub reduction_on_pv: i32,
    /// Taken off for each 256 of merit.
    pub reduction_by_merit: i32,
    pub history_bonus_per_ply: i32,
    pub history_bonus_limit: i32,
    /// The weight of the latest surprise in the running one, in 256ths.
    pub surprise_rate: i32,
    /// How much of its surprise is added to a move's promise to give its likely gain, in 64ths.
    pub surprise_trust: i32,
    /// What a point of promise or surprise, and being a killer, are worth in merit when moves are ordered.
    pub promise_weight: i32,
    pub surprise_weight: i32,
    pub killer_weight: i32,
    /// The same for a point of merit as a reply, in 64ths.
    pub reply_weight: i32,
    /// Aspiration windows start at this depth, and this wide on each side.
    pub aspiration_depth: i32,
    pub aspiration_width: i32,
}

impl Tuning {
    /// Found by SPSA, in self-play of classic Corners with its net.
    pub const RACE: Self = Self {
        standing_depth: 6,
        standing_margin: 18,
        standing_margin_per_ply: 11,
        razor_depth: 2,
        razor_margin_per_ply: 53,
        futility_depth: 5,
        futility_margin: 25,
        futility_margin_per_ply: 31,
        backward_depth: 1,
        late_moves: 9,
        late_moves_per_squared_ply: 4,
        late_moves_on_pv: 13,
        reduction_base: 780,
        reduction_factor: 645,
        reduction_on_pv: 24,
        reduction_by_merit: 63,
        history_bonus_per_ply: 480,
        history_bonus_limit: 1600,
        surprise_rate: 109,
        surprise_trust: 42,
        promise_weight: 119,
        surprise_weight: 52,
        killer_weight: 6125,
        reply_weight: 35,
        aspiration_depth: 4,
        aspiration_width: 33,
    };

    /// For the big boards, where a backward move is rarely good and there are many of them.
    pub const WIDE_RACE: Self = Self { backward_depth: 6, ..Self::RACE };
}
