//! The records of Sudoku. A grid is 81 characters, row by row, with a dot for an empty cell.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::games::sudoku::{Cell, Digit, Entry, Grid, Level, Move, Options, Puzzle, Source};
use crate::records::Result;
use crate::records::{damaged, word_record};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleRecord {
    givens: String,
    solution: String,
    level: LevelRecord,
    #[serde(deserialize_with = "Option::deserialize")]
    name: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionsRecord {
    #[serde(deserialize_with = "Option::deserialize")]
    level: Option<LevelRecord>,
    source: SourceRecord,
}

#[derive(Serialize, Deserialize, EnumCount)]
#[serde(rename_all = "lowercase")]
enum SourceRecord {
    Random,
    Seeded(u64),
    Named(String),
    Given(String),
}

word_record!(LevelRecord for Level {
    "easy" => Easy,
    "medium" => Medium,
    "hard" => Hard,
    "expert" => Expert,
});

fn encode_digit(digit: Digit) -> char {
    char::from(b'0' + digit.get())
}

fn encode_grid(grid: &Grid) -> String {
    Cell::all().map(|cell| grid[cell].map_or('.', encode_digit)).collect()
}

fn decode_grid(text: &str) -> Result<Grid> {
    let filled = Cell::all().zip(text.chars()).filter(|&(_, written)| written != '.');
    let grid: Option<_> = filled
        .map(|(cell, written)| Some(Entry { cell, digit: Digit::from_char(written)? }))
        .collect();
    grid.filter(|_| text.len() == 81).ok_or_else(|| damaged("it holds a bad grid"))
}

/// A word, then any row, column and digits: `put 257`, `note 25 137`.
pub fn encode_move(made: Move) -> String {
    let at = |cell: Cell| String::from_iter([cell.row(), cell.column()].map(encode_digit));
    match made {
        Move::Put(Entry { cell, digit }) => format!("put {}{}", at(cell), encode_digit(digit)),
        Move::Write(Entry { cell, digit }) => format!("write {}{}", at(cell), encode_digit(digit)),
        Move::Erase(cell) => format!("erase {}", at(cell)),
        Move::Note(cell, digits) if digits.is_empty() => format!("note {}", at(cell)),
        Move::Note(cell, digits) => {
            format!("note {} {}", at(cell), String::from_iter(digits.iter().map(encode_digit)))
        }
        Move::Undo(steps) => format!("undo {steps}"),
        Move::Redo => "redo".into(),
        Move::Check => "check".into(),
        Move::Hint => "hint".into(),
    }
}

pub fn decode_move(text: &str) -> Result<Move> {
    let bad = || damaged("it holds a bad move");
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    if word == "undo" {
        return rest.parse().map(Move::Undo).map_err(|_| bad());
    }
    let digits: Option<Vec<_>> =
        rest.chars().filter(|&it| it != ' ').map(Digit::from_char).collect();
    let entry = |row, column, digit| Entry { cell: Cell::new(row, column), digit };
    Ok(match (word, &digits.ok_or_else(bad)?[..]) {
        ("put", &[row, column, digit]) => Move::Put(entry(row, column, digit)),
        ("write", &[row, column, digit]) => Move::Write(entry(row, column, digit)),
        ("erase", &[row, column]) => Move::Erase(Cell::new(row, column)),
        ("note", &[row, column, ref noted @ ..]) => {
            Move::Note(Cell::new(row, column), noted.iter().copied().collect())
        }
        ("redo", []) => Move::Redo,
        ("check", []) => Move::Check,
        ("hint", []) => Move::Hint,
        _ => return Err(bad()),
    })
}

impl PuzzleRecord {
    pub fn encode(puzzle: &Puzzle) -> Self {
        Self {
            givens: encode_grid(puzzle.givens()),
            solution: encode_grid(puzzle.solution()),
            level: puzzle.level().into(),
            name: puzzle.name().map(Into::into),
        }
    }

    pub fn decode(self) -> Result<Arc<Puzzle>> {
        let (givens, solution) = (decode_grid(&self.givens)?, decode_grid(&self.solution)?);
        let puzzle = Puzzle::solved(givens, solution, self.level.into());
        let puzzle = puzzle.ok_or_else(|| damaged("a solution does not fit its puzzle"))?;
        Ok(Arc::new(self.name.into_iter().fold(puzzle, Puzzle::named)))
    }
}

impl OptionsRecord {
    pub fn encode(options: &Options) -> Self {
        let source = match &options.source {
            Source::Random => SourceRecord::Random,
            Source::Seeded(seed) => SourceRecord::Seeded(*seed),
            Source::Named(name) => SourceRecord::Named(name.clone()),
            Source::Given(grid) => SourceRecord::Given(encode_grid(grid)),
        };
        Self { level: options.level.map(Into::into), source }
    }

    pub fn decode(self) -> Result<Options> {
        let source = match self.source {
            SourceRecord::Random => Source::Random,
            SourceRecord::Seeded(seed) => Source::Seeded(seed),
            SourceRecord::Named(name) => Source::Named(name),
            SourceRecord::Given(grid) => Source::Given(Box::new(decode_grid(&grid)?)),
        };
        Ok(Options { level: self.level.map(Into::into), source })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::mem::discriminant;

    use super::*;
    use crate::games::sudoku::PUZZLE1;
    use crate::records::examples::{pin, pin_words};

    #[test]
    fn every_variant_is_pinned() {
        let sources = [r#""random""#, r#"{"seeded":7}"#, r#"{"named":"p"}"#, r#"{"given":"8.5"}"#];
        pin::<SourceRecord>(&sources);
        pin_words::<LevelRecord>("easy medium hard expert");
        let mut variants = HashSet::new();
        for text in
            "put 257,write 257,erase 25,note 25,note 25 137,undo 10,redo,check,hint".split(',')
        {
            let made = decode_move(text).unwrap();
            assert_eq!(encode_move(made), text);
            variants.insert(discriminant(&made));
        }
        assert_eq!(variants.len(), Move::COUNT, "a move has no pinned example");
    }

    #[test]
    fn a_solution_must_solve_its_puzzle() {
        let puzzle = Puzzle::new(PUZZLE1.parse().unwrap()).unwrap();
        let with = |change: fn(&str) -> String| {
            let record = PuzzleRecord::encode(&puzzle);
            PuzzleRecord { solution: change(&record.solution), ..record }.decode()
        };
        assert_eq!(*with(|same| same.into()).unwrap(), puzzle);
        assert!(with(|it| it.replacen('6', "1", 1)).is_err());
        assert!(with(|it| it.replacen('6', ".", 1)).is_err());
        assert!(with(|it| it.chars().rev().collect()).is_err());
        assert!(with(|it| format!("{it}1")).is_err());
    }
}
