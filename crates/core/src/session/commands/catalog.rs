//! Finds a line's command among the session's own and the games', or suggests the nearest.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Command;
use super::class::CLASS;
use super::rooms::{DUEL, HOST, RACE, once};
use super::solo::{CONNECTION, COURSE, HELP, PLAY, game_options};
use crate::games::{Action, GameKind};
use crate::protocol::{
    CommandHelp, CommandSpec, ErrorCode, Parser, Refusal, RoomCode, Token, first_word, normalize,
    number, quote, trim,
};
use crate::room::RoomRequest;

const GROUPS: [(&str, &[CommandSpec<Command>]); 7] = [
    ("Play", PLAY),
    ("Race", RACE),
    ("Host", HOST),
    ("Class", CLASS),
    ("Course", COURSE),
    ("Script", SCRIPT),
    ("Other", CONNECTION),
];

/// For programs, which may lose a reply or fall behind.
const SCRIPT: &[CommandSpec<Command>] = &[
    CommandSpec::plain("WAIT", "Waits until you have a round to play, and then replies.", || {
        Command::Room(RoomRequest::Wait)
    }),
    CommandSpec {
        help: CommandHelp {
            name: "IN",
            arguments: "round move",
            about: "Makes a move only if that round is still running.\n\
                    Use it so that a late move is never played in the next round.",
            example: "IN 2 4698",
        },
        parser: Parser::Required(|text| {
            let (round, line) = first_word(text);
            let round = number("IN", round, 1..=u32::MAX)?;
            match parse(line).transpose()? {
                Some(Command::Act(action)) => Ok(Command::Room(RoomRequest::PlayIn(round, action))),
                _ => Err(ErrorCode::BadOption
                    .because("Type IN, a round number and a move, such as IN 2 4698.")),
            }
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "ONCE",
            arguments: "key JOIN|RACE|HOST ...",
            about: "Makes JOIN, RACE or HOST safe to send again after a lost connection.\n\
                    Make up a key of 16 to 64 random letters and digits, and save it.\n\
                    Send the same line again to get the same seat or room back.",
            example: "ONCE q7Zk2mWx9TbV4nRc JOIN KM4PX7RT3 Ada",
        },
        parser: Parser::Required(once),
    },
    CommandSpec {
        help: CommandHelp {
            name: "PEEK",
            arguments: "code",
            about: "Says what a resume code is for, and whether it is in use.\n\
                    It does not resume anything.",
            example: "PEEK KM47P-XD3TW-9HCRF",
        },
        parser: Parser::Required(|code| Ok(Command::Peek(Token::read(code)))),
    },
];

/// What people type when they mean a command that is spelled nothing like it.
const SYNONYMS: [(&str, &str); 9] = [
    ("SAVE", "KEEP"),
    ("CODE", "KEEP"),
    ("LOAD", "RESUME"),
    ("BOARD", "SHOW"),
    ("EXIT", "QUIT"),
    ("BYE", "QUIT"),
    ("MENU", "PLAY"),
    ("G", "GUESS"),
    ("GIVE", "GIVEUP"),
];

/// Who reads a command's arguments.
#[derive(Clone, Copy)]
enum Entry {
    Session(&'static CommandSpec<Command>),
    /// The arguments are only checked here. The game in hand reads them as a move later.
    Game(&'static CommandSpec<()>),
}

/// Every command, under the [`key`] of its name.
static INDEX: LazyLock<FxHashMap<u128, Entry>> = LazyLock::new(|| {
    let listed = GROUPS.iter().flat_map(|(_, specs)| *specs).map(|spec| (spec.help.name, spec));
    let unlisted = [("?", &HELP), ("DUEL", &DUEL)];
    let sessions = listed.chain(unlisted).map(|(name, spec)| (name, Entry::Session(spec)));
    let games = GameKind::all().flat_map(GameKind::commands);
    let all = sessions.chain(games.map(|spec| (spec.help.name, Entry::Game(spec))));
    all.filter_map(|(name, entry)| Some((key(name)?, entry))).collect()
});

/// Packs a word's letters into one number, which is the same in either letter case and is quick to
/// look up. A word that is too long for that is no command.
fn key(word: &str) -> Option<u128> {
    let append = |key: u128, letter: u8| key << 8 | u128::from(letter.to_ascii_uppercase());
    (word.len() < size_of::<u128>()).then(|| word.bytes().fold(1, append))
}

/// Parses one line. A blank line is `None`.
///
/// ```
/// use bullpen_core::games::Action;
/// use bullpen_core::session::{Command, parse};
///
/// let guess = Command::Act(Action::Named("GUESS", "4698".into()));
/// assert_eq!(parse("guess 4698").unwrap().unwrap(), guess);
/// assert!(parse("gues 4698").unwrap().is_err());
/// assert!(parse("  ").is_none());
/// ```
pub fn parse(line: &str) -> Option<Result<Command, Refusal>> {
    let plain = normalize(line);
    let text = trim(&plain);
    if text.is_empty() {
        return None;
    }
    if let Some(code) = Token::recognize(text) {
        let prose = format!("For an assignment, use LOGIN. Otherwise type RESUME {code}");
        return Some(Err(not_a_command(prose, "RESUME")));
    }
    if text.strip_prefix(['+', '-']).unwrap_or(text).starts_with(char::is_numeric) {
        return Some(Ok(Command::Act(Action::Bare(text.into()))));
    }
    let (word, arguments) = first_word(text);
    Some(match key(word).and_then(|key| INDEX.get(&key)) {
        Some(Entry::Session(spec)) => spec.parse(as_typed(arguments, line)),
        Some(Entry::Game(spec)) => match spec.parse(arguments) {
            Ok(()) => Ok(Command::Act(Action::Named(spec.help.name, arguments.into()))),
            Err(refusal) => Err(refusal),
        },
        None if GameKind::split_off(text).is_some() => game_options(text).map(Command::New),
        None => Err(unknown(word)),
    })
}

/// A line's arguments as they were before [`normalize`], which must not change a player's name.
fn as_typed<'a>(arguments: &'a str, line: &'a str) -> &'a str {
    let typed = if arguments.is_empty() { "" } else { first_word(line.trim()).1 };
    if typed.is_empty() { arguments } else { typed }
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
    commands().map(|help| help.name)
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

    #[test]
    fn a_command_is_found_by_its_whole_name_in_either_case() {
        let is_found = |word: &str| key(word).is_some_and(|key| INDEX.contains_key(&key));
        for name in command_names() {
            assert!(is_found(name) && is_found(&name.to_lowercase()), "{name}");
            for prefix in ["\0", "\u{1}", "################"] {
                assert!(!is_found(&format!("{prefix}{name}")), "{prefix:?}{name}");
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn digits_alone_are_a_move(line in "[0-9]{1,20}") {
            let bare = Command::Act(Action::Bare(line.as_str().into()));
            prop_assert_eq!(parse(&line).and_then(Result::ok), Some(bare));
        }

        #[test]
        fn any_refusal_is_one_printable_line(
            word in prop::sample::select(command_names().chain([""]).collect::<Vec<_>>()),
            rest in "(digits=|code=|seed=|[ =0-9]|\\PC|\\p{Cc}){0,12}",
        ) {
            if let Some(Err(refusal)) = parse(&format!("{word} {rest}")) {
                let mut output = Output::default();
                output.send(&Message::from(refusal));
                let text = output.take_text();
                prop_assert!(text.starts_with("ERR "));
                prop_assert!(!text.strip_suffix("\r\n").unwrap().contains(char::is_control));
            }
        }
    }
}
