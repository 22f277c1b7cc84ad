//! A room at one moment: what is stored, and who is connected.

use super::members::Members;
use super::{RoomState, Round, SeatId, Time};
use crate::protocol::{Name, RoomCode};

/// A break this long separates two lessons. It is longer than any break within a school day, and
/// shorter than a night.
pub const LESSON_GAP: Time = Time::from_secs(8 * 60 * 60);

#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub code: RoomCode,
    pub state: &'a RoomState,
    pub members: &'a Members,
    pub now: Time,
    /// Only the host is given the names of pupils who have not been here.
    pub is_for_host: bool,
}

impl Snapshot<'_> {
    /// Whether the reader's tables have only the top five, and the reader's own row.
    pub fn is_top_only(self) -> bool {
        self.state.shows_top_only() && !self.is_for_host
    }

    /// The name of whoever has this seat, as the reader may see it.
    pub fn name(self, seat: SeatId) -> Name {
        match !self.is_for_host && self.is_name_secret(seat) {
            true => Name::of_absent_pupil(),
            false => self.state.seats()[seat].name.clone(),
        }
    }

    /// Whether only the host may see a seat's name. A pupil who has played in this lesson has been
    /// seen by the class, and so keeps their name when their phone sleeps.
    pub fn is_name_secret(self, seat: SeatId) -> bool {
        let has_played = || {
            // A paused round keeps a lesson open for days, so the old rounds do not count.
            let is_recent = |round: &&Round| self.now < round.started + LESSON_GAP;
            let rounds = self.state.lesson().iter().rev().take_while(is_recent);
            rounds.filter_map(|round| round.entrant(seat)).any(|it| it.is_present())
        };
        self.is_hidden(seat) && !(self.state.seats().is_held(seat) && has_played())
    }

    /// Whether this is a pupil who is not here. A table has their row only if it shows their results.
    pub fn is_hidden(self, seat: SeatId) -> bool {
        self.state.seats()[seat].is_pupil && !self.members.is_pupil_here(seat)
    }

    /// The held seats that are hidden.
    pub fn hidden(self) -> impl Iterator<Item = SeatId> {
        let seats = self.state.seats();
        seats.pupils().keys().copied().filter(move |&it| seats.is_held(it) && self.is_hidden(it))
    }

    /// Tells the host how players get in.
    pub fn how_to_join(self) -> String {
        match self.state.is_class() {
            true => "Pupils type RESUME and the code on their card.".into(),
            false => format!("Players type JOIN {} TheirName", self.code),
        }
    }

    /// Whether a person's seat has no connection just now.
    pub fn is_away(self, seat: SeatId) -> bool {
        self.members.away_since(seat).is_some() && !self.state.seats().is_bot(seat)
    }

    /// Whether a round does not wait for a seat, because it has been away for long or is benched.
    /// Being benched ends with the match.
    pub fn is_absent(self, seat: SeatId) -> bool {
        self.state.seats()[seat].is_pupil && !self.members.knows(seat)
            || self.members.is_absent(seat, self.now) && !self.state.seats().is_bot(seat)
            || self.state.is_benched(seat) && !self.state.is_match_over()
    }

    /// The held seats that are not absent, in the order of joining.
    pub fn present(self) -> impl Iterator<Item = SeatId> {
        self.state.seats().held().filter(move |&seat| !self.is_absent(seat))
    }
}
