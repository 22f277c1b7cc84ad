//! `WALL`, which goes over a round and chooses whom the wall shows.

use super::Command;
use super::rooms::manage;
use crate::protocol::{
    Arguments, CommandHelp, CommandSpec, ErrorCode, Parser, Refusal, Switch, first_word, normalize,
};
use crate::room::{HostCommand, RoomRequest, Step, Subject, WallCommand};

pub const WALL: CommandSpec<Command> = CommandSpec {
    help: CommandHelp {
        name: "WALL",
        arguments: "[summary|best|mistake|game name|next|back|off|top|all] [round=]",
        about: "Goes over a finished round on the wall, which is the projector's view.\n\
                WALL alone shows what is on the wall now.\n\
                summary: shows how the class did.\n\
                best, mistake: shows the best game, or a typical mistake.\n\
                game Ada: shows Ada's game.\n\
                round=2: add this to any of those to show an earlier round.\n\
                next, back, step=5: steps through the game, pausing before each clue.\n\
                name=on: shows whose game it is.\n\
                off: goes back to the results.\n\
                top: lists only the top five players on the wall.\n\
                all: lists every player again.",
        example: "WALL summary",
    },
    parser: Parser::Optional(|text| match text {
        "" => Ok(Command::Room(RoomRequest::Wall)),
        _ => parse(text).map(HostCommand::Wall).map(manage),
    }),
};

fn parse(text: &str) -> Result<WallCommand, Refusal> {
    let (options, words): (Vec<_>, Vec<_>) =
        text.split_whitespace().partition(|it| it.contains('='));
    let (mut arguments, words) = (Arguments::parse("WALL", &options.join(" "))?, words.join(" "));
    let round = arguments.number("round", 1..=u32::MAX)?;
    let (step, name) =
        (arguments.number("step", 1..=usize::MAX)?, arguments.choice::<Switch>("name")?);
    let (word, player) = first_word(&words);
    let word = normalize(word).to_ascii_lowercase();
    Ok(match (word.as_str(), player, round, step, name) {
        _ if arguments.leftover().is_some() => return Err(usage()),
        ("summary", "", _, None, None) | ("", "", Some(_), None, None) => {
            WallCommand::GoOver(Subject::Summary, round)
        }
        ("best", "", _, None, None) => WallCommand::GoOver(Subject::Best, round),
        ("mistake", "", _, None, None) => WallCommand::GoOver(Subject::Mistake, round),
        ("game", _, _, None, None) if !player.is_empty() => {
            WallCommand::GoOver(Subject::Game(player.parse()?), round)
        }
        ("next", "", None, None, None) => WallCommand::Step(Step::Next),
        ("back", "", None, None, None) => WallCommand::Step(Step::Back),
        ("", "", None, Some(step), None) => WallCommand::Step(Step::To(step)),
        ("", "", None, None, Some(name)) => WallCommand::Name(name == Switch::On),
        ("off", "", None, None, None) => WallCommand::Off,
        ("top" | "all", "", None, None, None) => WallCommand::TopOnly(word == "top"),
        _ => return Err(usage()),
    })
}

fn usage() -> Refusal {
    ErrorCode::BadOption
        .because("Give WALL one thing to do, such as WALL summary. HELP WALL lists them all.")
}
