//! Keeps one connection from taking more than its share.
//!
//! One thread serves every connection, so a busy connection has to stop now and then for the others.
//! A connection that is over its rate limit, or whose address is being slowed, waits as well.

use std::io;
use std::pin::pin;

use bullpen_core::limits::{LIMITS, Rate};
use bullpen_core::protocol::Cause;
use bullpen_core::session::Effect;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};

use super::Connection;
use crate::server::Transport;
use crate::server::limits::{RateLimit, Work};

/// Once a connection has this many bytes of output, it sends them and lets other connections run.
pub const SHARE: usize = 8 * 1024;

pub struct Pace {
    rate: RateLimit,
    /// When the connection last had something to do. It saves reading the clock for each line.
    pub last_active: Instant,
}

impl Pace {
    /// A second's worth of lines may come at once, so that a paste is not slowed.
    pub fn new(per_second: u32) -> Self {
        let rate = RateLimit::new(Rate { burst: per_second, per_second });
        Self { rate, last_active: Instant::now() }
    }

    pub fn charge_for_replies(&mut self, bytes: usize) {
        self.rate.charge((bytes / LIMITS.bytes_per_line) as u32, self.last_active);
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
            self.wait_in(Work::Redraws).await?;
        }
        Ok(())
    }

    /// Charges for the lines just answered. Returns whether the connection is now over its rate, or
    /// has so much output that it should [give way](Self::give_way).
    #[inline]
    pub(super) fn has_had_its_share(&mut self) -> bool {
        let Pace { rate, last_active, .. } = &mut self.pace;
        rate.charge(self.reader.take_count(), *last_active);
        rate.next_allowed_at(*last_active).is_some() || self.driver.output().unsent().len() >= SHARE
    }

    /// Lets other connections run before this one answers more lines.
    pub(super) async fn give_way(&mut self) -> io::Result<()> {
        self.wait_in(Work::Lines).await
    }

    /// Sends what is ready, sleeps if the connection is over its rate, and then goes to the back of
    /// one of its address's queues.
    pub(super) async fn wait_in(&mut self, queue: Work) -> io::Result<()> {
        self.flush().await?;
        if let Some(until) = self.pace.rate.next_allowed_at(self.pace.last_active) {
            sleep_until(until).await;
        }
        let _permits = self.driver.wait_for(queue).await;
        yield_now().await;
        self.pace.last_active = Instant::now();
        Ok(())
    }

    /// Waits out any delay that the client's address has earned, and returns whether to go on with
    /// the effect. A client that hangs up meanwhile is refused, or such clients would fill the server.
    pub(super) async fn wait_if_slowed(&mut self, effect: &Effect) -> io::Result<bool> {
        if !self.driver.charge_address_for(effect) {
            return Ok(true);
        }
        let address = self.driver.address.clone();
        let mut wait = pin!(address.slow_down());
        while !self.reader.has_ended() {
            let wants_input = self.reader.wants_input();
            tokio::select! {
                () = &mut wait => return Ok(true),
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
