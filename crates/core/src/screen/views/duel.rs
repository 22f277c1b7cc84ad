//! Choosing an opponent's code, and following their game.

use crate::protocol::count;
use crate::screen::head_to_head::Opponent;
use crate::screen::model::ShownRoom;
use crate::screen::terminal::{Canvas, Style};

pub fn draw_choosing(room: &ShownRoom, awaited: usize, canvas: &mut Canvas) {
    let waiting = format!("Waiting for {} to choose.", count(awaited, "player", "players"));
    let Some(opponent) = room.current_opponent() else {
        canvas.center(
            canvas.height / 3,
            Style::Heading,
            "The players are choosing each other's codes.",
        );
        return canvas.center(canvas.height / 3 + 2, Style::Plain, &waiting);
    };
    let (name, code) = (&opponent.name, room.choice.code.as_ref().or(opponent.code.as_ref()));
    let (heading, detail) = match code {
        Some(code) => (format!("{name} must crack {code}."), waiting),
        None => (
            format!("Choose a code for {name} to crack."),
            format!("It has {} different digits.", room.choice.digits),
        ),
    };
    canvas.center(1, Style::Heading, &heading);
    let rows = canvas.large(3, 2, Style::Gold, code.unwrap_or(&"?".repeat(room.choice.digits)));
    canvas.center(rows + 4, Style::Plain, &detail);
}

/// Draws the opponent's progress, and returns the next free row.
pub fn draw_opponent(opponent: &Opponent, canvas: &mut Canvas) -> usize {
    canvas.put(0, 0, Style::Heading, &opponent.name);
    canvas.put(0, 1, Style::Plain, &opponent.progress);
    let mut y = 3;
    if let Some(code) = &opponent.code {
        canvas.put(0, y, Style::Strong, format_args!("Guesses at your {code}"));
        let hidden = opponent.guesses.len().saturating_sub(canvas.height.saturating_sub(y + 1));
        for guess in &opponent.guesses[hidden..] {
            y += 1;
            canvas.put(0, y, Style::Plain, guess);
        }
        y += 2;
    }
    y
}
