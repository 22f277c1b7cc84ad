//! The cells that a class most often got wrong.

use std::cmp::Reverse;

use itertools::Itertools;

use super::unshuffle::Unshuffle;
use crate::games::interface::Game as _;
use crate::games::sudoku::messages::{Figure, WrongCellRow};
use crate::games::sudoku::{Digit, Entry, Game, Puzzle};
use crate::games::{Slide, of_you};

/// More marks than this would single nothing out.
const MARKED_CELLS: usize = 5;

/// A player's different wrong entries, even those that they put right later, as entries in `puzzle`.
fn wrong_entries(puzzle: &Puzzle, game: &Game) -> Vec<Entry> {
    let own = game.puzzle();
    let is_wrong = |it: &Entry| own.solution()[it.cell] != Some(it.digit);
    let wrong = game.entries().filter(is_wrong).unique_by(|it| (it.cell.index(), it.digit.get()));
    match wrong.collect_vec() {
        wrong if wrong.is_empty() || own.givens() == puzzle.givens() => wrong,
        wrong => Unshuffle::find(own, puzzle)
            .map_or(Vec::new(), |back| wrong.into_iter().map(|it| back.entry(it)).collect()),
    }
}

pub fn summarize(puzzle: &Puzzle, games: &[&Game]) -> Slide<Figure> {
    let by_player = games.iter().map(|game| wrong_entries(puzzle, game)).collect_vec();
    let mut players_by_cell = [0; 81];
    let mut players_by_digit = [[0; 9]; 81];
    for entries in &by_player {
        entries.iter().map(|it| it.cell.index()).unique().for_each(|it| players_by_cell[it] += 1);
        entries.iter().for_each(|it| players_by_digit[it.cell.index()][it.digit.index()] += 1);
    }
    let row = |Entry { cell, digit }| {
        let (players, digits) = (players_by_cell[cell.index()], players_by_digit[cell.index()]);
        let entered = Digit::all().min_by_key(|it| Reverse(digits[it.index()]))?;
        let (row, column) = (cell.row(), cell.column());
        (players > 0).then_some(WrongCellRow { row, column, digit, players, entered })
    };
    let rows = puzzle.solution().entries().filter_map(row).sorted_by_key(|it| Reverse(it.players));
    let players = by_player.iter().filter(|it| !it.is_empty()).count();
    let mut sentences = vec![format!("{} entered a wrong digit.", of_you(players))];
    if games.iter().any(|game| game.puzzle().givens() != puzzle.givens()) {
        sentences.push("Your grids were shuffled copies of this one.".into());
    }
    let (grid, solution) = (*puzzle.givens(), *puzzle.solution());
    let figure = Figure { grid, solution, rows: rows.take(MARKED_CELLS).collect() };
    Slide { sentences, figure: Some(figure) }
}
