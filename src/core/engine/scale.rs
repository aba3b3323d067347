//! The scale of ratings, as `scripts/scale.py measure` has measured and written it.

/// The rating of each skill in `corners`.
pub(super) const RATINGS: [u32; 21] = [
    1837, // 0
    1978, // 1
    2071, // 2
    2152, // 3
    2251, // 4
    2301, // 5
    2419, // 6
    2484, // 7
    2640, // 8
    2784, // 9
    2952, // 10
    3086, // 11
    3190, // 12
    3297, // 13
    3372, // 14
    3457, // 15
    3536, // 16
    3603, // 17
    3677, // 18
    3755, // 19
    3788, // 20
];
/// The nodes for a move at which the last skill has its rating.
pub(super) const TOP_NODES: u64 = 100_000;
pub(super) const AMATEUR: u8 = 8;
pub(super) const STRONG: u8 = 12;
