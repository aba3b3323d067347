//! What this machine can give to a search.

#[cfg(target_os = "linux")]
mod linux;

use std::{num::NonZero, thread};

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The memory that a new table may take. Linux grants more than it has, and ends the process when the pages
/// are used, so a successful allocation proves nothing there.
#[cfg(target_os = "linux")]
pub fn free_megabytes() -> Option<u64> {
    linux::room_for_a_table("/".as_ref()).map(|bytes| bytes >> 20)
}

/// Windows refuses an allocation that it, or a container's job, cannot cover.
#[cfg(not(target_os = "linux"))]
pub fn free_megabytes() -> Option<u64> {
    None
}
