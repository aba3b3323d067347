//! When a depth has taken so much longer than those before it that the search must cut it short.

use super::{Tuning, score::Window};
use crate::eval::MOVE;

/// No depth is overdue before the search has had so many nodes.
const LEAST_NODES: u64 = 400_000;
/// A window whose middle is at this lead, for either side, asks only by how much the game is won. A closer game gets
/// its full search, since a depth also takes long when the table has made the earlier ones cheap.
const DECIDED: i32 = 2 * MOVE;

#[derive(Default)]
pub(super) struct Schedule {
    /// The greatest depth that has been begun, and the thread's nodes at that time.
    depth: i32,
    earlier_nodes: u64,
    /// The count of nodes beyond which the present search is overdue.
    due: u64,
}

impl Schedule {
    pub fn begin_root_move(&mut self, depth: i32, window: Window, nodes: u64, tuning: &Tuning) {
        if depth > self.depth {
            self.depth = depth;
            self.earlier_nodes = nodes;
        }
        let is_decided = window.alpha.midpoint(window.beta).abs() >= DECIDED;
        self.due = if is_decided && tuning.overdue_factor > 0 {
            self.earlier_nodes.saturating_mul(tuning.overdue_factor as u64).max(LEAST_NODES)
        } else {
            u64::MAX
        };
    }

    #[inline(always)]
    pub fn is_overdue(&self, nodes: u64) -> bool {
        nodes > self.due
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn only_a_long_depth_of_a_decided_game_is_overdue() {
        let tuning = Tuning::of(Variant::default(), true);
        let lost = Window { alpha: -260, beta: -190 };
        let mut schedule = Schedule::default();
        schedule.begin_root_move(20, lost, 1000, &tuning);
        assert!(!schedule.is_overdue(LEAST_NODES) && schedule.is_overdue(LEAST_NODES + 1));

        schedule.begin_root_move(30, lost, 1_000_000, &tuning);
        schedule.begin_root_move(30, lost, 2_000_000, &tuning);
        assert!(!schedule.is_overdue(3_000_000) && schedule.is_overdue(3_000_001));

        schedule.begin_root_move(30, Window { alpha: -210, beta: -70 }, 4_000_000, &tuning);
        assert!(!schedule.is_overdue(1_000_000_000));
    }
}
