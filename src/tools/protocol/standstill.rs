//! The note on a line of a race that runs into a standstill.

use std::cmp::Ordering;

/// Says what the count of men in the targets would give.
pub(super) fn note([white, black]: [u32; 2]) -> String {
    let result = match white.cmp(&black) {
        Ordering::Greater => "a win for White",
        Ordering::Less => "a win for Black",
        Ordering::Equal => "a draw",
    };
    format!("standstill; the count at the move limit would be {white} to {black}, {result}")
}
