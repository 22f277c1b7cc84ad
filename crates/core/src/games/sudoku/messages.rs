//! The fields of Sudoku in replies, events and exports.

use serde::{Serialize, Serializer};

use super::{Cell, Cells, Digit, Digits, Entry, Grid, Level, Move};
use crate::protocol::{AnyTable, Maybe, Row, Table, Tabular, joined};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuReply"))]
#[serde(tag = "word", rename_all = "lowercase")]
pub enum Reply {
    Placed {
        row: Digit,
        column: Digit,
        digit: Digit,
        empty: usize,
    },
    Erased {
        row: Digit,
        column: Digit,
        empty: usize,
    },
    Noted {
        row: Digit,
        column: Digit,
        digits: Option<String>,
        empty: usize,
    },
    Undone {
        moves: u16,
        grid: Box<Grid>,
        empty: usize,
    },
    Redone {
        grid: Box<Grid>,
        empty: usize,
    },
    Checked {
        errors: usize,
        score: i64,
        empty: usize,
        wrong: CellList,
    },
    Won {
        score: i64,
        tries: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        hints: Option<usize>,
        /// The student's mark, if this game ends an attempt.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        mark: Option<f64>,
    },
    Lost {
        score: i64,
        tries: usize,
        /// It is held back while others are working on the same puzzle.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        solution: Option<Box<Grid>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        hints: Option<usize>,
        /// The student's mark, if this game ends an attempt.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        mark: Option<f64>,
    },
    Board {
        #[cfg_attr(test, ts(type = r#""sudoku""#))]
        game: &'static str,
        #[serde(flatten)]
        description: Box<Description>,
    },
    Results(Box<Results>),
    Hint(Box<Hint>),
    Review(Box<Review>),
    Puzzles {
        count: usize,
        page: usize,
        pages: usize,
        #[serde(skip_serializing)]
        rows: Table<PuzzleRow>,
    },
}

impl Tabular for Reply {
    fn table(&self) -> Option<&dyn AnyTable> {
        match self {
            Self::Results(results) => Some(&results.rows),
            Self::Review(review) => Some(&review.rows),
            Self::Puzzles { rows, .. } => Some(rows),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuSetup"))]
pub struct Setup {
    /// A puzzle that the host chose has no level until it is dealt.
    pub level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub blanks: Option<usize>,
}

impl Setup {
    pub const GOAL: &str = "The best score wins.";

    pub fn difficulty(&self) -> Option<String> {
        self.level.map(|level| level.to_string())
    }
}

/// A puzzle's level, and its name if it has one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuHeading"))]
pub struct Heading {
    pub level: Level,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub puzzle: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuIntro"))]
pub struct Intro {
    pub grid: Grid,
    #[serde(flatten)]
    pub heading: Heading,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuAnswer"))]
pub struct Answer {
    pub solution: Box<Grid>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuExport"))]
pub struct Export {
    pub givens: Grid,
    pub solution: Grid,
    pub level: Level,
    pub name: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuDescription"))]
pub struct Description {
    pub grid: Box<Grid>,
    pub givens: Box<Grid>,
    #[serde(flatten)]
    pub heading: Heading,
    pub notes: Notes,
    pub empty: usize,
    pub score: i64,
    pub tries: usize,
    /// The cells that a check or a hint has charged for.
    pub wrong: CellList,
}

impl Tabular for Description {
    fn table(&self) -> Option<&dyn AnyTable> {
        None
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuResults"))]
pub struct Results {
    pub score: i64,
    pub tries: usize,
    #[serde(flatten)]
    pub heading: Heading,
    pub hints: usize,
    pub solved: bool,
    #[serde(skip_serializing)]
    pub rows: Table<EntryRow>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuHint"))]
pub struct Hint {
    #[serde(flatten)]
    pub entry: EntryFields,
    pub technique: &'static str,
    #[serde(flatten)]
    pub mistake: Maybe<Mistake>,
}

/// What a hint that points at a wrong entry has cost.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuMistake"))]
pub struct Mistake {
    pub errors: usize,
    pub score: i64,
    pub wrong: CellList,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuReview"))]
pub struct Review {
    #[cfg_attr(test, ts(type = r#""sudoku""#))]
    pub game: &'static str,
    pub tries: usize,
    pub hints: usize,
    pub score: i64,
    /// The step of the first wrong entry.
    pub mistake: Option<usize>,
    #[serde(flatten)]
    pub entry: EntryFields,
    #[serde(skip_serializing)]
    pub rows: Table<ReviewRow>,
}

/// An entry, or three fields with no value.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EntryFields {
    pub row: Option<Digit>,
    pub column: Option<Digit>,
    pub digit: Option<Digit>,
}

impl From<Option<Entry>> for EntryFields {
    fn from(entry: Option<Entry>) -> Self {
        Self {
            row: entry.map(|it| it.cell.row()),
            column: entry.map(|it| it.cell.column()),
            digit: entry.map(|it| it.digit),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuHistoryRow"))]
pub struct HistoryRow {
    pub step: usize,
    #[serde(rename = "move")]
    #[cfg_attr(test, ts(type = "string"))]
    pub made: Move,
}

impl Row for HistoryRow {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuReviewRow"))]
pub struct ReviewRow {
    #[serde(flatten)]
    pub played: HistoryRow,
    pub right: usize,
    pub wrong: usize,
}

impl Row for ReviewRow {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuEntryRow"))]
pub struct EntryRow {
    pub entry: usize,
    pub row: Digit,
    pub column: Digit,
    pub digit: Digit,
}

impl Row for EntryRow {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleRow {
    pub name: String,
    pub level: Level,
}

impl Row for PuzzleRow {}

/// Cells, written as `25,31`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string | null"))]
pub struct CellList(pub Cells);

impl Serialize for CellList {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        joined(self.0.iter().map(Cell::label)).serialize(to)
    }
}

/// The notes in empty cells, written as `25:137,26:4`.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string | null"))]
pub struct Notes(pub Vec<(Cell, Digits)>);

impl Serialize for Notes {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let notes = self.0.iter().map(|(cell, digits)| format!("{}:{digits}", cell.label()));
        joined(notes).serialize(to)
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// A puzzle that a class is going over, and the cells that were most often wrong.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SudokuFigure"))]
pub struct Figure {
    /// The givens.
    pub grid: Grid,
    pub solution: Grid,
    #[serde(skip_serializing)]
    pub rows: Table<WrongCellRow>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WrongCellRow {
    pub row: Digit,
    pub column: Digit,
    /// The right digit.
    pub digit: Digit,
    /// How many players entered a wrong digit here at any time.
    pub players: usize,
    /// The wrong digit that the most players entered.
    pub entered: Digit,
}

impl Row for WrongCellRow {}
