//! The scale of ratings, as `scripts/scale.py measure` has measured and written it.

/// The rating of each skill in `corners`.
pub(super) const RATINGS: [u32; 21] = [
    1748, // 0
    1864, // 1
    1959, // 2
    2032, // 3
    2134, // 4
    2200, // 5
    2312, // 6
    2402, // 7
    2541, // 8
    2709, // 9
    2842, // 10
    3012, // 11
    3095, // 12
    3167, // 13
    3273, // 14
    3367, // 15
    3391, // 16
    3481, // 17
    3524, // 18
    3576, // 19
    3608, // 20
];
/// The nodes for a move at which the last skill has its rating.
pub(super) const TOP_NODES: u64 = 100_000;
pub(super) const AMATEUR: u8 = 7;
pub(super) const STRONG: u8 = 11;
