//! Keeps the machine's other users out: any of them can reach a loopback port, but none can read our files.

use axum::http::{HeaderMap, HeaderValue, header};

use crate::store::{Store, StoreError};

const FILE: &str = "token";
const DIGITS: usize = 32;
/// As long as browsers keep any cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

/// The data folder's token, which is made when there is none.
pub(crate) fn token(store: &Store) -> Result<String, StoreError> {
    let folder = store.lock()?;
    let kept = folder.read(FILE)?.map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned());
    match kept.filter(|kept| kept.len() >= DIGITS && kept.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        Some(token) => Ok(token),
        None => {
            let token = format!("{:0DIGITS$x}", rand::random::<u128>());
            folder.save(FILE, token.as_bytes()).map(|()| token)
        }
    }
}

/// What lets a browser in again. It shares its cookies among ports, so each data folder's has a name of its own.
pub(super) fn cookie(token: &str) -> Option<HeaderValue> {
    let name = format!("ugolki-{:08x}", crc32fast::hash(token.as_bytes()));
    format!("{name}={token}; Path=/api; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Strict").parse().ok()
}

pub(super) fn is_shown(headers: &HeaderMap, token: &str) -> bool {
    let values = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    let bearers = values(header::AUTHORIZATION).filter_map(|value| value.split_once(' '));
    let cookies =
        values(header::COOKIE).flat_map(|list| list.split(';')).filter_map(|pair| pair.split_once('='));
    bearers.chain(cookies).any(|(_, given)| is_same(given.trim(), token))
}

/// It takes as long wherever the first difference is.
pub(super) fn is_same(given: &str, token: &str) -> bool {
    given.len() == token.len()
        && given.bytes().zip(token.bytes()).fold(0, |sum, (one, other)| sum | (one ^ other)) == 0
}
