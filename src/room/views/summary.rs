//! Where a room and its seats stand, in a few words.

use crate::games::State;
use crate::protocol::Message;
use crate::room::members::Members;
use crate::room::seats::SeatStatus;
use crate::room::state::HostStatus;
use crate::room::{RoomState, SeatId, Settings, Time};

/// A room at one moment.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub state: &'a RoomState,
    pub members: &'a Members,
    pub now: Time,
}

impl Snapshot<'_> {
    /// What a seat is doing, in a word.
    pub fn seat_state(self, seat: SeatId) -> &'static str {
        if self.state.seats().is_held(seat) && self.is_away(seat) && !self.state.is_closed() {
            return "away";
        }
        stored_seat_state(self.state, seat)
    }

    /// How many players the running round is waiting for, if all of them have lost their connection.
    pub fn waiting_for(self) -> Option<usize> {
        let unfinished = self.state.running().filter(|_| self.state.is_ticking())?.unfinished();
        (!unfinished.is_empty() && unfinished.iter().all(|&seat| self.is_away(seat)))
            .then_some(unfinished.len())
    }

    fn is_away(self, seat: SeatId) -> bool {
        self.members.away_since(seat).is_some() && !self.state.seats().is_bot(seat)
    }
}

/// What a seat is doing, whether or not it is connected.
pub fn stored_seat_state(state: &RoomState, seat: SeatId) -> &'static str {
    let entrant = state.rounds().last().and_then(|round| round.entrant(seat));
    match entrant.map(|entrant| entrant.game.state()) {
        _ if state.seats()[seat].status != SeatStatus::Held => "left",
        None => "waiting",
        Some(State::Playing) if state.running().is_some() => "playing",
        Some(_) => "done",
    }
}

/// Adds where the room stands, in brief.
pub fn with_stage(message: Message, Snapshot { state, members, now }: Snapshot) -> Message {
    let host = match state.host() {
        HostStatus::NeverCame => None,
        HostStatus::InCharge if members.host().is_some() => Some("present"),
        HostStatus::InCharge => Some("away"),
        HostStatus::Left => Some("left"),
    };
    message
        .with("state", <&str>::from(state.stage()))
        .with("round", state.rounds().len())
        .with("rounds", state.last_round())
        .with_some("seconds", state.running().map(|round| round.clock.seconds_left(now)))
        .with_some("reason", state.pause().map(<&str>::from))
        .with("host_state", host)
}

/// Adds which match it is, and its rounds counted from 1.
pub fn with_match(message: Message, state: &RoomState) -> Message {
    message
        .with("match", state.rounds().last().map_or(1, |round| round.match_number))
        .with("match_round", state.match_rounds().len())
        .with("match_rounds", state.match_length())
}

/// Adds the kind of game of the latest round, or in the lobby of the first.
pub fn with_game(message: Message, state: &RoomState) -> Message {
    let round = state.rounds().last();
    let settings = round.map_or(state.settings(), |round| &round.settings);
    let message = settings.game.describe(message, round.map(|round| &round.puzzle));
    message.with("codes", <&str>::from(settings.codes)).with("hints", <&str>::from(settings.hints))
}

/// Adds every option of the next round, for the host.
pub fn with_settings(message: Message, settings: &Settings) -> Message {
    let Settings { ref game, rounds, seconds: _, rank, late, codes, names, hints } = *settings;
    game.describe(message, None)
        .with("rounds", rounds)
        .with("seconds", settings.time_allowed().as_secs() as u32)
        .with("rank", <&str>::from(rank))
        .with("late", <&str>::from(late))
        .with("codes", <&str>::from(codes))
        .with("names", <&str>::from(names))
        .with("hints", <&str>::from(hints))
}
