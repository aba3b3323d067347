//! Messages on a TCP stream. Each ends with a zero byte.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    time::Duration,
};

use super::message::LONGEST;

/// A peer that takes no message for this long has gone.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Connection(TcpStream);

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        stream.set_nodelay(true).ok();
        stream.set_write_timeout(Some(WRITE_TIMEOUT)).ok();
        Self(stream)
    }

    pub fn peer(&self) -> String {
        self.0.peer_addr().map_or_else(|_| "the peer".into(), |address| address.to_string())
    }

    /// A message that cannot be sent closes the connection, which ends [`Self::messages`].
    pub fn send(&self, message: &str) {
        log::debug!("> {message}");
        if (&self.0).write_all(format!("{message}\0").as_bytes()).is_err() {
            self.close();
        }
    }

    pub fn messages(&self) -> io::Result<Messages> {
        Ok(Messages(BufReader::new(self.0.try_clone()?)))
    }

    fn close(&self) {
        self.0.shutdown(Shutdown::Both).ok();
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close();
    }
}

/// The messages that come, until the connection ends. One that is too long is cut.
pub(super) struct Messages(BufReader<TcpStream>);

impl Iterator for Messages {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let mut message = Vec::new();
        self.0.by_ref().take(LONGEST as u64 + 1).read_until(0, &mut message).ok()?;
        if message.pop()? != 0 {
            if message.len() < LONGEST {
                return None;
            }
            self.0.skip_until(0).ok()?;
        }
        log::debug!("< {}", message.escape_ascii());
        Some(message)
    }
}
