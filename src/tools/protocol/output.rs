//! Writes protocol lines whole, from any thread.

use std::{
    fmt::Display,
    io::{self, Write},
    process,
};

use ugolki_core::excerpt::escape_controls;

#[derive(Clone, Copy)]
pub struct Output(());

impl Output {
    pub fn stdout() -> Self {
        Self(())
    }

    /// Ends the process as soon as nobody is left to listen, which a long search would else not notice.
    pub fn watch(self) {
        #[cfg(unix)]
        std::thread::Builder::new()
            .spawn(|| {
                use rustix::event::{PollFd, PollFlags, poll};
                let stdout = io::stdout();
                let mut watched = [PollFd::new(&stdout, PollFlags::HUP)];
                let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
                if polled.is_ok() && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
                    process::exit(0);
                }
            })
            .ok();
    }

    /// Writes and flushes `text` and a line end. With nobody left to listen, the process ends quietly.
    pub fn send(self, text: impl Display) {
        let line = escape_controls(text, '\t') + "\n";
        log::debug!("> {}", line.trim_end());
        let mut stdout = io::stdout().lock();
        match stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                log::error!("cannot write to standard output: {error}");
                process::exit(1);
            }
        }
    }
}
