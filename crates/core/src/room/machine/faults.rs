//! Counting a seat's refused lines, timing its moves, and benching a seat that keeps timing out.

use super::Room;
use crate::games::Action;
use crate::message::Event;
use crate::protocol::{ErrorCode, Refusal, quote};
use crate::room::faults::Refusals;
use crate::room::{Change, MemberId, RoomRequest, SeatId, Time};

impl Room {
    /// Counts a refusal against a member's seat, if the player's own line was at fault. Where moves
    /// are timed, the refusal then names the round and the move.
    pub(super) fn note_refusal(
        &mut self,
        from: MemberId,
        request: &RoomRequest,
        refusal: Refusal,
    ) -> Refusal {
        let typed = match request {
            RoomRequest::Play(action) | RoomRequest::PlayIn(_, action) => match action {
                Action::Bare(text) | Action::Named(_, text) => text.as_str(),
                _ => "",
            },
            RoomRequest::Refuse(_) | RoomRequest::Secret(_) => "",
            _ => return refusal,
        };
        let is_own_fault = !refusal.is(ErrorCode::Paused) && !self.is_halted();
        let Some(seat) = self.members.get(from).seat.filter(|_| is_own_fault) else {
            return refusal;
        };
        // A move for an earlier round is the result of a timeout, and not the cause of the next.
        let round = self.state.running().filter(|it| it.settings.move_seconds.is_some());
        let due = round.and_then(|it| it.due_move(seat)).filter(|_| !refusal.is(ErrorCode::NoGame));
        let what = if typed.is_empty() { "a line".into() } else { quote(typed) };
        let cause = due.map(|due| (due, format!("{what} was refused. {}", refusal.prose())));
        let told = cause.as_ref().map(|(due, why)| due.describe(why));
        let earlier = self.members.refusals(seat);
        let refusals = Refusals {
            count: earlier.map_or(0, |it| it.count).saturating_add(1),
            last_error: refusal.fault().word,
            cause: cause.or_else(|| earlier?.cause.clone()),
        };
        self.members.set_refusals(seat, refusals);
        if self.state.latest_rules().is_for_programs() {
            self.invalidate_rows();
        }
        match told {
            Some(prose) => refusal.with_prose(prose),
            None => refusal,
        }
    }

    /// Each person whom the round is waiting for, with the time by which they must move.
    fn move_deadlines(&self) -> impl Iterator<Item = (SeatId, Time)> {
        let running = self.state.running();
        let timed = running.filter(|it| it.settings.move_seconds.is_some() && !it.is_choosing());
        timed.into_iter().flat_map(|round| {
            let people = round.unfinished().iter().filter(|&&it| !self.state.seats().is_bot(it));
            people.filter_map(|&seat| Some((seat, round.move_deadline(seat)?)))
        })
    }

    pub(super) fn next_timeout(&self) -> Option<Time> {
        self.move_deadlines().map(|(_, deadline)| deadline).min()
    }

    /// Ends the game of everybody whose move is overdue.
    pub(super) fn time_out_overdue(&mut self) -> Result<(), Refusal> {
        let overdue = self.move_deadlines().filter(|&(_, deadline)| deadline <= self.now);
        let seats: Vec<_> = overdue.map(|(seat, _)| seat).collect();
        for &seat in &seats {
            self.record(Change::TimedOut { seat, is_offline: self.snapshot().is_away(seat) })?;
            if let Some(timeouts) = self.state.timeouts(seat) {
                let (due, benched) = (timeouts.latest, timeouts.is_benched);
                let event = Event::Timeout { round: due.round, move_number: due.number, benched };
                self.send_to_seat(seat, event.with_prose(self.explain_timeout(seat)));
            }
        }
        seats.into_iter().try_for_each(|seat| self.judge_pair(seat))
    }

    /// Tells a player why they timed out, and what follows from that.
    pub(super) fn explain_timeout(&self, seat: SeatId) -> String {
        let next = match self.state.is_benched(seat) {
            true => "You are benched until you connect again, or the host admits you.",
            false => "A round in which time runs out is lost.",
        };
        format!("{} {next}", self.snapshot().fault(seat).unwrap_or_default())
    }

    /// Waits for a benched seat again, from the running round on.
    pub(super) fn unbench(&mut self, seat: SeatId) -> Result<(), Refusal> {
        if self.state.is_benched(seat) {
            self.record(Change::Unbenched(seat))?;
            self.note_if_back(seat);
        }
        Ok(())
    }
}
