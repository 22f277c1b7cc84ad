//! The web port: the pages, and a WebSocket into the same loop that serves every connection.

mod guard;
mod routes;
mod socket;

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

use super::tcp::{self, Tls};
use super::{PublicAddress, Server};

/// How long a request may take to arrive, and a connection may rest between two.
const HEADER_DEADLINE: Duration = Duration::from_secs(20);
/// How long a connection may last without becoming a WebSocket.
const HTTP_LIFE: Duration = Duration::from_secs(10 * 60);
/// When all places are taken, the oldest connection makes way once it has had this long.
const LEAST_LIFE: Duration = Duration::from_millis(300);
const MAX_HEADER_BYTES: usize = 32 * 1024;

pub struct Site {
    pub server: Arc<Server>,
    pub address: PublicAddress,
    /// The names that this server goes by, besides `localhost` and its addresses.
    pub names: Vec<String>,
    /// The one address whose word is taken for a browser's own.
    pub proxy: Option<IpAddr>,
    pub tls: Option<Tls>,
}

impl Site {
    /// Serves a port in the background until the server stops.
    pub fn listen(self, listener: TcpListener) {
        let (server, tls) = (self.server.clone(), self.tls.clone());
        let most = server.limits().http_connections();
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

/// Idle connections would otherwise keep everybody else out. A browser opens a closed one again.
async fn make_room(open: &mut VecDeque<(Instant, AbortHandle)>, most: usize) {
    while open.len() >= most {
        // A task that was just aborted closes its socket only when it gets a turn.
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
