//! The search's constants. Scores are in the evaluation's hundredths, and depths in plies.

/// History lies within this, either way.
pub(super) const HISTORY_LIMIT: i32 = 16_384;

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
    /// Futility: at a node this shallow, a move is skipped when its promise and the margin miss alpha.
    pub futility_depth: i32,
    pub futility_margin: i32,
    pub futility_margin_per_ply: i32,
    /// Late-move pruning: a node searches this many moves, and more by the square of its depth.
    pub late_moves: i32,
    /// In sixteenths.
    pub late_moves_per_squared_ply: i32,
    /// Late-move reductions, in 1024ths of a ply: a base, and a factor of ln(depth) × ln(place).
    pub reduction_base: i32,
    pub reduction_factor: i32,
    pub reduction_on_pv: i32,
    /// History of this size takes one ply off a reduction.
    pub history_per_ply: i32,
    /// From this depth, a node with no move in the table is searched one ply shallower.
    pub unguided_depth: i32,
    pub history_bonus_per_ply: i32,
    pub history_bonus_limit: i32,
    /// What one point of promise, and being a killer, are worth in history when moves are ordered.
    pub promise_weight: i32,
    pub killer_weight: i32,
    /// Aspiration windows start at this depth, and this wide on each side.
    pub aspiration_depth: i32,
    pub aspiration_width: i32,
}

impl Tuning {
    pub const RACE: Self = Self {
        standing_depth: 6,
        standing_margin: 20,
        standing_margin_per_ply: 25,
        futility_depth: 5,
        futility_margin: 40,
        futility_margin_per_ply: 40,
        late_moves: 4,
        late_moves_per_squared_ply: 16,
        reduction_base: 600,
        reduction_factor: 500,
        reduction_on_pv: 1024,
        history_per_ply: 8192,
        unguided_depth: 4,
        history_bonus_per_ply: 200,
        history_bonus_limit: 1600,
        promise_weight: 64,
        killer_weight: 8192,
        aspiration_depth: 4,
        aspiration_width: 16,
    };
}
