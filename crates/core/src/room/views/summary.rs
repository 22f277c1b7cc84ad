//! Where a room and its seats stand, in a few words.

use crate::message::{Chosen, HostState, MatchStage, NextRound, RoomStage, RoundGame, SeatState};
use crate::room::entrant::Entrant;
use crate::room::seats::SeatStatus;
use crate::room::snapshot::Snapshot;
use crate::room::state::HostStatus;
use crate::room::{RoomState, SeatId, Settings};

impl Snapshot<'_> {
    /// What a seat is doing, in a word.
    pub fn seat_state(self, seat: SeatId) -> SeatState {
        match stored_seat_state(self.state, seat) {
            state @ (SeatState::Left | SeatState::Benched) => state,
            _ if self.is_away(seat) && !self.state.is_closed() => SeatState::Away,
            state => state,
        }
    }

    /// How many players the running round is waiting for, if all of them have lost their
    /// connection.
    pub fn waiting_for(self) -> Option<usize> {
        let unfinished = self
            .state
            .running()
            .filter(|it| self.state.is_ticking() && !it.is_choosing())?
            .unfinished();
        (!unfinished.is_empty() && unfinished.iter().all(|&seat| self.is_away(seat)))
            .then_some(unfinished.len())
    }

    pub fn stage(self) -> RoomStage {
        let (state, running) = (self.state, self.state.running());
        RoomStage {
            state: state.stage(),
            round: state.rounds().len(),
            rounds: state.last_round(),
            seconds: running.map(|round| round.clock.seconds_left(self.now)),
            reason: state.pause(),
            title: state.title().cloned(),
            class: state.is_class().then_some(true),
            choosing: running.and_then(|round| Some(round.choices.awaited()?.len())),
            host_state: match state.host() {
                HostStatus::NeverCame => None,
                HostStatus::InCharge if self.members.host().is_some() => Some(HostState::Present),
                HostStatus::InCharge => Some(HostState::Away),
                HostStatus::Left => Some(HostState::Left),
            },
        }
    }
}

/// What a seat is doing, whether or not it is connected.
pub fn stored_seat_state(state: &RoomState, seat: SeatId) -> SeatState {
    let entrant = state.latest().and_then(|round| round.entrant(seat));
    match entrant.map(Entrant::is_playing) {
        _ if state.seats()[seat].status != SeatStatus::Held => SeatState::Left,
        _ if state.is_benched(seat) => SeatState::Benched,
        None => SeatState::Waiting,
        Some(true) if state.running().is_some() => SeatState::Playing,
        Some(_) => SeatState::Done,
    }
}

/// Whether a seat won its pair of the latest round because its opponent had gone.
pub fn is_won_by_walkover(state: &RoomState, seat: SeatId) -> bool {
    let pairing = state.latest().and_then(|round| round.pairs.of(seat));
    pairing.is_some_and(|it| it.is_walkover() && it.winner() == Some(seat))
}

pub fn match_stage(state: &RoomState) -> MatchStage {
    MatchStage {
        number: state.match_number(),
        match_round: state.played(),
        match_rounds: state.match_length(),
    }
}

/// The kind of game of the latest round, or in the lobby of the first.
pub fn round_game(state: &RoomState) -> RoundGame {
    let (round, settings) = (state.latest(), state.latest_settings());
    let setup = settings.game.setup(round.map(|round| &round.puzzle));
    RoundGame { setup, codes: settings.codes, hints: settings.hints }
}

pub fn next_round(state: &RoomState) -> NextRound {
    let settings = state.settings();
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
        move_seconds,
    } = *settings;
    let (setup, seconds) = (game.setup(None), settings.time_allowed().as_secs() as u32);
    let chosen = match game {
        _ if game.reveals_answer() => Some(Chosen::Code),
        _ if game.puzzle_name().is_some() => Some(Chosen::Puzzle),
        _ => game.spells_out_puzzle().then_some(Chosen::Grid),
    };
    let was_chosen = state.rounds().last().is_some_and(|round| round.is_chosen_by_host());
    NextRound {
        chosen,
        puzzle: game.puzzle_name().map(String::from),
        used_up: (was_chosen && chosen.is_none()).then_some(true),
        setup,
        rounds,
        seconds,
        rank,
        late,
        codes,
        names,
        hints,
        format,
        teams,
        auto,
        move_seconds,
        title: state.title().cloned(),
    }
}
