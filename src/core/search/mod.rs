//! Iterative deepening over a principal-variation search, shared among threads by Lazy SMP.
//! It is written once, for any [`Position`](crate::rules::Position). Only the `worker` and what it
//! runs are compiled for each board; the root and the threads see it as a `RootSearcher`.

mod busy;
mod clock;
mod correction;
mod history;
mod limits;
mod mate_search;
mod mating_line;
mod move_picker;
mod move_stack;
mod node;
mod node_counter;
mod root;
mod schedule;
mod score;
mod selection;
mod signals;
mod smp;
mod task;
mod transposition;
mod tuning;
mod worker;

pub(crate) use clock::{TimeMargins, Timer};
pub use limits::{Clock, Limits};
pub use score::{Score, ScoreBound};
pub use signals::Signals;
pub(crate) use task::{SearchResult, Task, Variation};
pub(crate) use transposition::TranspositionTable;
pub use tuning::Tuning;
pub(crate) use worker::{Root, Search};

/// Stands where a packed move is missing. No move packs to it.
const NO_MOVE: u16 = 0;
