//! The web port: the pages, and a WebSocket into the same loop that serves every connection.

mod guard;
mod routes;
mod socket;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::either::Either;

use super::Server;
use super::tcp::{self, Tls};

/// How long a request may take to arrive, and a connection may rest between two.
const HEADER_DEADLINE: Duration = Duration::from_secs(20);
/// How long a connection may last without becoming a WebSocket.
const HTTP_LIFE: Duration = Duration::from_secs(10 * 60);
const MAX_HEADER_BYTES: usize = 32 * 1024;

pub struct Site {
    pub server: Arc<Server>,
    /// The addresses that other machines can reach the pages and the line port on.
    pub web: SocketAddr,
    pub lines: SocketAddr,
    /// The names that this server goes by, besides `localhost` and its addresses.
    pub names: Vec<String>,
    pub tls: Option<Tls>,
}

impl Site {
    /// Serves a port in the background until the server stops.
    pub fn listen(self, listener: TcpListener) {
        let (server, tls) = (self.server.clone(), self.tls.clone());
        let permits = Arc::new(Semaphore::new(server.limits().connections));
        let router = routes::router(Arc::new(self));
        server.until_stopped(async move {
            while let Ok(permit) = permits.clone().acquire_owned().await {
                let serving = serve(tcp::accept(&listener).await, tls.clone(), router.clone());
                tokio::spawn(async move {
                    let _permit = permit;
                    if let Ok(Err(error)) = timeout(HTTP_LIFE, serving).await {
                        tracing::debug!(%error, "web connection broke");
                    }
                });
            }
        });
    }

    pub fn scheme(&self) -> &'static str {
        if self.tls.is_some() { "https" } else { "http" }
    }
}

async fn serve(stream: TcpStream, tls: Option<Tls>, router: Router) -> io::Result<()> {
    let stream = match tls {
        Some(tls) => Either::Left(Box::new(tls.accept(stream).await?)),
        None => Either::Right(stream),
    };
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_DEADLINE)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    connection.with_upgrades().await.map_err(io::Error::other)
}
