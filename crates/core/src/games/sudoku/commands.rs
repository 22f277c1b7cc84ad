//! The commands of Sudoku, and how each is read as a move.

use strum::{IntoStaticStr, VariantNames};

use super::messages::{Description, HistoryRow, Reply};
use super::{BadDigits, Cell, Game, IllegalMove, Move, replies};
use crate::games::{Illegal, State, Visibility, interface};
use crate::protocol::{
    CommandHelp, CommandSpec, Envelope, Parser, Refusal, Table, number, optional,
};

/// The words of this game's own `ERR` replies.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ErrorCode {
    BadEntry,
    GivenCell,
    FilledCell,
    NothingToUndo,
    NothingToRedo,
}

impl interface::Commands for Game {
    type Description = Description;
    type HistoryRow = HistoryRow;

    const NAMES: &[&str] = &["Sudoku", "number puzzle"];

    const RULES: &[&str] = &[
        "Fill the grid so that each row, column and 3 by 3 box holds 1 to 9 once.",
        "  If row 2 is  9 2 6 | 5 . 4 | 8 1 3  then its gap, in column 5, is a 7.",
        "  Type 257 to fill it: the row, the column and the digit.",
        "CHECK and HINT cost a point for each wrong cell. The best score is 0.",
        "To play, type NEW sudoku.",
    ];

    const COMMANDS: &[CommandSpec<()>] = &[
        CommandSpec {
            help: CommandHelp {
                name: "PUT",
                arguments: "entry",
                about: "Puts a digit in a cell. You can also type only the three digits, as in 257.",
                example: "PUT 257",
            },
            parser: Parser::Optional(|_| Ok(())),
        },
        CommandSpec {
            help: CommandHelp {
                name: "ERASE",
                arguments: "cell",
                about: "Empties the cell at that row and column. If it is empty, clears its notes.",
                example: "ERASE 25",
            },
            parser: Parser::Optional(|_| Ok(())),
        },
        CommandSpec {
            help: CommandHelp {
                name: "NOTE",
                arguments: "cell [digits]",
                about: "Pencils digits into an empty cell, in place of any earlier notes.",
                example: "NOTE 25 137",
            },
            parser: Parser::Optional(|_| Ok(())),
        },
        CommandSpec {
            help: CommandHelp {
                name: "UNDO",
                arguments: "[count]",
                about: "Takes back your latest entries, erasures and notes.",
                example: "UNDO 3",
            },
            parser: Parser::Optional(|text| undo_count(text).map(drop)),
        },
        CommandSpec::plain("REDO", "Puts back what UNDO took back.", || ()),
        CommandSpec::plain("SHOW", "Draws the grid.", || ()),
        CommandSpec::plain("CHECK", "Marks the wrong cells. Each wrong cell costs a point.", || ()),
        CommandSpec::plain("RESULTS", "Shows your score and every entry.", || ()),
    ];

    const HELP: &[(&str, &str)] = &[
        (
            "NEW",
            "For Sudoku: NEW sudoku [level=easy|medium|hard|expert] [seed=],\n\
         or NEW puzzle=NAME from PUZZLES, or NEW grid= and 81 characters.",
        ),
        ("HINT", "In Sudoku it first marks any wrong cells, and costs a point for each."),
    ];

    fn view(&self, command: &str) -> Option<Envelope<Reply>> {
        match command {
            "SHOW" => {
                let board = |description| Reply::Board { game: "sudoku", description };
                Some(self.describe().map(Box::new).map(board))
            }
            "RESULTS" => Some(replies::results(self)),
            "CHECK" if self.state() == State::Won => Some(replies::checked(self)),
            _ => None,
        }
    }

    fn read_move(&self, command: Option<&str>, text: &str) -> Result<Move, Refusal> {
        let bad = |prose| move |BadDigits| Refusal::new(ErrorCode::BadEntry, prose);
        match command {
            None | Some("PUT") => (text.parse().map(Move::Put))
                .map_err(bad("Type a row, a column and a digit, each from 1 to 9, such as 257.")),
            Some("ERASE") => (text.parse().map(Move::Erase))
                .map_err(bad("Type a row and a column, each from 1 to 9, such as ERASE 25.")),
            Some("NOTE") => {
                let usage = "Type a row, a column and digits from 1 to 9, such as NOTE 25 137.";
                Move::note(text).map_err(bad(usage))
            }
            Some("UNDO") => {
                Ok(Move::Undo(self.undoable().clamp(1, undo_count(text)?.into()) as u16))
            }
            Some("REDO") => Ok(Move::Redo),
            Some("CHECK") => Ok(Move::Check),
            Some(_) => Err(Illegal::WrongGame.into()),
        }
    }

    fn check_move(&self, made: Move) -> Result<(), Refusal> {
        match made {
            // A filled cell hides its notes, so a player cannot have meant to replace them.
            Move::Note(cell, _) if self.filled().has(cell) => Err(Refusal::new(
                ErrorCode::FilledCell,
                format!("There is a digit at {cell}. Erase it before making notes."),
            )),
            _ => Ok(()),
        }
    }

    fn report(&self, made: Option<Move>, answer: Visibility) -> Envelope<Reply> {
        made.map_or_else(|| replies::lost(self, answer), |made| replies::report(self, made))
    }

    fn history(&self) -> Table<HistoryRow> {
        (1..).zip(self.steps()).map(|(step, &made)| HistoryRow { step, made }).collect()
    }

    /// A character for each cell: `#` for a given, `o` for an entry and `.` if it is empty.
    fn outline(&self) -> String {
        let (entered, empty) = (self.filled(), self.grid().empty());
        let mark = |cell| match (entered.has(cell), empty.has(cell)) {
            (true, _) => 'o',
            (_, true) => '.',
            _ => '#',
        };
        Cell::all().map(mark).collect()
    }

    fn describe(&self) -> Envelope<Description> {
        replies::describe(self)
    }
}

fn undo_count(text: &str) -> Result<u16, Refusal> {
    Ok(optional(text, |text| number("UNDO", text, 1..=u16::MAX))?.unwrap_or(1))
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        match illegal {
            IllegalMove::InAnyGame(illegal) => illegal.into(),
            IllegalMove::GivenCell(_) => {
                Self::new(ErrorCode::GivenCell, format!("{illegal} Choose another cell."))
            }
            IllegalMove::CannotUndo => Self::new(ErrorCode::NothingToUndo, illegal.to_string()),
            IllegalMove::CannotRedo => Self::new(ErrorCode::NothingToRedo, illegal.to_string()),
        }
    }
}
