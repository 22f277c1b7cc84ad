//! The loop that serves a connection: answer every line that has arrived, write once, and wait.

mod ending;
mod long_replies;
mod pacing;
mod silence;
mod writing;

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::pin::pin;

use bullpen_core::limits::LIMITS;
use bullpen_core::session::Effect;
use tokio::time::sleep;

pub use self::ending::{End, LINGER};
use self::pacing::Pace;
use super::Transport;
use super::driver::{Driver, Step};
use super::lines::LineReader;

/// Moves bytes between a socket and a [`Driver`], which knows what they mean.
pub struct Connection<T> {
    transport: T,
    reader: LineReader,
    driver: Driver,
    pace: Pace,
    /// How many times a client that has stopped sending has been tested.
    probes_sent: usize,
}

impl<T: Transport> Connection<T> {
    pub fn new(transport: T, driver: Driver, lines_per_second: u32) -> Self {
        let pace = Pace::new(lines_per_second);
        Self { transport, reader: LineReader::default(), driver, pace, probes_sent: 0 }
    }

    /// Serves the client until there is a reason to stop, and returns that reason as the error.
    pub async fn serve(&mut self) -> Result<Infallible, End> {
        let mut silence = pin!(sleep(LIMITS.idle));
        loop {
            self.answer_lines().await?;
            self.send_replies().await?;
            silence.as_mut().reset(self.silence_deadline());
            // Reading goes on while a line waits for its room, so that a closed socket is noticed.
            let wants_input = self.reader.wants_input();
            tokio::select! {
                biased;
                outcome = self.driver.listen() => outcome?,
                size = self.transport.receive(self.reader.buffer()), if wants_input => {
                    self.reader.note_received(size?);
                }
                () = &mut silence => {
                    self.check_silent_client()?;
                    continue;
                }
            }
            self.yield_if_busy().await?;
            self.driver.catch_up()?;
        }
    }

    /// Answers the lines that have arrived, until they run out or one has to wait. Large futures
    /// are boxed. Otherwise their size would be added to every connection's task, even an idle one.
    async fn answer_lines(&mut self) -> Result<(), End> {
        loop {
            match self.driver.step(&mut self.reader) {
                Step::Continue => {}
                Step::Perform(effect) => self.perform(effect).await?,
                Step::SendBacklog => Box::pin(self.send_backlog()).await?,
                Step::SendExport(job) => Box::pin(self.send_export(job)).await?,
                Step::Wait => return Ok(()),
                Step::Close => return Err(End::Finished),
            }
            if self.has_had_its_share() {
                self.give_way().await?;
            }
        }
    }

    async fn perform(&mut self, effect: Effect) -> Result<(), End> {
        // Posting to a room takes no time. Other effects may, so earlier replies go out first.
        if !matches!(effect, Effect::Room(_)) {
            self.flush().await?;
        }
        if !self.wait_if_slowed(&effect).await? {
            return Ok(());
        }
        match Box::pin(self.driver.perform(effect)).await {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(End::Finished),
        }
    }

    /// Says goodbye, and closes the socket.
    pub fn close(self, end: End) -> impl Future<Output = ()> {
        end.close(self.transport, self.driver.into_output())
    }
}

#[cfg(test)]
mod tests;
