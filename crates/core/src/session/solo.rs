//! A session's own game: starting it and playing it.

use rand::Rng;

use super::{Effect, Session, UnsavedMove, short_of_memory};
use crate::games::{Action, Game, GameOptions, Puzzle, Response, State};
use crate::message::{Message, Reply, Started};
use crate::protocol::{Cause, ErrorCode, Maybe, Mode, Refusal};
use crate::room::{Presence, RoomRequest};

impl Session {
    pub(super) fn new_game(
        &mut self,
        options: GameOptions,
        rng: &mut dyn Rng,
    ) -> Result<Option<Effect>, Refusal> {
        self.require_no_race()?;
        let Some(puzzle) = options.deal_at_once(rng) else {
            return Ok(Some(Effect::Deal(options)));
        };
        self.begin(puzzle?, &options);
        Ok(None)
    }

    /// Repeats whatever was played last: a match in the room, or else a solo game.
    pub(super) fn again(&mut self, rng: &mut dyn Rng) -> Result<Option<Effect>, Refusal> {
        if self.plays_in_room || self.presence != Presence::Outside && self.game.is_none() {
            return self.ask_room(RoomRequest::Rematch);
        }
        if self.game.as_ref().is_some_and(|game| game.state() == State::Playing) {
            let prose = "Your game is not over. To start another anyway, type NEW.";
            return Err(Cause::GameUnfinished.because(prose));
        }
        self.new_game(self.game.as_ref().map(|it| it.puzzle().options()).unwrap_or_default(), rng)
    }

    /// Starts a solo game, and replies to `NEW`.
    pub fn begin(&mut self, puzzle: Puzzle, options: &GameOptions) {
        let answer = Maybe(options.reveals_answer().then(|| puzzle.answer()));
        let started =
            puzzle.introduce().map(|intro| Started { intro, answer, attempt: None, dealt: None });
        let reply = Message::from(started.map(Box::new).map(Reply::Started));
        let is_new_kind = self.game.as_ref().map(Game::kind) != Some(options.kind());
        let explains = is_new_kind && !options.reveals_answer() && self.output.mode == Mode::Text;
        self.send(&if explains { reply.with_lines(puzzle.instructions()) } else { reply });
        (self.game, self.resume_code, self.plays_in_room) = (Some(Game::new(puzzle)), None, false);
    }

    #[inline]
    pub(super) fn play_solo(&mut self, action: &Action) -> Result<Option<Effect>, Refusal> {
        if self.is_too_long(|| self.game.as_ref().map_or(0, Game::move_count)) {
            return Err(short_of_memory());
        }
        let game = self.game.as_mut().ok_or_else(no_game)?;
        let reply = match self.resume_code {
            None => game.play_solo(action)?,
            Some(_) if let Some(reply) = game.view(action) => reply,
            Some(code) => {
                let (made, mut game) = (game.read_move(action)?, game.clone());
                game.play(made)?;
                return Ok(Some(Effect::SaveMove(Box::new(UnsavedMove {
                    code,
                    made,
                    game,
                    classic: None,
                }))));
            }
        };
        Ok(self.send_or_ask(reply))
    }

    /// Sends a reply, or asks the coach for it.
    pub(super) fn send_or_ask(&mut self, reply: Response) -> Option<Effect> {
        match reply {
            Response::Now(reply) => self.send(&reply.into()),
            Response::Later(question) => return Some(Effect::AskCoach(question)),
        }
        None
    }
}

pub(super) fn no_game() -> Refusal {
    ErrorCode::NoGame.because("You have no game yet. Type NEW to start one.")
}
