//! Sends long tables and exports a part at a time, so that other connections can run in between.

use std::io;
use std::time::Duration;

use bullpen_core::limits::LIMITS;
use bullpen_core::protocol::Refusal;
use tokio::task::yield_now;
use tokio::time::timeout;

use super::Connection;
use super::pacing::SHARE;
use crate::server::Transport;
use crate::server::exports::ExportJob;
use crate::server::limits::Work;
use crate::server::rooms::too_many_tables;

/// How long the reader of a large export may make no progress. It is short, because other exports
/// may be waiting for this one.
const EXPORT_STALL: Duration = Duration::from_secs(10);

impl<T: Transport> Connection<T> {
    /// Sends the output's backlog, which is a long table and the messages that came after it.
    pub(super) async fn send_backlog(&mut self) -> io::Result<()> {
        self.flush().await?;
        while self.driver.output().has_backlog() {
            self.send_next_message().await?;
        }
        self.wait_in(Work::Tables).await
    }

    async fn send_next_message(&mut self) -> io::Result<()> {
        let table = self.driver.output().next_table();
        let long_table = table.filter(|it| it.row_count() > LIMITS.short_table);
        let bytes = long_table.map_or(0, |it| it.uncounted_memory());
        let Some(_memory) = self.driver.budget().lease(bytes) else {
            self.driver.output().replace_next(too_many_tables().into());
            return Ok(());
        };
        let (services, mut is_done) = (self.driver.services.clone(), false);
        while !is_done {
            let permits =
                (self.driver.wait_for(Work::Tables).await, services.rendering.acquire().await);
            let output = self.driver.output();
            // A WebSocket's message is rendered whole before any of it is sent.
            while !is_done && (!T::IS_STREAM || output.unsent().len() < SHARE) {
                is_done = output.render_part();
                yield_now().await;
            }
            drop(permits);
            self.flush().await?;
        }
        Ok(())
    }

    pub(super) async fn send_export(&mut self, job: Box<ExportJob>) -> io::Result<()> {
        self.flush().await?;
        if self.driver.has_screen() {
            let reply = job.collect().await.unwrap_or_else(Into::into);
            self.driver.output().send(&reply);
        } else if let Err(refusal) = match job.is_small() {
            true => self.send_small_export(&job).await?,
            false => self.send_large_export(&job).await?,
        } {
            self.driver.output().send(&refusal.into());
        }
        self.wait_in(Work::Tables).await
    }

    /// Renders all of the export first, so that nobody waits while its reader does.
    async fn send_small_export(&mut self, job: &ExportJob) -> io::Result<Result<(), Refusal>> {
        let bytes = match job.render(self.driver.output().mode).await {
            Ok(bytes) => bytes,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.pace.charge_for_replies(bytes.len());
        *self.driver.output().unsent() = bytes;
        self.wait_for_reader(&job.address.budgets.exports).await.map(Ok)
    }

    /// A refusal comes only while nothing of the export has been sent. These bytes do not count
    /// against the rate, which would stall the connection for minutes.
    async fn send_large_export(&mut self, job: &ExportJob) -> io::Result<Result<(), Refusal>> {
        let _memory = job.wait_for_memory().await;
        let mut rest = match job.start(self.driver.output().mode).await {
            Ok(all) => Some(all),
            Err(refusal) => return Ok(Err(refusal)),
        };
        let send = async {
            while let Some(unrendered) = rest {
                (*self.driver.output().unsent(), rest) = job.next_part(unrendered).await?;
                self.transport.set_more_to_come(rest.is_some());
                self.write_all(EXPORT_STALL).await?;
            }
            Ok(Ok(()))
        };
        timeout(LIMITS.export_deadline, send).await?
    }
}
