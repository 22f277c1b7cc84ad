//! What each path serves.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router, middleware};
use bullpen_core::protocol::RoomCode;
use bullpen_core::session::Protocol;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Serialize;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::pages::{Page, listed};
use super::socket::Socket;
use super::{Site, guard, starter_bots};

/// A page offers its version and this word as its WebSocket's subprotocols. The server answers with
/// this word if it has another version, so a page that was open during an upgrade loads itself again.
const RELOAD: &str = "reload";

pub fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/ws", get(socket))
        .route(
            "/where",
            get(async |State(site): State<Arc<Site>>, headers| Json(site.join_address(&headers))),
        )
        .route("/healthz", get(async |State(site): State<Arc<Site>>| Json(site.server.health())))
        .route("/bots", get(bots))
        .route("/bots/", get(bots))
        .route("/bots/{name}", get(starter_bots::file))
        .route("/qr/{room}", get(qr))
        .route("/assets/{name}", get(asset))
        .fallback(get(page))
        .layer(middleware::from_fn_with_state(site.clone(), guard::guard))
        .with_state(site)
}

async fn socket(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<IpAddr>,
    mut request: Request,
) -> Result<Response, (StatusCode, &'static str)> {
    let mut response = create_response_with_body(&request, Body::empty)
        .or(Err((StatusCode::BAD_REQUEST, "This path takes only a WebSocket.\n")))?;
    if let Some(answer) = answer_version(request.headers()).await {
        response
            .headers_mut()
            .insert(header::SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(answer));
    }
    let is_from_proxy = site.proxy == Some(peer.to_canonical());
    let peer = forwarded_for(request.headers()).filter(|_| is_from_proxy).unwrap_or(peer);
    site.server.admit(Socket::open(hyper::upgrade::on(&mut request)), peer, Protocol::Commands);
    Ok(response)
}

/// The subprotocol for a WebSocket that one of the pages has opened.
async fn answer_version(headers: &HeaderMap) -> Option<&'static str> {
    let offered: Vec<_> = listed(headers, header::SEC_WEBSOCKET_PROTOCOL).collect();
    let [version, RELOAD] = offered[..] else { return None };
    Some(Page::of_version(version).await.map_or(RELOAD, |page| &page.version))
}

/// The last address in `X-Forwarded-For`, which the proxy added. A client can forge the others.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

async fn page(uri: Uri, headers: HeaderMap) -> Result<Response, (StatusCode, &'static str)> {
    let folder = match uri.path().trim_matches('/') {
        "" | "index" | "index.html" => "player",
        "host" | "host.html" => "host",
        "screen" | "screen.html" => "projector",
        // The page reads the code from its address, and the server names any slip on joining.
        code if RoomCode::resembles(&code.replace("%20", "")) => "player",
        _ => return Err((StatusCode::NOT_FOUND, "There is no such page. Try / or /host.\n")),
    };
    let broken = (StatusCode::INTERNAL_SERVER_ERROR, "This page is broken. The log says why.\n");
    Ok(Page::get(folder).await.ok_or(broken)?.html.respond(&headers))
}

async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response, StatusCode> {
    Ok(Page::asset(&name).await.ok_or(StatusCode::NOT_FOUND)?.respond(&headers))
}

async fn bots(State(site): State<Arc<Site>>, headers: HeaderMap) -> impl IntoResponse {
    let JoinAddress { host, port, tls, .. } = site.join_address(&headers);
    starter_bots::page(&host, port, tls)
}

async fn qr(
    State(site): State<Arc<Site>>,
    Path(room): Path<String>,
    headers: HeaderMap,
) -> Result<Response, StatusCode> {
    let room: RoomCode = room.parse().or(Err(StatusCode::NOT_FOUND))?;
    let link = format!("{}?room={room}", site.join_address(&headers).url);
    let picture =
        QrCode::new(link).or(Err(StatusCode::BAD_REQUEST))?.render::<svg::Color>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response())
}

/// The address that a student connects to.
#[derive(Serialize)]
struct JoinAddress {
    url: String,
    host: String,
    port: u16,
    /// Whether other machines can connect.
    shared: bool,
    tls: bool,
}

impl Site {
    /// The address to give the class. This is the one in the request's `Host` header, unless that
    /// only works on this machine or the server has a `--public-url`.
    fn join_address(&self, headers: &HeaderMap) -> JoinAddress {
        let (address, is_local) =
            (&self.address, |ip: IpAddr| ip.is_loopback() || ip.is_unspecified());
        let used = guard::host(headers).filter(|host| {
            address.url.is_none()
                && host.host() != "localhost"
                && !guard::address(host).is_some_and(is_local)
        });
        let url = used.as_ref().map(|host| format!("{}://{host}/", address.scheme()));
        JoinAddress {
            url: url.or_else(|| address.pages()).unwrap_or_default(),
            host: used.as_ref().map_or_else(|| address.line_host(), |it| it.host().into()),
            port: address.lines.port(),
            tls: address.has_tls,
            shared: used.is_some()
                || address.url.is_some()
                || address.web.is_some_and(|it| !it.ip().is_loopback()),
        }
    }
}
