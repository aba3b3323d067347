//! What all the child engines of a match share: the log of their lines, and the signal to stop.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

pub struct Wire {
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

impl Wire {
    pub fn new(log: Option<File>) -> Self {
        let (stopped, warnings) = Default::default();
        Self { began: Instant::now(), log: Mutex::new(log), stopped, warnings }
    }

    /// Abandons the games in progress, and starts no more.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Setting it is [`Self::stop`], for a signal handler.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stopped.clone()
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// A log that cannot be written is given up, since the games matter more.
    pub(super) fn log(&self, when: Instant, label: &str, direction: char, line: &str) {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let written: io::Result<()> = log.as_mut().map_or(Ok(()), |file| {
            let seconds = when.saturating_duration_since(self.began).as_secs_f64();
            file.write_all(format!("{seconds:.6} {label} {direction} {line}\n").as_bytes())
        });
        if let Err(error) = written {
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
