//! On Windows, a virus scanner or an indexer opens each new file for a moment, and keeps everyone else from it.

use std::{io, thread, time::Duration};

const ERROR_ACCESS_DENIED: i32 = 5;
pub(super) const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;
/// In milliseconds.
const PAUSES: [u64; 10] = [1, 4, 15, 30, 50, 100, 200, 400, 1000, 1200];

/// Tries again, for three seconds, what fails because another program holds the file.
pub(super) fn while_held<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    after_pauses(if cfg!(windows) { &PAUSES } else { &[] }, attempt)
}

fn after_pauses<T>(pauses: &[u64], mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for &pause in pauses {
        match attempt() {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(pause)),
            other => return other,
        }
    }
    attempt()
}

fn is_held(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_held_file_is_tried_again_and_not_for_ever() {
        let after_errors = |codes: &[i32]| {
            let mut errors = codes.iter().map(|&code| io::Error::from_raw_os_error(code));
            after_pauses(&[0; 3], || errors.next().map_or(Ok(()), Err)).is_ok()
        };
        assert!(after_errors(&[5, 32, 33]));
        assert!(!after_errors(&[2]));
        assert!(!after_errors(&[32; 4]));
    }
}
