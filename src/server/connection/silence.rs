//! What happens when a client sends nothing for a while.

use std::time::Duration;

use bullpen_core::limits::LIMITS;
use bullpen_core::message::Event;
use tokio::time::Instant;

use super::{Connection, End};
use crate::server::Transport;

/// A client may close its half of the socket and still wait for a reply, such as that to `WAIT`.
/// Only writing shows whether it has gone altogether, and only the second write fails. So the server
/// writes a notice after each of these pauses, and then after every `LATER_PROBES`.
const FIRST_PROBES: [Duration; 2] = [Duration::from_secs(1), Duration::from_millis(500)];
const LATER_PROBES: Duration = Duration::from_secs(60);

impl<T: Transport> Connection<T> {
    /// When to [check](Self::check_silent_client) the client, unless something happens first.
    pub(super) fn silence_deadline(&self) -> Instant {
        match self.reader.has_ended() {
            true => Instant::now() + *FIRST_PROBES.get(self.probes_sent).unwrap_or(&LATER_PROBES),
            false => self.pace.last_active + LIMITS.idle,
        }
    }

    pub(super) fn check_silent_client(&mut self) -> Result<(), End> {
        if self.pace.last_active.elapsed() >= LIMITS.idle {
            return Err(End::Idle);
        }
        if self.reader.has_ended() && self.driver.is_in_room() {
            self.probes_sent += 1;
            self.driver.output().send(&Event::Notice.with_prose("Still waiting."));
        }
        Ok(())
    }
}
