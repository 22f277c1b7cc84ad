//! A seat's faults, as counts and in words.

use crate::room::SeatId;
use crate::room::faults::Timeouts;
use crate::room::snapshot::Snapshot;

impl Snapshot<'_> {
    pub fn refused(self, seat: SeatId) -> u32 {
        self.members.refusals(seat).map_or(0, |it| it.count)
    }

    pub fn timeouts(self, seat: SeatId) -> u32 {
        self.state.timeouts(seat).map_or(0, |it| it.count)
    }

    /// A seat's latest fault in words, in a match whose moves are timed.
    pub fn fault(self, seat: SeatId) -> Option<String> {
        self.state.latest_settings().move_seconds?;
        let refusal = self.members.refusals(seat).and_then(|it| it.cause.as_ref());
        let is_latest = |it: &&Timeouts| refusal.is_none_or(|(due, _)| *due <= it.latest);
        let Some(timeouts) = self.state.timeouts(seat).filter(is_latest) else {
            return refusal.map(|(due, why)| due.describe(why));
        };
        let (due, why) = match refusal {
            Some((due, why)) if *due >= timeouts.stuck_at => (*due, why.as_str()),
            _ if timeouts.was_offline => (timeouts.stuck_at, "the connection had closed."),
            _ => (timeouts.stuck_at, "no move was sent."),
        };
        let since = match timeouts.latest.round {
            last if last > due.round => format!(" It ran out again in each round up to {last}."),
            _ => String::new(),
        };
        Some(due.describe(&format!("time ran out, because {why}{since}")))
    }
}
