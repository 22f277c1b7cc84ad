//! Bulls & Cows on the wire.

use super::{Intent, Secrecy};
use crate::game::bulls::{BadCode, Code, Game, Puzzle};
use crate::game::{Illegal, MAX_MOVES, Move, State};
use crate::protocol::{Action, Fault, Message, Refusal, Table};

pub fn read(game: &Game, action: &Action) -> Result<Intent, Refusal> {
    Ok(match action {
        Action::Bare(text) | Action::Guess(text) => {
            game.state().require_playing()?;
            Intent::Move(Move::Guess(Code::read(text, game.length())?))
        }
        Action::History => Intent::look(history(Message::ok("history"), game)),
        _ => return Err(Illegal::WrongGame.into()),
    })
}

pub fn report(game: &Game, made: Move, secrecy: Secrecy) -> Message {
    let message = Message::ok(match game.state() {
        State::Playing => "scored",
        State::Won => "won",
        State::Lost => "lost",
    });
    let message = match game.clues().last().filter(|_| made != Move::GiveUp) {
        Some(clue) => message
            .with("guess", clue.guess)
            .with("bulls", clue.score.bulls)
            .with("cows", clue.score.cows),
        None => message,
    };
    let message = message.with("tries", game.clues().len());
    let code = game.puzzle().code;
    match (game.state(), secrecy) {
        (State::Playing, _) => message,
        (State::Won, _) => message.saying(format!("{} bulls - {code} is Correct!", game.length())),
        (State::Lost, Secrecy::Open) => {
            message.with("code", code).saying(format!("The code was {code}."))
        }
        (State::Lost, Secrecy::Sealed) => message.saying("The code comes at the round's end."),
    }
}

pub fn introduce(message: Message, puzzle: Puzzle) -> Message {
    let length = puzzle.code.length();
    // An event has more fields, and should still fit a line.
    let prose = if message.is_event() {
        "Guess the code.".into()
    } else {
        format!("Guess the {length}-digit code.")
    };
    message
        .with("game", "bulls")
        .with("digits", length.get())
        .with_some("limit", (puzzle.limit < MAX_MOVES).then_some(puzzle.limit))
        .saying(prose)
}

pub fn primer(puzzle: Puzzle) -> Vec<String> {
    let length = puzzle.code.length();
    let example = &"12345"[..length.get()];
    vec![
        format!("The code has {length} different digits. Type a guess, such as {example}."),
        "A bull is a right digit in the right place, and a cow is one out of place.".into(),
    ]
}

pub fn history(message: Message, game: &Game) -> Message {
    let rows = game.clues().iter().zip(1usize..).map(|(clue, number)| {
        [number.into(), clue.guess.into(), clue.score.bulls.into(), clue.score.cows.into()]
    });
    message
        .with("tries", game.clues().len())
        .with_table(Table::new(["try", "guess", "bulls", "cows"], rows))
}

impl From<BadCode> for Refusal {
    fn from(bad: BadCode) -> Self {
        let prose = bad.to_string();
        match bad {
            BadCode::NotANumber => Fault::NotANumber.because(prose),
            BadCode::TooManyDigits(_) | BadCode::BadLength => Fault::TooManyDigits.because(prose),
            BadCode::RepeatedDigit { padded } => {
                Fault::RepeatedDigit.because(prose).with("guess", padded)
            }
        }
    }
}
