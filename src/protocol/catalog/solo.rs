//! The commands for a game, and for the connection itself.

use super::{Arguments, Entry, optional, plain};
use crate::protocol::command::first_word;
use crate::protocol::options::{Options, choice, number};
use crate::protocol::{Action, Command, Pass, Switch};

pub const PLAY: &[Entry] = &[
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
    plain("HINT", "Suggests the best next move, and says why.", || Command::Act(Action::Hint)),
    plain(
        "REVIEW",
        "After a game, shows what each move was worth. In Bulls & Cows:\n\
         before, after: how many codes fitted your clues.\n\
         average: how many your guess leaves on average. Fewer is better.\n\
         coach, its_average: the hint that you would have had, and the same for it.\n\
         ignores: an earlier try which showed that this guess could not be the code.",
        || Command::Act(Action::Review),
    ),
    plain("GIVEUP", "Ends your game and shows the answer.", || Command::Act(Action::GiveUp)),
    plain("KEEP", "Stores your game, and gives a code to RESUME it with.", || Command::Keep),
    Entry {
        usage: "RESUME code",
        about: "Brings back a kept game, your seat in a race, or the room that you host.",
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

pub const SUDOKU: &[Entry] = &[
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

pub const COURSE: &[Entry] = &[
    Entry {
        usage: "LOGIN token",
        about: "Enters an assignment. From then on this connection's games are graded.",
        example: "LOGIN KM47P-XD3TW-9HCRF",
        arguments: Arguments::Required(|token| Ok(Command::Login(Pass::read(token)))),
    },
    plain("ATTEMPT", "Begins or continues an attempt. NEW deals each game.", || Command::Attempt),
];

pub const CONNECTION: &[Entry] = &[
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
