//! The commands for a room.

use itertools::Itertools;
use jiff::tz::Offset;

use super::{Command, RoomEntry};
use crate::games::GameKind;
use crate::protocol::{
    Arguments, CommandHelp, CommandSpec, ErrorCode, Name, Parser, Refusal, RoomCode, Token, choice,
    first_word, normalize, number, optional,
};
use crate::room::{BracketPart, ExportOptions, HostCommand, HostOptions, MAX_SECONDS, RoomRequest};

pub fn manage(command: HostCommand) -> Command {
    Command::Room(RoomRequest::Manage(command))
}

fn join(text: &str) -> Result<RoomEntry, Refusal> {
    let (room, name) = RoomCode::split_off(text);
    Ok(RoomEntry::Join(room.parse()?, optional(name, str::parse::<Name>)?))
}

/// Reads a game and its options, before or after a name.
fn race(text: &str) -> Result<RoomEntry, Refusal> {
    let tight = text.split('=').map(str::trim).join("=");
    let (mut rest, mut game, mut options, mut name) =
        (tight.as_str(), None, Vec::new(), Vec::new());
    while !rest.is_empty() {
        if let Some((kind, after)) = GameKind::split_off(rest).filter(|_| game.is_none()) {
            (game, rest) = (Some(kind), after);
            continue;
        }
        let (word, after) = first_word(rest);
        let (plain, is_key) = (normalize(word), |key: &str| key.starts_with(char::is_alphabetic));
        match plain.split_once('=') {
            Some((key, _)) if is_key(key) => options.push(word),
            None if game.is_some_and(|kind| kind.key_for(&plain).is_some()) => options.push(word),
            _ => name.push(word),
        }
        rest = after;
    }
    let options = normalize(&options.join(" ")).into_owned();
    let options = game.map_or(options.clone(), |kind| kind.spell_out(&options));
    let (options, rival) = HostOptions::parse_for_two(&options)?;
    Ok(RoomEntry::Race(options, rival, optional(&name.join(" "), str::parse)?))
}

fn host(text: &str) -> Result<RoomEntry, Refusal> {
    HostOptions::parse("HOST", text).map(RoomEntry::Host)
}

pub fn once(text: &str) -> Result<Command, Refusal> {
    let (key, line) = first_word(text);
    let (command, arguments) = first_word(line);
    let token = Token::from_key(key)?;
    let entry = match command.to_ascii_uppercase().as_str() {
        "JOIN" => join(arguments),
        "RACE" => race(arguments),
        "HOST" => host(arguments),
        _ => Err(ErrorCode::BadOption
            .because("Type ONCE, your key, and then a JOIN, RACE or HOST command.")),
    };
    Ok(Command::Enter(entry?, Some(token)))
}

fn export(text: &str) -> Result<Command, Refusal> {
    let mut arguments = Arguments::parse("EXPORT", text)?;
    let (table, format) = (arguments.leading(), arguments.leading().unwrap_or_default());
    let (table, code) =
        (table.or_else(|| arguments.leading()).unwrap_or_default(), arguments.text("host"));
    let minutes = arguments.number("offset", -14 * 60..=14 * 60)?;
    let offset = minutes.and_then(|it: i32| Offset::from_seconds(60 * it).ok());
    let options = ExportOptions { table, format, offset };
    match (arguments.leftover(), code) {
        (Some(_), _) => Err(ErrorCode::BadOption.because(
            "Type EXPORT alone, or as in EXPORT totals json. HELP EXPORT lists the options.",
        )),
        (None, Some(code)) => Ok(Command::Export(Token::read(&code), options)),
        (None, None) => Ok(manage(HostCommand::Export(options))),
    }
}

fn bracket(text: &str) -> Result<Command, Refusal> {
    let pairs = |text: &str| optional(text, |text| number("BRACKET", text, 1..=100_000));
    let (word, rest) = first_word(text);
    let part = match normalize(word).eq_ignore_ascii_case("tree") {
        true => BracketPart::Tree(pairs(rest)?.unwrap_or(usize::MAX)),
        false => pairs(text)?.map_or(BracketPart::All, BracketPart::Latest),
    };
    Ok(Command::Room(RoomRequest::Bracket(part)))
}

