//! Reads one grid that somebody has pasted into a form, or says exactly what is wrong with it.

use itertools::Itertools;
use thiserror::Error;

use super::errors::Problem;
use super::formats;
use super::lines::{Line, cell, classify, numbered, squeeze};
use crate::games::sudoku::Grid;
use crate::protocol::{count, normalize};

/// The characters that may stand between the cells of a drawn table.
const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BadPaste {
    #[error("No grid was found. Paste nine rows of nine cells, or one line of 81.")]
    NoGrid,
    #[error("That is {0} grids. Paste only one.")]
    Several(usize),
    #[error("Found {}, and a grid has 81.", count(*.0, "cell", "cells"))]
    Cells(usize),
    #[error("Found {} cells in {}, and a grid has 81 in 9 rows.", 9 * .0, count(*.0, "row", "rows"))]
    Rows(usize),
    #[error(
        "Row {row} has {}, and a row needs 9. Found {total} of 81 in all. \
         Write a dot or a 0 for each empty cell.",
        count(*.cells, "cell", "cells")
    )]
    RowLength { row: usize, cells: usize, total: usize },
    #[error(
        "Row {row}, column {column} holds {found:?}. \
         A cell is a digit from 1 to 9, or a dot or a 0 if it is empty."
    )]
    NotACell { row: usize, column: usize, found: String },
    #[error("Line {line}: {problem}.")]
    Line { line: usize, problem: Problem },
}

/// Reads any form that a puzzle file may have. It does not check that the grid has a solution.
pub fn read_pasted(text: &str) -> Result<Grid, BadPaste> {
    let text = numbered(text).map(|(_, line)| plain(line)).join("\n");
    let grids: Result<Vec<_>, _> = formats::read(&text).into_iter().map(|it| it.givens).collect();
    // Nine lines of three digits are more likely to be rows that have lost their empty cells.
    let is_list = || classify(&text).filter(|(_, it)| matches!(it, Line::Given(_))).count() > 9;
    match grids.as_deref() {
        Ok(&[grid]) => Ok(grid),
        Ok(grids) => Err(BadPaste::Several(grids.len())),
        Err(fault) => Err(match fault.line {
            Some(line) if is_list() => BadPaste::Line { line, problem: fault.problem.clone() },
            _ => fault_in_rows(&text),
        }),
    }
}

/// Drops the brackets of a program's array, and turns a drawn table's row into a spreadsheet's.
fn plain(line: &str) -> String {
    let line = normalize(line).replace(['[', ']', '{', '}', '(', ')', '\u{feff}'], "");
    match line.split(BARS).collect_vec()[..] {
        [_, ref cells @ .., _] if cells.len() == 9 => cells.join("\t"),
        _ => line,
    }
}

/// Finds the first fault in text that is known not to be a grid.
fn fault_in_rows(text: &str) -> BadPaste {
    let lines = classify(text).zip(numbered(text));
    let rows = lines.filter_map(|((_, kind), (_, line))| written_cells(&kind, line)).collect_vec();
    let total = rows.iter().map(Vec::len).sum();
    let is_cell = |text: &str| text.chars().exactly_one().is_ok_and(|it| cell(it).is_some());
    let width = if rows.len() == 1 { 9 } else { usize::MAX };
    for (row, cells) in (1..).zip(&rows) {
        if let Some((index, found)) = cells.iter().find_position(|it| !is_cell(it)) {
            let (row, column) = (row + index / width, index % width + 1);
            return BadPaste::NotACell { row, column, found: found.chars().take(10).collect() };
        }
    }
    match (rows.len(), rows.iter().find_position(|cells| cells.len() != 9)) {
        (0, _) => BadPaste::NoGrid,
        (1, _) => BadPaste::Cells(total),
        (_, Some((index, cells))) => {
            BadPaste::RowLength { row: index + 1, cells: cells.len(), total }
        }
        (rows, None) => BadPaste::Rows(rows),
    }
}

