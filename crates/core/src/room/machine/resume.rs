//! Returning to a room with a resume code.

use rand::Rng;

use super::{Answer, Room};
use crate::games::State;
use crate::message::{
    Event, Farewell, HostedRoom, Message, Peek, PlaceInRoom, Replacement, Reply, ResumedRoom,
};
use crate::protocol::{Cause, Envelope, ErrorCode, Maybe, Refusal, Token, TokenHash};
use crate::room::members::Member;
use crate::room::state::HostStatus;
use crate::room::views::final_words;
use crate::room::{Change, Delivery, MemberId, Presence, Role, SeatId};

impl Room {
    /// The seat that goes with a role, if it has one. Refuses a resume code that is no longer
    /// valid.
    fn seat_of(&mut self, role: Role, token: TokenHash) -> Result<Option<SeatId>, Refusal> {
        let is_closed = self.state.is_closed();
        match role {
            // Only `bullpen rooms reissue`, in another process, replaces the host's code. The
            // room's copy may therefore be stale, and the store has already checked the code.
            Role::Host => Ok(self.state.host_seat().filter(|_| !is_closed)),
            // A seat's code may have been replaced since the store was asked.
            Role::Seat(seat)
                if !is_closed
                    && self.pending.token(role) == Some(token)
                    && self.state.seats().is_held(seat) =>
            {
                Ok(Some(seat))
            }
            Role::Seat(seat) if is_closed => {
                let mut prose = String::from("That room has closed.");
                if self.state.latest().is_some() {
                    let result = self.with_totals(|room, totals| final_words(room, totals, seat));
                    prose = format!("{prose} {result}");
                }
                Err(Cause::Closed.because(prose))
            }
            Role::Seat(_) | Role::Removed(_) if self.state.is_class() => {
                Err(Cause::SeatGone
                    .because("That code no longer works. Ask the host for a new one."))
            }
            Role::Seat(_) | Role::Removed(_) => Err(Cause::SeatGone
                .because("That code no longer works. Ask the host for a new one, or JOIN again.")),
        }
    }

    pub(super) fn peek(&mut self, role: Role, token: TokenHash) -> Answer {
        let seat = self.seat_of(role, token)?;
        let place = |holder: Option<MemberId>| PlaceInRoom {
            connected: holder.is_some(),
            holder: holder.map(|member| member.0),
            room: self.code,
            name: seat.map(|seat| self.name(seat)),
            stage: self.snapshot().stage(),
        };
        let peek = match role {
            Role::Host => Peek::Host(HostedRoom {
                place: place(self.members.host()),
                players: self.size(),
                age: self.now.as_secs(),
                played_ago: (self.state.rounds().last())
                    .map(|round| self.now.saturating_sub(round.started).as_secs()),
            }),
            Role::Seat(seat) | Role::Removed(seat) => Peek::Seat(place(self.members.in_seat(seat))),
        };
        Ok(Reply::Peek(Box::new(peek)).into())
    }

    /// How many people have a seat, or played the latest round and have left since.
    fn size(&self) -> usize {
        let (seats, latest) = (self.state.seats(), self.state.latest());
        let has_played = |seat| latest.is_some_and(|round| round.entrant(seat).is_some());
        let counts = |seat| seats.is_held(seat) || has_played(seat) && !seats.is_removed(seat);
        seats.all().filter(|&(seat, _)| counts(seat) && !seats.is_bot(seat)).count()
    }

    /// Gives a connection a role, and disconnects whichever connection had it.
    /// The reply repeats the code if `is_repeated`, for somebody who never got their code.
    pub(super) fn resume(
        &mut self,
        from: MemberId,
        role: Role,
        token: Token,
        is_repeated: bool,
        rng: &mut dyn Rng,
    ) -> Answer {
        let (member, is_closed) = (self.members.get(from), self.state.is_closed());
        let (host, seat) = (role == Role::Host, self.seat_of(role, token.hash())?);
        let newcomer = seat.filter(|&seat| self.snapshot().is_hidden(seat));
        if member.seat.is_some() && member.seat != seat
            || member.host && !host && seat != self.state.host_seat()
        {
            return Err(ErrorCode::InRoom
                .because("You are already in this room as somebody else. Type LEAVE first."));
        }
        if host && !is_closed && self.state.host() == HostStatus::Left {
            self.record(Change::HostArrived)?;
        }
        let earlier =
            [self.members.host().filter(|_| host), seat.and_then(|it| self.members.in_seat(it))];
        for other in earlier.into_iter().flatten().filter(|&other| other != from) {
            self.evict(
                other,
                Replacement::Resumed,
                "Your resume code was used on another connection, which has taken over.",
            );
        }
        self.used_at = self.now;
        let came_after = self.state.rounds_ended();
        self.members.set(from, Member { seat, host: host || member.host, came_after, ..member });
        self.host_code = host.then_some(token).or(self.host_code);
        newcomer.into_iter().for_each(|seat| self.welcome(seat, rng));
        // While the store fails, the seat stays benched, and its player can resume again.
        let _ = seat.map_or(Ok(()), |seat| self.unbench(seat));
        self.invalidate_rows();
        if let Some(seat) = seat {
            self.note_if_back(seat);
            self.ask_to_choose(seat);
        }
        let (game, is_over) =
            (seat.and_then(|seat| self.game(seat).ok()), self.state.running().is_none());
        // The player may have missed `* finish`. With `codes=each`, no other message has their
        // answer.
        let answer = game.filter(|_| is_over).map(|game| game.puzzle().answer());
        let prose = match seat.and_then(|seat| self.snapshot().fault(seat)) {
            Some(fault) => format!("Your last mistake: {fault}"),
            None if answer.is_some() => "That round is over.".into(),
            None => String::new(),
        };
        let entrant = seat.and_then(|seat| self.state.running()?.entrant(seat));
        let has_no_time = is_over || entrant.is_some_and(|it| it.timed_out);
        let recap = game.map_or(Envelope::new(None), |game| {
            let ran_out = has_no_time && game.state() == State::Playing;
            game.recap(if ran_out { State::Lost } else { game.state() }).map(Some)
        });
        let resumed = recap.with_prose(prose).map(|recap| ResumedRoom {
            room: self.code,
            name: seat.map(|seat| self.name(seat)),
            host: host || member.host,
            stage: self.snapshot().stage(),
            opponent: seat
                .and_then(|seat| self.state.opponent(seat))
                .map(|it| self.public_name(it)),
            team: seat.and_then(|seat| self.state.team_now(seat)),
            recap: Maybe(recap),
            answer: Maybe(answer),
            resume: is_repeated.then_some(token),
        });
        let reply = Message::from(resumed.map(Box::new).map(Reply::ResumedRoom));
        Ok(match self.state.pause() {
            _ if self.state.voided().is_some() && !is_closed => {
                reply.with_prose("The latest round was taken back.")
            }
            Some(_) if host => reply.with_prose("The round is paused. Type CONTINUE."),
            Some(pause) => reply.with_prose(pause.explanation()),
            None if is_closed => reply.with_prose("This room is closed. EXPORT has its results."),
            None => reply,
        })
    }

    /// Disconnects a member whose role has passed to another connection or code. The seat is kept.
    pub(super) fn evict(&mut self, member: MemberId, cause: Replacement, why: &'static str) {
        self.disconnect(member);
        let event = Event::Bye { reason: Farewell::Replaced, cause: Some(cause) }.with_prose(why);
        self.deliveries.push((member, Delivery::new(event, Presence::Replaced)));
    }
}
