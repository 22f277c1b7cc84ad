//! The rooms that are in use, each in a task of its own. A room that is only on disk is loaded when
//! somebody asks for it.

mod handle;
mod outbox;
mod registry;
mod sent_tables;
mod task;

use std::collections::HashMap;
use std::sync::Arc;

use bullpen_core::protocol::{Refusal, RoomCode, Token};
use bullpen_core::room::{
    Challenger, Delivery, JournalEntry, Rival, RoomKind, RoomRequest, Settings,
};
use jiff::Timestamp;
use tokio::sync::{Mutex, OwnedMutexGuard};

pub use self::handle::RoomHandle;
use self::registry::Registry;
use super::Services;
use super::peers::Peer;

/// A handle on a room, and the reply that let its connection in.
pub type Admission = (RoomHandle, Delivery);

pub struct Rooms {
    services: Arc<Services>,
    registry: Arc<Registry>,
    /// For each set of game options, the room that the next `RACE` tries first. The lock is held
    /// while a player is seated, so that players are paired in the order that they asked.
    open_races: Mutex<HashMap<String, RoomCode>>,
    /// The locks of `wait_for_copies`, indexed by the first byte of a resume code's hash.
    code_locks: [Arc<Mutex<()>>; 256],
}

impl Rooms {
    pub fn new(services: Arc<Services>) -> Arc<Self> {
        let code_locks = std::array::from_fn(|_| Arc::default());
        Arc::new(Self {
            services,
            registry: Arc::default(),
            open_races: Mutex::default(),
            code_locks,
        })
    }

    /// How many rooms are in memory.
    pub fn count(&self) -> usize {
        self.registry.count()
    }

    pub fn is_in_use(&self, code: RoomCode) -> bool {
        self.registry.has(code)
    }

    /// Locks a resume code while a `ONCE` command with that code runs. Without the lock, two copies
    /// of the command could both find the code unused, and both take a place.
    pub async fn wait_for_copies(&self, token: Token) -> OwnedMutexGuard<()> {
        self.code_locks[usize::from(token.hash().0[0])].clone().lock_owned().await
    }

    /// Opens a room for a host.
    pub async fn host(
        &self,
        settings: Settings,
        token: Option<Token>,
        peer: &Peer,
    ) -> Result<Admission, Refusal> {
        let code = self.open(RoomKind::Hosted, settings).await?;
        self.request_entry(code, RoomRequest::Host(token), peer).await
    }

    /// Seats a player who typed `RACE`. One who wants a stranger joins a player who is waiting for
    /// the same game, if there is one. Anybody else gets a new room.
    pub async fn pair(
        &self,
        settings: Settings,
        challenger: Challenger,
        peer: &Peer,
    ) -> Result<Admission, Refusal> {
        if challenger.rival != Rival::Stranger {
            let code = self.open(RoomKind::Friends, settings).await?;
            return self.request_entry(code, RoomRequest::Pair(challenger), peer).await;
        }
        let (mut open_races, request) =
            (self.open_races.lock().await, RoomRequest::Pair(challenger));
        let key = settings.key();
        if let Some(&code) = open_races.get(&key)
            && let Ok(admission) = self.request_entry(code, request.clone(), peer).await
        {
            return Ok(admission);
        }
        let code = self.open(RoomKind::Strangers, settings).await?;
        let admission = self.request_entry(code, request, peer).await?;
        if open_races.len() >= 2 * self.count() + 100 {
            open_races.retain(|_, code| self.is_in_use(*code));
        }
        open_races.insert(key, code);
        Ok(admission)
    }

    /// Sends a room a new connection's first request, and waits for the reply.
    pub async fn request_entry(
        &self,
        code: RoomCode,
        request: RoomRequest,
        peer: &Peer,
    ) -> Result<Admission, Refusal> {
        let budget = peer.memory.budget();
        let (mut handle, new_task) = self
            .registry
            .connect(code, budget, |sender| RoomHandle::new(code, sender, request, budget))?;
        if let Some((registration, requests)) = new_task {
            tokio::spawn(task::run(self.services.clone(), peer.address, registration, requests));
        }
        let reply = handle.first_reply().await?;
        Ok((handle, reply))
    }

    async fn open(&self, kind: RoomKind, settings: Settings) -> Result<RoomCode, Refusal> {
        let opening = JournalEntry::opening(kind, settings);
        Ok(self.services.store.write(move |it| it.open_room(&opening, Timestamp::now())).await?)
    }
}
