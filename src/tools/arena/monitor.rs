//! What all the child engines of a match share: the log of their lines, and the signal to stop.

use std::{
    collections::HashSet,
    fs::File,
    io::Write,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

/// Keeps the log of the engines' lines, collects warnings, and tells every thread when to stop.
pub struct Monitor {
    began: Instant,
    log: Mutex<Option<File>>,
    stopped: Arc<AtomicBool>,
    warnings: Mutex<Warnings>,
}

#[derive(Default)]
struct Warnings {
    seen: HashSet<String>,
    untold: Vec<String>,
}

impl Monitor {
    pub fn new(log: Option<File>) -> Self {
        Self {
            began: Instant::now(),
            log: Mutex::new(log),
            stopped: Arc::default(),
            warnings: Mutex::default(),
        }
    }

    /// Abandons the games in progress, and starts no more.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// A flag that a signal handler can set, with the effect of [`Self::stop`].
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stopped.clone()
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// A log that cannot be written is given up, since the games matter more.
    pub(super) fn log(&self, when: Instant, label: &str, direction: char, line: &str) {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(file) = log.as_mut() else { return };
        let seconds = when.saturating_duration_since(self.began).as_secs_f64();
        let entry = format!("{seconds:.6} {label} {direction} {line}\n");
        if let Err(error) = file.write_all(entry.as_bytes()) {
            *log = None;
            self.warn(format!("the log cannot be written, and ends here: {error}"));
        }
    }

    /// Each warning is told once, however many processes give cause for it.
    pub(super) fn warn(&self, warning: String) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if warnings.seen.insert(warning.clone()) {
            warnings.untold.push(warning);
        }
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner).untold)
    }
}
