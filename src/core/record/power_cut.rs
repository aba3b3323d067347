//! What a power cut leaves at the end of a file.

/// After a power cut, zeros can stand in for what did not reach the disk.
pub fn without_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}
