//! What each path serves.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router, middleware};
use bullpen_core::protocol::RoomCode;
use bullpen_core::session::Protocol;
use qrcode::QrCode;
use qrcode::render::svg;
use rust_embed::Embed;
use serde::Serialize;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::socket::Socket;
use super::{Site, guard};

/// The files in `web/`, which a release build holds in its binary.
#[derive(Embed)]
#[folder = "web"]
struct Pages;

pub fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/ws", get(socket))
        .route(
            "/where",
            get(async |State(site): State<Arc<Site>>, headers| Json(site.join_address(&headers))),
        )
        .route("/healthz", get(async |State(site): State<Arc<Site>>| Json(site.server.health())))
        .route("/qr/{room}", get(qr))
        .fallback(get(page))
        .layer(middleware::from_fn_with_state(site.clone(), guard::guard))
        .with_state(site)
}

async fn socket(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<IpAddr>,
    mut request: Request,
) -> Result<Response, (StatusCode, &'static str)> {
    let response = create_response_with_body(&request, Body::empty)
        .or(Err((StatusCode::BAD_REQUEST, "This path takes only a WebSocket.\n")))?;
    let is_from_proxy = site.proxy == Some(peer.to_canonical());
    let peer = forwarded_for(request.headers()).filter(|_| is_from_proxy).unwrap_or(peer);
    site.server.admit(Socket::open(hyper::upgrade::on(&mut request)), peer, Protocol::Commands);
    Ok(response)
}

/// The last address in `X-Forwarded-For`, which the proxy added. A client can forge the others.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

async fn page(uri: Uri) -> Result<Response, (StatusCode, &'static str)> {
    let wanted = match uri.path().trim_matches('/') {
        "" | "index" | "index.html" => "player/index.html",
        "host" | "host.html" => "host/index.html",
        "screen" | "screen.html" => "projector/index.html",
        path => path,
    };
    // A debug build reads the files from disk, so only a listed name may be opened. TypeScript's
    // declarations are for checking the scripts, and no browser needs them.
    let name = Pages::iter().find(|name| name == wanted && !name.ends_with(".d.ts"));
    let file = name.and_then(|name| Pages::get(&name));
    let file = file.ok_or((StatusCode::NOT_FOUND, "There is no such page. Try / or /host.\n"))?;
    let kind = format!("{}; charset=utf-8", file.metadata.mimetype());
    Ok(([(header::CONTENT_TYPE, kind)], file.data).into_response())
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