/// What a line has in the place of each cell, unless the line is a title, a border or a gap.
fn written_cells(kind: &Line, line: &str) -> Option<Vec<String>> {
    let squeezed = squeeze(line);
    let is_mostly_cells = 2 * squeezed.chars().filter_map(cell).count() > squeezed.chars().count();
    let field = |text: &str| if text.trim().is_empty() { "." } else { text.trim() }.to_owned();
    match kind {
        Line::Blank | Line::Decoration => None,
        Line::Text if !is_mostly_cells => None,
        Line::EmptyRow if !squeezed.is_empty() => None,
        Line::Row(row) => Some(row.chars().map(String::from).collect()),
        _ if line.contains(['\t', ',', ';']) => {
            Some(line.trim_end_matches(',').split(['\t', ',', ';']).map(field).collect())
        }
        _ => Some(squeezed.chars().map(String::from).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::sudoku::PUZZLE1;
    use crate::games::sudoku::files::write_givens;

    /// The puzzle's rows, with `empty` for an empty cell and `gap` between cells.
    fn rows(empty: &str, gap: &str) -> Vec<String> {
        let cells = PUZZLE1.chars().map(|it| it.to_string().replace('.', empty)).collect_vec();
        cells.chunks(9).map(|row| row.join(gap)).collect()
    }

    fn with_row(mut rows: Vec<String>, number: usize, row: &str) -> String {
        rows[number - 1] = row.into();
        rows.join("\n")
    }

    #[test]
    fn a_grid_is_read_however_it_is_written() {
        let grid: Grid = PUZZLE1.parse().unwrap();
        let boxed = |row: &String| format!("| {} | {} | {} |", &row[..5], &row[6..11], &row[12..]);
        let bands = rows(".", " ");
        let mut bands = bands.chunks(3).map(|band| band.iter().map(boxed).join("\n"));
        for text in [
            format!("  {PUZZLE1}\n"),
            rows("0", " ").join(" "),
            format!("\u{feff}Monday's puzzle\r\n\r\n{}\r\n", rows("0", "").join("\r\n")),
            rows("_", " ").join("\n\n"),
            rows("", "\t").join("\r\n") + "\r\n",
            rows("", ",").join("\n"),
            rows("", ";").join("\r"),
            bands.join("\n+-------+-------+-------+\n"),
            format!("[[{}]]", rows("0", ", ").join("],\n [")),
            format!("| {} |", rows(" ", " | ").join(" |\n| ")),
            format!("║ {} ║", rows(" ", " │ ").join(" ║\n╟───┼───╢\n║ ")),
            write_givens(&grid),
        ] {
            assert_eq!(read_pasted(&text), Ok(grid), "{text}");
        }
    }

    #[test]
    fn a_fault_is_named_with_its_place() {
        let givens = write_givens(&PUZZLE1.parse().unwrap());
        for (text, start) in [
            (" \n".into(), "No grid was found."),
            ("my puzzle".into(), "No grid was found."),
            (PUZZLE1[1..].into(), "Found 80 cells, and"),
            (format!("{PUZZLE1}.."), "Found 83 cells, and"),
            (format!("{}o{}", &PUZZLE1[..10], &PUZZLE1[11..]), "Row 2, column 2 holds \"o\"."),
            (rows(".", "")[..8].join("\n"), "Found 72 cells in 8 rows"),
            (format!("Title\n\n{}", with_row(rows(".", ""), 4, "1.3.5.7.")), "Row 4 has 8 cells"),
            (with_row(rows("0", " "), 9, "1 0 0 0 0 0 0 0 0 2"), "Row 9 has 10 cells"),
            (with_row(rows(".", ""), 5, "123"), "Row 5 has 3 cells, and a row needs 9. Found 75"),
            (with_row(rows(".", ""), 2, "..l......"), "Row 2, column 3 holds \"l\"."),
            (with_row(rows("", "\t"), 3, "1\t\t12\t\t\t\t\t\t4"), "Row 3, column 3 holds \"12\"."),
            (format!("{PUZZLE1}\n{PUZZLE1}"), "That is 2 grids."),
            (format!("12\n{givens}"), "Line 1: expected a row, a column and a digit"),
        ] {
            let said = read_pasted(&text).unwrap_err().to_string();
            assert!(said.starts_with(start), "{said}\n{text}");
        }
    }
}
