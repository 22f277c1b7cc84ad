//! Says what each line of a puzzle file is, whichever program or person wrote it.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::games::sudoku::{Entry, Grid};
use crate::protocol::normalize;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A word with at least this many cells in it is taken for a grid, whole or damaged.
const GRID_WORD: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// One or more grids of 81 cells.
    Grids(Vec<Grid>),
    /// Nine cells, with a dot for each empty one.
    Row(String),
    /// Nine empty fields or dashes: a row with no givens, or only a gap or a border.
    EmptyRow,
    Given(Entry),
    Blank,
    /// A comment, or a line between boxes.
    Decoration,
    /// A title, a rating or the like.
    Text,
    /// A line that looks like a row or a grid, but cannot be read as one.
    Damaged,
}

/// Every line with its number, whatever the line ends are.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:|!\"'".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
}

pub(super) fn squeeze(line: &str) -> String {
    line.replace(is_separator, "")
}

/// A cell as a grid is typed: a digit from 1 to 9, or a dot.
pub(super) fn cell(c: char) -> Option<char> {
    match c {
        '1'..='9' => Some(c),
        '.' | '0' | '_' | '*' | 'x' | 'X' | '?' | '-' | '·' => Some('.'),
        _ => None,
    }
}

fn cells(text: &str) -> Option<String> {
    text.chars().map(cell).collect()
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Reads a spreadsheet's field. `Some(None)` is an empty field, and `None` is one that is not a
/// cell.
fn field(text: &str) -> Option<Option<char>> {
    let text = text.trim_matches(is_separator);
    // A column of numbers with gaps in it is often saved as decimals, such as `8.0`.
    let mut written = text.strip_suffix(".0").unwrap_or(text).chars();
    match (written.next(), written.next()) {
        (None, _) => Some(None),
        (Some(c), None) => cell(c).map(Some),
        _ => None,
    }
}

fn fields(line: &str) -> Option<Vec<Option<char>>> {
    line.split(DELIMITERS).map(field).collect::<Option<Vec<_>>>().filter(|it| it.len() > 1)
}

pub(super) fn classify(text: &str) -> impl Iterator<Item = (usize, Line)> {
    let columns = grid_columns(text);
    numbered(text).map(move |(number, line)| (number, read(&normalize(line), columns.as_deref())))
}

/// If the file is from a spreadsheet, finds the nine columns that hold its grids. There may be
/// empty columns before a grid, or between its boxes.
fn grid_columns(text: &str) -> Option<Vec<usize>> {
    let sheet = numbered(text).filter_map(|(_, line)| fields(&normalize(line)));
    let filled =
        sheet.filter(|it| it.len() >= 9).flat_map(|it| it.into_iter().positions(|it| it.is_some()));
    let used = BTreeSet::from_iter(filled);
    let first = used.last()?.saturating_sub(8);
    Some(if used.len() == 9 { used.into_iter().collect() } else { (first..first + 9).collect() })
}

fn read(line: &str, columns: Option<&[usize]>) -> Line {
    if line.trim_start().starts_with('#') {
        return Line::Decoration;
    }
    if let Some(row) = columns.and_then(|columns| sheet_row(line, columns)) {
        return row;
    }
    let words = || line.split(|c| is_separator(c) || "<>=".contains(c));
    let grids: Vec<_> = words().filter_map(grid).collect();
    if !grids.is_empty() {
        return Line::Grids(grids);
    }
    let squeezed = squeeze(line);
    if let Some(grid) = grid(&squeezed) {
        return Line::Grids(vec![grid]);
    }
    if let Ok(entry) = squeezed.parse() {
        return Line::Given(entry);
    }
    let foreign = squeezed.chars().filter(|&c| cell(c).is_none() || c == '-').count();
    let is_long =
        |word: &str| has_digit(word) && word.chars().filter_map(cell).count() >= GRID_WORD;
    match cells(&squeezed) {
        _ if line.trim().is_empty() => Line::Blank,
        _ if squeezed == "-".repeat(9) => Line::EmptyRow,
        Some(row) if row.len() == 9 => Line::Row(row),
        _ if squeezed.chars().all(|c| "-+=*".contains(c)) => Line::Decoration,
        _ if squeezed.len() >= 5 && foreign <= 1 || words().any(is_long) => Line::Damaged,
        _ => Line::Text,
    }
}

fn grid(word: &str) -> Option<Grid> {
    Some(word).filter(|word| word.len() >= 81 && has_digit(word)).and_then(cells)?.parse().ok()
}

/// Reads a line as a spreadsheet's row. An empty cell is an empty field, and the last fields may be
/// missing because an editor has trimmed the trailing tabs.
fn sheet_row(line: &str, columns: &[usize]) -> Option<Line> {
    let Some(fields) = fields(line) else {
        let cells = line.split(DELIMITERS).map(field);
        let (strays, digits) = (cells.clone().filter(Option::is_none), cells.flatten().flatten());
        return (line.matches(DELIMITERS).count() >= 8
            && strays.count() == 1
            && digits.count() > 0)
            .then_some(Line::Damaged);
    };
    let is_whole = columns.last().is_some_and(|&last| last < fields.len()) || line.contains('\t');
    let is_outside = fields.iter().positions(Option::is_some).any(|it| !columns.contains(&it));
    let at = |&column: &usize| fields.get(column).copied().flatten().unwrap_or('.');
    (is_whole && !is_outside).then(|| match fields.iter().all(Option::is_none) {
        true => Line::EmptyRow,
        false => Line::Row(columns.iter().map(at).collect()),
    })
}
