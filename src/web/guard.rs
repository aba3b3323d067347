//! Keeps other sites out. Any page that the user visits can send requests to a loopback port.

use std::collections::HashMap;

use axum::{
    extract::Query,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use ugolki_app::{
    requests::Reply,
    text::{Language, say},
};

use super::{Server, routes::json_response, token};

const OWN_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::REFERRER_POLICY, "same-origin"),
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// Who has sent a request, as far as its head tells.
pub(super) struct Client<'a> {
    pub head: &'a Parts,
    pub query: HashMap<String, String>,
    /// The language in the URL's `lang=`, else that of `--lang`, else the browser's, else the locale's.
    pub language: Language,
    token: &'a str,
}

impl<'a> Client<'a> {
    pub fn of(head: &'a Parts, server: &'a Server) -> Self {
        let Query(query) = Query::<HashMap<String, String>>::try_from_uri(&head.uri).unwrap_or_default();
        let chosen = query.get("lang").and_then(|code| code.parse().ok());
        let accepted = head.headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let browser_language = || accepted?.split(',').find_map(|code| code.parse().ok());
        let language =
            chosen.or(server.app.language).or_else(browser_language).unwrap_or_else(Language::of_locale);
        Self { head, query, language, token: &server.token }
    }

    pub fn asks_api(&self) -> bool {
        self.head.uri.path().split('/').nth(1) == Some("api")
    }

    pub fn refusal(&self) -> Option<Response> {
        if let Some(cause) = cross_site_error(&self.head.headers, self.head.uri.path()) {
            return Some((StatusCode::FORBIDDEN, cause).into_response());
        }
        let is_admitted =
            self.has_token_in_url() || token::is_in_bearer_header(&self.head.headers, self.token);
        if is_admitted || !self.asks_api() {
            return None;
        }
        let refusal = Reply::unread("no-token", say!(self.language, "no-token"));
        Some(([(header::WWW_AUTHENTICATE, "Bearer")], json_response(&refusal)).into_response())
    }

    pub fn with_headers(&self, mut response: Response) -> Response {
        for cookie in token::expired_cookies(&self.head.headers) {
            response.headers_mut().append(header::SET_COOKIE, cookie);
        }
        response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }

    fn has_token_in_url(&self) -> bool {
        self.query.get("token").is_some_and(|given| token::is_same(given, self.token))
    }
}

/// Why a request is refused as coming from another site, if it is.
fn cross_site_error(headers: &HeaderMap, path: &str) -> Option<&'static str> {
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
    if foreign_origin || foreign_site {
        return Some("refused: the Origin is another site\n");
    }
    None
}
