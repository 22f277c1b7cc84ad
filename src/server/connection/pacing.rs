//! Keeps one connection from taking more than its share.
//!
//! One thread serves every connection, so a busy connection has to stop now and then for the others.
//! A connection that is over its rate limit, or whose address is being slowed, waits as well.

use std::io;
use std::sync::Arc;

use bullpen_core::protocol::Cause;
use bullpen_core::session::Effect;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};

use super::Connection;
use super::throttle::Throttle;
use crate::server::Transport;
use crate::server::large_replies::LargeReplies;
use crate::server::peers::PeerPermits;
use crate::server::permits::Permits;

/// Once a connection has this many bytes of output, it sends them and lets other connections run.
pub const SHARE: usize = 8 * 1024;
/// The rate limit counts this many bytes of replies as one more line.
const BYTES_TO_A_LINE: usize = 1024;

/// A connection's rate limit, and the queues in which it waits when it is busy.
pub struct Pace {
    throttle: Throttle,
    pub(super) permits: PeerPermits,
    pub(super) large_replies: Arc<LargeReplies>,
    /// When the connection last had something to do. It saves reading the clock for each line.
    pub(super) last_active: Instant,
}

impl Pace {
    pub fn new(
        lines_per_second: u32,
        permits: PeerPermits,
        large_replies: Arc<LargeReplies>,
    ) -> Self {
        let now = Instant::now();
        Self {
            throttle: Throttle::new(lines_per_second, now),
            permits,
            large_replies,
            last_active: now,
        }
    }

    pub(super) fn charge_for_replies(&mut self, bytes: usize) {
        self.throttle.charge((bytes / BYTES_TO_A_LINE) as u32, self.last_active);
    }
}

impl<T: Transport> Connection<T> {
    /// Notes that the connection has work, and queues behind other busy ones if there is much of it.
    pub(super) async fn yield_if_busy(&mut self) -> io::Result<()> {
        self.pace.last_active = Instant::now();
        if self.reader.take_was_flooded() {
            self.give_way().await?;
        }
        // Drawing a screen costs as much as answering hundreds of lines.
        if self.driver.has_screen() {
            self.wait_in(|permits| &permits.frames).await?;
        }
        Ok(())
    }

    /// Charges for the lines just answered. Returns whether the connection is now over its rate, or
    /// has so much output that it should [give way](Self::give_way).
    #[inline]
    pub(super) fn has_had_its_share(&mut self) -> bool {
        let Pace { throttle, last_active, .. } = &mut self.pace;
        throttle.charge(self.reader.take_count(), *last_active);
        throttle.pause(*last_active).is_some() || self.driver.output().unsent().len() >= SHARE
    }

    /// Lets other connections run before this one answers more lines.
    pub(super) async fn give_way(&mut self) -> io::Result<()> {
        self.wait_in(|permits| &permits.lines).await
    }

    /// Sends what is ready, sleeps if the connection is over its rate, and then goes to the back of
    /// one of its address's queues.
    pub(super) async fn wait_in(&mut self, queue: fn(&PeerPermits) -> &Permits) -> io::Result<()> {
        self.flush().await?;
        if let Some(until) = self.pace.throttle.pause(self.pace.last_active) {
            sleep_until(until).await;
        }
        let _permit = queue(&self.pace.permits).take().await;
        yield_now().await;
        self.pace.last_active = Instant::now();
        Ok(())
    }

    /// Waits out any delay that the client's address has earned, and returns whether to go on with
    /// the effect. A client that hangs up meanwhile is refused, or such clients would fill the server.
    pub(super) async fn admits(&mut self, effect: &Effect) -> io::Result<bool> {
        let Some(delay) = self.driver.delay_before(effect) else { return Ok(true) };
        let end = Instant::now() + delay.time;
        while !self.reader.has_ended() {
            let wants_input = self.reader.wants_input();
            tokio::select! {
                () = sleep_until(end) => return Ok(true),
                size = self.transport.receive(self.reader.buffer()), if wants_input => {
                    self.reader.note_received(size?);
                }
            }
        }
        let prose = "Your address is being slowed. Keep the connection open until the reply comes.";
        self.driver.output().send(&Cause::Slowed.because(prose).into());
        Ok(false)
    }
}
