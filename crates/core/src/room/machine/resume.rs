//! Returning to a room with a resume code.

use super::{Answer, Room};
use crate::games::State;
use crate::protocol::{ErrorCode, Message, Refusal, TokenHash};
use crate::room::members::Member;
use crate::room::state::HostStatus;
use crate::room::views::with_stage;
use crate::room::{Change, Delivery, MemberId, Presence, Role, SeatId};

impl Room {
    /// The seat that goes with a role, unless its code is no longer good.
    fn seat_of(&self, role: Role, token: TokenHash) -> Result<Option<SeatId>, Refusal> {
        let is_closed = self.state.is_closed();
        match role {
            // Only another process replaces the host's code, so the store is the judge of that one.
            Role::Host => Ok(self.state.host_seat().filter(|_| !is_closed)),
            // A seat's code may have been replaced since the store was asked.
            Role::Seat(seat)
                if !is_closed
                    && self.pending.token(role) == Some(token)
                    && self.state.seats().is_held(seat) =>
            {
                Ok(Some(seat))
            }
            Role::Seat(_) if is_closed => {
                Err(ErrorCode::BadResume.because("That room has closed.").with("reason", "closed"))
            }
            Role::Seat(_) => Err(ErrorCode::BadResume.because("That code has no seat any more.")),
        }
    }

    pub(super) fn peek(&self, role: Role, token: TokenHash) -> Answer {
        let seat = self.seat_of(role, token)?;
        let (kind, holder) = match role {
            Role::Host => ("host", self.members.host()),
            Role::Seat(seat) => ("seat", self.members.in_seat(seat)),
        };
        let reply = Message::ok("peek")
            .with("kind", kind)
            .with("connected", holder.is_some())
            .with("holder", holder.map(|member| member.0 as i64));
        Ok(with_stage(self.with_place(reply, seat), self.snapshot()))
    }

    fn with_place(&self, reply: Message, seat: Option<SeatId>) -> Message {
        reply.with("room", self.code).with("name", seat.map(|seat| &self.state.seats()[seat].name))
    }

    /// Gives a connection a role, and disconnects whichever connection had it.
    pub(super) fn resume(&mut self, from: MemberId, role: Role, token: TokenHash) -> Answer {
        let (member, is_closed) = (self.members.get(from), self.state.is_closed());
        let (host, seat) = (role == Role::Host, self.seat_of(role, token)?);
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
            self.evict(other, "resumed", "Your code was resumed somewhere else.");
        }
        self.members.set(from, Member { seat, host: host || member.host, ..member });
        self.invalidate_rows();
        let reply = self.with_place(Message::ok("resumed"), seat).with("host", host || member.host);
        let opponent = seat.and_then(|seat| self.state.opponent(seat));
        let mut reply = with_stage(reply, self.snapshot())
            .with_some("opponent", opponent.map(|seat| &self.state.seats()[seat].name))
            .with_some("team", seat.and_then(|seat| self.state.seats()[seat].team));
        seat.into_iter().for_each(|seat| self.ask_to_choose(seat));
        if let Some(game) = seat.and_then(|seat| self.game(seat).ok()) {
            let is_over = self.state.running().is_none();
            let ran_out = is_over && game.state() == State::Playing;
            let outcome = if ran_out { State::Lost } else { game.state() };
            reply = game.describe_resumed(reply, outcome).with_prose("");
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
    pub(super) fn evict(&mut self, member: MemberId, cause: &'static str, why: &'static str) {
        self.disconnect(member);
        let event =
            Message::event("bye").with("reason", "replaced").with("cause", cause).with_prose(why);
        self.deliveries.push((member, Delivery::new(event, Presence::Replaced)));
    }
}
