//! The rooms that are in use, each in a task of its own. A room that is only on disk is loaded when
//! somebody asks for it.

mod abridging;
mod handle;
mod memory;
mod outbox;
mod registry;
mod sent_tables;
mod task;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use bullpen_core::protocol::{Refusal, RoomCode, Title, Token, TokenHash};
use bullpen_core::room::{
    Challenger, Change, Delivery, JournalEntry, Rival, RoomKind, RoomRequest, Settings, Time,
};
use jiff::Timestamp;

pub use self::handle::RoomHandle;
use self::registry::Registry;
pub use self::sent_tables::too_many_tables;
use super::limits::{Address, Queues};
use super::workers::Asker;
use super::{Services, lock};
use crate::store::Database;

/// A handle on a room, and the reply that let its connection in.
pub type Admission = (RoomHandle, Delivery);

pub struct Rooms {
    services: Arc<Services>,
    registry: Arc<Registry>,
    /// For each set of game options, the room that the next `RACE` tries first.
    open_races: Mutex<HashMap<String, RoomCode>>,
    /// Players who want the same game are seated one at a time, so that each finds the one before.
    pairing: Queues<(String, Option<IpAddr>)>,
    copies: Queues<TokenHash>,
}

impl Rooms {
    pub fn new(services: Arc<Services>) -> Arc<Self> {
        Arc::new(Self {
            services,
            registry: Arc::default(),
            open_races: Mutex::default(),
            pairing: Queues::default(),
            copies: Queues::default(),
        })
    }

    /// How many rooms are in memory.
    pub fn count(&self) -> usize {
        self.registry.count()
    }

    pub fn is_loaded(&self, code: RoomCode) -> bool {
        self.registry.has(code)
    }

    /// Locks a resume code while a `ONCE` command with that code runs. Without the lock, two copies
    /// of the command could both find the code unused, and both take a place.
    pub async fn wait_for_copies(&self, token: Token) -> impl Sized + use<> {
        self.copies.wait(token.hash(), 1).await
    }

    /// Opens a room for a host.
    pub async fn host(
        &self,
        settings: Settings,
        title: Option<Title>,
        token: Option<Token>,
        address: &Arc<Address>,
    ) -> Result<Admission, Refusal> {
        let code = self.open(RoomKind::Hosted, settings, title, address).await?;
        self.request_entry(code, RoomRequest::Host(token), address).await
    }

    /// Seats a player who typed `RACE`. One who wants a stranger joins a player who is waiting for
    /// the same game, if there is one. Anybody else gets a new room.
    pub async fn pair(
        &self,
        settings: Settings,
        challenger: Challenger,
        address: &Arc<Address>,
    ) -> Result<Admission, Refusal> {
        if challenger.rival != Rival::Stranger {
            let code = self.open(RoomKind::Friends, settings, None, address).await?;
            return self.request_entry(code, RoomRequest::Pair(challenger), address).await;
        }
        let (key, request) = (settings.key(), RoomRequest::Pair(challenger));
        // Each address first queues by itself, so that it never has more than one ahead of another.
        let _own_permit = self.pairing.wait((key.clone(), Some(address.ip)), 1).await;
        let _permit = self.pairing.wait((key.clone(), None), 1).await;
        let open_race = lock(&self.open_races).get(&key).copied();
        if let Some(code) = open_race
            && let Ok(admission) = self.request_entry(code, request.clone(), address).await
        {
            return Ok(admission);
        }
        let code = self.open(RoomKind::Strangers, settings, None, address).await?;
        let admission = self.request_entry(code, request, address).await?;
        let mut open_races = lock(&self.open_races);
        if open_races.len() >= 2 * self.count() + 100 {
            open_races.retain(|_, code| self.is_loaded(*code));
        }
        open_races.insert(key, code);
        Ok(admission)
    }

    /// Sends a room a new connection's first request, and waits for the reply.
    pub async fn request_entry(
        &self,
        code: RoomCode,
        request: RoomRequest,
        address: &Arc<Address>,
    ) -> Result<Admission, Refusal> {
        let memory = address.budgets.class.empty_lease();
        let (mut handle, new_task) =
            self.registry.connect(code, |sender| RoomHandle::new(code, sender, request, memory));
        if let Some((registration, requests)) = new_task {
            tokio::spawn(task::run(self.services.clone(), address.clone(), registration, requests));
        }
        let reply = handle.first_reply().await?;
        Ok((handle, reply))
    }

    async fn open(
        &self,
        kind: RoomKind,
        settings: Settings,
        title: Option<Title>,
        address: &Address,
    ) -> Result<RoomCode, Refusal> {
        let mut opening = Vec::from(JournalEntry::opening(kind, settings));
        opening.extend(title.map(|it| JournalEntry { at: Time::ZERO, change: Change::Titled(it) }));
        let asker = if kind == RoomKind::Strangers { Asker::Strangers } else { Asker::SmallRoom };
        let open = move |database: &Database| database.open_room(&opening, Timestamp::now());
        Ok(self.services.write((address.ip, asker), open).await?)
    }
}
