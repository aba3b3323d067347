//! What this machine can give to a search.

use std::{fs, num::NonZero, thread};

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The memory that a table may take, where the system says. Linux grants more than it has, and ends
/// the process when the pages are used, so a successful allocation proves nothing there.
pub(super) fn free_megabytes() -> Option<u64> {
    let summary = fs::read_to_string("/proc/meminfo").ok()?;
    let available = summary.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let kilobytes: u64 = available.split_whitespace().next()?.parse().ok()?;
    let container = fs::read_to_string("/sys/fs/cgroup/memory.max").ok();
    let ceiling = container.and_then(|bytes| bytes.trim().parse::<u64>().ok()).unwrap_or(u64::MAX);
    Some((kilobytes >> 10).min(ceiling >> 20))
}
