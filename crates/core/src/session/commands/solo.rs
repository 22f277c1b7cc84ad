//! The commands that all games share, and those for an assignment and for the connection.

use itertools::Itertools;

use super::{Command, ScreenOptions};
use crate::games::{Action, GameKind, GameOptions, refuse_leftover};
use crate::protocol::{
    Arguments, CommandHelp, CommandSpec, ErrorCode, Parser, Refusal, Switch, Token, choice,
    first_word, normalize, number, optional,
};
use crate::room::{Look, RoomRequest};

const RESUME: CommandHelp = CommandHelp {
    name: "RESUME",
    arguments: "code",
    about: "Brings back a kept game, your seat in a race, or the room that you host.",
    example: "RESUME KM47P-XD3TW-9HCRF",
};

/// Reads what follows `NEW`.
pub fn game_options(text: &str) -> Result<GameOptions, Refusal> {
    let text = normalize(text);
    let text = match first_word(&text) {
        (word, rest) if word.eq_ignore_ascii_case("game") => rest,
        _ => &text,
    };
    let text = GameKind::split_off(text).map_or(text.into(), |(kind, rest)| kind.spell_out(rest));
    let mut arguments = Arguments::parse("NEW", &text)?;
    let options = GameOptions::parse(&mut arguments)?.unwrap_or_default();
    refuse_leftover(&arguments).map(|()| options)
}

fn screen(text: &str) -> Result<Command, Refusal> {
    let (text, mut options) = (normalize(text).to_lowercase(), ScreenOptions::default());
    match text.trim() {
        "again" => return Ok(Command::Again),
        game if GameKind::split_off(game).is_some() => options.game = Some(game_options(game)?),
        text => {
            let size = text.replacen("ascii", "", 1);
            options.is_ascii = size != text;
            options.size = optional(size.trim(), str::parse)?;
        }
    }
    Ok(Command::OpenScreen(Box::new(options)))
}

fn rules(text: &str) -> Result<Command, Refusal> {
    let named = |text: &str| {
        let refuse = || ErrorCode::BadOption.because("Type RULES on its own, or with a game.");
        GameKind::split_off(&normalize(text)).map(|(kind, _)| kind).ok_or_else(refuse)
    };
    optional(text, named).map(Command::Rules)
}

/// Reads what follows `HISTORY` or `REVIEW`.
fn look_at_game(command: &'static str, look: Look, text: &str) -> Result<Command, Refusal> {
    match (text, look) {
        ("", Look::History) => return Ok(Command::Act(Action::HISTORY)),
        ("", Look::Review) => return Ok(Command::Act(Action::Review)),
        _ => {}
    }
    let tight = text.split('=').map(str::trim).join("=");
    let is_option = |word: &&str| normalize(word).to_lowercase().starts_with("round=");
    let (options, name): (Vec<_>, Vec<_>) = tight.split_whitespace().partition(is_option);
    let usage = format!("Type {command} alone, or as in {command} round=3.");
    let round = Arguments::parse(command, &options.join(" "))?.number("round", 1..=u32::MAX)?;
    let round = round.ok_or_else(|| ErrorCode::BadOption.because(usage))?;
    Ok(Command::Room(RoomRequest::PastGame(look, round, optional(&name.join(" "), str::parse)?)))
}

