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
        standing_margin: 16,
        standing_margin_per_ply: 13,
        razor_depth: 2,
        razor_margin_per_ply: 50,
        futility_depth: 5,
        futility_margin: 13,
        futility_margin_per_ply: 21,
        backward_depth: 2,
        late_moves: 6,
        late_moves_per_squared_ply: 9,
        late_moves_on_pv: 7,
        reduction_base: 950,
        reduction_factor: 684,
        reduction_on_pv: 375,
        reduction_by_merit: 51,
        history_bonus_per_ply: 281,
        history_bonus_limit: 1600,
        surprise_rate: 103,
        surprise_trust: 36,
        promise_weight: 115,
        surprise_weight: 22,
        killer_weight: 4000,
        reply_weight: 40,
        aspiration_depth: 4,
        aspiration_width: 22,
    };
}
