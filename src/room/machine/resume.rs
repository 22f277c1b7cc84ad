//! Returning to a room with a resume code.

use super::{Answer, Room};
use crate::games::State;
use crate::protocol::{ErrorCode, Message, TokenHash};
use crate::room::members::Member;
use crate::room::state::HostStatus;
use crate::room::views::with_stage;
use crate::room::{Change, Delivery, MemberId, Presence, Role};

impl Room {
    /// Gives a connection a role, and disconnects whichever connection had it.
    pub(super) fn resume(&mut self, from: MemberId, role: Role, token: TokenHash) -> Answer {
        let (member, is_closed) = (self.members.get(from), self.state.is_closed());
        let (host, seat) = match role {
            Role::Host => (true, self.state.host_seat().filter(|_| !is_closed)),
            Role::Seat(seat) => (false, Some(seat)),
        };
        // A seat's code may have been replaced since the store was asked. Only another process
        // replaces the host's, so the store is the judge of that one.
        let is_stale = !host && (is_closed || self.pending.token(role) != Some(token));
        if is_stale || seat.is_some_and(|seat| !self.state.seats().is_held(seat)) {
            return Err(ErrorCode::BadResume
                .because("That room has closed, or that code has no seat in it."));
        }
        if member.seat.is_some() && member.seat != seat
            || member.host && !host && seat != self.state.host_seat()
        {
            return Err(ErrorCode::InRoom.because("You have another place here. Type LEAVE first."));
        }
        if host && !is_closed && self.state.host() == HostStatus::Left {
            self.record(Change::HostArrived)?;
        }
        let earlier =
            [self.members.host().filter(|_| host), seat.and_then(|it| self.members.in_seat(it))];
        for other in earlier.into_iter().flatten().filter(|&other| other != from) {
            self.evict(other, "Your code was resumed somewhere else.");
        }
        self.members.set(from, Member { seat, host: host || member.host, ..member });
        self.invalidate_rows();
        let reply = Message::ok("resumed")
            .with("room", self.code)
            .with("name", seat.map(|seat| &self.state.seats()[seat].name))
            .with("host", host || member.host);
        let mut reply = with_stage(reply, &self.state, self.now);
        if let Some(game) = seat.and_then(|seat| self.game(seat).ok()) {
            let is_over = self.state.running().is_none();
            let ran_out = is_over && game.state() == State::Playing;
            let outcome = if ran_out { State::Lost } else { game.state() };
            reply = game.describe(reply.with("outcome", <&str>::from(outcome))).with_prose("");
            if is_over {
                // They may have missed `* finish`, and with `codes=each` nothing else has their answer.
                reply = game.puzzle().reveal(reply).with_prose("That round is over.");
            }
        }
        Ok(match self.state.pause() {
            Some(_) if host => reply.with_prose("The round is paused. Type CONTINUE."),
            Some(pause) => reply.with_prose(pause.explanation()),
            None if is_closed => reply.with_prose("This room is closed. EXPORT has its results."),
            None => reply,
        })
    }

    /// Closes a connection whose role is now another's. Its seat is kept.
    pub(super) fn evict(&mut self, member: MemberId, why: &'static str) {
        self.disconnect(member);
        let event = Message::event("bye").with("reason", "replaced").with_prose(why);
        self.deliveries.push((member, Delivery::new(event, Presence::Replaced)));
    }
}
