//! Reads the grids in a file, and writes the course's files.
//!
//! A file is either a list of givens, or any mix of whole grids, rows of nine and text.

use std::collections::VecDeque;

use super::errors::{Located, Problem};
use super::lines::{Line, classify, numbered, squeeze};
use crate::games::sudoku::{Entry, Grid};

/// The most puzzles in one file.
const MAX_PUZZLES: usize = 200_000;

/// A puzzle's givens, not yet known to have one solution.
pub(super) struct Draft {
    /// The line where the puzzle starts, if its file holds several.
    pub line: Option<usize>,
    pub givens: Result<Grid, Located>,
}

impl Draft {
    pub fn faulty(fault: Located) -> Self {
        Self { line: None, givens: Err(fault) }
    }
}

/// Every puzzle in a file. A file with no puzzle gives one faulty draft, which holds the reason.
pub(super) fn read(text: &str) -> Vec<Draft> {
    let (mut givens, mut others) = (0, 0);
    for (_, line) in classify(text) {
        givens += usize::from(matches!(line, Line::Given(_)));
        others += usize::from(matches!(line, Line::Row(_) | Line::Grids(_)));
    }
    if givens > others {
        return vec![Draft { line: None, givens: read_givens(text) }];
    }
    if others == 0 {
        let expected = Problem::BadLine("a given such as 118, a row of 9 cells, or a grid of 81");
        let first = classify(text).find(|(_, line)| matches!(line, Line::Text | Line::Damaged));
        return vec![Draft::faulty(first.map_or(Problem::Empty.into(), |it| expected.at(it.0)))];
    }
    let mut drafts = without_solutions(read_grids(text));
    if drafts.len() > MAX_PUZZLES {
        let problem = Problem::Unreadable(format!("it holds over {MAX_PUZZLES} puzzles"));
        return vec![Draft::faulty(problem.into())];
    }
    if let [only] = &mut drafts[..] {
        only.line = None;
    }
    drafts
}

/// How many cells of the file's rows and grids are empty, faulty grids included.
pub(super) fn empty_cells(text: &str) -> usize {
    let empty = |(_, line)| match line {
        Line::Row(row) => row.matches('.').count(),
        Line::Grids(grids) => grids.iter().map(|grid| grid.empty().len()).sum(),
        _ => 0,
    };
    classify(text).map(empty).sum()
}

fn read_givens(text: &str) -> Result<Grid, Located> {
    let mut grid = Grid::EMPTY;
    for ((number, line), (_, written)) in classify(text).zip(numbered(text)) {
        // Text above the list is a title, unless it starts with a digit. Then it is a mistyped
        // given.
        let is_title = || !squeeze(written).starts_with(|c: char| c.is_ascii_digit());
        match line {
            Line::Given(Entry { cell, digit }) => {
                if grid[cell].replace(digit).is_some_and(|earlier| earlier != digit) {
                    return Err(Problem::GivenTwice(cell).at(number));
                }
            }
            Line::Blank | Line::Decoration | Line::EmptyRow => {}
            Line::Text if grid == Grid::EMPTY && is_title() => {}
            _ => {
                let expected = "a row, a column and a digit from 1 to 9, such as 118";
                return Err(Problem::BadLine(expected).at(number));
            }
        }
    }
    Ok(grid)
}

/// The grids in the order written. Reading stops past twice `MAX_PUZZLES`, which allows for a
/// solution to each puzzle.
fn read_grids(text: &str) -> Vec<Draft> {
    let (mut drafts, mut block) = (Vec::new(), Vec::new());
    for (number, line) in classify(text).chain([(0, Line::Text)]) {
        match line {
            _ if drafts.len() > 2 * MAX_PUZZLES => break,
            Line::Decoration => {}
            Line::Row(_) | Line::EmptyRow | Line::Blank | Line::Damaged => {
                block.push((number, line))
            }
            Line::Text | Line::Given(_) => drafts.extend(read_block(&std::mem::take(&mut block))),
            Line::Grids(mut grids) => {
                drafts.extend(read_block(&std::mem::take(&mut block)));
                if !grids.iter().all(is_full) {
                    grids.retain(|grid| !is_full(grid));
                }
                let draft = |grid| Draft { line: Some(number), givens: Ok(grid) };
                drafts.extend(grids.into_iter().map(draft));
            }
        }
    }
    drafts
}

