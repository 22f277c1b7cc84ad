//! The web port: the pages, and a WebSocket into the same loop that serves every connection.

mod guard;
mod routes;
mod socket;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::net::{self, Server};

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
}

impl Site {
    /// Serves a port in the background until the server stops.
    pub fn listen(self, listener: TcpListener) {
        let server = self.server.clone();
        let places = Arc::new(Semaphore::new(server.limits().connections));
        let service = TowerToHyperService::new(routes::router(Arc::new(self)));
        server.until_stopped(async move {
            while let Ok(place) = places.clone().acquire_owned().await {
                let (stream, service) = (net::accept(&listener).await, service.clone());
                tokio::spawn(timeout(HTTP_LIFE, async move {
                    let _place = place;
                    let connection = http1::Builder::new()
                        .timer(TokioTimer::new())
                        .header_read_timeout(HEADER_DEADLINE)
                        .max_buf_size(MAX_HEADER_BYTES)
                        .serve_connection(TokioIo::new(stream), service);
                    if let Err(error) = connection.with_upgrades().await {
                        tracing::debug!(%error, "web connection broke");
                    }
                }));
            }
        });
    }
}
