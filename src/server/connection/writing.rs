//! Writes a connection's output to its socket, and drops a client that stops reading.

use std::io;
use std::time::Duration;

use futures::FutureExt;
use futures_lite::future::yield_now;
use tokio::time::timeout;

use super::Connection;
use super::ending::WRITE_DEADLINE;
use crate::server::Transport;

/// How long a write may make no progress while the client's address is short of memory.
pub const SHORT_DEADLINE: Duration = Duration::from_millis(250);
/// The output's buffer is kept for the next replies, unless it has grown past this.
const KEPT_BUFFER: usize = 4 * 1024;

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
        while !self.driver.output().unsent().is_empty() {
            // Most writes finish at once, and need no timer.
            match self.transport.send(self.driver.output().unsent()).now_or_never() {
                Some(sent) => sent?,
                None => self.send_when_read().await?,
            }
        }
        if self.driver.output().unsent().capacity() > KEPT_BUFFER {
            *self.driver.output().unsent() = Vec::new();
        }
        self.driver.count_memory(0);
        Ok(())
    }

    /// Waits until a write makes progress. Meanwhile the unsent bytes count as the client's memory.
    async fn send_when_read(&mut self) -> io::Result<()> {
        let unsent = self.driver.output().unsent();
        if unsent.capacity() > unsent.len() * 3 / 2 {
            unsent.shrink_to_fit();
        }
        let held = unsent.capacity();
        let deadline = if self.driver.count_memory(held) { WRITE_DEADLINE } else { SHORT_DEADLINE };
        timeout(deadline, self.transport.send(self.driver.output().unsent())).await?
    }
}
