//! `HELP`, written from the parser's own table.

use itertools::Itertools;

use super::catalog;
use crate::games::GameKind;
use crate::message::{HelpRow, Message, Reply};
use crate::protocol::{CommandHelp, Refusal, Table};

const FIRST_STEPS: [&str; 10] = [
    "Bulls & Cows: find a secret code whose digits are all different. A bull is a",
    "right digit in the right place. A cow is a right digit in the wrong place.",
    "",
    "  PLAY             draw the game on your terminal, with a menu",
    "  NEW              start a game of Bulls & Cows",
    "  4698             make a guess: just type the digits",
    "  NEW sudoku       play Sudoku instead, where 257 puts a 7 in row 2, column 5",
    "  RACE Ada         race a stranger, with Ada as your name",
    "  HOST             open a room for your friends, then type START",
    "  JOIN code Ada    join the room that has that code, with Ada as your name",
];

/// The overview, or the page for one command.
pub fn help(command: Option<&str>) -> Result<Message, Refusal> {
    let Some(word) = command else { return Ok(overview()) };
    let found = catalog::commands().find(|help| help.name.eq_ignore_ascii_case(word));
    let help = found.ok_or_else(|| catalog::unknown(word))?;
    let indented = textwrap::Options::new(78).initial_indent("  ").subsequent_indent("  ");
    Ok(Message::from(Reply::Help { command: Some(help.name), rows: rows([help]) })
        .with_lines([help.usage()])
        .with_lines(textwrap::wrap(&about(help), indented))
        .with_lines([format!("Example: {}", help.example)]))
}

/// The rules of one game, or of all.
pub fn rules(game: Option<GameKind>) -> Message {
    let page = |kind: GameKind| [&[kind.full_name()], kind.rules()].concat();
    let pages = GameKind::all().filter(|&kind| game.is_none_or(|game| game == kind)).map(page);
    Message::from(Reply::Rules).with_lines(pages.collect::<Vec<_>>().join(&""))
}

fn overview() -> Message {
    let mut lines = Vec::new();
    for (title, commands) in catalog::groups() {
        let (names, heading) =
            (commands.iter().map(|help| help.name).join(" "), format!("  {title:8}"));
        let indented =
            textwrap::Options::new(78).initial_indent(&heading).subsequent_indent("          ");
        lines.extend(textwrap::wrap(&names, indented).into_iter().map(String::from));
    }
    Message::from(Reply::Help { command: None, rows: rows(catalog::commands()) })
        .with_lines(FIRST_STEPS)
        .with_lines(lines)
        .with_prose("Type HELP and a command for an example, such as HELP NEW.")
}

/// What a command does, with whatever each game has to add.
fn about(help: CommandHelp) -> String {
    let additions = GameKind::all().flat_map(GameKind::help).filter(|(name, _)| *name == help.name);
    additions.fold(help.about.into(), |about, (_, more)| about + "\n" + more)
}

fn rows(commands: impl IntoIterator<Item = CommandHelp>) -> Table<HelpRow> {
    let row = |help: CommandHelp| HelpRow {
        command: help.name,
        usage: help.usage(),
        about: about(help),
        example: help.example,
    };
    commands.into_iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::Output;

    #[test]
    fn every_page_fits_one_screen_in_ascii() {
        let pages = catalog::command_names().map(Some).chain([None]).map(|it| help(it).unwrap());
        for page in pages.chain([rules(None)]) {
            let mut output = Output::default();
            output.send(&page);
            let page = output.take_text();
            assert!(page.is_ascii() && page.lines().count() < 23, "{page}");
            assert!(page.lines().all(|line| line.len() <= 80), "{page}");
        }
    }

    #[test]
    fn every_example_parses() {
        for help in catalog::commands() {
            assert!(help.example.starts_with(help.name));
            catalog::parse(help.example).unwrap().unwrap();
        }
    }
}
