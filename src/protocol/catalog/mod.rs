//! The catalog of commands, which both the parser and `HELP` read.

mod rooms;
mod solo;

use self::rooms::{HOST, RACE};
use self::solo::{CONNECTION, COURSE, PLAY, SUDOKU};
use super::{Command, Fault, Refusal, quote};

type Parsed = Result<Command, Refusal>;

enum Arguments {
    None(fn() -> Command),
    Optional(fn(&str) -> Parsed),
    Required(fn(&str) -> Parsed),
}

pub(super) struct Entry {
    /// The command's name, then its arguments.
    pub usage: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    arguments: Arguments,
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }

    pub fn parse(&self, rest: &str) -> Parsed {
        match self.arguments {
            Arguments::None(command) if rest.is_empty() => Ok(command()),
            Arguments::None(_) => {
                Err(Fault::BadOption.because(format!("Type {} on its own.", self.name())))
            }
            Arguments::Required(_) if rest.is_empty() => {
                let Self { usage, example, .. } = self;
                let meant = FALSE_FRIENDS.iter().find(|(name, _)| *name == self.name());
                let advice = meant.map(|(_, advice)| format!(" {advice}")).unwrap_or_default();
                Err(Fault::BadOption.because(format!("Type {usage}, such as {example}.{advice}")))
            }
            Arguments::Optional(parse) | Arguments::Required(parse) => parse(rest),
        }
    }
}

const fn plain(name: &'static str, about: &'static str, command: fn() -> Command) -> Entry {
    Entry { usage: name, about, example: name, arguments: Arguments::None(command) }
}

fn optional<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    (!text.is_empty()).then(|| read(text)).transpose()
}

pub(super) const GROUPS: &[(&str, &[Entry])] = &[
    ("Play", PLAY),
    ("Sudoku", SUDOKU),
    ("Race", RACE),
    ("Host", HOST),
    ("Course", COURSE),
    ("Other", CONNECTION),
];

/// What people type when they mean a command that is spelled nothing like it.
const SYNONYMS: [(&str, &str); 10] = [
    ("SUDOKU", "NEW"),
    ("SAVE", "KEEP"),
    ("LOAD", "RESUME"),
    ("BOARD", "SHOW"),
    ("EXIT", "QUIT"),
    ("BYE", "QUIT"),
    ("PLAY", "NEW"),
    ("BULLS", "NEW"),
    ("GIVE", "GIVEUP"),
    ("?", "HELP"),
];

/// Commands that people type on their own when they mean another.
const FALSE_FRIENDS: [(&str, &str); 1] = [("RESUME", "To end a pause, type CONTINUE.")];

pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|(_, entries)| *entries)
}

pub(super) fn find(word: &str) -> Result<&'static Entry, Refusal> {
    entries().find(|entry| entry.name().eq_ignore_ascii_case(word)).ok_or_else(|| {
        let unknown = format!("{} is not a command.", quote(word));
        match nearest(word) {
            Some(name) => Fault::UnknownCommand
                .because(format!("{unknown} Did you mean {name}?"))
                .with("suggest", name),
            None => Fault::UnknownCommand.because(format!("{unknown} Type HELP for the list.")),
        }
    })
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
    let (slips, name) =
        entries().map(|entry| (distance(entry.name()), entry.name())).min_by_key(|near| near.0)?;
    (slips <= name.len().div_ceil(2)).then_some(name)
}
