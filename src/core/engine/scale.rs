//! The scale of ratings, as `scripts/scale.py measure` has measured and written it.

/// The rating of each skill in `corners`.
pub(super) const RATINGS: [u32; 21] = [
    1755, // 0
    1850, // 1
    1942, // 2
    2045, // 3
    2107, // 4
    2215, // 5
    2288, // 6
    2374, // 7
    2528, // 8
    2643, // 9
    2805, // 10
    2934, // 11
    3049, // 12
    3134, // 13
    3249, // 14
    3314, // 15
    3365, // 16
    3439, // 17
    3477, // 18
    3533, // 19
    3533, // 20
];
/// The nodes for a move at which the last skill has its rating.
pub(super) const TOP_NODES: u64 = 100_000;
pub(super) const AMATEUR: u8 = 7;
pub(super) const STRONG: u8 = 11;
