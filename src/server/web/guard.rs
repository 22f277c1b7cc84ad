//! Keeps other sites' pages from using this server through a visitor's browser.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use itertools::Itertools;

use super::Site;
use super::visitor::Visitor;
use crate::server::public_address::{ip_address, is_local};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'";

const HEADERS: [(HeaderName, &str); 2] =
    [(header::X_CONTENT_TYPE_OPTIONS, "nosniff"), (header::REFERRER_POLICY, "same-origin")];

const UNKNOWN_NAME: &str = "This server does not accept that host name. Use its IP address, or start it with --allow-host NAME.\n";
const OTHER_SITE: &str = "Another site's page may not use this server. \
    If the page is this server's own, behind a proxy, start the server with --public-url URL.\n";

/// Refuses the request, or passes it on with its [`Visitor`].
pub async fn guard(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<IpAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let (policy, mut response) = match site.check(peer, &request) {
        Ok(visitor) => {
            let policy = site.policy(&visitor);
            request.extensions_mut().insert(visitor);
            (policy, next.run(request).await)
        }
        Err(why) => {
            (HeaderValue::from_static(POLICY), (StatusCode::FORBIDDEN, why).into_response())
        }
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

impl Site {
    fn check(&self, peer: IpAddr, request: &Request) -> Result<Visitor, &'static str> {
        let visitor = Visitor::new(&self.address, peer, request.headers());
        let visitor = visitor.filter(|it| self.goes_by(it.host.host())).ok_or(UNKNOWN_NAME)?;
        match request.headers().get(header::ORIGIN) {
            Some(origin) if !self.is_own_origin(origin, &visitor.host) => Err(OTHER_SITE),
            _ => Ok(visitor),
        }
    }

    /// This stops DNS rebinding, in which an attacker points a name of theirs at this machine.
    fn goes_by(&self, host: &str) -> bool {
        ip_address(host).is_some()
            || is_local(host)
            || self.lists(host)
            || self.address.url.as_ref().is_some_and(|url| url.host.eq_ignore_ascii_case(host))
    }

    fn is_own_origin(&self, origin: &HeaderValue, host: &Authority) -> bool {
        let uri = Uri::try_from(origin.as_bytes()).unwrap_or_default();
        self.address.url.as_ref().is_some_and(|url| *origin == url.origin)
            || uri.authority().is_some_and(|site| site == host || self.lists(site.host()))
    }

    fn lists(&self, host: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(host))
    }

    /// The Content-Security-Policy header. It names the server's WebSocket address, because Safari
    /// before version 16 does not count that as `'self'`.
    fn policy(&self, visitor: &Visitor) -> HeaderValue {
        let (name, url) = (visitor.host.host(), self.address.url.as_ref());
        let port = visitor.host.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        let mut sockets = Vec::from_iter(url.map(|url| url.origin.replacen("http", "ws", 1)));
        // A proxy may have put its own way to the web port in the `Host` header.
        let is_from_browser = self.lists(name) || !(visitor.is_through_proxy || is_local(name));
        if url.is_none() || is_from_browser {
            sockets.extend(["ws", "wss"].map(|scheme| format!("{scheme}://{name}{port}")));
        }
        // A policy has no way to write an IPv6 address, so only the scheme is named for one.
        let sources = sockets.iter().map(|it| it.split_once("//[").map_or(&**it, |(any, _)| any));
        let policy = format!("{POLICY} {}", sources.unique().join(" "));
        policy.try_into().unwrap_or(HeaderValue::from_static(POLICY))
    }
}
