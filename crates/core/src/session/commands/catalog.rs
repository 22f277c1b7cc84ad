//! Finds a line's command among the session's own and the games', or suggests the nearest.

use super::Command;
use super::rooms::{HOST, RACE, once};
use super::solo::{CONNECTION, COURSE, PLAY, game_options};
use crate::games::{Action, GameKind};
use crate::protocol::{
    CommandHelp, CommandSpec, ErrorCode, Parser, Refusal, RoomCode, Token, first_word, normalize,
    number, quote,
};
use crate::room::RoomRequest;

const GROUPS: [(&str, &[CommandSpec<Command>]); 6] = [
    ("Play", PLAY),
    ("Race", RACE),
    ("Host", HOST),
    ("Course", COURSE),
    ("Script", SCRIPT),
    ("Other", CONNECTION),
];

/// For programs, which may lose a reply or fall behind.
const SCRIPT: &[CommandSpec<Command>] = &[
    CommandSpec::plain("WAIT", "Answers once you have a round to play.", || {
        Command::Room(RoomRequest::Wait)
    }),
    CommandSpec {
        help: CommandHelp {
            usage: "IN round move",
            about: "Makes a move only in that round, so that a late one never lands in the next.",
            example: "IN 2 4698",
        },
        parser: Parser::Required(|text| {
            let (round, line) = first_word(text);
            let round = number("IN", round, 1..=u32::MAX)?;
            match parse(line.into()).transpose()? {
                Some(Command::Play(action)) => {
                    Ok(Command::Room(RoomRequest::PlayIn(round, action)))
                }
                _ => Err(ErrorCode::BadOption.because("After its round, IN takes a move.")),
            }
        }),
    },
    CommandSpec {
        help: CommandHelp {
            usage: "ONCE key JOIN|RACE|HOST ...",
            about: "Repeated with the same random key, it resumes the same place.",
            example: "ONCE q7Zk2mWx9TbV4nRc JOIN KM4PX7RT3 Ada",
        },
        parser: Parser::Required(once),
    },
    CommandSpec {
        help: CommandHelp {
            usage: "PEEK code",
            about: "Says what a resume code is for, and whether it is in use, without taking it.",
            example: "PEEK KM47P-XD3TW-9HCRF",
        },
        parser: Parser::Required(|code| Ok(Command::Peek(Token::read(code)))),
    },
];

/// What people type when they mean a command that is spelled nothing like it.
const SYNONYMS: [(&str, &str); 8] = [
    ("SAVE", "KEEP"),
    ("LOAD", "RESUME"),
    ("BOARD", "SHOW"),
    ("EXIT", "QUIT"),
    ("BYE", "QUIT"),
    ("MENU", "PLAY"),
    ("G", "GUESS"),
    ("GIVE", "GIVEUP"),
];

/// Whether a line is digits alone, which [`parse`] makes an [`Action::Bare`] of as they are.
pub fn is_plain_move(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit())
}

/// Parses one line. A blank line is `None`.
pub fn parse(line: String) -> Option<Result<Command, Refusal>> {
    let plain = normalize(&line);
    let text = plain.trim();
    if text.is_empty() {
        return None;
    }
    if let Some(code) = Token::recognize(text) {
        return Some(Err(not_a_command(format!("To use that code, type RESUME {code}"), "RESUME")));
    }
    if text.strip_prefix(['+', '-']).unwrap_or(text).starts_with(char::is_numeric) {
        let text = if text == line { line } else { text.into() };
        return Some(Ok(Command::Play(Action::Bare(text))));
    }
    let (word, arguments) = first_word(text);
    let word = if word == "?" { "HELP" } else { word };
    if word.eq_ignore_ascii_case("duel") {
        return parse(format!("RACE codes=players {}", first_word(line.trim()).1));
    }
    let is_it = |help: &CommandHelp| help.name().eq_ignore_ascii_case(word);
    if let Some(spec) = GROUPS.iter().flat_map(|(_, specs)| *specs).find(|spec| is_it(&spec.help)) {
        // These may take a name, which must stay as it was typed.
        let typed = if arguments.is_empty() { "" } else { first_word(line.trim()).1 };
        return Some(spec.parse(if typed.is_empty() { arguments } else { typed }));
    }
    Some(match GameKind::all().flat_map(GameKind::commands).find(|spec| is_it(&spec.help)) {
        Some(spec) => {
            let action = Action::Named(spec.help.name(), arguments.into());
            spec.parse(arguments).map(|()| Command::Play(action))
        }
        None if GameKind::split_off(text).is_some() => game_options(text).map(Command::New),
        None => Err(unknown(word)),
    })
}

