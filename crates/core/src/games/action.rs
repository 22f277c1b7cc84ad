//! A command for the game in hand, and its reply. Solo play, rounds and assignments all use this.

use super::interface::Visibility;
use super::rules::{Illegal, State};
use super::{Game, Move};
use crate::protocol::{ErrorCode, Message, Refusal};

/// A command for the game in hand. Only that game can read a move's text.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A line that starts with a digit.
    Bare(String),
    /// `HISTORY` or one of a game's own commands, and its arguments.
    Named(&'static str, String),
    Hint,
    /// The hint that was the latest move, at no further cost.
    HintAgain,
    Review,
    GiveUp,
    /// All that the player can see of the game. The screen asks this, and it has no command.
    Describe,
}

impl Action {
    pub const HISTORY: Self = Self::Named("HISTORY", String::new());
}

#[derive(Clone, Debug)]
pub enum Reply {
    Now(Message),
    /// The coach's answer to this is the reply.
    Later(Box<Question>),
}

/// Work for the coach. It can take a while, so it has a copy of the game to take to a worker.
#[derive(Clone, Debug)]
pub enum Question {
    Hint(Game),
    Review(Game),
}

impl Question {
    /// The answer, if it needs no search.
    pub fn answer_at_once(&self) -> Option<Message> {
        match self {
            Self::Hint(game) => game.quick_hint(),
            Self::Review(_) => None,
        }
    }

    pub fn answer(&self) -> Message {
        match self {
            Self::Hint(game) => game.hint(),
            Self::Review(game) => game.review(
                Message::ok("review")
                    .with("game", <&str>::from(game.kind()))
                    .with("tries", game.tries())
                    .with("hints", game.summary().hints),
            ),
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

    /// Carries out an action on a game whose answer nobody else is working on.
    #[inline]
    pub fn play_solo(&mut self, action: &Action) -> Result<Reply, Refusal> {
        if let Some(reply) = self.view(action) {
            return Ok(reply);
        }
        let made = self.read_move(action)?;
        self.play(made)?;
        Ok(self.report(made, Visibility::Revealed))
    }

    /// The reply to an action that only looks at the game.
    #[inline]
    pub fn view(&self, action: &Action) -> Option<Reply> {
        match action {
            Action::Named("HISTORY", _) => Some(Reply::Now(self.history(Message::ok("history")))),
            Action::Named(command, _) => self.own_view(command).map(Reply::Now),
            Action::HintAgain if self.moves().last() == Some(&Move::Hint) => {
                Some(self.report(Move::Hint, Visibility::Hidden))
            }
            Action::Describe => {
                Some(Reply::Now(self.describe_resumed(Message::ok("game"), self.state())))
            }
            Action::Review if self.state() != State::Playing => Some(self.ask_review()),
            _ => None,
        }
    }

    /// Adds what a returning player needs. From `moves=` a client that lost a reply can tell whether
    /// its move counted.
    pub fn describe_resumed(&self, message: Message, outcome: State) -> Message {
        let moves = self.moves();
        self.describe(message.with("outcome", <&str>::from(outcome)))
            .with("moves", moves.len())
            .with("last_move", moves.last().map(Move::to_string))
    }

    pub fn ask_review(&self) -> Reply {
        Reply::Later(Box::new(Question::Review(self.clone())))
    }

    /// The move that an action stands for. Call it only if [`view`](Self::view) returned `None`.
    #[inline]
    pub fn read_move(&self, action: &Action) -> Result<Move, Refusal> {
        let is_own = |name| self.kind().commands().iter().any(|it| it.help.name() == name);
        let (command, text) = match action {
            Action::Bare(text) => (None, text),
            Action::Named(name, text) if is_own(*name) => (Some(*name), text),
            Action::Named(..) | Action::Describe => return Err(Illegal::WrongGame.into()),
            Action::Hint => return Ok(Move::Hint),
            Action::HintAgain => {
                let prose = "Your latest move was not a hint. Type HINT for a new one.";
                return Err(ErrorCode::NotAllowed.because(prose));
            }
            Action::GiveUp => return Ok(Move::GiveUp),
            Action::Review => {
                let prose = "A review comes after the game. Finish it, or GIVEUP.";
                return Err(ErrorCode::NotAllowed.because(prose));
            }
        };
        self.state().require_playing()?;
        self.own_move(command, text)
    }

    /// The reply to a move that has just been made.
    #[inline]
    pub fn report(&self, made: Move, answer: Visibility) -> Reply {
        if made == Move::Hint {
            return Reply::Later(Box::new(Question::Hint(self.clone())));
        }
        let (message, summary) = (self.own_report(made, answer), self.summary());
        let ended_with_hints = summary.state != State::Playing && summary.hints > 0;
        Reply::Now(message.with_some("hints", ended_with_hints.then_some(summary.hints)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{GameKind, Strength};
    use crate::protocol::first_word;
    use crate::random;

    fn new_game(kind: GameKind) -> Game {
        Game::new(kind.for_rooms().deal(&mut random::seeded(1), &|_| panic!()).unwrap())
    }

    #[test]
    fn every_game_takes_each_command_that_it_lists() {
        for kind in GameKind::all() {
            for help in kind.commands().iter().map(|spec| spec.help) {
                let action = Action::Named(help.name(), first_word(help.example).1.into());
                let refusal = new_game(kind).play_solo(&action).err().map(Message::from);
                assert_ne!(refusal.map(|it| it.word()), Some("wrong-game"), "{help:?}");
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
                assert_eq!(game.play(made).map_err(|it| Message::from(it).word()), Err("no-game"));
            }
        }
    }
}
