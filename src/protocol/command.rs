//! What a line can ask for.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::setup::choices;
use super::{Export, Name, Pass, Refusal, RoomCode, Setup, catalog};
use crate::game::bot::Strength;
use crate::game::{Kind, Recipe};

choices! {
    /// How a connection's replies and events are written.
    Format {
        Text,
        Json,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Help(Option<String>),
    Ping,
    Mode(Option<Format>),
    Color(bool),
    Quit,
    New(Recipe),
    Act(Action),
    /// A page of the list, from 1.
    Puzzles(usize),
    Keep,
    /// `None` is something that cannot be a code.
    Resume(Option<Pass>),
    Login(Option<Pass>),
    Attempt,
    Classic(Kind),
    Host(Box<Setup>),
    Join(RoomCode, Option<Name>),
    Race(Option<Name>),
    Watch(RoomCode),
    Room(RoomCommand),
}

/// A command for the game in hand, solo or in a round. Only that game can read a move's text.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A line that starts with a digit.
    Bare(String),
    Guess(String),
    Put(String),
    Erase(String),
    Note(String),
    Undo(u16),
    Redo,
    Check,
    Show,
    Results,
    Hint,
    Review,
    History,
    GiveUp,
}

/// A command for the room that the connection is in.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomCommand {
    Wait,
    /// With the most rows wanted.
    Standings(Option<usize>),
    Leave,
    Control(Control),
}

/// A command that only the host may give.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Start(Box<Setup>),
    End,
    Pause,
    Continue,
    /// By this many seconds.
    Extend(u32),
    Lock(bool),
    Close,
    Players,
    Export(Export),
    Bot(Strength),
    Admit(Name),
    Kick(Name),
    Rename(Name, Name),
    Reissue(Name),
}

impl Command {
    /// Parses one line. A blank line is `None`.
    pub fn parse(line: String) -> Option<Result<Self, Refusal>> {
        let text = line.trim();
        if text.is_empty() {
            return None;
        }
        if text.strip_prefix(['+', '-']).unwrap_or(text).starts_with(char::is_numeric) {
            return Some(Ok(Self::Act(Action::Bare(if text.len() == line.len() {
                line
            } else {
                text.into()
            }))));
        }
        let (word, rest) = first_word(text);
        Some(catalog::find(word).and_then(|entry| entry.parse(rest)))
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::protocol::{Message, Output, command_names};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_refusal_is_one_printable_line(
            word in prop::sample::select(command_names().chain([""]).collect::<Vec<_>>()),
            rest in "(digits=|code=|seed=|[ =0-9]|\\PC|\\p{Cc}){0,12}",
        ) {
            if let Some(Err(refusal)) = Command::parse(format!("{word} {rest}")) {
                let mut output = Output::default();
                output.send(&Message::from(refusal));
                let text = String::from_utf8(output.bytes).unwrap();
                prop_assert!(text.starts_with("ERR "));
                prop_assert!(!text.strip_suffix("\r\n").unwrap().contains(char::is_control));
            }
        }
    }
}