pub const PLAY: &[CommandSpec<Command>] =
    &[
        CommandSpec {
            help: CommandHelp {
                name: "NEW",
                arguments: "[game] [options]",
                about: "Starts a game.",
                example: "NEW digits=3",
            },
            parser: Parser::Optional(|text| game_options(text).map(Command::New)),
        },
        CommandSpec::plain("AGAIN", "Starts a game like your last, or asks for a rematch.", || {
            Command::Again
        }),
        CommandSpec {
            help: CommandHelp {
                name: "RULES",
                arguments: "[game]",
                about: "Explains a game, with an example.",
                example: "RULES",
            },
            parser: Parser::Optional(rules),
        },
        CommandSpec {
            help: CommandHelp {
                name: "HISTORY",
                arguments: "[round=] [name]",
                about: "Lists your moves in this game.\n\
                    round= is for a round that has ended, and a host may add a player's name.",
                example: "HISTORY",
            },
            parser: Parser::Optional(|text| look_at_game("HISTORY", Look::History, text)),
        },
        CommandSpec {
            help: CommandHelp {
                name: "HINT",
                arguments: "[again]",
                about: "Suggests the best next move, and says why.\n\
                    Type the two words HINT AGAIN to see the last hint for free.",
                example: "HINT",
            },
            parser: Parser::Optional(|text| match text {
                "" => Ok(Command::Act(Action::Hint)),
                _ if text.eq_ignore_ascii_case("again") => Ok(Command::Act(Action::HintAgain)),
                _ => Err(ErrorCode::BadOption
                    .because("Type HINT on its own, or the two words HINT AGAIN.")),
            }),
        },
        CommandSpec {
            help: CommandHelp {
                name: "REVIEW",
                arguments: "[round=] [name]",
                about: "After a game, shows what each move was worth.\n\
                    round= is for a round that has ended, and a host may add a player's name.",
                example: "REVIEW",
            },
            parser: Parser::Optional(|text| look_at_game("REVIEW", Look::Review, text)),
        },
        CommandSpec::plain("GIVEUP", "Ends your game and shows the answer.", || {
            Command::Act(Action::GiveUp)
        }),
        CommandSpec::plain(
            "KEEP",
            "Stores your game, and gives a code to RESUME it with.\n\
         The PLAY screen does this for you.",
            || Command::Keep,
        ),
        CommandSpec {
            help: RESUME,
            parser: Parser::Optional(|code| match code {
                "" => Err(RESUME.missing_arguments(" To end a pause, type CONTINUE.")),
                _ => Ok(Command::Resume(Token::read(code))),
            }),
        },
        CommandSpec {
            help: CommandHelp {
                name: "PUZZLES",
                arguments: "[page]",
                about: "Lists the puzzles that NEW puzzle=NAME can load.",
                example: "PUZZLES",
            },
            parser: Parser::Optional(|text| {
                let page = optional(text, |text| number("PUZZLES", text, 1..=1_000_000))?;
                Ok(Command::Puzzles(page.unwrap_or(1)))
            }),
        },
    ];

pub const COURSE: &[CommandSpec<Command>] = &[
    CommandSpec {
        help: CommandHelp {
            name: "LOGIN",
            arguments: "token",
            about: "Enters an assignment. From then on this connection's games are graded.",
            example: "LOGIN KM47P-XD3TW-9HCRF",
        },
        parser: Parser::Required(|token| Ok(Command::Login(Token::read(token)))),
    },
    CommandSpec::plain(
        "ATTEMPT",
        "Begins or continues an attempt at an assignment. Type NEW for each game.",
        || Command::Attempt,
    ),
    CommandSpec::plain(
        "SCORE",
        "Shows your mark in the assignment, from your best attempt so far.",
        || Command::Score,
    ),
    CommandSpec {
        help: CommandHelp {
            name: "CLASSIC",
            arguments: "bulls|sudoku",
            about: "Plays the course's console program.",
            example: "CLASSIC bulls",
        },
        parser: Parser::Required(|text| choice("CLASSIC", text).map(Command::Classic)),
    },
];

pub const HELP: CommandSpec<Command> = CommandSpec {
    help: CommandHelp {
        name: "HELP",
        arguments: "[command]",
        about: "Lists the commands, or explains one.",
        example: "HELP NEW",
    },
    parser: Parser::Optional(|text| match GameKind::split_off(&normalize(text)) {
        Some((kind, _)) => Ok(Command::Rules(Some(kind))),
        None => optional(text, |text| Ok(first_word(text).0.into())).map(Command::Help),
    }),
};

pub const CONNECTION: &[CommandSpec<Command>] = &[
    CommandSpec {
        help: CommandHelp {
            name: "PLAY",
            arguments: "[size] [ascii]",
            about: "Draws the game on your terminal, at 80x24 unless you give its size.\n\
                    ascii is for a terminal without UTF-8. MODE text goes back to lines.",
            example: "PLAY 160x50",
        },
        parser: Parser::Optional(screen),
    },
    HELP,
    CommandSpec {
        help: CommandHelp {
            name: "MODE",
            arguments: "text|json",
            about: "Chooses how replies and events are written.",
            example: "MODE json",
        },
        parser: Parser::Optional(|text| {
            optional(text, |text| choice("MODE", text)).map(Command::Mode)
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "COLOR",
            arguments: "on|off",
            about: "Draws the Sudoku grid in colour.",
            example: "COLOR on",
        },
        parser: Parser::Required(|text| {
            choice("COLOR", text).map(|switch: Switch| Command::Color(switch == Switch::On))
        }),
    },
    CommandSpec::plain("PING", "Checks that the server is there.", || Command::Ping),
    CommandSpec::plain("QUIT", "Gives up any seat and closes the connection.", || Command::Quit),
];
