//! The next step from a position, or else the mistake in it.

use itertools::Itertools;

use super::explain;
use crate::games::interface::Game as _;
use crate::games::sudoku::drawing::GridDrawing;
use crate::games::sudoku::replies::labels;
use crate::games::sudoku::{Deduction, Entry, Game};
use crate::protocol::Message;

pub fn with_entry(message: Message, entry: Option<Entry>) -> Message {
    message
        .with("row", entry.map(|entry| entry.cell.row().get()))
        .with("column", entry.map(|entry| entry.cell.column().get()))
        .with("digit", entry.map(|entry| entry.digit.get()))
}

/// The game has already been charged for any mistake.
pub fn hint(game: &Game) -> Message {
    let reply = |entry, technique: &'static str, why: Vec<String>| {
        with_entry(Message::ok("hint"), entry).with("technique", technique).with_paragraphs(why)
    };
    if let Some(entry) = game.grid().entries().find(|entry| game.wrong().has(entry.cell)) {
        let others = game.wrong().iter().skip(1).map(|cell| cell.to_string()).join("; ");
        let also = match game.wrong().len() {
            1 => String::new(),
            2 => format!(" So is the digit at {others}."),
            _ => format!(" So are the digits at {others}."),
        };
        let why = format!(
            "The {} at {} is wrong.{also} Erase first. This costs what a check does.",
            entry.digit, entry.cell
        );
        return reply(Some(entry), "mistake", vec![why])
            .with("errors", game.wrong().len())
            .with("score", game.score())
            .with("wrong", labels(game.wrong()))
            .with_drawing(GridDrawing::of(game));
    }
    match Deduction::find(game.grid()) {
        Some(step) => reply(Some(step.entry), step.technique(), explain::step(&step))
            .with_prose(format!("Type {}.", step.entry)),
        None => {
            let entry =
                game.puzzle().solution().entries().find(|entry| game.grid()[entry.cell].is_none());
            reply(
                entry,
                "reveal",
                vec!["No named technique applies, so this digit comes from the solution.".into()],
            )
        }
    }
}
