//! What a player is told of a puzzle and of their moves.

use std::sync::Arc;

use rand::Rng;

use super::drawing::GridDrawing;
use super::{Cell, Cells, Game, Move, Puzzle};
use crate::games::interface::{self, Game as _};
use crate::games::{State, Visibility};
use crate::protocol::{Message, Table, Value, count, joined};

impl interface::Puzzle for Arc<Puzzle> {
    fn equivalent(&self, rng: &mut dyn Rng) -> Self {
        Self::new(self.shuffled(rng))
    }

    fn introduce(&self, message: Message) -> Message {
        // An event has no lines of its own to draw a grid on.
        let prose = match message.is_event() {
            true => "Type SHOW to see the grid.",
            false => "Type row, column and digit, such as 257.",
        };
        with_level_and_name(message.with("grid", self.givens()), self)
            .with_drawing(GridDrawing::new(*self.givens(), *self.givens()))
            .with_prose(prose)
    }

    fn instructions(&self) -> Vec<String> {
        vec![
            "Fill the grid so that each row, column and box holds 1 to 9.".into(),
            "257 puts a 7 in row 2, column 5. Also: ERASE 25, UNDO, CHECK, HELP.".into(),
        ]
    }

    fn reveal(&self, message: Message) -> Message {
        message.with("solution", self.solution())
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.givens().to_string())
    }

    fn export(&self) -> Vec<(&'static str, Value)> {
        vec![
            ("givens", self.givens().into()),
            ("solution", self.solution().into()),
            ("level", <&str>::from(self.level()).into()),
            ("name", self.name().map(str::to_owned).into()),
        ]
    }
}

pub fn report(game: &Game, made: Move) -> Message {
    let at = |word, cell: Cell| {
        Message::ok(word).with("row", cell.row().get()).with("column", cell.column().get())
    };
    let message = match made {
        _ if game.state() == State::Won => {
            let message =
                Message::ok("won").with("score", game.score()).with("tries", game.tries());
            return message.with_drawing(GridDrawing::of(game)).with_prose("You solved it!");
        }
        Move::Check | Move::Hint => return checked(game),
        Move::Put(entry) | Move::Write(entry) => {
            at("placed", entry.cell).with("digit", entry.digit.get())
        }
        Move::Erase(cell) => at("erased", cell),
        Move::Note(cell, digits) => at("noted", cell).with("digits", joined([digits.to_string()])),
        Move::Undo(steps) => {
            Message::ok("undone").with("moves", u32::from(steps)).with("grid", game.grid())
        }
        Move::Redo => Message::ok("redone").with("grid", game.grid()),
    };
    let empty = game.grid().empty().len();
    let message = message.with("empty", empty).with_drawing(GridDrawing::of(game));
    if empty == 0 { message.with_prose("Full, but not solved. Try CHECK.") } else { message }
}

pub fn lost(game: &Game, visibility: Visibility) -> Message {
    let message = Message::ok("lost").with("score", game.score()).with("tries", game.tries());
    let puzzle = game.puzzle();
    match visibility {
        Visibility::Revealed => (message.with("solution", puzzle.solution()))
            .with_drawing(GridDrawing::new(*puzzle.givens(), *puzzle.solution())),
        Visibility::Hidden => message.with_prose("The solution comes at the round's end."),
    }
}

pub fn checked(game: &Game) -> Message {
    let (wrong, empty) = (game.wrong(), game.grid().empty().len());
    let message = Message::ok("checked")
        .with("errors", wrong.len())
        .with("score", game.score())
        .with("empty", empty)
        .with("wrong", labels(wrong));
    match (wrong.len(), empty) {
        (0, 0) => message.with_prose("Solved."),
        (0, _) => message.with_prose("Right so far."),
        (errors, _) => message
            .with_drawing(GridDrawing::of(game))
            .with_prose(format!("{} marked with !", count(errors, "error is", "errors are"))),
    }
}

/// Adds all that the player can see of a game in play.
pub fn describe(message: Message, game: &Game) -> Message {
    let notes = game.visible_notes().map(|(cell, digits)| format!("{}:{digits}", cell.label()));
    let message = message.with("grid", game.grid());
    with_level_and_name(message.with("givens", game.puzzle().givens()), game.puzzle())
        .with("notes", joined(notes))
        .with("empty", game.grid().empty().len())
        .with("score", game.score())
        .with("tries", game.tries())
        .with("wrong", labels(game.marked()))
        .with_drawing(GridDrawing::of(game))
}

fn with_level_and_name(message: Message, puzzle: &Puzzle) -> Message {
    let message = message.with("level", <&str>::from(puzzle.level()));
    message.with_some("puzzle", puzzle.name().map(str::to_owned))
}

pub fn results(game: &Game) -> Message {
    let rows = game.entries().zip(1usize..).map(|(entry, number)| {
        let [row, column, digit] = [entry.cell.row(), entry.cell.column(), entry.digit];
        [number.into(), row.get().into(), column.get().into(), digit.get().into()]
    });
    let message = Message::ok("results").with("score", game.score()).with("tries", game.tries());
    let message = with_level_and_name(message, game.puzzle())
        .with("hints", game.hints())
        .with("solved", game.state() == State::Won)
        .with_table(Table::new(["entry", "row", "column", "digit"], rows));
    if game.tries() == 0 { message.with_prose("You didn't make a start") } else { message }
}

pub fn history(message: Message, game: &Game) -> Message {
    let rows =
        game.steps().iter().zip(1usize..).map(|(made, n)| [n.into(), made.to_string().into()]);
    message.with("tries", game.tries()).with_table(Table::new(["step", "move"], rows))
}

pub fn labels(cells: Cells) -> Option<String> {
    joined(cells.iter().map(Cell::label))
}
