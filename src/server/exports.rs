//! Makes the reply to `EXPORT` from a room's journal.
//!
//! A large room keeps only its latest games in memory, and its export may run to many megabytes. So
//! a worker replays the journal, and renders the reply a part at a time.

use std::io;
use std::iter::Peekable;
use std::sync::Arc;

use bullpen_core::games::Visibility;
use bullpen_core::message::{Message, Reply, stream};
use bullpen_core::protocol::{Cause, Mode, Refusal, Table};
use bullpen_core::room::{Export, ExportOptions, ExportRequest};
use itertools::{Either, Itertools};
use jiff::tz::TimeZone;

use super::limits::{Address, Work};
use super::workers::{Asker, Origin};
use super::{Services, past_games};
use crate::store::{ReadFailure, ReadPages, StoredRoom};

/// How many bytes a worker renders at a time.
const PART: usize = 256 << 10;
/// A lesson's journal is smaller than this.
const SMALL_JOURNAL: usize = 1 << 20;

/// An export that a room has allowed.
pub struct ExportJob {
    pub request: ExportRequest,
    pub services: Arc<Services>,
    /// The address that asked for it.
    pub address: Arc<Address>,
}

/// The bytes of an export that have yet to be rendered.
pub struct Unrendered {
    bytes: Peekable<Box<dyn Iterator<Item = Vec<u8>> + Send>>,
    failure: ReadFailure,
}

impl Unrendered {
    fn new(
        ExportRequest { room, options: ExportOptions { table, format, .. }, .. }: ExportRequest,
        mode: Mode,
        results: Arc<Export>,
        stored: &StoredRoom,
        read: &ReadPages,
    ) -> Result<Self, Refusal> {
        let failure = ReadFailure::default();
        let tables = results.tables(table, stored.rounds(read, &failure)?);
        let lines = results.lines(room, table, format, stored.rounds(read, &failure)?);
        let bytes: Box<dyn Iterator<Item = _> + Send> =
            Box::new(stream(mode, &Export::reply(room, table, format), tables, lines));
        Ok(Self { bytes: bytes.peekable(), failure })
    }
}

impl ExportJob {
    pub fn is_small(&self) -> bool {
        self.request.size <= SMALL_JOURNAL
    }

    /// All of a small export's reply.
    pub async fn render(&self, mode: Mode) -> Result<Vec<u8>, Refusal> {
        let request = self.request;
        self.replay(move |results, stored, read| {
            let Unrendered { bytes, failure } =
                Unrendered::new(request, mode, results, stored, read)?;
            let bytes = bytes.concat();
            failure.check()?;
            Ok(bytes)
        })
        .await
    }

    /// Waits until a large export may run. The result must be kept until the export has been read.
    pub async fn wait_for_memory(&self) -> impl Sized {
        // A replay takes less memory than its journal's size.
        if let Some(memory) = self.address.budgets.exports.lease(self.request.size + PART) {
            return Either::Left(memory);
        }
        let own = self.address.wait_for(Work::LargeExport, Some(self.request.room)).await;
        Either::Right((own, self.services.large_exports.acquire().await))
    }

    /// Replays a large journal. The reply then comes from [`next_part`](Self::next_part).
    pub async fn start(&self, mode: Mode) -> Result<Unrendered, Refusal> {
        let request = self.request;
        self.replay(move |results, stored, read| {
            Unrendered::new(request, mode, results, stored, read)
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
            let has_more = rest.bytes.peek().is_some();
            // If the journal could not be read, the reply must not end as if it were whole.
            rest.failure.check()?;
            Ok((part, has_more.then_some(rest)))
        };
        let rendered = self.services.journal_worker.run(self.origin(), render).await;
        rendered.map_err(|refusal| io::Error::other(refusal.into_prose()))
    }

    /// All the rows in one message, for a screen to page through.
    pub async fn collect(&self) -> Result<Message, Refusal> {
        let ExportRequest { room, options: ExportOptions { table, format, .. }, .. } = self.request;
        if self.request.table_size > SMALL_JOURNAL {
            return Err(Cause::ExportSize.because(
                "These results are too large for the screen. Type MODE text, and then EXPORT.",
            ));
        }
        self.replay(move |results, stored, read| {
            let failure = ReadFailure::default();
            let tables: Vec<_> = results.tables(table, stored.rounds(read, &failure)?).collect();
            let rows = tables.iter().flat_map(Table::iter).cloned().collect();
            failure.check()?;
            Ok(Reply::Export { room, format, table, rows }.into())
        })
        .await
    }

    /// An address has few exports waiting for a worker, so they can share a class's queue.
    fn origin(&self) -> Origin {
        (self.address.ip, Asker::Class)
    }

    /// Has a worker replay the journal, and then `finish` with the results.
    async fn replay<T: Send + 'static>(
        &self,
        finish: impl FnOnce(Arc<Export>, &StoredRoom, &ReadPages) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (room, offset) = (self.request.room, self.request.options.offset);
        let (_permits, workers) = match self.is_small() {
            true => (
                Some(self.address.wait_for(Work::SmallExport, Some(room)).await),
                &self.services.slow_workers,
            ),
            false => (None, &self.services.journal_worker),
        };
        past_games::replay(&self.services, workers, self.origin(), room, move |stored, read| {
            let zone = offset.map_or_else(TimeZone::system, TimeZone::fixed);
            let (state, opened) =
                (stored.replay(read)?.state, stored.opened_at.to_zoned_datetime(zone));
            finish(Export::new(state, Visibility::Hidden, opened), stored, read)
        })
        .await
    }
}
