//! When a round ends by itself, and when the time that has passed should not count against it.

use std::time::Duration;

use super::{Room, TICK};
use crate::protocol::{Message, count};
use crate::room::state::HostStatus;
use crate::room::{Pause, Time};

/// How long a room with no host connected waits for a player who has dropped.
pub(super) const RECONNECT_GRACE: Duration = Duration::from_secs(60);
/// A turn that comes this late means that the server was frozen, as by a laptop's lid.
const FREEZE: Duration = Duration::from_secs(3);
/// So does one that comes only this late, if the round's end passed in the meantime.
const FREEZE_AT_DEADLINE: Duration = Duration::from_secs(1);

impl Room {
    /// When the running round ends, if nothing else happens first.
    pub(super) fn round_deadline(&self) -> Option<Time> {
        let (round, seats) = (self.state.running()?, self.state.seats());
        if self.state.host() != HostStatus::InCharge && seats.count() == seats.bots().len() {
            return Some(Time::ZERO);
        }
        let (time_up, since) = (round.clock.deadline()?, round.clock.running_since()?);
        if round.unfinished().is_empty() {
            return Some(Time::ZERO);
        }
        // If everybody drops before anybody finishes, the network is down, so the round runs its time.
        let is_outage = || {
            let playing = round.entrants().filter(|&(seat, _)| !seats.is_removed(seat));
            round.unfinished().len() > 1 && round.unfinished().len() == playing.count()
        };
        let last_drop = self.members.host_away_since().and_then(|host| {
            round.unfinished().iter().try_fold(host.max(since), |latest, &seat| {
                Some(latest.max(self.members.away_since(seat).filter(|_| !seats.is_bot(seat))?))
            })
        });
        Some(
            last_drop
                .filter(|_| !is_outage())
                .map_or(time_up, |drop| time_up.min(drop + RECONNECT_GRACE)),
        )
    }

    /// Tells the host when the round begins to wait only for players who have dropped.
    pub(super) fn report_wait(&mut self) {
        let waiting =
            self.members.host().and_then(|host| Some((host, self.snapshot().waiting_for()?)));
        let had_reported = std::mem::replace(&mut self.has_reported_wait, waiting.is_some());
        if let Some((host, players)) = waiting.filter(|_| !had_reported) {
            let prose = format!(
                "Waiting for {} offline. END stops the round.",
                count(players, "player", "players")
            );
            self.send(host, Message::event("waiting").with("players", players).with_prose(prose));
        }
    }

    /// Pauses the round as of the last turn, as a restart does, if the server has been frozen since.
    pub(super) fn pause_if_frozen(&mut self, now: Time) {
        // Time spent on a slow save is no freeze, unless it takes the round past its end.
        let is_late = now > self.last_save.max(self.now) + TICK + FREEZE;
        let overshoots = |end: Time| {
            now >= end && now > end.clamp(self.now, self.now + TICK) + FREEZE_AT_DEADLINE
        };
        let may_be_frozen = self.state.is_ticking() && now > self.now + FREEZE_AT_DEADLINE;
        if may_be_frozen && (is_late || self.round_deadline().is_some_and(overshoots)) {
            self.unattended_since = now;
            // This is refused only while the store fails, which stops the clock too.
            let _ = self.stop_clock(Pause::Restart);
        }
    }
}
