//! When a round ends by itself, and when it is paused because the server was frozen.

use std::time::Duration;

use super::{Room, TICK};
use crate::games::State;
use crate::message::Event;
use crate::protocol::count;
use crate::room::state::HostStatus;
use crate::room::{Pause, SeatId, Time};

/// How long a room with no host connected waits for a player who has dropped.
pub(super) const RECONNECT_GRACE: Duration = Duration::from_secs(60);
/// A turn that runs this late means that the server was frozen, as when a laptop's lid is closed.
const FREEZE: Duration = Duration::from_secs(3);
/// A shorter delay also counts as a freeze, if the deadline of a round or a move passed during it.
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
        if round.is_choosing() {
            return None;
        }
        // If everybody drops before anybody finishes, the network is probably down. The round then
        // runs for its full time.
        let is_outage = || {
            let playing = round
                .entrants()
                .filter(|&(seat, _)| round.takes_part(seat) && !seats.is_removed(seat));
            round.unfinished().len() > 1 && round.unfinished().len() == playing.count()
        };
        let earliest = match round.settings.auto {
            Some(_) => Some(Time::ZERO),
            None => self.members.host_away_since().map(|host| host.max(since) + RECONNECT_GRACE),
        };
        let given_up_at = earliest.and_then(|earliest| {
            let mut unfinished = round.unfinished().iter();
            unfinished
                .try_fold(earliest, |latest, &seat| Some(latest.max(self.end_of_grace(seat)?)))
        });
        Some(given_up_at.filter(|_| !is_outage()).map_or(time_up, |time| time.min(time_up)))
    }

    /// When the room stops waiting for a player who has dropped. `None` for a bot or a connected
    /// player. A player who dropped before the previous round ended, and never finished it, is not
    /// waited for again.
    pub(super) fn end_of_grace(&self, seat: SeatId) -> Option<Time> {
        let dropped =
            self.members.awaited_since(seat).filter(|_| !self.state.seats().is_bot(seat))?;
        let previous = self.state.rounds().iter().nth_back(1).filter(|it| !it.is_void);
        let previous = previous.and_then(|round| round.entrant(seat));
        let has_held_up = dropped < self.state.idle_since()
            && previous.is_some_and(|it| it.game.state() == State::Playing);
        Some(if has_held_up { Time::ZERO } else { dropped + RECONNECT_GRACE })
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
            self.send(host, Event::Waiting { players }.with_prose(prose));
        }
    }

    /// If the server has been frozen since the last turn, pauses the round as of that turn, so that
    /// the players lose no time.
    pub(super) fn pause_if_frozen(&mut self, now: Time) {
        // A slow save does not count as a freeze, unless it takes the round past its deadline.
        let is_late = now > self.last_save.max(self.now) + TICK + FREEZE;
        let overshoots = |end: Time| {
            now >= end && now > end.clamp(self.now, self.now + TICK) + FREEZE_AT_DEADLINE
        };
        let may_be_frozen = self.state.is_ticking() && now > self.now + FREEZE_AT_DEADLINE;
        if may_be_frozen
            && (is_late
                || [self.round_deadline(), self.next_timeout()]
                    .into_iter()
                    .flatten()
                    .any(overshoots))
        {
            self.unattended_since = now;
            self.members.note_restart(now);
            // This is refused only while the store fails, which stops the clock too.
            let _ = self.stop_clock(Pause::Restart);
        }
    }
}
