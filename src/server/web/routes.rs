//! What each path serves.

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
use super::visitor::Visitor;
use super::{Site, guard, pasted_grid, starter_bots};
use crate::server::public_address::{LineAddress, ip_address, is_local};

/// A page offers its version and this word as its WebSocket's subprotocols. The server answers with
/// this word if it has another version, so a page that was open during an upgrade loads itself again.
const RELOAD: &str = "reload";

pub fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/ws", get(socket))
        .route("/where", get(where_to_join))
        .route("/grid", pasted_grid::route())
        .route("/healthz", get(async |State(site): State<Arc<Site>>| Json(site.server.health())))
        .route("/bots", get(bots))
        .route("/bots/", get(bots))
        .route("/bots/{name}", get(starter_bots::file))
        .route("/protocol.md", get(starter_bots::PROTOCOL))
        .route("/qr/{room}", get(qr))
        .route("/assets/{name}", get(asset))
        .fallback(get(page))
        .layer(middleware::from_fn_with_state(site.clone(), guard::guard))
        .with_state(site)
}

async fn socket(
    State(site): State<Arc<Site>>,
    Extension(visitor): Extension<Visitor>,
    mut request: Request,
) -> Result<Response, (StatusCode, &'static str)> {
    let mut response = create_response_with_body(&request, Body::empty)
        .or(Err((StatusCode::BAD_REQUEST, "This path takes only a WebSocket.\n")))?;
    if let Some(answer) = answer_version(request.headers()).await {
        response
            .headers_mut()
            .insert(header::SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(answer));
    }
    let socket = Socket::open(hyper::upgrade::on(&mut request));
    site.server.admit(socket, visitor.ip, Protocol::Commands);
    Ok(response)
}

/// The subprotocol for a WebSocket that one of the pages has opened.
async fn answer_version(headers: &HeaderMap) -> Option<&'static str> {
    let offered: Vec<_> = listed(headers, header::SEC_WEBSOCKET_PROTOCOL).collect();
    let [version, RELOAD] = offered[..] else { return None };
    Some(Page::of_version(version).await.map_or(RELOAD, |page| &page.version))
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

async fn bots(State(site): State<Arc<Site>>, Extension(visitor): Extension<Visitor>) -> Response {
    starter_bots::page(site.join_address(&visitor).lines).into_response()
}

async fn qr(
    State(site): State<Arc<Site>>,
    Path(room): Path<String>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Response, StatusCode> {
    let room: RoomCode = room.parse().or(Err(StatusCode::NOT_FOUND))?;
    let link = format!("{}?room={room}", site.join_address(&visitor).url);
    let picture =
        QrCode::new(link).or(Err(StatusCode::BAD_REQUEST))?.render::<svg::Color>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response())
}

/// What `/where` tells the pages.
#[derive(Serialize)]
struct Where {
    url: String,
    host: Option<String>,
    port: Option<u16>,
    shared: bool,
    tls: bool,
    /// The host page's lasting address, for a browser on this machine that has used another one.
    #[serde(skip_serializing_if = "Option::is_none")]
    host_page: Option<String>,
}

async fn where_to_join(
    State(site): State<Arc<Site>>,
    Extension(visitor): Extension<Visitor>,
) -> Json<Where> {
    let JoinAddress { url, lines, is_shared } = site.join_address(&visitor);
    let tls = lines.as_ref().is_some_and(|it| it.has_tls);
    let (host, port) = lines.map(|it| (it.host, it.port)).unzip();
    let host_page = site.lasting_host_page(&visitor);
    Json(Where { url, host, port, shared: is_shared, tls, host_page })
}

/// The addresses that a student connects to.
struct JoinAddress {
    url: String,
    lines: Option<LineAddress>,
    /// Whether other machines can open the URL.
    is_shared: bool,
}

impl Site {
    /// The banner's address for the host page, if the visitor is on this machine and has reached
    /// the web port by another address.
    fn lasting_host_page(&self, visitor: &Visitor) -> Option<String> {
        let Visitor { ip, host, scheme, is_through_proxy } = visitor;
        let ip = ip.to_canonical();
        let is_here = ip.is_loopback() || ip_address(host.host()) == Some(ip);
        let is_direct = !is_through_proxy && host.port_u16() == Some(self.address.web?.port());
        let opened = format!("{scheme}://{host}/host");
        self.address.host_page().filter(|page| is_here && is_direct && *page != opened)
    }

    /// The address to give the class. This is the one that the visitor opened, unless that only
    /// works on this machine or the server has a `--public-url`.
    fn join_address(&self, Visitor { host, scheme, .. }: &Visitor) -> JoinAddress {
        let address = &self.address;
        let is_usable = address.url.is_none() && !is_local(host.host());
        JoinAddress {
            url: match is_usable {
                true => format!("{scheme}://{host}/"),
                false => address.pages().unwrap_or_default(),
            },
            lines: address.public_lines(is_usable.then(|| host.host())),
            is_shared: is_usable || address.shares_pages(),
        }
    }
}
