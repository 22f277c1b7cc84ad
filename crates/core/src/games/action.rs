//! A command for the current game, and its reply. Solo play, rounds and assignments all use this.

use compact_str::CompactString;

use super::interface::Visibility;
use super::rules::{Illegal, State};
use super::{Game, GameReply, Move, Recap};
use crate::protocol::{Cause, Envelope, Refusal};

/// A command for the game in hand. Only that game can read a move's text, which is short enough
/// to be stored without an allocation.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A line that starts with a digit.
    Bare(CompactString),
    /// `HISTORY` or one of a game's own commands, and its arguments.
    Named(&'static str, CompactString),
    /// A move that needs no reading, as from a key on the terminal screen.
    Move(Move),
    Hint,
    /// Repeats the hint that was the latest move, without counting another hint.
    HintAgain,
    Review,
    GiveUp,
    /// Describes all that the player can see of the game. Only the screen sends this.
    Describe,
}

impl Action {
    pub const HISTORY: Self = Self::Named("HISTORY", CompactString::const_new(""));

    /// Whether this action changes nothing, whatever the game.
    pub fn only_reads(&self) -> bool {
        matches!(self, Self::Named("HISTORY", _) | Self::Review | Self::Describe)
    }
}

#[derive(Clone, Debug)]
pub enum Response<T = Envelope<GameReply>> {
    Now(T),
    /// A question for the coach, whose answer is the reply.
    Later(Box<Question>),
}

impl<T> Response<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Response<U> {
        match self {
            Self::Now(reply) => Response::Now(change(reply)),
            Self::Later(question) => Response::Later(question),
        }
    }
}

/// Work for the coach. It can be slow, so it holds a copy of the game and can be sent to a worker.
#[derive(Clone, Debug)]
pub enum Question {
    Hint(Game),
    Review(Game),
}

impl Question {
    /// The answer, if it needs no search.
    pub fn answer_at_once(&self) -> Option<Envelope<GameReply>> {
        match self {
            Self::Hint(game) => game.quick_hint(),
            Self::Review(_) => None,
        }
    }

    pub fn answer(&self) -> Envelope<GameReply> {
        match self {
            Self::Hint(game) => game.hint(),
            Self::Review(game) => game.review(),
        }
    }
}

impl Game {
    pub fn state(&self) -> State {
        self.summary().state
    }

    pub fn tries(&self) -> usize {
        self.summary().tries
    }

    /// Carries out an action in a solo game. Nobody shares the answer, so the reply may reveal it.
    #[inline]
    pub fn play_solo(&mut self, action: &Action) -> Result<Response, Refusal> {
        if let Some(reply) = self.view(action) {
            return Ok(reply);
        }
        let made = self.read_move(action)?;
        self.play(made)?;
        Ok(self.report(made, Visibility::Revealed))
    }

    /// The reply to an action that only looks at the game.
    #[inline]
    pub fn view(&self, action: &Action) -> Option<Response> {
        match action {
            Action::Named("HISTORY", _) => {
                let history = GameReply::History { tries: self.tries(), rows: self.history() };
                Some(Response::Now(Envelope::new(history)))
            }
            Action::Named(command, _) => self.own_view(command).map(Response::Now),
            Action::HintAgain if self.moves().last() == Some(&Move::Hint) => {
                Some(self.report(Move::Hint, Visibility::Hidden))
            }
            Action::Describe => {
                Some(Response::Now(self.recap(self.state()).map(Box::new).map(GameReply::Game)))
            }
            Action::Review if self.state() != State::Playing => Some(self.ask_review()),
            _ => None,
        }
    }

    /// What a returning player needs. A round that ran out of time gives its own `outcome`.
    pub fn recap(&self, outcome: State) -> Envelope<Recap> {
        let moves = self.moves();
        let last_move = moves.last().map(Move::to_string);
        self.describe().map(|description| Recap {
            outcome,
            description,
            moves: moves.len(),
            last_move,
        })
    }

    pub fn ask_review(&self) -> Response {
        Response::Later(Box::new(Question::Review(self.clone())))
    }

    /// The move that an action stands for. Call it only if [`view`](Self::view) returned `None`.
    #[inline]
    pub fn read_move(&self, action: &Action) -> Result<Move, Refusal> {
        let is_own = |name| self.kind().commands().iter().any(|it| it.help.name == name);
        let (command, text) = match action {
            Action::Bare(text) => (None, text),
            Action::Named(name, text) if is_own(*name) => (Some(*name), text),
            Action::Named(..) | Action::Describe => return Err(Illegal::WrongGame.into()),
            Action::Move(made) => {
                self.state().require_playing()?;
                return self.check_move(*made).map(|()| *made);
            }
            Action::Hint => return Ok(Move::Hint),
            Action::HintAgain => {
                let prose = "Your latest move was not a hint. Type HINT for a new one.";
                return Err(Cause::NoHint.because(prose));
            }
            Action::GiveUp => return Ok(Move::GiveUp),
            Action::Review => {
                let prose = "You can review a game once it is over. Finish it, or type GIVEUP.";
                return Err(Cause::GameUnfinished.because(prose));
            }
        };
        self.state().require_playing()?;
        let made = self.own_move(command, text)?;
        self.check_move(made).map(|()| made)
    }

    /// The reply to a move that has just been made.
    #[inline]
    pub fn report(&self, made: Move, answer: Visibility) -> Response {
        if made == Move::Hint {
            return Response::Later(Box::new(Question::Hint(self.clone())));
        }
        Response::Now(self.own_report(made, answer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{GameKind, Strength};
    use crate::protocol::{ErrorCode, first_word};
    use crate::random;

    fn new_game(kind: GameKind) -> Game {
        Game::new(kind.for_rooms().deal(&mut random::seeded(1), &|_| panic!()).unwrap())
    }

    #[test]
    fn every_game_takes_each_command_that_it_lists() {
        for kind in GameKind::all() {
            for help in kind.commands().iter().map(|spec| spec.help) {
                let action = Action::Named(help.name, first_word(help.example).1.into());
                let refusal = new_game(kind).play_solo(&action).err();
                assert!(!refusal.is_some_and(|it| it.is(ErrorCode::WrongGame)), "{help:?}");
            }
        }
    }

    #[test]
    fn every_game_is_made_again_from_its_puzzle_and_moves() {
        for kind in GameKind::all() {
            let mut game = new_game(kind);
            let made = game.bot_move(Strength::Easy, &mut random::seeded(2));
            let moves = [Move::Hint, made, Move::Hint, Move::Hint, Move::GiveUp];
            moves.into_iter().for_each(|made| game.play(made).unwrap());
            assert_eq!((game.moves(), game.move_count()), (moves.into(), moves.len()));
        }
    }

    #[test]
    fn every_game_refuses_every_move_once_it_is_over() {
        for kind in GameKind::all() {
            let mut game = new_game(kind);
            let made = game.bot_move(Strength::Easy, &mut random::seeded(2));
            game.play(Move::GiveUp).unwrap();
            for made in [made, Move::Hint, Move::GiveUp] {
                assert!(game.play(made).unwrap_err().is(ErrorCode::NoGame));
            }
        }
    }
}
