//! The course's file for a kept game: the puzzle's name, the score, a count, and the entries.

use std::sync::Arc;

use super::errors::{Located, Problem};
use super::lines::{numbered, squeeze};
use super::{BadFile, File, key};
use crate::games::MAX_MOVES;
use crate::games::sudoku::{Entry, Game, Move, Puzzle};

/// The most entries that the course's program can load. It crashes on one more.
const ORIGINAL_CAPACITY: usize = 159;

/// Replays a kept game. Also returns how many entries were skipped because they were on a given or
/// off the grid.
pub fn read(file: &File, puzzle: Arc<Puzzle>) -> Result<(Game, usize), BadFile> {
    file.text().and_then(|text| replay(text, puzzle)).map_err(|bad| bad.within(&file.name))
}

fn replay(text: &str, puzzle: Arc<Puzzle>) -> Result<(Game, usize), Located> {
    let written = numbered(text).filter(|(_, line)| !squeeze(line).is_empty());
    let lines: Vec<_> = written.map(|(number, line)| (number, line.trim())).collect();
    let [(_, name), score, count, ref entries @ ..] = lines[..] else {
        return Err(Problem::BadLine("a name, a score and a count of entries").into());
    };
    if Some(key(name)) != puzzle.name().map(key) {
        return Err(Problem::OtherPuzzle.into());
    }
    let penalty = score.1.parse::<i32>().ok().filter(|&score| score <= 0);
    let penalty = penalty.ok_or(Problem::BadLine("a score of 0 or less").at(score.0))?;
    let said = count.1.parse().or(Err(Problem::BadLine("a count of entries").at(count.0)))?;
    if entries.len() > MAX_MOVES as usize {
        return Err(Problem::TooManyEntries.into());
    }
    let (mut game, mut skipped) = (Game::with_penalty(puzzle, penalty.unsigned_abs()), 0);
    for &(number, line) in entries {
        let line = squeeze(line);
        if line.len() != 3 || !line.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Problem::BadLine("an entry of three digits").at(number));
        }
        let is_entered = line.parse().is_ok_and(|entry| game.apply(Move::Write(entry)).is_ok());
        skipped += usize::from(!is_entered);
    }
    if said != entries.len() {
        return Err(Problem::WrongCount { said, found: entries.len() }.into());
    }
    Ok((game, skipped))
}

/// Returns the file's text, and how many entries were left out. In a game that is too long for the
/// course's program, the earliest entries that were later overwritten are left out.
pub fn write(name: &str, game: &Game) -> (String, usize) {
    let all: Vec<Entry> = game.entries().collect();
    let mut latest = [0; 81];
    all.iter().enumerate().for_each(|(index, entry)| latest[entry.cell.index()] = index);
    let excess = all.len().saturating_sub(ORIGINAL_CAPACITY);
    let mut dropped = 0;
    let mut lines = String::new();
    for (index, entry) in all.iter().enumerate() {
        if dropped < excess && latest[entry.cell.index()] != index {
            dropped += 1;
        } else {
            lines += &format!("{entry}\n");
        }
    }
    (format!("{name}\n{}\n{}\n{lines}", game.score(), all.len() - dropped), dropped)
}
