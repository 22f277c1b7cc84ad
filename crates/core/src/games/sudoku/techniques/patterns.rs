//! Finds the patterns of a fixed shape.

use super::Pattern;
use crate::games::sudoku::board::Board;
use crate::games::sudoku::{Cell, Cells, Digit, Digits, Entry, Unit};

/// A pattern, and the entries that it rules out.
pub type Found = Option<(Pattern, Vec<Entry>)>;

/// A pattern counts only if it rules something out.
fn useful(board: &Board, targets: (Cells, Digits), pattern: impl FnOnce() -> Pattern) -> Found {
    let ruled_out: Vec<_> = board.among(targets).collect();
    (!ruled_out.is_empty()).then(|| (pattern(), ruled_out))
}

/// Finds each way to choose `size` of the nine sets so that their union has only `size` members. It
/// yields the chosen sets and that union. Naked subsets, hidden subsets and fish are all cases of
/// this.
fn tight(sets: [Digits; 9], size: usize) -> impl Iterator<Item = (Digits, Digits)> {
    let small: Digits =
        Digit::all().filter(|n| (2..=size).contains(&sets[n.index()].len())).collect();
    let union = move |chosen: Digits| chosen.iter().flat_map(|n| sets[n.index()].iter()).collect();
    let unions = small.subsets(size).map(move |chosen| (chosen, union(chosen)));
    unions.filter(move |(_, members): &(_, Digits)| members.len() == size)
}

/// The places in a unit, numbered from 1, that are among `cells`.
fn places(unit: Unit, cells: Cells) -> Digits {
    let among = |(place, cell)| cells.has(cell).then_some(place);
    Digit::all().zip(unit.cells().iter()).filter_map(among).collect()
}

fn cells_at(unit: Unit, places: Digits) -> Cells {
    let among = |(place, cell)| places.has(place).then_some(cell);
    Digit::all().zip(unit.cells().iter()).filter_map(among).collect()
}

pub fn locked(board: &Board, from_box: bool) -> Found {
    let units = |boxes: bool| Unit::all().filter(move |unit| unit.is_box() == boxes);
    Digit::all().find_map(|digit| {
        units(from_box).find_map(|from| {
            let spots = Some(board.spots(digit) & from.cells()).filter(|it| !it.is_empty())?;
            let within = units(!from_box).find(|unit| (spots - unit.cells()).is_empty())?;
            let targets = (within.cells() - from.cells(), Digits::of(digit));
            useful(board, targets, || Pattern::Locked { digit, from, within })
        })
    })
}

pub fn naked(board: &Board, size: usize) -> Found {
    Unit::all().filter(|unit| (unit.cells() & board.open()).len() > size).find_map(|unit| {
        let mut sets = [Digits::default(); 9];
        sets.iter_mut()
            .zip(unit.cells().iter())
            .for_each(|(set, cell)| *set = board.candidates(cell));
        tight(sets, size).find_map(|(places, digits)| {
            let cells = cells_at(unit, places);
            useful(board, (unit.cells() - cells, digits), || Pattern::Naked { unit, cells, digits })
        })
    })
}

pub fn hidden(board: &Board, size: usize) -> Found {
    Unit::all().filter(|unit| (unit.cells() & board.open()).len() > size).find_map(|unit| {
        let sets = std::array::from_fn(|index| places(unit, board.spots(Digit::at(index))));
        tight(sets, size).find_map(|(digits, places)| {
            let cells = cells_at(unit, places);
            useful(board, (cells, Digits::ALL - digits), || Pattern::Hidden { unit, cells, digits })
        })
    })
}

pub fn fish(board: &Board, size: usize) -> Found {
    type Line = fn(Digit) -> Unit;
    let directions: [(Line, Line); 2] = [(Unit::row, Unit::column), (Unit::column, Unit::row)];
    let area = |units: &[Unit]| units.iter().fold(Cells::default(), |all, it| all | it.cells());
    Digit::all().find_map(|digit| {
        directions.into_iter().find_map(|(base, cover)| {
            let sets = std::array::from_fn(|n| places(base(Digit::at(n)), board.spots(digit)));
            tight(sets, size).find_map(|(bases, covers)| {
                let bases: Vec<_> = bases.iter().map(base).collect();
                let covers: Vec<_> = covers.iter().map(cover).collect();
                let targets = (area(&covers) - area(&bases), Digits::of(digit));
                useful(board, targets, || Pattern::Fish { digit, bases, covers })
            })
        })
    })
}

/// An XY-wing has a pivot with two candidates, and an XYZ-wing one with three.
pub fn wing(board: &Board, pivot_size: usize) -> Found {
    let with_size = |size| -> Cells {
        board.open().iter().filter(|&cell| board.candidates(cell).len() == size).collect()
    };
    let pairs = with_size(2);
    let check = |pivot: Cell, wings: [Cell; 2]| {
        let [held, a, b] = [pivot, wings[0], wings[1]].map(|cell| board.candidates(cell));
        let digit = (a & b).only().filter(|&digit| held | Digits::of(digit) == a | b)?;
        let seen = wings[0].peers() & wings[1].peers();
        let seen = if held.has(digit) { seen & pivot.peers() } else { seen };
        useful(board, (seen, Digits::of(digit)), || Pattern::Wing { digit, pivot, wings })
    };
    with_size(pivot_size).iter().find_map(|pivot| {
        let near = pairs & pivot.peers();
        near.iter().find_map(|a| near.iter().filter(|&b| a < b).find_map(|b| check(pivot, [a, b])))
    })
}
