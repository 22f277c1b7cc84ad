//! The next step from a position, or else the mistake in it.

use itertools::Itertools;

use super::explain;
use crate::games::interface::Game as _;
use crate::games::sudoku::drawing::GridDrawing;
use crate::games::sudoku::messages::{CellList, Hint, Mistake, Reply};
use crate::games::sudoku::{Deduction, Entry, Game};
use crate::protocol::{Envelope, Maybe};

/// The reply to `HINT`. The hint is already a move in `game`, so any penalty has been applied.
pub fn hint(game: &Game) -> Envelope<Reply> {
    let reply = |entry: Option<Entry>, technique, mistake, why: Vec<String>| {
        let hint = Hint { entry: entry.into(), technique, mistake: Maybe(mistake) };
        Envelope::new(Reply::Hint(Box::new(hint))).with_paragraphs(why)
    };
    if let Some(entry) = game.grid().entries().find(|entry| game.wrong().has(entry.cell)) {
        let others = game.wrong().iter().skip(1).map(|cell| cell.to_string()).join("; ");
        let also = match game.wrong().len() {
            1 => String::new(),
            2 => format!(" So is the digit at {others}."),
            _ => format!(" So are the digits at {others}."),
        };
        let why = format!(
            "The {} at {} is wrong.{also} Erase what is wrong first. This hint costs the same as CHECK.",
            entry.digit, entry.cell
        );
        let wrong = game.wrong();
        let mistake = Mistake { errors: wrong.len(), score: game.score(), wrong: CellList(wrong) };
        return reply(Some(entry), "mistake", Some(mistake), vec![why])
            .with_drawing(GridDrawing::of(game));
    }
    match Deduction::find(game.grid()) {
        Some(step) => reply(Some(step.entry), step.technique(), None, explain::step(&step))
            .with_prose(format!("Type {}.", step.entry)),
        None => {
            let entry =
                game.puzzle().solution().entries().find(|entry| game.grid()[entry.cell].is_none());
            reply(
                entry,
                "reveal",
                None,
                vec!["The coach knows no technique for this grid, so it took this digit from the solution.".into()],
            )
        }
    }
}
