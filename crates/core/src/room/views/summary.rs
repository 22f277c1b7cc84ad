//! Where a room and its seats stand, in a few words.

use crate::games::State;
use crate::protocol::Message;
use crate::room::members::Members;
use crate::room::seats::SeatStatus;
use crate::room::state::HostStatus;
use crate::room::{RoomKind, RoomState, SeatId, Settings, Time};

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
        let unfinished = self
            .state
            .running()
            .filter(|it| self.state.is_ticking() && !it.is_choosing())?
            .unfinished();
        (!unfinished.is_empty() && unfinished.iter().all(|&seat| self.is_away(seat)))
            .then_some(unfinished.len())
    }

    pub fn is_away(self, seat: SeatId) -> bool {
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
        .with_some(
            "choosing",
            state.running().and_then(|round| Some(round.choices.awaited()?.len())),
        )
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
    let (round, settings) = (state.rounds().last(), state.latest_settings());
    let message = settings.game.describe(message, round.map(|round| &round.puzzle));
    message.with("codes", <&str>::from(settings.codes)).with("hints", <&str>::from(settings.hints))
}

/// Adds who plays whom in the latest round, or in the lobby in the first.
pub fn with_format(message: Message, state: &RoomState) -> Message {
    let rival = match state.kind() {
        RoomKind::Hosted => None,
        RoomKind::Strangers => Some("stranger"),
        RoomKind::Friends => Some("friend"),
    };
    message
        .with("format", <&str>::from(state.latest_settings().format))
        .with_some("with", rival)
        .with_some("teams", state.latest_settings().teams)
        .with_some("auto", state.settings().auto)
}

/// Adds every option of the next round, for the host.
pub fn with_settings(message: Message, settings: &Settings) -> Message {
    let Settings {
        ref game,
        rounds,
        seconds: _,
        rank,
        late,
        codes,
        names,
        hints,
        format,
        teams,
        auto,
    } = *settings;
    game.describe(message, None)
        .with("rounds", rounds)
        .with("seconds", settings.time_allowed().as_secs() as u32)
        .with("rank", <&str>::from(rank))
        .with("late", <&str>::from(late))
        .with("codes", <&str>::from(codes))
        .with("names", <&str>::from(names))
        .with("hints", <&str>::from(hints))
        .with("format", <&str>::from(format))
        .with("teams", teams)
        .with("auto", auto)
}
