//! A Sudoku grid drawn for a terminal.

use super::{Cell, Cells, Digit, Digits, Game, Grid};
use crate::games::interface::Game as _;
use crate::protocol::Drawing;

const HEADING: &str = "    1  2  3   4  5  6   7  8  9";
const RULE: &str = "  +---------+---------+---------+";
/// Three cells' notes fit beside a line of the grid in 80 columns.
const NOTES_TO_A_LINE: usize = 3;

const GIVEN: &str = "\x1b[1m";
const ENTRY: &str = "\x1b[36m";
const WRONG: &str = "\x1b[1;31m";
const PLAIN: &str = "\x1b[0m";

/// A given is drawn as ` 8 `, an entry as `(8)`, and an entry that a check found wrong as `!8!`.
#[derive(Clone, Debug)]
pub struct GridDrawing {
    givens: Grid,
    grid: Grid,
    notes: Vec<(Cell, Digits)>,
    wrong: Cells,
}

impl GridDrawing {
    pub fn new(givens: Grid, grid: Grid) -> Self {
        Self { givens, grid, notes: Vec::new(), wrong: Cells::default() }
    }

    pub fn of(game: &Game) -> Self {
        Self {
            notes: game.visible_notes().collect(),
            wrong: game.marked(),
            ..Self::new(*game.puzzle().givens(), *game.grid())
        }
    }

    fn cell(&self, cell: Cell, color: bool) -> String {
        let (text, style) = match self.grid[cell] {
            None => return " . ".into(),
            Some(digit) if self.givens[cell].is_some() => (format!(" {digit} "), GIVEN),
            Some(digit) if self.wrong.has(cell) => (format!("!{digit}!"), WRONG),
            Some(digit) => (format!("({digit})"), ENTRY),
        };
        if color { format!("{style}{text}{PLAIN}") } else { text }
    }
}

impl Drawing for GridDrawing {
    fn lines(&self, color: bool) -> Vec<String> {
        let mut lines = vec![HEADING.to_owned(), RULE.into()];
        for row in Digit::all() {
            let cells = Digit::all().map(|column| {
                let edge = if column.get() % 3 == 0 { "|" } else { "" };
                self.cell(Cell::new(row, column), color) + edge
            });
            lines.push(format!("{row} |{}", cells.collect::<String>()));
            lines.extend((row.get() % 3 == 0).then(|| RULE.into()));
        }
        if !self.notes.is_empty() {
            lines[0] += "     Notes";
        }
        for (notes, index) in self.notes.chunks(NOTES_TO_A_LINE).zip(1..) {
            lines.resize(lines.len().max(index + 1), " ".repeat(RULE.len()));
            let notes = notes.iter().map(|(cell, digits)| format!("{}:{digits}", cell.label()));
            let notes: String = notes.map(|note| format!("{note:14}")).collect();
            lines[index] += &format!("   {}", notes.trim_end());
        }
        lines
    }
}
