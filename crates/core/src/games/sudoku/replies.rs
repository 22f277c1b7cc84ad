//! What a player is told of a puzzle and of their moves.

use std::sync::Arc;

use rand::Rng;

use super::drawing::GridDrawing;
use super::messages::{
    Answer, CellList, Description, EntryRow, Export, Heading, Intro, Notes, Reply, Results,
};
use super::{Entry, Game, Move, Puzzle};
use crate::games::interface::{self, Game as _};
use crate::games::{State, Visibility};
use crate::protocol::{Envelope, count, joined};

impl interface::Puzzle for Arc<Puzzle> {
    type Intro = Intro;
    type Answer = Answer;
    type Export = Export;

    const ANNOUNCEMENT: &str = "Type SHOW to see the grid.";

    fn equivalent(&self, rng: &mut dyn Rng) -> Self {
        Self::new(self.shuffled(rng))
    }

    fn introduce(&self) -> Envelope<Intro> {
        Envelope::new(Intro { grid: *self.givens(), heading: heading(self) })
            .with_drawing(GridDrawing::new(*self.givens(), *self.givens()))
            .with_prose("Type row, column and digit, such as 257.")
    }

    fn instructions(&self) -> Vec<String> {
        vec![
            "Fill the grid so that each row, column and box holds 1 to 9.".into(),
            "257 puts a 7 in row 2, column 5. Also: ERASE 25, UNDO, CHECK, HELP.".into(),
            "CHECK and HINT cost a point for each cell that is wrong.".into(),
        ]
    }

    fn answer(&self) -> Answer {
        Answer { solution: Box::new(*self.solution()) }
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.givens().to_string())
    }

    fn export(&self) -> Export {
        Export {
            givens: *self.givens(),
            solution: *self.solution(),
            level: self.level(),
            name: self.name().map(str::to_owned),
        }
    }
}

pub fn report(game: &Game, made: Move) -> Envelope<Reply> {
    let (grid, empty) = (|| Box::new(*game.grid()), game.grid().empty().len());
    let reply = match made {
        _ if game.state() == State::Won => return won(game),
        Move::Check | Move::Hint => return checked(game),
        Move::Put(Entry { cell, digit }) | Move::Write(Entry { cell, digit }) => {
            Reply::Placed { row: cell.row(), column: cell.column(), digit, empty }
        }
        Move::Erase(cell) => Reply::Erased { row: cell.row(), column: cell.column(), empty },
        Move::Note(cell, digits) => {
            let digits = joined([digits.to_string()]);
            Reply::Noted { row: cell.row(), column: cell.column(), digits, empty }
        }
        Move::Undo(moves) => Reply::Undone { moves, grid: grid(), empty },
        Move::Redo => Reply::Redone { grid: grid(), empty },
    };
    let reply = Envelope::new(reply).with_drawing(GridDrawing::of(game));
    if empty == 0 { reply.with_prose("Full, but not solved. Try CHECK.") } else { reply }
}

fn won(game: &Game) -> Envelope<Reply> {
    let hints = game.summary().hints_at_end();
    Envelope::new(Reply::Won { score: game.score(), tries: game.tries(), hints, mark: None })
        .with_drawing(GridDrawing::of(game))
        .with_prose("You solved it!")
}

pub fn lost(game: &Game, visibility: Visibility) -> Envelope<Reply> {
    let puzzle = game.puzzle();
    let reply = Envelope::new(Reply::Lost {
        score: game.score(),
        tries: game.tries(),
        solution: (visibility == Visibility::Revealed).then(|| Box::new(*puzzle.solution())),
        hints: game.summary().hints_at_end(),
        mark: None,
    });
    match visibility {
        Visibility::Revealed => {
            reply.with_drawing(GridDrawing::new(*puzzle.givens(), *puzzle.solution()))
        }
        Visibility::Hidden => reply.with_prose("The solution comes at the round's end."),
    }
}

pub fn checked(game: &Game) -> Envelope<Reply> {
    let (wrong, empty) = (game.wrong(), game.grid().empty().len());
    let reply = Envelope::new(Reply::Checked {
        errors: wrong.len(),
        score: game.score(),
        empty,
        wrong: CellList(wrong),
    });
    match (wrong.len(), empty) {
        (0, 0) => reply.with_prose("Solved."),
        (0, _) => reply.with_prose("Right so far."),
        (errors, _) => reply
            .with_drawing(GridDrawing::of(game))
            .with_prose(format!("{} marked with !", count(errors, "error is", "errors are"))),
    }
}

pub fn describe(game: &Game) -> Envelope<Description> {
    let description = Description {
        grid: Box::new(*game.grid()),
        givens: Box::new(*game.puzzle().givens()),
        heading: heading(game.puzzle()),
        notes: Notes(game.visible_notes().collect()),
        empty: game.grid().empty().len(),
        score: game.score(),
        tries: game.tries(),
        wrong: CellList(game.marked()),
    };
    Envelope::new(description).with_drawing(GridDrawing::of(game))
}

fn heading(puzzle: &Puzzle) -> Heading {
    Heading { level: puzzle.level(), puzzle: puzzle.name().map(str::to_owned) }
}

pub fn results(game: &Game) -> Envelope<Reply> {
    let row = |(entry, Entry { cell, digit })| EntryRow {
        entry,
        row: cell.row(),
        column: cell.column(),
        digit,
    };
    let reply = Envelope::new(Reply::Results(Box::new(Results {
        score: game.score(),
        tries: game.tries(),
        heading: heading(game.puzzle()),
        hints: game.hints(),
        solved: game.state() == State::Won,
        rows: (1..).zip(game.entries()).map(row).collect(),
    })));
    if game.tries() == 0 { reply.with_prose("You didn't make a start") } else { reply }
}
