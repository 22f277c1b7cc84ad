//! `HELP`, written from the parser's own table.

use super::catalog::{self, Entry, GROUPS};
use super::{Message, Refusal, Table};

const FIRST_STEPS: [&str; 11] = [
    "Bulls & Cows: find a secret code whose digits are all different. A bull is a",
    "right digit in the right place. A cow is a right digit in the wrong place.",
    "",
    "  NEW              start a game",
    "  4698             make a guess: just type the digits",
    "  NEW sudoku       play Sudoku instead, where 257 puts a 7 in row 2, column 5",
    "  RACE Ada         race the next player who asks",
    "  HOST             open a room for your friends, then type START",
    "  JOIN KM47PX Ada  join a room by its code",
    "",
    "All the commands:",
];

pub fn command_names() -> impl Iterator<Item = &'static str> {
    catalog::entries().map(Entry::name)
}

/// The overview, or the page for one command.
pub fn help(command: Option<&str>) -> Result<Message, Refusal> {
    let Some(word) = command else { return Ok(overview()) };
    let entry = catalog::find(word)?;
    Ok(Message::ok("help")
        .with("command", entry.name())
        .with_lines([entry.usage])
        .with_lines(entry.about.lines().map(|line| format!("  {line}")))
        .with_lines([format!("Example: {}", entry.example)])
        .with_table(rows([entry])))
}

fn overview() -> Message {
    let groups = GROUPS.iter().flat_map(|&(group, entries)| {
        entries.chunks(9).enumerate().map(move |(line, entries)| {
            let names: Vec<_> = entries.iter().map(Entry::name).collect();
            format!("  {:<8}{}", if line == 0 { group } else { "" }, names.join(" "))
        })
    });
    Message::ok("help")
        .with_lines(FIRST_STEPS)
        .with_lines(groups)
        .with_table(rows(catalog::entries()))
        .saying("Type HELP and a command for an example, such as HELP NEW.")
}

fn rows<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Table {
    let row =
        |entry: &Entry| [entry.name(), entry.usage, entry.about, entry.example].map(Into::into);
    Table::new(["command", "usage", "about", "example"], entries.into_iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Command, Output};

    #[test]
    fn every_page_fits_one_screen_in_ascii() {
        for command in command_names().map(Some).chain([None]) {
            let mut output = Output::default();
            output.send(&help(command).unwrap());
            let page = String::from_utf8(output.bytes).unwrap();
            assert!(page.is_ascii() && page.lines().count() < 23, "{page}");
            assert!(page.lines().all(|line| line.len() <= 80), "{page}");
        }
    }

    #[test]
    fn every_example_parses() {
        for entry in catalog::entries() {
            assert!(entry.example.starts_with(entry.name()));
            Command::parse(entry.example.into()).unwrap().unwrap();
        }
    }
}
