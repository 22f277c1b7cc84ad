//! Sends long tables and exports a part at a time, so that other connections can run in between.

use std::io;
use std::time::Duration;

use bullpen_core::protocol::Refusal;
use tokio::task::yield_now;
use tokio::time::timeout;

use super::Connection;
use super::pacing::SHARE;
use crate::server::Transport;
use crate::server::exports::ExportJob;
use crate::server::large_replies::busy;

/// A client that takes longer to read an export is dropped, since other exports may be waiting.
const EXPORT_DEADLINE: Duration = Duration::from_secs(10 * 60);

impl<T: Transport> Connection<T> {
    /// Sends the output's backlog, which is a long table and the messages that came after it.
    pub(super) async fn send_backlog(&mut self) -> io::Result<()> {
        self.flush().await?;
        while self.driver.output().has_backlog() {
            self.send_next_message().await?;
        }
        self.wait_in(|permits| &permits.tables).await
    }

    async fn send_next_message(&mut self) -> io::Result<()> {
        let shared = self.pace.large_replies.clone();
        let output = self.driver.output();
        let Some(_table_memory) = shared.reserve(output.next_size()) else {
            output.replace_next(busy().into());
            return Ok(());
        };
        let mut is_done = false;
        while !is_done {
            let permit = (self.pace.permits.tables.take().await, shared.permits.take().await);
            let output = self.driver.output();
            // A WebSocket's message must be whole, so all of it is rendered before any is sent.
            while !is_done && (!T::IS_STREAM || output.unsent().len() < SHARE) {
                is_done = output.render_part();
                yield_now().await;
            }
            drop(permit);
            let held = if T::IS_STREAM { 0 } else { output.unsent().len() };
            let _text_memory = shared.reserve(held).ok_or(io::ErrorKind::OutOfMemory)?;
            self.flush().await?;
        }
        Ok(())
    }

    pub(super) async fn send_export(&mut self, job: Box<ExportJob>) -> io::Result<()> {
        self.flush().await?;
        if self.driver.has_screen() {
            let reply = job.collect().await.unwrap_or_else(Into::into);
            self.driver.output().send(&reply);
        } else if let Err(refusal) = timeout(EXPORT_DEADLINE, self.stream_export(&job)).await?? {
            self.driver.output().send(&refusal.into());
        }
        self.wait_in(|permits| &permits.tables).await
    }

    /// A refusal comes only while nothing of the export has been sent.
    async fn stream_export(&mut self, job: &ExportJob) -> io::Result<Result<(), Refusal>> {
        let mode = self.driver.output().mode;
        let start = async { Ok((job.reserve_memory().await?, job.start(mode).await?)) };
        let (_replay_memory, mut rest) = match start.await {
            Ok((permit, all)) => (permit, Some(all)),
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut text_memory = Vec::new();
        while let Some(unrendered) = rest {
            let part;
            (part, rest) = job.next_part(unrendered).await?;
            self.driver.output().unsent().extend(&part);
            // The rate limit would stall a connection for minutes after one large export.
            self.pace.charge_for_replies(if job.is_small() { part.len() } else { 0 });
            if T::IS_STREAM || rest.is_none() || part.ends_with(b"\n") {
                self.flush().await?;
            } else if let Some(permit) = job.services.large_replies.reserve(2 * part.len()) {
                // A WebSocket's message must be whole, so this part waits for the end of its line.
                text_memory.push(permit);
            } else {
                *self.driver.output().unsent() = Vec::new();
                return Ok(Err(job.too_large()));
            }
        }
        Ok(Ok(()))
    }
}
