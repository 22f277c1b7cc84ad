//! Reads and writes puzzles: a given to a line, a row to a line, or a puzzle to a line.

use super::errors::{Located, Problem};
use crate::games::sudoku::{Entry, Grid};

/// The most puzzles in one file.
const MAX_PUZZLES: usize = 200_000;

/// A puzzle's givens, not yet known to have one solution.
pub(super) struct Draft {
    /// Its line, in a file with a puzzle to a line.
    pub line: Option<usize>,
    pub givens: Result<Grid, Located>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Givens,
    Rows,
    Collection,
}

/// The lines that are not blank, with their numbers, whatever the line ends are.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(all.map(str::trim)).filter(|(_, line)| !line.chars().all(is_separator))
}

/// The lines that should hold data: no comments, no drawn box lines, and no title above them.
fn data(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_rule = |line: &str| line.chars().all(|c| "-+=| ".contains(c));
    let is_title = |line: &str| {
        line.trim_start_matches(is_separator).starts_with(|c: char| c.is_alphabetic() || c == '[')
            && layout_of(line).is_none()
    };
    let written = lines(text).filter(move |(_, line)| !line.starts_with('#') && !is_rule(line));
    written.skip_while(move |(_, line)| is_title(line))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:|\"".contains(c)
}

pub(super) fn squeeze(line: &str) -> String {
    line.replace(is_separator, "")
}

/// A row's nine characters. A spreadsheet writes an empty cell as nothing at all.
fn row(line: &str) -> Option<String> {
    let cells = line.split([',', ';']).map(squeeze);
    let row = match cells.clone().count() {
        9 => cells.map(|cell| if cell.is_empty() { ".".into() } else { cell }).collect(),
        _ => squeeze(line),
    };
    (row.len() == 9 && row.chars().all(|c| Grid::read_cell(c).is_some())).then_some(row)
}

/// The first grid on a line, which may also hold an ID, a rating or the solution.
fn whole(line: &str) -> Result<Grid, Problem> {
    let found = line.split(is_separator).find_map(|word| word.parse().ok());
    Ok(found.map_or_else(|| squeeze(line).parse(), Ok)?)
}

fn layout_of(line: &str) -> Option<Layout> {
    if whole(line).is_ok() {
        Some(Layout::Collection)
    } else if row(line).is_some() {
        Some(Layout::Rows)
    } else {
        squeeze(line).parse::<Entry>().is_ok().then_some(Layout::Givens)
    }
}

pub(super) fn layout(text: &str) -> Option<Layout> {
    data(text).find_map(|(_, line)| layout_of(line))
}

/// Every puzzle in a file. A file with none gives one draft, which says why.
pub(super) fn read(text: &str) -> Vec<Draft> {
    let givens = match layout(text) {
        Some(Layout::Collection) if data(text).nth(MAX_PUZZLES).is_some() => {
            Err(Problem::Unreadable(format!("it holds over {MAX_PUZZLES} puzzles")).into())
        }
        Some(Layout::Collection) => {
            let draft = |(number, line)| Draft {
                line: Some(number),
                givens: whole(line).map_err(|problem| problem.at(number)),
            };
            return data(text).map(draft).collect();
        }
        Some(Layout::Rows) => read_rows(text),
        Some(Layout::Givens) => read_givens(text),
        None => Err(match data(text).chain(lines(text)).next() {
            Some((number, _)) => {
                Problem::BadLine("a given such as 118, a row of 9 cells, or a grid of 81")
                    .at(number)
            }
            None => Problem::Empty.into(),
        }),
    };
    vec![Draft { line: None, givens }]
}

fn read_givens(text: &str) -> Result<Grid, Located> {
    let mut grid = Grid::EMPTY;
    for (number, line) in data(text) {
        let bad = Problem::BadLine("a row, a column and a digit from 1 to 9, such as 118");
        let Entry { cell, digit } = squeeze(line).parse().or(Err(bad.at(number)))?;
        if grid[cell].replace(digit).is_some_and(|earlier| earlier != digit) {
            return Err(Problem::GivenTwice(cell).at(number));
        }
    }
    Ok(grid)
}

fn read_rows(text: &str) -> Result<Grid, Located> {
    let read = |(number, line)| row(line).ok_or(Problem::BadLine("a row of nine cells").at(number));
    let rows = data(text).map(read).collect::<Result<Vec<_>, _>>()?;
    Ok(rows.concat().parse().or(Err(Problem::BadRows(rows.len())))?)
}

pub(super) fn read_solution(text: &str) -> Result<Grid, Located> {
    match data(text).collect::<Vec<_>>()[..] {
        [] => Err(Problem::Empty.into()),
        [(number, line)] => whole(line).map_err(|problem| problem.at(number)),
        _ => read_rows(text),
    }
}

/// The text of `NAME.txt`.
pub fn write_givens(givens: &Grid) -> String {
    givens.entries().map(|entry| format!("{entry}\n")).collect()
}

/// The text of `NAMES.txt`.
pub fn write_solution(solution: &Grid) -> String {
    let digits = solution.to_string();
    (0..9).map(|row| format!("{}\n", &digits[9 * row..][..9])).collect()
}
