//! Writes a connection's output to its socket, and drops a client that stops reading.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bullpen_core::limits::LIMITS;
use futures::FutureExt;
use futures_lite::future::yield_now;
use tokio::time::timeout;

use super::Connection;
use crate::server::Transport;
use crate::server::limits::Budget;

impl<T: Transport> Connection<T> {
    /// Sends the replies to a batch of lines. This yields first, so that the other connections
    /// that have input prepare their replies too. Writes that follow one another cost the kernel less.
    pub(super) async fn send_replies(&mut self) -> io::Result<()> {
        if !self.driver.output().unsent().is_empty() {
            // Tokio's own `yield_now` would also poll the sockets, which costs what this saves.
            yield_now().await;
            self.flush().await?;
        }
        Ok(())
    }

    /// Sends all of the output.
    pub(super) async fn flush(&mut self) -> io::Result<()> {
        self.pace.charge_for_replies(self.driver.output().take_tally().bytes);
        // The lease for solo games is updated at each write, so that a guess need not do it.
        self.driver.pay_for_games(0);
        while !self.driver.output().unsent().is_empty() {
            // Most writes finish at once, and need no timer.
            match self.transport.send(self.driver.output().unsent()).now_or_never() {
                Some(sent) => sent?,
                None => {
                    let budget = self.driver.budget().clone();
                    // Without the box, this future would make every connection's task larger.
                    Box::pin(self.wait_for_reader(&budget)).await?;
                }
            }
        }
        if self.driver.output().unsent().capacity() > LIMITS.unread_bytes {
            *self.driver.output().unsent() = Vec::new();
        }
        Ok(())
    }

    /// Sends all of the output to a client that may be slow. Meanwhile `budget` pays for the bytes.
    pub(super) async fn wait_for_reader(&mut self, budget: &Arc<Budget>) -> io::Result<()> {
        let unsent = self.driver.output().unsent();
        unsent.shrink_to_fit();
        let memory = budget.lease(unsent.len().saturating_sub(LIMITS.unread_bytes));
        let write = self.write_all(LIMITS.write_deadline);
        match &memory {
            Some(_) => write.await,
            None => timeout(LIMITS.unpaid_write_deadline, write).await?,
        }
    }

    /// Sends all of the output, unless a write makes no progress for `patience`.
    pub(super) async fn write_all(&mut self, patience: Duration) -> io::Result<()> {
        while !self.driver.output().unsent().is_empty() {
            timeout(patience, self.transport.send(self.driver.output().unsent())).await??;
        }
        Ok(())
    }
}