fn watch(text: &str) -> Result<Command, Refusal> {
    let (room, rest) = RoomCode::split_off(text);
    let (word, code) = first_word(rest);
    match normalize(word).eq_ignore_ascii_case("closed") {
        true => Ok(Command::WatchClosed(room.parse()?, Token::read(code))),
        false => text.parse().map(Command::Watch),
    }
}

fn void(text: &str) -> Result<Command, Refusal> {
    let mut arguments = Arguments::parse("VOID", text)?;
    let round = arguments.number("round", 1..=u32::MAX)?;
    match arguments.leftover() {
        Some(_) => Err(ErrorCode::BadOption.because("Type VOID alone, or as in VOID round=3.")),
        None => Ok(manage(HostCommand::Void(round))),
    }
}

/// Reads the arguments of a command that takes one particular word or nothing.
fn has_word(command: &str, word: &str, text: &str) -> Result<bool, Refusal> {
    match normalize(text).trim() {
        "" => Ok(false),
        typed if typed.eq_ignore_ascii_case(word) => Ok(true),
        _ => {
            Err(ErrorCode::BadOption.because(format!("Type {command} alone, or {command} {word}.")))
        }
    }
}

/// Another way to type `RACE codes=players`, which `HELP` does not list.
pub const DUEL: CommandSpec<Command> = CommandSpec {
    help: CommandHelp {
        name: "DUEL",
        arguments: "[options of RACE]",
        about: "Does what RACE codes=players does.",
        example: "DUEL Ada",
    },
    parser: Parser::Optional(|text| {
        Ok(Command::Enter(race(&format!("codes=players {text}"))?, None))
    }),
};

