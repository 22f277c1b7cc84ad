//! Sends long tables and large exports a part at a time.

use std::io;
use std::time::Duration;

use bullpen_core::games::Visibility;
use bullpen_core::message::stream;
use bullpen_core::protocol::{Cause, Refusal, RoomCode};
use bullpen_core::room::{Export, LargeExport};
use tokio::task::yield_now;
use tokio::time::timeout;

use super::{Connection, End, LARGE_BUFFER};
use crate::server::large_replies::busy;
use crate::server::{Services, Transport};
use crate::store::ReadFailure;

const EXPORT_PART: usize = 256 << 10;
/// A reader who is slower than this would keep other exports waiting.
const EXPORT_DEADLINE: Duration = Duration::from_secs(10 * 60);

type Bytes = Box<dyn Iterator<Item = Vec<u8>> + Send>;

impl<T: Transport> Connection<T> {
    pub(super) async fn send_backlog(&mut self) -> Result<(), End> {
        let services = self.driver.services();
        self.flush().await?;
        while self.driver.output().has_backlog() {
            self.send_next(&services).await?;
        }
        if let Some(export) = self.driver.take_export() {
            let sending = timeout(EXPORT_DEADLINE, self.send_export(&services, export));
            if let Err(refusal) = sending.await.map_err(io::Error::from)?? {
                self.driver.output().send(&refusal.into());
            }
        }
        Ok(())
    }

    async fn send_next(&mut self, services: &Services) -> io::Result<()> {
        let (shared, own_turns) = (&services.large_replies, self.driver.turns().tables.clone());
        let output = self.driver.output();
        let table = shared.reserve(output.next_size());
        if table.is_none() {
            output.replace_next(busy().into());
            return Ok(());
        }
        let mut is_done = false;
        while !is_done {
            let turn = (own_turns.take().await, shared.turns.take().await);
            let output = self.driver.output();
            // A WebSocket's message must be whole.
            while !is_done && (!T::IS_STREAM || output.unsent().len() < LARGE_BUFFER) {
                is_done = output.render_part();
                yield_now().await;
            }
            drop(turn);
            let rendered = shared.reserve(if T::IS_STREAM { 0 } else { output.unsent().len() });
            if rendered.is_none() {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            self.flush().await?;
        }
        Ok(())
    }

    /// A refusal comes only while nothing of the export has been sent.
    async fn send_export(
        &mut self,
        services: &Services,
        export: LargeExport,
    ) -> io::Result<Result<(), Refusal>> {
        let _replay = services.large_replies.reserve_for_export(export.size).await;
        let (address, failure) = (self.driver.address(), ReadFailure::default());
        let mut bytes = match self.read_export(services, export, failure.clone()).await {
            Ok(bytes) => bytes,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut held = Vec::new();
        loop {
            let next = services
                .room_workers
                .run(address, move || Ok((next_part(&mut bytes), bytes)))
                .await;
            let (part, rest) = next.map_err(|refusal| io::Error::other(refusal.into_prose()))?;
            // The reply must not end as if the results were whole.
            failure.check().map_err(io::Error::other)?;
            if part.is_empty() {
                return Ok(Ok(()));
            }
            bytes = rest;
            self.driver.output().unsent().extend(&part);
            if T::IS_STREAM || part.ends_with(b"\n") {
                self.flush().await?;
            } else if let Some(permit) = services.large_replies.reserve(2 * part.len()) {
                held.push(permit);
            } else {
                *self.driver.output().unsent() = Vec::new();
                return Ok(Err(use_the_command(export.room)));
            }
        }
    }

    async fn read_export(
        &mut self,
        services: &Services,
        export: LargeExport,
        failure: ReadFailure,
    ) -> Result<Bytes, Refusal> {
        let (LargeExport { room, table, format, .. }, mode) = (export, self.driver.output().mode);
        if self.driver.has_screen() {
            return Err(use_the_command(room));
        }
        let stored = services.store.read(move |it| it.room(room)).await?;
        let stored = stored.ok_or_else(|| RoomCode::missing(&room.to_string()))?;
        let read = services.store.page_reader();
        let replay = move || {
            let results = Export::new(stored.replay(&read)?.state, Visibility::Hidden);
            let tables = results.tables(table, stored.rounds(&read, &failure)?);
            let lines = results.lines(room, table, format, stored.rounds(&read, &failure)?);
            let reply = Export::reply(room, table, format);
            Ok(Box::new(stream(mode, &reply, tables, lines)) as Bytes)
        };
        services.room_workers.run(self.driver.address(), replay).await
    }
}

fn next_part(bytes: &mut Bytes) -> Vec<u8> {
    let mut part = Vec::new();
    while part.len() < EXPORT_PART
        && let Some(more) = bytes.next()
    {
        part.extend(more);
    }
    part
}

fn use_the_command(room: RoomCode) -> Refusal {
    let prose = format!(
        "These results are too large to send here. On the server, run: bullpen export {room}"
    );
    Cause::ExportSize.because(prose)
}
