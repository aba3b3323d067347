//! The signals that reach a search from outside.

use std::sync::{
    Condvar, Mutex, OnceLock, PoisonError,
    atomic::{AtomicBool, Ordering},
};

use web_time::Instant;

use super::Limits;

/// Lets other threads stop one search, or tell it of a ponder hit.
#[derive(Debug, Default)]
pub struct Signals {
    endless: bool,
    ponder: bool,
    stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub fn new(limits: &Limits) -> Self {
        Self { endless: limits.is_endless(), ponder: limits.ponder, ..Self::default() }
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.notify();
    }

    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
        self.notify();
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Whether the search will not answer without a further signal.
    pub fn holds_answer(&self) -> bool {
        !self.is_stopped() && (self.endless || self.is_pondering())
    }

    /// Sleeps until the answer may be given.
    pub fn await_release(&self) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_while(guard, |()| self.holds_answer()));
    }

    /// When the clock of a search that `began` then has started to run, or `None` while it is pondering.
    pub(super) fn clock_start(&self, began: Instant) -> Option<Instant> {
        if !self.ponder {
            return Some(began);
        }
        let ponder_hit = *self.ponder_hit.get()?;
        Some(began.max(ponder_hit))
    }

    fn is_pondering(&self) -> bool {
        self.ponder && self.ponder_hit.get().is_none()
    }

    fn notify(&self) {
        let _guard = self.lock.lock();
        self.changed.notify_all();
    }
}
