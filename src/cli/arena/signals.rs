//! Turns the signals that would end this process into a stop, so that no engine outlives it.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use anyhow::Context;
#[cfg(unix)]
use signal_hook::{consts, flag};
use ugolki_tools::arena::Monitor;

/// Holds the number of the signal that came, or 0.
pub(super) struct Interrupts(Arc<AtomicUsize>);

impl Interrupts {
    #[cfg(unix)]
    pub fn catch(monitor: &Monitor) -> anyhow::Result<Self> {
        let caught = Arc::default();
        let mut signals = vec![consts::SIGINT, consts::SIGTERM];
        if !is_hang_up_ignored() {
            signals.push(consts::SIGHUP);
        }
        for signal in signals {
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)
                .and_then(|_| flag::register(signal, monitor.stop_flag()))
                .context("cannot catch Ctrl-C")?;
        }
        Ok(Self(caught))
    }

    /// Ctrl-C and Ctrl-Break count as SIGINT. Closing the console ends us at once, and the engines' jobs with us.
    #[cfg(windows)]
    pub fn catch(monitor: &Monitor) -> anyhow::Result<Self> {
        const SIGINT: usize = 2;
        let caught = Arc::<AtomicUsize>::default();
        let stopped = monitor.stop_flag();
        let signals = Self(caught.clone());
        let stop = move || {
            caught.store(SIGINT, Ordering::SeqCst);
            stopped.store(true, Ordering::SeqCst);
        };
        ctrlc::set_handler(stop).map(|()| signals).context("cannot catch Ctrl-C")
    }

    /// What a shell reports for a program that the signal has ended, if one came.
    pub fn exit_code(&self) -> Option<i32> {
        let signal = self.0.load(Ordering::SeqCst);
        (signal > 0).then_some(128 + signal as i32)
    }
}

/// Whether `nohup` has asked us to outlive the terminal. Safe Rust cannot ask whether a signal is ignored,
/// but a child inherits that, and shows it by surviving.
#[cfg(unix)]
fn is_hang_up_ignored() -> bool {
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    probe.is_ok_and(|probe| probe.status.success())
}