/// The commands under their headings. Each game's come after those that all games share.
pub(super) fn groups() -> Vec<(&'static str, Vec<CommandHelp>)> {
    fn helps<T>(specs: &[CommandSpec<T>]) -> Vec<CommandHelp> {
        specs.iter().map(|spec| spec.help).collect()
    }
    let mut groups = Vec::from(GROUPS.map(|(title, specs)| (title, helps(specs))));
    groups.splice(1..1, GameKind::all().map(|kind| (kind.title(), helps(kind.commands()))));
    groups
}

pub(super) fn commands() -> impl Iterator<Item = CommandHelp> {
    groups().into_iter().flat_map(|(_, commands)| commands)
}

pub fn command_names() -> impl Iterator<Item = &'static str> {
    commands().map(|help| help.name())
}

pub(super) fn unknown(word: &str) -> Refusal {
    if let Some(room) = word.parse().ok().filter(|room: &RoomCode| room.is_typical()) {
        return not_a_command(format!("To join that room, type JOIN {room} YourName"), "JOIN");
    }
    let unknown = format!("{} is not a command.", quote(word));
    let is_near = |kind: &GameKind| {
        let name = <&str>::from(*kind);
        strsim::osa_distance(&word.to_lowercase(), name) <= name.len() / 3
    };
    match (GameKind::all().find(is_near), nearest(word)) {
        (Some(kind), _) => not_a_command(format!("{unknown} To play, type NEW {kind}"), "NEW"),
        (_, Some(name)) => not_a_command(format!("{unknown} Did you mean {name}?"), name),
        _ => ErrorCode::UnknownCommand.because(format!("{unknown} Type HELP for the list.")),
    }
}

fn not_a_command(prose: String, suggestion: &'static str) -> Refusal {
    ErrorCode::UnknownCommand.because(prose).suggesting(suggestion)
}

fn nearest(word: &str) -> Option<&'static str> {
    let word: String = word.chars().take(16).map(|c| c.to_ascii_uppercase()).collect();
    if let Some((_, name)) = SYNONYMS.iter().find(|(synonym, _)| *synonym == word) {
        return Some(name);
    }
    let distance = |name: &str| match name.starts_with(&word) {
        true => 1,
        false => strsim::osa_distance(&word, name),
    };
    let (edits, name) =
        command_names().map(|name| (distance(name), name)).min_by_key(|near| near.0)?;
    (edits <= name.len().div_ceil(2)).then_some(name)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::message::{Message, Output};

    #[test]
    fn no_two_commands_share_a_name() {
        assert_eq!(itertools::Itertools::duplicates(command_names()).next(), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_plain_move_needs_no_parsing(line in "[0-9]{1,20}") {
            prop_assert!(is_plain_move(&line));
            let bare = Command::Play(Action::Bare(line.clone()));
            prop_assert_eq!(parse(line).and_then(Result::ok), Some(bare));
        }

        #[test]
        fn any_refusal_is_one_printable_line(
            word in prop::sample::select(command_names().chain([""]).collect::<Vec<_>>()),
            rest in "(digits=|code=|seed=|[ =0-9]|\\PC|\\p{Cc}){0,12}",
        ) {
            if let Some(Err(refusal)) = parse(format!("{word} {rest}")) {
                let mut output = Output::default();
                output.send(&Message::from(refusal));
                let text = output.take_text();
                prop_assert!(text.starts_with("ERR "));
                prop_assert!(!text.strip_suffix("\r\n").unwrap().contains(char::is_control));
            }
        }
    }
}
