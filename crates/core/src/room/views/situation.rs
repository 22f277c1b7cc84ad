//! Works out what is going on in a room for one reader. No client works this out for itself.

use crate::message::{Situation, Stage};
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::state::HostStatus;
use crate::room::{RoomKind, SeatId};

/// Somebody who is told how a room stands, and the moment at which they are told.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub room: Snapshot<'a>,
    /// A reader who has no seat and is not the host is a watcher, such as the projector.
    pub seat: Option<SeatId>,
    pub is_host: bool,
    /// The seconds until a round starts by itself.
    pub starts_in: Option<u32>,
    /// The round that is being gone over.
    pub going_over: Option<u32>,
    /// Whether a stranger who is waiting has yet to be offered a bot.
    pub is_offer_to_come: bool,
}

impl Reader<'_> {
    pub fn situation(self) -> Situation {
        let state = self.room.state;
        match (state.stage(), state.running()) {
            (Stage::Closed, _) if state.is_match_over() => Situation::Closed,
            (Stage::Closed, _) => Situation::ClosedEarly,
            (Stage::Paused, _) => Situation::Paused,
            (_, Some(round)) if round.is_choosing() => self.while_choosing(round),
            (_, Some(round)) => self.while_playing(round),
            _ if self.starts_in.is_some() => Situation::Starting,
            _ if state.voided().is_some() => self.absent_host().unwrap_or(Situation::Voided),
            (Stage::Lobby, _) => self.in_lobby(),
            (Stage::Over, _) => self.after_match(),
            _ if state.pause().is_some() => Situation::Held,
            _ if state.runs_by_itself() => Situation::WaitingForPlayers,
            _ => self.absent_host().unwrap_or(Situation::Between),
        }
    }

    fn in_lobby(self) -> Situation {
        let state = self.room.state;
        match state.kind() {
            RoomKind::Hosted => self.absent_host().unwrap_or(Situation::Gathering),
            _ if state.rules().starts_by_itself(state) => Situation::WaitingForPlayers,
            RoomKind::Friends => Situation::Inviting,
            RoomKind::Strangers if self.is_offer_to_come => Situation::Seeking,
            RoomKind::Strangers => Situation::BotOffered,
        }
    }

    fn while_choosing(self, round: &Round) -> Situation {
        let is_awaited = |seat| round.choices.awaited().is_some_and(|it| it.contains(&seat));
        match self.seat {
            Some(seat) if is_awaited(seat) => Situation::Choose,
            Some(seat) if round.choices.target(seat).is_some() => Situation::Chosen,
            Some(seat) if round.entrant(seat).is_none() => Situation::Latecomer,
            _ => Situation::Choosing,
        }
    }

    fn while_playing(self, round: &Round) -> Situation {
        let is_playing = match self.seat.map(|seat| round.entrant(seat)) {
            Some(None) => return Situation::Latecomer,
            Some(_) if self.seat.is_some_and(|it| self.room.state.is_benched(it)) => Some(false),
            Some(Some(entrant)) => Some(entrant.is_playing()),
            None => None,
        };
        // A round does not need its host, so a player is not told of one who is only offline.
        let absent_host =
            self.absent_host().filter(|&it| it == Situation::HostLeft || self.seat.is_none());
        match is_playing {
            Some(true) => absent_host.unwrap_or(Situation::Playing),
            _ if round.pairs.undecided() == Some(0) => Situation::Settled,
            _ if self.room.waiting_for().is_some() => Situation::WaitingForOffline,
            Some(false) => Situation::Finished,
            None => absent_host.unwrap_or(Situation::Playing),
        }
    }

    fn after_match(self) -> Situation {
        let state = self.room.state;
        let Some(seat) = self.seat else { return Situation::Over };
        let has_asked = |seat| state.rematch().contains(&seat);
        let opponent = state.opponent(seat).filter(|_| !state.rules().has_host());
        match opponent {
            Some(other) if !state.seats().is_held(other) => Situation::OpponentLeft,
            Some(other) if self.room.is_away(other) => Situation::OpponentAway,
            _ if has_asked(seat) => Situation::RematchAsked,
            Some(other) if has_asked(other) => Situation::RematchWanted,
            _ => Situation::Over,
        }
    }

    /// Whether the room's host is missing, and how. A match that runs by itself does not miss them.
    pub(super) fn absent_host(self) -> Option<Situation> {
        let state = self.room.state;
        match state.host() {
            _ if state.settings().auto.is_some() && state.is_ticking() => None,
            HostStatus::Left => Some(Situation::HostLeft),
            HostStatus::InCharge if self.room.members.host().is_none() => Some(Situation::HostAway),
            HostStatus::InCharge | HostStatus::NeverCame => None,
        }
    }
}
