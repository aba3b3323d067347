//! Keeps other sites out. Any page that the user visits can send requests to a loopback port.

use axum::{
    Json,
    extract::Request,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use serde_json::json;

use super::{request::Visit, token};
use crate::text::say;

const OWN_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::REFERRER_POLICY, "same-origin"),
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn admit(visit: Visit, request: Request, next: Next) -> Response {
    let cookie = token::cookie_for(&request, &visit.server.token);
    let needs_token = request.uri().path().starts_with("/api") && cookie.is_none();
    let mut response = match objection(request.headers(), request.uri().path()) {
        Some(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        None if needs_token && !token::is_shown(&request, &visit.server.token) => {
            let refusal = json!({ "error": say!(visit.language, "no-token"), "code": "no-token" });
            (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], Json(refusal)).into_response()
        }
        None => next.run(request).await,
    };
    response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn objection(headers: &HeaderMap, path: &str) -> Option<&'static str> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text("host").unwrap_or_default();
    // Any port will do, so that the page also works through a forwarded one.
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return Some("refused: the Host is not this machine\n");
    }
    let foreign_origin = text("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // A plain GET carries no Origin. A link from elsewhere may open the page, and nothing more.
    let foreign_site = path != "/" && matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    (foreign_origin || foreign_site).then_some("refused: the Origin is another site\n")
}