pub const RACE: &[CommandSpec<Command>] = &[
    CommandSpec {
        help: CommandHelp {
            name: "JOIN",
            arguments: "room [name]",
            about: "Takes a seat in the room whose code the host gave you.",
            example: "JOIN KM4PX7RT3 Ada",
        },
        parser: Parser::Required(|text| Ok(Command::Enter(join(text)?, None))),
    },
    CommandSpec {
        help: CommandHelp {
            name: "RACE",
            arguments: "[game and its options] [codes=players] [with=friend|bot] [name]",
            about: "Races you against the next player who asks for the same game.\n\
                    name: your own name, which your opponent sees.\n\
                    codes=players: a duel, in which each chooses the other's code.\n\
                    with=friend: gives you a room code, which your friend types after JOIN.\n\
                    with=bot: races you against a bot at once.",
            example: "RACE digits=3 Ada",
        },
        parser: Parser::Optional(|text| Ok(Command::Enter(race(text)?, None))),
    },
    CommandSpec {
        help: CommandHelp {
            name: "STANDINGS",
            arguments: "[rows]",
            about: "Shows who is ahead in the latest round. Your own row is always there.",
            example: "STANDINGS 10",
        },
        parser: Parser::Optional(|text| {
            let most = optional(text, |text| number("STANDINGS", text, 1..=100_000))?;
            Ok(Command::Room(RoomRequest::Standings(most)))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "TOTALS",
            arguments: "[rows]",
            about: "Shows the points and places of the whole match, with your own row.",
            example: "TOTALS 10",
        },
        parser: Parser::Optional(|text| {
            let most = optional(text, |text| number("TOTALS", text, 0..=100_000))?;
            Ok(Command::Room(RoomRequest::Totals(most)))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "SECRET",
            arguments: "code",
            about: "In a duel, chooses the code that your opponent must crack.",
            example: "SECRET 2894",
        },
        parser: Parser::Optional(|text| {
            Ok(Command::Room(RoomRequest::Secret(normalize(text).into())))
        }),
    },
    CommandSpec::plain(
        "OPPONENT",
        "Shows how your opponent is doing, and their guesses at your code.",
        || Command::Room(RoomRequest::Opponent),
    ),
    CommandSpec {
        help: CommandHelp {
            name: "BRACKET",
            arguments: "[tree] [pairs]",
            about: "Shows who plays whom in a knockout.\n\
                    A number lists only that many of the latest pairs of unbeaten players.\n\
                    tree: shows the pairs of unbeaten players in every round, up to the final.",
            example: "BRACKET",
        },
        parser: Parser::Optional(bracket),
    },
    CommandSpec {
        help: CommandHelp {
            name: "TEAMS",
            arguments: "[next]",
            about: "Shows each team's points. With next, it shows the teams of the next match.",
            example: "TEAMS",
        },
        parser: Parser::Optional(|text| {
            let is_next = has_word("TEAMS", "next", text)?;
            Ok(Command::Room(if is_next { RoomRequest::NextTeams } else { RoomRequest::Teams }))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "WATCH",
            arguments: "room [closed [resume code]]",
            about: "Lets you watch a room without playing.\n\
                    With closed, it also shows the results of a room that has closed.",
            example: "WATCH KM4PX7RT3",
        },
        parser: Parser::Required(watch),
    },
    CommandSpec::plain("REMATCH", "Asks to play the same people again.", || {
        Command::Room(RoomRequest::Rematch)
    }),
    CommandSpec::plain("LEAVE", "Gives up your seat.", || Command::Room(RoomRequest::Leave)),
];

pub const HOST: &[CommandSpec<Command>] = &[
    CommandSpec {
        help: CommandHelp {
            name: "HOST",
            arguments: "[game and its options] [rounds=] [seconds=] [room options]",
            about: "Opens a room, with you as its host. The room options are:\n\
                    title=9B: names the room, which is then kept until you delete it.\n\
                    rank=time: the earliest solver wins, not the one with fewest tries.\n\
                    late=play: a player who joins during a round plays it.\n\
                    hints=on: players may use HINT.\n\
                    codes=each: every player gets a different secret code or grid.\n\
                    codes=players: each player chooses the code that another must crack.\n\
                    format=knockout: players meet in pairs until one is unbeaten.\n\
                    format=contest: programs play 100 rounds, and the fewest tries win.\n\
                    move=10: a player who makes no move for that many seconds loses.\n\
                    teams=4: makes that many teams. A team scores its players' average.\n\
                    auto=10: each later round starts by itself, after that many seconds.\n\
                    names=random: the server chooses the players' names.\n\
                    names=any: no name is refused for being rude.\n\
                    For a class list, see HELP PASTE. For a projector, see HELP WALL.",
            example: "HOST digits=3 rounds=2 seconds=120",
        },
        parser: Parser::Optional(|text| Ok(Command::Enter(host(text)?, None))),
    },
    CommandSpec {
        help: CommandHelp {
            name: "START",
            arguments: "[options of HOST]",
            about: "Starts the next round, or a rematch after the last.",
            example: "START digits=5",
        },
        parser: Parser::Optional(|text| {
            Ok(manage(HostCommand::Start(HostOptions::parse("START", text)?)))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "COUNTDOWN",
            arguments: "[options of HOST]",
            about: "Counts down from three, and then starts the round as START does.",
            example: "COUNTDOWN",
        },
        parser: Parser::Optional(|text| {
            Ok(manage(HostCommand::Countdown(HostOptions::parse("COUNTDOWN", text)?)))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "SETTINGS",
            arguments: "[options of HOST]",
            about: "Shows the settings for the next round. Add options to change them.",
            example: "SETTINGS sudoku level=hard",
        },
        parser: Parser::Optional(|text| {
            Ok(manage(HostCommand::Configure(HostOptions::parse("SETTINGS", text)?)))
        }),
    },
    CommandSpec::plain("END", "Ends the round now.", || manage(HostCommand::End)),
    CommandSpec {
        help: CommandHelp {
            name: "VOID",
            arguments: "[round=]",
            about: "Cancels a countdown or the running round, which is then played again.\n\
                    round= takes back the latest round even if it has ended.",
            example: "VOID round=3",
        },
        parser: Parser::Optional(void),
    },
    CommandSpec::plain(
        "PAUSE",
        "Stops the clock and all moves until you type CONTINUE.\n\
                        Between rounds, it stops the next round from starting by itself.",
        || manage(HostCommand::Pause),
    ),
    CommandSpec::plain("CONTINUE", "Ends a pause.", || manage(HostCommand::Continue)),
    CommandSpec {
        help: CommandHelp {
            name: "EXTEND",
            arguments: "seconds",
            about: "Adds time to the round.",
            example: "EXTEND 60",
        },
        parser: Parser::Required(|text| {
            Ok(manage(HostCommand::Extend(number(
                "EXTEND adds seconds. It",
                text,
                1..=MAX_SECONDS,
            )?)))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "CLEAR",
            arguments: "[first last]",
            about: "Removes every absent player who has never made a move.\n\
                    With two names, it removes those two and everybody who joined between them, \
                    connected or not. PLAYERS lists them in order. Type LOCK first.",
            example: "CLEAR spam1 spam900",
        },
        parser: Parser::Optional(|text| match text.split_whitespace().collect_vec()[..] {
            [] => Ok(manage(HostCommand::Clear)),
            [first, last] => Ok(manage(HostCommand::ClearBetween(first.parse()?, last.parse()?))),
            _ => Err(ErrorCode::BadOption
                .because("Type CLEAR alone, or with two names. Write a space in a name as _.")),
        }),
    },
    CommandSpec::plain("LOCK", "Lets nobody else join.", || manage(HostCommand::Lock(true))),
    CommandSpec::plain("UNLOCK", "Lets players join again.", || manage(HostCommand::Lock(false))),
    CommandSpec {
        help: CommandHelp {
            name: "EXPORT",
            arguments: "[totals|term] [csv|json] [host=] [offset=]",
            about: "Prints the results of every round so far, as CSV.\n\
                    totals: one row for each player in each match.\n\
                    term: one row for each pupil, with their matches added up.\n\
                    json: prints JSON, which also has every move.\n\
                    offset=60: your time zone, in minutes ahead of UTC.\n\
                    host=: exports another room. Give that room's host code.",
            example: "EXPORT",
        },
        parser: Parser::Optional(export),
    },
    CommandSpec::plain(
        "CLOSE",
        "Closes the room for good. Its results are kept.\nIn a class, it only ends the lesson.",
        || manage(HostCommand::Close),
    ),
    CommandSpec {
        help: CommandHelp {
            name: "PLAYERS",
            arguments: "[removed]",
            about: "Lists the players, and shows who has gone quiet.\n\
                    removed: lists the players whom you have removed.",
            example: "PLAYERS",
        },
        parser: Parser::Optional(|text| {
            let is_removed = has_word("PLAYERS", "removed", text)?;
            Ok(manage(if is_removed { HostCommand::RemovedPlayers } else { HostCommand::Players }))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "BOT",
            arguments: "[easy|medium|hard]",
            about: "Adds a bot to your room, or races one while you wait in RACE.",
            example: "BOT hard",
        },
        parser: Parser::Optional(|text| {
            let strength = optional(text, |text| choice("BOT", text))?;
            Ok(manage(HostCommand::Bot(strength.unwrap_or_default())))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "KICK",
            arguments: "name",
            about: "Removes a player and their points, even if the player has left.\n\
                    The players below them move up. ADMIT brings the player back.",
            example: "KICK Ada",
        },
        parser: Parser::Required(|name| Ok(manage(HostCommand::Kick(name.parse()?)))),
    },
    CommandSpec {
        help: CommandHelp {
            name: "RENAME",
            arguments: "name new-name",
            about: "Gives a player another name. If the old name has a space, type it as _.",
            example: "RENAME Ada Ada Lovelace",
        },
        parser: Parser::Required(|text| {
            let (name, new) = first_word(text);
            Ok(manage(HostCommand::Rename(name.parse()?, new.parse()?)))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "TEAM",
            arguments: "name team",
            about: "Moves a player to another team, starting with the next round.\n\
                    Give the team's name, colour or number.",
            example: "TEAM Ada Foxes",
        },
        parser: Parser::Required(|text| {
            let refuse =
                || ErrorCode::BadOption.because("Type a name and a team, such as TEAM Ada Foxes.");
            let (name, team) = text.rsplit_once(char::is_whitespace).ok_or_else(refuse)?;
            Ok(manage(HostCommand::Team(name.parse()?, team.parse()?)))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "REISSUE",
            arguments: "name",
            about: "Gives a new resume code for a player who has lost theirs.",
            example: "REISSUE Ada",
        },
        parser: Parser::Required(|name| Ok(manage(HostCommand::Reissue(name.parse()?)))),
    },
    CommandSpec {
        help: CommandHelp {
            name: "ADMIT",
            arguments: "name",
            about: "Lets a latecomer play the round that is running.\n\
                    It also brings back a player who is benched, or whom you removed.",
            example: "ADMIT Ada",
        },
        parser: Parser::Required(|name| Ok(manage(HostCommand::Admit(name.parse()?)))),
    },
];
