//! The table of commands, which both the parser and `HELP` read.

use super::command::first_word;
use super::options::{Options, choice, number};
use super::{
    Action, Command, Control, Fault, Name, Pass, Refusal, RoomCommand, Setup, Switch, quote,
};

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
                let (usage, example) = (self.usage, self.example);
                Err(Fault::BadOption.because(format!("Type {usage}, such as {example}.")))
            }
            Arguments::Optional(parse) | Arguments::Required(parse) => parse(rest),
        }
    }
}

const fn plain(name: &'static str, about: &'static str, command: fn() -> Command) -> Entry {
    Entry { usage: name, about, example: name, arguments: Arguments::None(command) }
}

fn control(control: Control) -> Command {
    Command::Room(RoomCommand::Control(control))
}

fn optional<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    (!text.is_empty()).then(|| read(text)).transpose()
}

const PLAY: &[Entry] = &[
    Entry {
        usage: "NEW [bulls] [digits=3|4|5] [code=] [seed=] [tries=]",
        about: "Starts a game. code= or seed= makes it a practice game with the code shown.\n\
                For Sudoku: NEW sudoku [level=easy|medium|hard|expert] [seed=],\n\
                or NEW puzzle=NAME from PUZZLES, or NEW grid= and 81 characters.",
        example: "NEW digits=3",
        arguments: Arguments::Optional(|text| {
            let mut options = Options::parse("NEW", text)?;
            let recipe = options.recipe()?.unwrap_or_default();
            options.finish().map(|()| Command::New(recipe))
        }),
    },
    Entry {
        usage: "GUESS digits",
        about: "Scores a guess. The digits alone do the same.",
        example: "GUESS 4698",
        arguments: Arguments::Optional(|text| Ok(Command::Act(Action::Guess(text.into())))),
    },
    plain("HISTORY", "Lists your moves in this game.", || Command::Act(Action::History)),
    plain("GIVEUP", "Ends your game and shows the answer.", || Command::Act(Action::GiveUp)),
    plain("KEEP", "Stores your game, and gives a code to RESUME it with.", || Command::Keep),
    Entry {
        usage: "RESUME code",
        about: "Brings back a kept game.",
        example: "RESUME KM47P-XD3TW-9HCRF",
        arguments: Arguments::Required(|code| Ok(Command::Resume(Pass::read(code)))),
    },
    Entry {
        usage: "CLASSIC bulls|sudoku",
        about: "Plays the course's console program.",
        example: "CLASSIC bulls",
        arguments: Arguments::Required(|text| choice("CLASSIC", text).map(Command::Classic)),
    },
];

const SUDOKU: &[Entry] = &[
    Entry {
        usage: "PUT entry",
        about: "Enters a row, a column and a digit. The three digits alone do the same.",
        example: "PUT 257",
        arguments: Arguments::Optional(|text| Ok(Command::Act(Action::Put(text.into())))),
    },
    Entry {
        usage: "ERASE cell",
        about: "Empties a row and column. In an empty cell it clears the notes.",
        example: "ERASE 25",
        arguments: Arguments::Optional(|text| Ok(Command::Act(Action::Erase(text.into())))),
    },
    Entry {
        usage: "NOTE cell [digits]",
        about: "Pencils digits into a row and column, in place of any earlier notes.",
        example: "NOTE 25 137",
        arguments: Arguments::Optional(|text| Ok(Command::Act(Action::Note(text.into())))),
    },
    Entry {
        usage: "UNDO [count]",
        about: "Takes back your latest entries, erasures and notes.",
        example: "UNDO 3",
        arguments: Arguments::Optional(|text| {
            let steps = optional(text, |text| number("UNDO", text, 1..=u16::MAX))?;
            Ok(Command::Act(Action::Undo(steps.unwrap_or(1))))
        }),
    },
    plain("REDO", "Makes again what UNDO took back.", || Command::Act(Action::Redo)),
    plain("SHOW", "Draws the grid.", || Command::Act(Action::Show)),
    plain("CHECK", "Marks the wrong cells, at a point for each.", || Command::Act(Action::Check)),
    plain("RESULTS", "Shows your score and every entry.", || Command::Act(Action::Results)),
    Entry {
        usage: "PUZZLES [page]",
        about: "Lists the puzzles that NEW puzzle=NAME can load.",
        example: "PUZZLES",
        arguments: Arguments::Optional(|text| {
            let page = optional(text, |text| number("PUZZLES", text, 1..=1_000_000))?;
            Ok(Command::Puzzles(page.unwrap_or(1)))
        }),
    },
];

