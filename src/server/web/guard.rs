//! Keeps other sites' pages from using this server through a visitor's browser.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Site;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'";

const HEADERS: [(HeaderName, &str); 2] =
    [(header::X_CONTENT_TYPE_OPTIONS, "nosniff"), (header::REFERRER_POLICY, "same-origin")];

pub async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let (policy, mut response) = match site.reason_to_refuse(request.headers()) {
        Some(why) => (policy(None), (StatusCode::FORBIDDEN, why).into_response()),
        None => (policy(host(request.headers())), next.run(request).await),
    };
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
        .headers_mut()
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-cache"));
    response
}

/// The Content-Security-Policy header. It names the server's WebSocket address, because Safari
/// before version 16 does not count that as `'self'`.
fn policy(host: Option<Authority>) -> HeaderValue {
    let sockets = host.map(|host| match (host.host(), host.port_u16()) {
        // A policy has no way to write an IPv6 address.
        (name, _) if name.starts_with('[') => "ws: wss:".into(),
        (name, Some(port)) => format!("ws://{name}:{port} wss://{name}:{port}"),
        (name, None) => format!("ws://{name} wss://{name}"),
    });
    let policy = sockets.and_then(|sockets| format!("{POLICY} {sockets}").try_into().ok());
    policy.unwrap_or(HeaderValue::from_static(POLICY))
}

pub fn host(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::HOST)?.to_str().ok()?.parse().ok()
}

pub fn address(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

impl Site {
    fn reason_to_refuse(&self, headers: &HeaderMap) -> Option<&'static str> {
        // This stops DNS rebinding, in which an attacker points a name of theirs at this machine.
        let is_ours = |host: &Authority| {
            address(host).is_some()
                || host.host().eq_ignore_ascii_case("localhost")
                || self.lists(host)
        };
        let Some(host) = host(headers).filter(is_ours) else {
            return Some(
                "This server does not go by that name. Use its address, or start it with --allow-host NAME.\n",
            );
        };
        let origin = Uri::try_from(headers.get(header::ORIGIN)?.as_bytes()).ok();
        let is_own = |origin: &Authority| *origin == host || self.lists(origin);
        match origin.as_ref().and_then(Uri::authority).is_some_and(is_own) {
            true => None,
            false => Some("Another site's page may not use this server.\n"),
        }
    }

    fn lists(&self, host: &Authority) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(host.host()))
    }
}
