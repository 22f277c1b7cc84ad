//! Makes the reply to `EXPORT` from a room's journal.
//!
//! A large room keeps only its latest games in memory, and its export may run to many megabytes. So
//! a worker replays the journal, and renders the reply a part at a time.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use bullpen_core::games::Visibility;
use bullpen_core::message::{Message, Reply, stream};
use bullpen_core::protocol::{Cause, Mode, Refusal, RoomCode, Table};
use bullpen_core::room::{Export, ExportRequest};
use tokio::sync::SemaphorePermit;

use super::Services;
use super::large_replies::busy;
use crate::store::{ReadFailure, ReadPages, StoredRoom};

/// How many bytes a worker renders at a time.
const PART: usize = 256 << 10;
/// A lesson's journal is smaller than this.
const SMALL_JOURNAL: usize = 1 << 20;

/// An export that a room has allowed.
pub struct ExportJob {
    pub request: ExportRequest,
    pub services: Arc<Services>,
    /// The work waits in this address's queue.
    pub address: IpAddr,
}

/// The bytes of an export that have yet to be rendered.
pub struct Unrendered {
    bytes: Box<dyn Iterator<Item = Vec<u8>> + Send>,
    failure: ReadFailure,
}

impl ExportJob {
    pub fn is_small(&self) -> bool {
        self.request.size <= SMALL_JOURNAL
    }

    /// Reserves memory for the replay. A small export never waits behind a large one, whose reader
    /// may take minutes.
    pub async fn reserve_memory(&self) -> Result<SemaphorePermit<'_>, Refusal> {
        let (shared, size) = (&self.services.large_replies, self.request.size);
        let permit = match self.is_small() {
            true => shared.reserve(size),
            false => shared.reserve_for_export(size).await,
        };
        permit.ok_or_else(busy)
    }

    /// Replays the journal. The reply then comes from [`next_part`](Self::next_part).
    pub async fn start(&self, mode: Mode) -> Result<Unrendered, Refusal> {
        let ExportRequest { room, table, format, .. } = self.request;
        self.replay(move |results, stored, read| {
            let failure = ReadFailure::default();
            let tables = results.tables(table, stored.rounds(read, &failure)?);
            let lines = results.lines(room, table, format, stored.rounds(read, &failure)?);
            let bytes = Box::new(stream(mode, &Export::reply(room, table, format), tables, lines));
            Ok(Unrendered { bytes, failure })
        })
        .await
    }

    /// Renders one part, and returns it with whatever is left.
    pub async fn next_part(
        &self,
        mut rest: Unrendered,
    ) -> io::Result<(Vec<u8>, Option<Unrendered>)> {
        let render = move || {
            let mut part = Vec::new();
            while part.len() < PART
                && let Some(more) = rest.bytes.next()
            {
                part.extend(more);
            }
            // If the journal could not be read, the reply must not end as if it were whole.
            rest.failure.check()?;
            let rest = (part.len() >= PART).then_some(rest);
            Ok((part, rest))
        };
        let rendered = self.services.room_workers.run(self.address, render).await;
        rendered.map_err(|refusal| io::Error::other(refusal.into_prose()))
    }

    /// All the rows in one message, for a screen to page through.
    pub async fn collect(&self) -> Result<Message, Refusal> {
        if !self.is_small() {
            return Err(self.too_large());
        }
        let ExportRequest { room, table, format, .. } = self.request;
        self.replay(move |results, stored, read| {
            let failure = ReadFailure::default();
            let tables: Vec<_> = results.tables(table, stored.rounds(read, &failure)?).collect();
            let rows = tables.iter().flat_map(Table::iter).cloned().collect();
            failure.check()?;
            Ok(Reply::Export { room, format, table, rows }.into())
        })
        .await
    }

    pub fn too_large(&self) -> Refusal {
        let room = self.request.room;
        Cause::ExportSize.because(format!(
            "These results are too large to send here. On the server, run: bullpen export {room}"
        ))
    }

    /// Has a worker replay the journal, and then `finish` with the results.
    async fn replay<T: Send + 'static>(
        &self,
        finish: impl FnOnce(Arc<Export>, &StoredRoom, &ReadPages) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (room, store) = (self.request.room, &self.services.store);
        let stored = store.read(move |database| database.room(room)).await?;
        let stored = stored.ok_or_else(|| RoomCode::missing(&room.to_string()))?;
        let read = store.page_reader();
        let replay = move || {
            finish(Export::new(stored.replay(&read)?.state, Visibility::Hidden), &stored, &read)
        };
        self.services.room_workers.run(self.address, replay).await
    }
}
