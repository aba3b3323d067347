//! Keeps the machine's other users out: any of them can reach a loopback port, but none can read our files.

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use ugolki_app::store::Store;
use ugolki_files::StoreError;

const FILE: &str = "token";
/// A shorter token is from version 0.2, whose cookie may have shown it to other servers, and so is replaced.
const DIGITS: usize = 40;

/// The data folder's token, which is made when there is none.
pub(crate) fn token(store: &Store) -> Result<String, StoreError> {
    let folder = store.lock()?;
    let bytes = folder.read(FILE)?.unwrap_or_default();
    let kept = String::from_utf8_lossy(&bytes).trim().to_owned();
    if kept.len() >= DIGITS && kept.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ok(kept);
    }
    let token = format!("{:032x}{:08x}", rand::random::<u128>(), rand::random::<u32>());
    folder.save(FILE, token.as_bytes())?;
    Ok(token)
}

pub(super) fn is_in_bearer_header(headers: &HeaderMap, token: &str) -> bool {
    let mut bearers = values(headers, header::AUTHORIZATION).filter_map(|value| value.split_once(' '));
    bearers.any(|(_, given)| is_same(given.trim(), token))
}

/// Values of `Set-Cookie` that expire the cookies of version 0.2 among those that came with a request. Each held a
/// token and was named after its checksum, and a browser sends it to every port.
pub(super) fn expired_cookies(headers: &HeaderMap) -> Vec<HeaderValue> {
    let mut expired = Vec::new();
    for cookie in values(headers, header::COOKIE).flat_map(|list| list.split(';')) {
        if let Some((name, value)) = cookie.trim().split_once('=')
            && name == format!("ugolki-{:08x}", crc32fast::hash(value.as_bytes()))
            && let Ok(expiry) = format!("{name}=; Path=/api; Max-Age=0; HttpOnly; SameSite=Strict").parse()
        {
            expired.push(expiry);
        }
    }
    expired
}

fn values(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
}

/// It takes as long wherever the first difference is.
pub(super) fn is_same(given: &str, token: &str) -> bool {
    given.len() == token.len()
        && given.bytes().zip(token.bytes()).fold(0, |sum, (one, other)| sum | (one ^ other)) == 0
}
