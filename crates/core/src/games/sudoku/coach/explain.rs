//! Explains a Sudoku deduction in words.

use itertools::Itertools;

use crate::games::sudoku::{Cell, Cells, Deduction, Digits, Elimination, Entry, Pattern};

/// A paragraph for each elimination, and one for the entry.
pub fn step(
    Deduction { entry: Entry { cell, digit }, unit, eliminations }: &Deduction,
) -> Vec<String> {
    let now = if eliminations.is_empty() { "" } else { " now" };
    let entry = match unit {
        Some(unit) => format!("Hidden single: in {unit}, {digit}{now} fits only at {cell}."),
        None => format!("Naked single: every digit but {digit} is{now} ruled out at {cell}."),
    };
    eliminations.iter().map(elimination).chain([entry]).collect()
}

fn elimination(Elimination { technique, pattern, ruled_out }: &Elimination) -> String {
    let reason = match pattern {
        Pattern::Locked { digit, from, within } => {
            format!("in {from}, every place for {digit} is in {within}")
        }
        Pattern::Naked { unit, cells, digits } => {
            format!("in {unit}, {} use up {} between them", cell_list(*cells), digit_list(*digits))
        }
        Pattern::Hidden { unit, cells, digits } => {
            format!("in {unit}, {} fit only {}", digit_list(*digits), cell_list(*cells))
        }
        Pattern::Fish { digit, bases, covers } => {
            format!(
                "in {}, {digit} fits only in {}, which uses those up",
                list(bases),
                list(covers)
            )
        }
        Pattern::Wing { digit, pivot, wings: [a, b] } => {
            format!(
                "unless {} is {digit} itself, it forces {digit} into {} or {}",
                short(*pivot),
                short(*a),
                short(*b)
            )
        }
        Pattern::Chain(chain) => {
            let link = |(place, entry): (usize, &Entry)| {
                format!(
                    "{} is {}{}",
                    short(entry.cell),
                    if place % 2 == 1 { "not " } else { "" },
                    entry.digit
                )
            };
            format!(
                "suppose {}. That contradicts where we began",
                chain.iter().enumerate().map(link).join(", so ")
            )
        }
    };
    let by_digit = ruled_out.iter().chunk_by(|entry| entry.digit);
    let results = by_digit.into_iter().map(|(digit, entries)| {
        format!("{digit} cannot go in {}", cell_list(entries.map(|entry| entry.cell).collect()))
    });
    format!("{}: {reason}. So {}.", technique.title(), results.collect::<Vec<_>>().join(", and "))
}

fn short(cell: Cell) -> String {
    format!("r{}c{}", cell.row(), cell.column())
}

fn cell_list(cells: Cells) -> String {
    list(&cells.iter().map(short).collect::<Vec<_>>())
}

fn digit_list(digits: Digits) -> String {
    list(&digits.iter().collect::<Vec<_>>())
}

fn list(items: &[impl std::fmt::Display]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last}", others.iter().join(", "))
        }
        _ => items.iter().join(""),
    }
}
