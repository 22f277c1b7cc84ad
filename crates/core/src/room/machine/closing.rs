//! When an unused room expires, and what closing a room does.

use super::deadlines::RECONNECT_GRACE;
use super::{Answer, Room};
use crate::message::{Closure, Event};
use crate::protocol::{Refusal, RoomCode, TokenHash};
use crate::room::members::Member;
use crate::room::{Change, Content, HostCommand, MemberId, RoomRequest, Stage, Time};

/// How long a race that has had no round is kept once nobody is connected to it.
pub const LOBBY_LIFE: Time = Time::from_secs(24 * 60 * 60);
/// The same for a room with a host, who may have made it before the summer holiday.
const HOSTED_LOBBY_LIFE: Time = Time::from_secs(100 * 24 * 60 * 60);
/// For how long after a room closes its code alone leads to its results.
const RESULTS_LIFE: Time = Time::from_secs(60 * 60);

impl Room {
    /// How long this room is kept with nobody connected to it, until it has had a round.
    pub fn lobby_life(&self) -> Time {
        if self.state.rules().has_host() { HOSTED_LOBBY_LIFE } else { LOBBY_LIFE }
    }

    pub(super) fn expiry(&self) -> Option<Time> {
        let dropped_at = self.waiting_stranger().and_then(|seat| self.members.away_since(seat));
        let unused = self.members.is_empty().then_some(self.occupied_at + self.lobby_life());
        let expiry = dropped_at.map(|since| since + RECONNECT_GRACE).or(unused);
        let is_unused = self.state.stage() == Stage::Lobby && self.state.rounds().is_empty();
        expiry.filter(|_| is_unused && !self.state.is_kept())
    }

    /// Answers `WATCH room closed`, which lets a member read the results of a closed room.
    pub(super) fn watch_closed(&mut self, from: MemberId, token: Option<TokenHash>) -> Answer {
        if self.state.is_closed() {
            let former_seat = token.and_then(|token| self.pending.seat_with(token));
            // Nothing is saved after the closing, so the latest save gives its time.
            let is_recent = self.now <= self.pending.saved_at() + RESULTS_LIFE;
            if self.state.latest().is_none() || former_seat.is_none() && !is_recent {
                return Err(self.refuse_as_missing());
            }
            self.members.set(from, Member { former_seat, ..self.members.get(from) });
        }
        Ok(self.watch(from))
    }

    /// Whether a closed room still answers a request. Those who are in it may read its results, or
    /// leave.
    pub(super) fn may_ask_when_closed(&self, from: MemberId, request: &RoomRequest) -> bool {
        let member = self.members.get(from);
        match request {
            RoomRequest::Standings(_)
            | RoomRequest::Totals(_)
            | RoomRequest::Bracket(_)
            | RoomRequest::Teams
            | RoomRequest::Wall
            | RoomRequest::Leave => member.host || member.watching,
            RoomRequest::Manage(HostCommand::Export(..) | HostCommand::Players)
            | RoomRequest::PastGame(..) => member.host,
            _ => false,
        }
    }

    /// To an outsider, a closed room is the same as one that never was.
    pub(super) fn refuse_as_missing(&self) -> Refusal {
        RoomCode::missing(&self.code.to_string())
    }

    pub(super) fn close(&mut self, reason: Closure, prose: &'static str) -> Result<(), Refusal> {
        if self.state.running().is_some() {
            self.end_round()?;
        }
        self.record(if reason == Closure::Lesson { Change::LessonEnded } else { Change::Closed })?;
        self.countdown = None;
        let event = Event::Closed { room: self.code, reason };
        let event = Content::from(event.with_prose(prose));
        for (member, _) in self.members.list() {
            self.dismiss(member, Member::default(), event.clone());
        }
        Ok(())
    }
}
