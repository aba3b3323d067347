//! Iterative deepening over a principal-variation search, shared among threads by Lazy SMP.
//! It is written once, for any [`Position`](crate::rules::Position).

mod clock;
mod history;
mod limits;
mod move_list;
mod node;
mod root;
mod score;
mod selection;
mod smp;
mod table;
mod tuning;
mod worker;

pub(crate) use clock::{Signals, Timer};
pub use limits::{Clock, Limits};
pub(crate) use root::{Progress, Variation};
pub use score::Score;
pub(crate) use smp::{Search, Task};
pub(crate) use table::Table;
pub(crate) use tuning::Tuning;
