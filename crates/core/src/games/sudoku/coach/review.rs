//! Right and wrong cells move by move, and how the first mistake could have been avoided.

use super::explain;

use crate::games::interface::Game as _;
use crate::games::sudoku::messages::{HistoryRow, Reply, Review, ReviewRow};
use crate::games::sudoku::{Deduction, Entry, Game, Move};
use crate::protocol::Envelope;

pub fn review(game: &Game) -> Envelope<Reply> {
    let mut replay = Game::new(game.puzzle().clone());
    let (mut rows, mut first_wrong) = (Vec::new(), None);
    for (&made, number) in game.steps().iter().zip(1usize..) {
        if let Move::Put(entry) | Move::Write(entry) = made
            && first_wrong.is_none()
            && game.puzzle().solution()[entry.cell] != Some(entry.digit)
        {
            first_wrong = Some((number, entry, *replay.grid()));
        }
        // The game accepted these moves in this order, so they cannot fail.
        let _ = replay.play(made);
        let wrong = replay.wrong().len();
        let played = HistoryRow { step: number, made };
        rows.push(ReviewRow { played, right: replay.filled().len() - wrong, wrong });
    }
    let message = Envelope::new(Reply::Review(Box::new(Review {
        game: "sudoku",
        tries: game.tries(),
        hints: game.hints(),
        score: game.score(),
        mistake: first_wrong.map(|it| it.0),
        entry: first_wrong.map(|it| it.1).into(),
        rows: rows.into_iter().collect(),
    })));
    let Some((_, Entry { cell, digit }, mut grid)) = first_wrong else {
        return message.with_lines(["You made no wrong entry."]);
    };
    grid[cell] = None;
    let mut story = vec![format!("Your first wrong entry was the {digit} at {cell}.")];
    let twin = cell.peers().iter().find(|&peer| grid[peer] == Some(digit));
    story.extend(twin.map(|twin| format!("It clashed with the {digit} at {twin}.")));
    if let Some(step) = Deduction::find(&grid) {
        story.push("What could be deduced at that point:".into());
        story.extend(explain::step(&step));
    }
    let earlier = std::iter::successors(Some((grid, None)), |&(mut grid, _)| {
        let step = Deduction::find(&grid).filter(|_| grid[cell].is_none())?;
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
