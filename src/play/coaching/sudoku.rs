//! Hints and reviews for Sudoku.

use super::explain;
use crate::game::sudoku::{Entry, Game, Move, Step};
use crate::protocol::{Message, Table};

fn naming(message: Message, entry: Option<Entry>) -> Message {
    message
        .with("row", entry.map(|entry| entry.cell.row().get()))
        .with("column", entry.map(|entry| entry.cell.column().get()))
        .with("digit", entry.map(|entry| entry.digit.get()))
}

/// The game has already been charged for any mistake.
pub fn hint(game: &Game) -> Message {
    let reply = |entry, technique: &'static str, why: Vec<String>| {
        naming(Message::ok("hint"), entry).with("technique", technique).with_paragraphs(why)
    };
    if let Some(entry) = game.grid().entries().find(|entry| game.wrong().has(entry.cell)) {
        let why = format!(
            "The {} at {} is wrong. Erase it first. This costs what a check does.",
            entry.digit, entry.cell
        );
        return reply(Some(entry), "mistake", vec![why])
            .with("errors", game.wrong().len())
            .with("score", game.score());
    }
    match Step::find(game.grid()) {
        Some(step) => reply(Some(step.entry), step.technique(), explain::step(&step))
            .saying(format!("Type {}.", step.entry)),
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

pub fn review(message: Message, game: &Game) -> Message {
    let mut replay = Game::new(game.puzzle().clone());
    let (mut rows, mut first_wrong) = (Vec::new(), None);
    for (&made, number) in game.moves().iter().zip(1usize..) {
        if let Move::Put(entry) | Move::Write(entry) = made
            && first_wrong.is_none()
            && game.puzzle().solution()[entry.cell] != Some(entry.digit)
        {
            first_wrong = Some((number, entry, *replay.grid()));
        }
        // These moves were legal when they were made.
        let _ = replay.play(made);
        let wrong = replay.wrong().len();
        rows.push([
            number.into(),
            made.to_string().into(),
            (replay.filled().len() - wrong).into(),
            wrong.into(),
        ]);
    }
    let message = message.with("score", game.score()).with("mistake", first_wrong.map(|it| it.0));
    let message = naming(message, first_wrong.map(|it| it.1))
        .with_table(Table::new(["step", "move", "right", "wrong"], rows));
    let Some((_, Entry { cell, digit }, mut grid)) = first_wrong else {
        return message.with_lines(["You made no wrong entry."]);
    };
    grid[cell] = None;
    let mut story = vec![format!("Your first wrong entry was the {digit} at {cell}.")];
    let twin = cell.peers().iter().find(|&peer| grid[peer] == Some(digit));
    story.extend(twin.map(|twin| format!("It clashed with the {digit} at {twin}.")));
    if let Some(step) = Step::find(&grid) {
        story.push("What could be deduced at that point:".into());
        story.extend(explain::step(&step));
    }
    let earlier = std::iter::successors(Some((grid, None)), |&(mut grid, _)| {
        let step = Step::find(&grid).filter(|_| grid[cell].is_none())?;
        grid[step.entry.cell] = Some(step.entry.digit);
        Some((grid, Some(step)))
    });
    let steps: Vec<_> = earlier.filter_map(|(_, step)| step).collect();
    if let [_, between @ .., last] = &steps[..]
        && last.entry.cell == cell
    {
        story.push(format!("Going on in that way, step {} settles your cell:", between.len() + 2));
        story.extend(explain::step(last));
    }
    message.with_paragraphs(story)
}