fn is_full(grid: &Grid) -> bool {
    grid.empty().is_empty()
}

type Block = [(usize, Line)];

/// Reads the lines between two titles. If blank lines separate the grids, a faulty grid does not
/// spoil the others.
fn read_block(block: &Block) -> Vec<Draft> {
    let damaged = |expected| {
        let lines = block.iter().filter(|(_, line)| *line == Line::Damaged);
        lines.map(move |&(number, _)| Draft::faulty(Problem::BadLine(expected).at(number)))
    };
    let rows = block.iter().filter(|(_, line)| matches!(line, Line::Row(_))).count();
    if rows == 0 {
        return damaged("a grid of 81 cells").take(MAX_PUZZLES + 1).collect();
    }
    if let Some(drafts) = whole_grids(block) {
        return drafts;
    }
    let pieces = || block.split(|(_, line)| *line == Line::Blank);
    if pieces().any(|piece| whole_grids(piece).is_some()) {
        return pieces().flat_map(read_block).collect();
    }
    let first = block.iter().find(|(_, line)| matches!(line, Line::Row(_))).map(|it| it.0);
    let miscounted = || Draft::faulty(Located { line: first, problem: Problem::BadRows(rows) });
    vec![damaged("a row of nine cells").next().unwrap_or_else(miscounted)]
}

/// The block's grids, if its rows come to a multiple of nine.
///
/// A `Line::EmptyRow` may be a row or only a gap. So this tries three readings in order: counting
/// none of those lines, counting those that lie between other rows, and counting them all.
fn whole_grids(block: &Block) -> Option<Vec<Draft>> {
    let is_row = |(_, line): &(usize, Line)| matches!(line, Line::Row(_));
    let inner = &block[block.iter().position(is_row)?..=block.iter().rposition(is_row)?];
    if block.iter().any(|(_, line)| *line == Line::Damaged) {
        return None;
    }
    let rows_of = |lines: &'_ Block, counts_empty: bool| -> Vec<(usize, String)> {
        let row = |(number, line): &(usize, Line)| match line {
            Line::Row(row) => Some((*number, row.clone())),
            Line::EmptyRow if counts_empty => Some((*number, ".".repeat(9))),
            _ => None,
        };
        lines.iter().filter_map(row).collect()
    };
    let mut readings = [(inner, false), (inner, true), (block, true)].into_iter();
    let rows = readings.find_map(|(lines, counts_empty)| {
        Some(rows_of(lines, counts_empty)).filter(|rows| rows.len() % 9 == 0)
    })?;
    let draft = |rows: &[(usize, String)]| {
        let cells: String = rows.iter().map(|(_, row)| row.as_str()).collect();
        let givens = cells.parse().map_err(|bad| Problem::BadGrid(bad).into());
        Draft { line: rows.first().map(|it| it.0), givens }
    };
    Some(rows.chunks(9).map(draft).collect())
}

/// Drops the grids that are solutions. A full grid is one if it solves the latest or the earliest
/// puzzle that has no solution yet, because a file may put each solution after its puzzle or list
/// them all at the end.
fn without_solutions(mut drafts: Vec<Draft>) -> Vec<Draft> {
    let mut unsolved = VecDeque::new();
    drafts.retain(|draft| match draft.givens {
        Ok(grid) if is_full(&grid) => {
            let solves =
                |givens: &mut Grid| grid.is_solved() && givens.differences(&grid).is_empty();
            unsolved.pop_back_if(solves).or_else(|| unsolved.pop_front_if(solves)).is_none()
        }
        ref givens => {
            unsolved.extend(givens.as_ref().ok());
            true
        }
    });
    drafts
}

pub(super) fn read_solution(text: &str) -> Result<Grid, Located> {
    match read_grids(text).pop() {
        Some(draft) => draft.givens,
        None => read(text).pop().map_or(Err(Problem::Empty.into()), |draft| draft.givens),
    }
}

/// The text of a puzzle file, such as `puzzle1.txt`.
pub fn write_givens(givens: &Grid) -> String {
    givens.entries().map(|entry| format!("{entry}\n")).collect()
}

/// The text of a solution file, such as `puzzle1S.txt`.
pub fn write_solution(solution: &Grid) -> String {
    let digits = solution.to_string();
    (0..9).map(|row| format!("{}\n", &digits[9 * row..][..9])).collect()
}
