//! Number Puzzle on the wire.

use super::{Intent, Secrecy, joined};
use crate::game::sudoku::{BadDigits, Cell, Cells, Game, Move, Puzzle};
use crate::game::{self, Illegal, State};
use crate::protocol::{Action, Fault, Message, Picture, Refusal, Table, count};

pub fn read(game: &Game, action: &Action) -> Result<Intent, Refusal> {
    let made = match action {
        Action::Show => return Ok(Intent::look(describe(Message::ok("board"), game))),
        Action::Results => return Ok(Intent::look(results(game))),
        Action::History => return Ok(Intent::look(history(game))),
        Action::Check if game.state() == State::Won => return Ok(Intent::look(checked(game))),
        Action::Guess(_) | Action::Hint | Action::Review | Action::GiveUp => {
            return Err(Illegal::WrongGame.into());
        }
        _ if game.state() != State::Playing => return Err(Illegal::GameOver.into()),
        Action::Bare(text) | Action::Put(text) => text
            .parse()
            .map(Move::Put)
            .map_err(bad("Type a row, a column and a digit, each from 1 to 9, such as 257."))?,
        Action::Erase(text) => (text.parse().map(Move::Erase))
            .map_err(bad("Type a row and a column, each from 1 to 9, such as ERASE 25."))?,
        Action::Note(text) => Move::note(text)
            .map_err(bad("Type a row, a column and digits from 1 to 9, such as NOTE 25 137."))?,
        Action::Undo(steps) => Move::Undo(game.undoable().clamp(1, (*steps).into()) as u16),
        Action::Redo => Move::Redo,
        Action::Check => Move::Check,
    };
    Ok(Intent::Move(game::Move::Sudoku(made)))
}

fn bad(prose: &'static str) -> impl Fn(BadDigits) -> Refusal {
    move |_| Fault::BadEntry.because(prose)
}

pub fn report(game: &Game, made: game::Move, secrecy: Secrecy) -> Message {
    let game::Move::Sudoku(made) = made else { return lost(game, secrecy) };
    let at = |word, cell: Cell| {
        Message::ok(word).with("row", cell.row().get()).with("column", cell.column().get())
    };
    let message = match made {
        _ if game.state() == State::Won => {
            let message =
                Message::ok("won").with("score", game.score()).with("tries", game.tries());
            return message.with_picture(Picture::of(game)).saying("You solved it!");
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
    let message = message.with("empty", empty).with_picture(Picture::of(game));
    if empty == 0 { message.saying("Full, but not solved. Try CHECK.") } else { message }
}

fn lost(game: &Game, secrecy: Secrecy) -> Message {
    let message = Message::ok("lost").with("score", game.score()).with("tries", game.tries());
    let puzzle = game.puzzle();
    match secrecy {
        Secrecy::Open => (message.with("solution", puzzle.solution()))
            .with_picture(Picture::new(*puzzle.givens(), *puzzle.solution())),
        Secrecy::Sealed => message.saying("The solution comes at the round's end."),
    }
}

fn checked(game: &Game) -> Message {
    let (wrong, empty) = (game.wrong(), game.grid().empty().len());
    let message = Message::ok("checked")
        .with("errors", wrong.len())
        .with("score", game.score())
        .with("empty", empty)
        .with("wrong", labels(wrong));
    match (wrong.len(), empty) {
        (0, 0) => message.saying("Solved."),
        (0, _) => message.saying("Right so far."),
        (errors, _) => (message.with_picture(Picture::of(game).marking(wrong)))
            .saying(format!("{} marked with !", count(errors, "error is", "errors are"))),
    }
}

pub fn introduce(message: Message, puzzle: &Puzzle) -> Message {
    // An event has no lines of its own to draw a grid on.
    let prose = match message.is_event() {
        true => "Type SHOW to see the grid.",
        false => "Type row, column and digit, such as 257.",
    };
    name(message.with("game", "sudoku").with("grid", puzzle.givens()), puzzle)
        .with_picture(Picture::new(*puzzle.givens(), *puzzle.givens()))
        .saying(prose)
}

/// Adds all that the player can see of a game in play.
pub fn describe(message: Message, game: &Game) -> Message {
    let notes = game.visible_notes().map(|(cell, digits)| format!("{}:{digits}", cell.label()));
    let message = message.with("game", "sudoku").with("grid", game.grid());
    name(message.with("givens", game.puzzle().givens()), game.puzzle())
        .with("notes", joined(notes))
        .with("empty", game.grid().empty().len())
        .with("score", game.score())
        .with("tries", game.tries())
        .with_picture(Picture::of(game))
}

fn name(message: Message, puzzle: &Puzzle) -> Message {
    let message = message.with("level", <&str>::from(puzzle.level()));
    message.with_some("puzzle", puzzle.name().map(str::to_owned))
}

pub fn primer() -> Vec<String> {
    vec![
        "Fill the grid so that each row, column and box holds 1 to 9.".into(),
        "257 puts a 7 in row 2, column 5. Also: ERASE 25, UNDO, CHECK, HELP.".into(),
    ]
}

fn results(game: &Game) -> Message {
    let rows = game.entries().zip(1usize..).map(|(entry, number)| {
        let [row, column, digit] = [entry.cell.row(), entry.cell.column(), entry.digit];
        [number.into(), row.get().into(), column.get().into(), digit.get().into()]
    });
    let message = Message::ok("results").with("score", game.score()).with("tries", game.tries());
    let message = name(message, game.puzzle())
        .with("hints", game.hints())
        .with("solved", game.state() == State::Won)
        .with_table(Table::new(["entry", "row", "column", "digit"], rows));
    if game.tries() == 0 { message.saying("You didn't make a start") } else { message }
}

fn history(game: &Game) -> Message {
    let rows =
        game.moves().iter().zip(1usize..).map(|(made, n)| [n.into(), made.to_string().into()]);
    Message::ok("history")
        .with("tries", game.tries())
        .with_table(Table::new(["step", "move"], rows))
}

fn labels(cells: Cells) -> Option<String> {
    joined(cells.iter().map(Cell::label))
}
