//! `HISTORY` and `REVIEW` of a round that has ended.

use super::{Round, SeatId};
use crate::games::{Response, State};
use crate::message::{Message, PastGame, Reply};
use crate::protocol::{ErrorCode, Name, Refusal, RoomCode, fields_text};

/// How somebody wants to see a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    History,
    Review,
}

/// A look at an old game that a room has allowed. A room keeps only its latest games in memory, so
/// the server finds an older round by replaying the journal.
#[derive(Clone, Debug)]
pub struct PastGameRequest {
    pub room: RoomCode,
    pub round: u32,
    pub(super) look: Look,
    pub(super) seat: SeatId,
    pub(super) name: Name,
}

impl PastGameRequest {
    /// `round` must have all its games.
    pub fn answer(self, round: &Round) -> Result<Response<Message>, Refusal> {
        let Self { round: number, look, seat, name, .. } = self;
        let no_game = || ErrorCode::NoGame.because(format!("{name} was not in round {number}."));
        let entrant = round.entrant(seat).ok_or_else(no_game)?;
        let game = &entrant.game;
        if look == Look::Review {
            return Ok(game.ask_review().map(Message::from));
        }
        let (outcome, how) = match game.state() {
            State::Won => (State::Won, "won"),
            _ if entrant.gave_up => (State::Lost, "gave up in"),
            State::Lost => (State::Lost, "ran out of tries in"),
            State::Playing if !entrant.is_present() => (State::Lost, "missed"),
            State::Playing => (State::Lost, "ran out of time in"),
        };
        let answer = game.puzzle().answer();
        let prose = format!("{name} {how} round {number}, which had {}.", fields_text(&answer));
        let (tries, rows) = (game.tries(), game.history());
        let past = PastGame { round: number, name, outcome, answer, tries, rows };
        Ok(Response::Now(Reply::PastGame(Box::new(past)).with_prose(prose)))
    }
}
