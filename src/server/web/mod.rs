//! The web port: the pages, and a WebSocket into the same loop that serves every connection.

mod guard;
mod pages;
mod pasted_grid;
mod routes;
mod socket;
mod starter_bots;
mod visitor;

use std::collections::VecDeque;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::either::Either;
use tower_layer::Layer;

pub use super::public_address::LineAddress;
use super::tcp::{self, Tls};
use super::{PublicAddress, Server};

/// How long a request's headers may take to arrive, including any idle time before them.
const HEADER_DEADLINE: Duration = Duration::from_secs(20);
/// How long a connection may last without becoming a WebSocket.
const HTTP_LIFE: Duration = Duration::from_secs(10 * 60);
/// At the limit on HTTP connections, the oldest is closed once it has been open this long.
const LEAST_LIFE: Duration = Duration::from_millis(300);
const MAX_HEADER_BYTES: usize = 32 * 1024;

pub struct Site {
    pub server: Arc<Server>,
    pub address: PublicAddress,
    /// The names that this server goes by, besides `localhost`, its addresses and its public URL.
    pub names: Vec<String>,
    pub tls: Option<Tls>,
}

impl Site {
    /// Serves a port in the background until the server stops.
    pub fn listen(self, listener: TcpListener) {
        let (server, tls) = (self.server.clone(), self.tls.clone());
        let most = server.capacity.http_connections();
        let router = routes::router(Arc::new(self));
        server.until_stopped(async move {
            let mut open = VecDeque::new();
            loop {
                make_room(&mut open, most).await;
                let (stream, peer) = tcp::accept(&listener).await;
                let serving = serve(stream, peer, tls.clone(), router.clone());
                let task = tokio::spawn(async move {
                    if let Ok(Err(error)) = timeout(HTTP_LIFE, serving).await {
                        tracing::debug!(%error, "web connection broke");
                    }
                });
                open.push_back((Instant::now(), task.abort_handle()));
            }
        });
    }
}

/// Closes the oldest connections until fewer than `most` are open, so that idle ones cannot keep
/// everybody else out. A browser reconnects when it needs to.
async fn make_room(open: &mut VecDeque<(Instant, AbortHandle)>, most: usize) {
    while open.len() >= most {
        // An aborted task closes its socket only when the runtime next runs it.
        tokio::task::yield_now().await;
        open.retain(|(_, task)| !task.is_finished());
        if open.len() >= most {
            match open.pop_front_if(|(opened, _)| opened.elapsed() >= LEAST_LIFE) {
                Some((_, oldest)) => oldest.abort(),
                None => sleep(Duration::from_millis(2)).await,
            }
        }
    }
}

async fn serve(
    stream: TcpStream,
    peer: IpAddr,
    tls: Option<Tls>,
    router: Router,
) -> io::Result<()> {
    let stream = match tls {
        Some(tls) => Either::Left(Box::new(tls.accept(stream).await?)),
        None => Either::Right(stream),
    };
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_DEADLINE)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(
            TokioIo::new(stream),
            TowerToHyperService::new(Extension(peer).layer(router)),
        );
    connection.with_upgrades().await.map_err(io::Error::other)
}
