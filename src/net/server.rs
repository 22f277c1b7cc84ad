//! Gives each connection a task, within the limit, and stops them all together.

use std::future::ready;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures::TryFutureExt;
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::connection::Connection;
use super::ending::{End, LINGER};
use super::{Stream, Tls, Wire, listener};
use crate::hub::{Hub, Session};
use crate::player::Language;
use crate::protocol::Output;

/// How long goodbyes may hold up a shutdown.
const SHUTDOWN_GRACE: Duration = LINGER.saturating_add(Duration::from_millis(200));

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: usize,
    /// Lines a second for each connection. Zero is no limit.
    pub rate: u32,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Health {
    connections: usize,
    rooms: usize,
    tasks: usize,
}

pub struct Server {
    hub: Arc<Hub>,
    limits: Limits,
    places: Semaphore,
    shutdown: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    pub fn new(hub: Arc<Hub>, limits: Limits) -> Arc<Self> {
        Arc::new(Self {
            hub,
            limits,
            places: Semaphore::new(limits.connections),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    /// Serves a port in the background until [`stop`](Self::stop).
    pub fn listen(self: &Arc<Self>, listener: TcpListener, language: Language, tls: Option<Tls>) {
        let server = self.clone();
        self.until_stopped(async move {
            loop {
                let stream = listener::accept(&listener).await;
                match tls.clone() {
                    Some(tls) => server.admit(tls.accept(stream).map_ok(Stream), language),
                    None => server.admit(ready(Ok(Stream(stream))), language),
                }
            }
        });
    }

    pub fn until_stopped(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.shutdown.clone().run_until_cancelled_owned(work));
    }

    pub fn health(&self) -> Health {
        Health {
            connections: self.limits.connections - self.places.available_permits(),
            rooms: self.hub.rooms_in_use(),
            tasks: Handle::current().metrics().num_alive_tasks(),
        }
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Gives a connection its task, in which any handshake runs.
    pub fn admit<W: Wire + 'static>(
        self: &Arc<Self>,
        opening: impl Future<Output = io::Result<W>> + Send + 'static,
        language: Language,
    ) {
        let server = self.clone();
        self.tasks.spawn(async move {
            let place = server.places.try_acquire();
            let wire = match opening.await {
                Ok(wire) if place.is_ok() => wire,
                Ok(wire) => {
                    tracing::warn!("turned a connection away: the server is full");
                    return Box::pin(End::Full.part(wire, Output::default())).await;
                }
                Err(error) => return tracing::debug!(%error, "handshake failed"),
            };
            let session = Session::new(server.hub.clone(), language);
            let mut connection = Connection::new(wire, session, server.limits.rate);
            let end = connection.run(&server.shutdown).await;
            connection.part(end).await;
        });
    }

    /// Says goodbye to everybody, and gives the goodbyes a moment to arrive.
    pub async fn stop(&self) {
        self.shutdown.cancel();
        self.tasks.close();
        if tokio::time::timeout(SHUTDOWN_GRACE, self.tasks.wait()).await.is_err() {
            tracing::debug!(connections = self.tasks.len(), "stopping without waiting longer");
        }
    }
}
