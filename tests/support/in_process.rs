//! The server as a library on a thread of the test's, for a test that must control its clock or
//! its workers.

use std::future::pending;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use bullpen::server::{Capacity, PuzzleSource, Server, Services, tcp};
use bullpen::store::{Database, Store};
use bullpen_core::session::Protocol;
use tempfile::TempDir;
use tokio::runtime::{Builder, Handle};

use super::Client;

pub struct InProcess {
    pub server: Arc<Server>,
    pub runtime: Handle,
    address: SocketAddr,
    _folder: TempDir,
}

impl InProcess {
    pub fn start(capacity: Capacity) -> Self {
        let runtime = Builder::new_current_thread().max_blocking_threads(1).enable_all().build();
        let (runtime, folder) = (runtime.unwrap(), TempDir::new().unwrap());
        let handle = runtime.handle().clone();
        let _inside = handle.enter();
        thread::spawn(move || runtime.block_on(pending::<()>()));
        let store = Store::start(Database::open(&folder.path().join("bullpen.db")).unwrap());
        let services = Services::new(store.unwrap(), PuzzleSource::default(), Default::default());
        let server = Server::new(services.unwrap(), capacity);
        let listener = tcp::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let address = listener.local_addr().unwrap();
        server.listen(listener, Protocol::Commands, None);
        Self { server, runtime: handle.clone(), address, _folder: folder }
    }

    pub fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    /// Stops the server while `meanwhile` runs, and lets it wake with its clock `time` later.
    pub fn freeze(&self, time: Duration, meanwhile: impl FnOnce()) {
        let ((stopped, has_stopped), (wake, woken)) = (mpsc::channel(), mpsc::channel());
        self.runtime.spawn(async move {
            stopped.send(()).unwrap();
            woken.recv().unwrap();
            tokio::time::pause();
            tokio::time::advance(time).await;
            tokio::time::resume();
        });
        has_stopped.recv().unwrap();
        meanwhile();
        wake.send(()).unwrap();
    }

    /// Keeps the only worker thread busy until the result is dropped.
    pub fn occupy_workers(&self) -> impl Sized + use<> {
        let (release, released) = mpsc::channel::<()>();
        self.runtime.spawn_blocking(move || released.recv());
        release
    }
}