const RACE: &[Entry] = &[
    Entry {
        usage: "JOIN room [name]",
        about: "Takes a seat in the room whose code the host gave you.",
        example: "JOIN KM47PX Ada",
        arguments: Arguments::Required(|text| {
            let (room, name) = first_word(text);
            Ok(Command::Join(room.parse()?, optional(name, str::parse::<Name>)?))
        }),
    },
    Entry {
        usage: "RACE [name]",
        about: "Races you against the next player who asks.",
        example: "RACE Ada",
        arguments: Arguments::Optional(|name| optional(name, str::parse).map(Command::Race)),
    },
    plain("WAIT", "Answers once you have a round to play. For scripts.", || {
        Command::Room(RoomCommand::Wait)
    }),
    plain("STANDINGS", "Shows who is ahead.", || Command::Room(RoomCommand::Standings)),
    plain("LEAVE", "Gives up your seat.", || Command::Room(RoomCommand::Leave)),
];

const HOST: &[Entry] = &[
    Entry {
        usage: "HOST [game and its options] [rounds=] [seconds=] [rank=] [late=]",
        about: "Opens a room for a race.\n\
                rank=time: the earliest solver wins, not the one with fewest tries.\n\
                late=play: a player who joins during a round plays it.",
        example: "HOST digits=3 rounds=2 seconds=120",
        arguments: Arguments::Optional(|text| Setup::parse("HOST", text).map(Command::Host)),
    },
    Entry {
        usage: "START [options of HOST]",
        about: "Starts the next round, or a rematch after the last.",
        example: "START digits=5",
        arguments: Arguments::Optional(|text| {
            Ok(control(Control::Start(Setup::parse("START", text)?)))
        }),
    },
    plain("END", "Ends the round now.", || control(Control::End)),
    Entry {
        usage: "ADMIT name",
        about: "Lets a latecomer play the round that is running.",
        example: "ADMIT Ada",
        arguments: Arguments::Required(|name| Ok(control(Control::Admit(name.parse()?)))),
    },
];

const CONNECTION: &[Entry] = &[
    Entry {
        usage: "HELP [command]",
        about: "Lists the commands, or explains one.",
        example: "HELP NEW",
        arguments: Arguments::Optional(|word| {
            optional(word, |word| Ok(first_word(word).0.into())).map(Command::Help)
        }),
    },
    Entry {
        usage: "MODE text|json",
        about: "Chooses how replies and events are written.",
        example: "MODE json",
        arguments: Arguments::Optional(|text| {
            optional(text, |text| choice("MODE", text)).map(Command::Mode)
        }),
    },
    Entry {
        usage: "COLOR on|off",
        about: "Draws the Sudoku grid in colour.",
        example: "COLOR on",
        arguments: Arguments::Required(|text| {
            choice("COLOR", text).map(|switch: Switch| Command::Color(switch == Switch::On))
        }),
    },
    plain("PING", "Checks that the server is there.", || Command::Ping),
    plain("QUIT", "Gives up any seat and closes the connection.", || Command::Quit),
];

pub(super) const GROUPS: &[(&str, &[Entry])] =
    &[("Play", PLAY), ("Sudoku", SUDOKU), ("Race", RACE), ("Host", HOST), ("Other", CONNECTION)];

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
