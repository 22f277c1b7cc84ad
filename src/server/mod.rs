//! The server: a task for each connection and each room, and what they share.
//!
//! [`tcp`] and [`web`] accept connections. Each gets a loop in `connection`, which feeds lines to
//! its [`Driver`]. That runs the session, and reaches `rooms` and the [`Services`] for it.

mod connection;
mod driver;
pub mod lines;
mod owners;
mod puzzle_source;
mod rooms;
mod services;
pub mod tcp;
mod transport;
pub mod web;
mod workers;

use std::future::ready;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::TryFutureExt;
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::connection::{Connection, End, LINGER};
pub use self::driver::Driver;
pub use self::puzzle_source::PuzzleSource;
use self::rooms::Rooms;
pub use self::services::Services;
use self::tcp::Tls;
pub use self::transport::{Stream, Transport};
use crate::protocol::Output;
use crate::session::Protocol;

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

/// Gives each connection a task, within the limit, and stops them all together.
pub struct Server {
    services: Arc<Services>,
    rooms: Arc<Rooms>,
    limits: Limits,
    permits: Semaphore,
    shutdown: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    pub fn new(services: Arc<Services>, limits: Limits) -> Arc<Self> {
        Arc::new(Self {
            rooms: Rooms::new(services.clone()),
            services,
            limits,
            permits: Semaphore::new(limits.connections),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    /// Serves a port in the background until [`stop`](Self::stop).
    pub fn listen(self: &Arc<Self>, listener: TcpListener, protocol: Protocol, tls: Option<Tls>) {
        let server = self.clone();
        self.until_stopped(async move {
            loop {
                let stream = tcp::accept(&listener).await;
                match tls.clone() {
                    Some(tls) => server.admit(tls.accept(stream).map_ok(Stream), protocol),
                    None => server.admit(ready(Ok(Stream(stream))), protocol),
                }
            }
        });
    }

    pub fn until_stopped(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.shutdown.clone().run_until_cancelled_owned(work));
    }

    pub fn health(&self) -> Health {
        Health {
            connections: self.limits.connections - self.permits.available_permits(),
            rooms: self.rooms.count(),
            tasks: Handle::current().metrics().num_alive_tasks(),
        }
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Gives a connection its task, in which any handshake runs.
    pub fn admit<W: Transport + 'static>(
        self: &Arc<Self>,
        opening: impl Future<Output = io::Result<W>> + Send + 'static,
        protocol: Protocol,
    ) {
        let server = self.clone();
        self.tasks.spawn(async move {
            let permit = server.permits.try_acquire();
            let transport = match opening.await {
                Ok(transport) if permit.is_ok() => transport,
                Ok(transport) => {
                    tracing::warn!("turned a connection away: the server is full");
                    return Box::pin(End::Full.close(transport, Output::default())).await;
                }
                Err(error) => return tracing::debug!(%error, "handshake failed"),
            };
            let mut connection =
                Connection::new(transport, server.new_driver(protocol), server.limits.rate);
            let end = connection.run(&server.shutdown).await;
            connection.close(end).await;
        });
    }

    pub fn new_driver(&self, protocol: Protocol) -> Driver {
        Driver::new(self.services.clone(), self.rooms.clone(), protocol)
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

/// No update under these locks can be left half done, so a panic elsewhere spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
