//! Warnings of what the clock is about to do: start a round, or end it.

use super::Room;
use crate::message::Event;
use crate::protocol::count;
use crate::room::Time;

/// How many seconds are counted down before a round.
const COUNT_FROM: u32 = 3;
/// Players are warned with this many seconds left, or with half of a shorter round.
const WARN_AT: u32 = 30;

/// A round that is about to start. A countdown is not stored, so a restart cancels it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Countdown {
    pub starts_at: Time,
    /// The seconds that will be left at the next announcement.
    next: u32,
    /// Whether `auto=` began this countdown. If not, a host or a player asked for it.
    pub is_automatic: bool,
}

impl Room {
    /// Begins a countdown, unless one will end sooner.
    pub(super) fn count_down(&mut self) {
        let starts_at = self.now + seconds(COUNT_FROM);
        self.countdown.take_if(|it| it.starts_at > starts_at);
        self.countdown.get_or_insert(Countdown {
            starts_at,
            next: COUNT_FROM,
            is_automatic: false,
        });
        self.update_watchers();
    }

    /// When `auto=` starts the next round. This is `None` while no player is connected, so that a
    /// network outage does not use up the match's rounds.
    fn automatic_time(&self) -> Option<Time> {
        let wait = self
            .state
            .settings()
            .auto
            .filter(|_| self.state.runs_by_itself() && self.state.pause().is_none())?;
        let seats = self.state.seats();
        let has_only_bots = seats.count() == seats.bots().len();
        (self.members.has_players() || has_only_bots && self.members.host().is_some())
            .then_some(self.state.idle_since() + seconds(wait))
    }

    pub(super) fn seconds_to_start(&self) -> Option<u32> {
        let left = self.countdown?.starts_at.saturating_sub(self.now);
        Some(left.as_millis().div_ceil(1000) as u32)
    }

    pub(super) fn next_count(&self) -> Option<Time> {
        let Countdown { starts_at, next, .. } = self.countdown.filter(|it| it.next > 0)?;
        Some(starts_at.saturating_sub(seconds(next)))
    }

    /// Brings the countdown up to date. This begins the countdown of `auto=`, cancels one whose
    /// round can no longer start, and announces the seconds left when that is due.
    pub(super) fn continue_countdown(&mut self) {
        let (automatic, before) = (self.automatic_time(), self.countdown.map(|it| it.starts_at));
        self.countdown.take_if(|it| it.is_automatic && Some(it.starts_at) != automatic);
        if let Some(starts_at) = automatic.filter(|_| self.countdown.is_none()) {
            let next = (starts_at.saturating_sub(self.now).as_secs() as u32).min(COUNT_FROM);
            self.countdown = Some(Countdown { starts_at, next, is_automatic: true });
        }
        if self.countdown.is_some() && self.automatic_start().is_none() {
            self.countdown = None;
        }
        if self.countdown.map(|it| it.starts_at) != before {
            self.update_watchers();
        }
        if self.is_due(self.next_count())
            && let Some(left) = self.seconds_to_start()
        {
            self.countdown =
                self.countdown.map(|it| Countdown { next: left.saturating_sub(1), ..it });
            self.broadcast(Event::Countdown { seconds: left }.into());
        }
    }

    /// When to warn the unfinished players that time is running out. After `EXTEND` they are warned
    /// again.
    pub(super) fn next_warning(&self) -> Option<Time> {
        let round = self.state.running().filter(|round| !round.is_choosing())?;
        let allowed = round.clock.seconds_allowed();
        let left = Some(WARN_AT.min(allowed / 2)).filter(|&left| left > 1)?;
        let is_given = self.warned == Some((round.number, allowed));
        round.clock.moment_of(seconds(allowed - left)).filter(|_| !is_given)
    }

    pub(super) fn warn(&mut self) {
        let Some(round) = self.state.running() else { return };
        let (left, playing) = (round.clock.seconds_left(self.now), round.unfinished().clone());
        let event = Event::Warning { round: round.number, seconds: left }
            .with_prose(format!("{} left.", count(left as usize, "second", "seconds")));
        self.warned = Some((round.number, round.clock.seconds_allowed()));
        playing.into_iter().for_each(|seat| self.send_to_seat(seat, event.clone()));
    }
}

fn seconds(count: u32) -> Time {
    Time::from_secs(count.into())
}
