//! When an unused room expires, and what closing a room does.

use super::Room;
use super::deadlines::RECONNECT_GRACE;
use crate::message::{Closure, Event};
use crate::protocol::Refusal;
use crate::room::members::Member;
use crate::room::{Change, Content, HostCommand, MemberId, RoomRequest, Stage, Time};

/// How long a room that has had no round is kept once nobody is connected to it.
pub const LOBBY_LIFE: Time = Time::from_secs(24 * 60 * 60);

impl Room {
    pub(super) fn expiry(&self) -> Option<Time> {
        let dropped_at = self.waiting_stranger().and_then(|seat| self.members.away_since(seat));
        let unused = self.members.is_empty().then_some(self.occupied_at + LOBBY_LIFE);
        let expiry = dropped_at.map(|since| since + RECONNECT_GRACE).or(unused);
        expiry.filter(|_| self.state.stage() == Stage::Lobby && self.state.rounds().is_empty())
    }

    /// Whether a closed room still answers a request. Its host may read the results, or leave.
    pub(super) fn may_ask_when_closed(&self, from: MemberId, request: &RoomRequest) -> bool {
        let only_reads = matches!(
            request,
            RoomRequest::Standings(_)
                | RoomRequest::Totals(_)
                | RoomRequest::Bracket(_)
                | RoomRequest::Teams
                | RoomRequest::Manage(HostCommand::Export(..) | HostCommand::Players)
        );
        self.members.get(from).host && (only_reads || *request == RoomRequest::Leave)
    }

    pub(super) fn close(&mut self, reason: Closure, prose: &'static str) -> Result<(), Refusal> {
        if self.state.running().is_some() {
            self.end_round()?;
        }
        self.record(Change::Closed)?;
        let event = Event::Closed { room: self.code, reason };
        let event = Content::from(event.with_prose(prose));
        for (member, _) in self.members.list() {
            self.dismiss(member, Member::default(), event.clone());
        }
        Ok(())
    }
}
