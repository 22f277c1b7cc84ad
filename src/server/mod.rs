//! The server: a task for each connection and each room, and what they share.
//!
//! [`tcp`] and [`web`] accept connections. Each connection runs the loop in `connection`, which
//! feeds lines to a [`Driver`]. The driver runs the connection's session, and calls on `rooms` and
//! the [`Services`] when the session needs them.

mod connection;
mod driver;
mod exports;
mod limits;
pub mod lines;
mod owners;
mod past_games;
mod public_address;
mod puzzle_source;
mod rooms;
mod services;
pub mod tcp;
mod transport;
pub mod web;
mod workers;

use std::future::ready;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bullpen_core::message::Output;
use bullpen_core::session::Protocol;
use futures::{FutureExt, TryFutureExt};
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::connection::{Connection, End, LINGER};
pub use self::driver::Driver;
use self::limits::Addresses;
pub use self::limits::Capacity;
pub use self::public_address::{PublicAddress, PublicUrl};
pub use self::puzzle_source::PuzzleSource;
use self::rooms::Rooms;
pub use self::services::Services;
use self::tcp::Tls;
pub use self::transport::{Stream, Transport};
pub use self::workers::leave_one_core;

/// How long goodbyes may hold up a shutdown.
const SHUTDOWN_GRACE: Duration = LINGER.saturating_add(Duration::from_millis(200));
/// How many refused clients may be given time to read that the server is full. Any more get only
/// `HASTY_GOODBYE`, so that refusals cannot use up the open files.
const MAX_LINGERING: usize = 32;
const HASTY_GOODBYE: Duration = Duration::from_millis(2);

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
    capacity: Capacity,
    addresses: Addresses,
    /// A permit for each client that is being told that the server is full.
    refusals: Semaphore,
    shutdown: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    pub fn new(services: Arc<Services>, capacity: Capacity) -> Arc<Self> {
        Arc::new(Self {
            rooms: Rooms::new(services.clone()),
            services,
            capacity,
            addresses: Addresses::new(capacity),
            refusals: Semaphore::new(MAX_LINGERING),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    /// Serves a port in the background until [`stop`](Self::stop).
    pub fn listen(self: &Arc<Self>, listener: TcpListener, protocol: Protocol, tls: Option<Tls>) {
        let server = self.clone();
        self.until_stopped(async move {
            loop {
                let (stream, peer) = tcp::accept(&listener).await;
                match tls.clone() {
                    Some(tls) => server.admit(tls.accept(stream).map_ok(Stream), peer, protocol),
                    None => server.admit(ready(Ok(Stream(stream))), peer, protocol),
                }
            }
        });
    }

    pub fn until_stopped(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.shutdown.clone().run_until_cancelled_owned(work));
    }

    pub fn health(&self) -> Health {
        Health {
            connections: self.addresses.connections(),
            rooms: self.rooms.count(),
            tasks: Handle::current().metrics().num_alive_tasks(),
        }
    }

    /// Spawns a task that awaits `opening`, which is any TLS or WebSocket handshake, and then
    /// serves the connection.
    pub fn admit<W: Transport + 'static>(
        self: &Arc<Self>,
        opening: impl Future<Output = io::Result<W>> + Send + 'static,
        peer: IpAddr,
        protocol: Protocol,
    ) {
        let server = self.clone();
        self.tasks.spawn(async move {
            let Some(admission) = server.addresses.admit(peer) else {
                return server.turn_away(opening).await;
            };
            let transport = match opening.await {
                Ok(transport) => transport,
                Err(error) => return tracing::debug!(%error, "handshake failed"),
            };
            let (services, rooms) = (server.services.clone(), server.rooms.clone());
            let driver = Driver::new(services, rooms, admission, protocol, W::IS_STREAM);
            let mut connection = Connection::new(transport, driver, server.capacity.rate);
            let end = tokio::select! {
                biased;
                () = server.shutdown.cancelled() => End::Shutdown,
                Err(end) = connection.serve() => end,
            };
            connection.close(end).await;
        });
    }

    async fn turn_away(&self, opening: impl Future<Output = io::Result<impl Transport>>) {
        tracing::warn!("turned a connection away: the server is full");
        let permit = self.refusals.try_acquire();
        let goodbye = opening.map_ok(|transport| End::Full.close(transport, Output::default()));
        let time = if permit.is_ok() { 2 * LINGER } else { HASTY_GOODBYE };
        // There is nobody to tell if this fails.
        let _ = tokio::time::timeout(time, goodbye.and_then(|closing| closing.map(Ok))).await;
    }

    /// A driver with no connection, for a caller that feeds it lines. `None` if the server is full.
    pub fn new_driver(&self, peer: IpAddr, protocol: Protocol) -> Option<Driver> {
        let admission = self.addresses.admit(peer)?;
        Some(Driver::new(self.services.clone(), self.rooms.clone(), admission, protocol, false))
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

/// Locks a mutex even if it is poisoned. That is safe because a panic cannot leave any of the
/// server's locked data half updated.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
