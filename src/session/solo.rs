//! A session's own game: starting it, playing it, keeping it and taking it up again.

use rand::Rng;

use super::{Effect, Session};
use crate::games::{Action, Game, GameOptions, Puzzle, Reply};
use crate::protocol::{ErrorCode, Message, Mode, Refusal, Token};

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

    /// Starts a solo game, and replies to `NEW`.
    pub fn begin(&mut self, puzzle: Puzzle, options: &GameOptions) {
        let reply = puzzle.introduce(Message::ok("started"));
        let is_new_kind = self.game.as_ref().map(Game::kind) != Some(options.kind());
        self.send(&if options.tells_secret() {
            puzzle.reveal(reply)
        } else if is_new_kind && self.output.mode == Mode::Text {
            reply.with_lines(puzzle.instructions())
        } else {
            reply
        });
        (self.game, self.resume_code, self.plays_in_room) = (Some(Game::new(puzzle)), None, false);
    }

    pub(super) fn play_solo(&mut self, action: &Action) -> Result<Option<Effect>, Refusal> {
        match self.game.as_mut().ok_or_else(no_game)?.act_alone(action)? {
            Reply::Now(reply) => self.reply(&reply),
            Reply::Later(question) => Ok(Some(Effect::AskCoach(question))),
        }
    }

    pub(super) fn keep(&self) -> Result<Effect, Refusal> {
        self.require_no_race()?;
        let game = self.game.as_ref().ok_or_else(no_game)?;
        game.state().require_playing()?;
        Ok(Effect::Keep(game.clone(), self.resume_code))
    }

    /// Notes that the solo game is on disk, and replies to `KEEP`.
    pub fn kept(&mut self, code: Token) {
        self.resume_code = Some(code);
        self.send(
            &Message::ok("kept")
                .with("resume", code)
                .with_prose("Later, type RESUME and this code."),
        );
    }

    /// Takes up a kept game, and replies to `RESUME`.
    pub fn resume(&mut self, game: Game, code: Token) -> Result<(), Refusal> {
        self.require_no_race()?;
        self.send(&game.describe(Message::ok("resumed")));
        (self.game, self.resume_code, self.plays_in_room) = (Some(game), Some(code), false);
        Ok(())
    }
}

fn no_game() -> Refusal {
    ErrorCode::NoGame.because("You have no game yet. Type NEW to start one.")
}
