//! A running round for those who watch it: the clock, and a lane for each player.

use super::columns::{self, Widths};
use super::header;
use crate::message::SeatState;
use crate::screen::standings::{Player, Standings};
use crate::screen::terminal::{Canvas, LARGE_ROWS, Style};

const NAME: usize = 20;
const PROGRESS: usize = 12;
/// The extra width for a team's name before a player's.
const TEAM: usize = 10;
const RANK: usize = 3;
const SHORTEST_BAR: usize = 5;

pub fn draw(standings: &Standings, canvas: &mut Canvas) {
    let Standings { solvers, dealt, players, rows, .. } = standings;
    // The large clock gets the rows left over by two columns of lanes. A tall terminal always has
    // it.
    let spare = canvas.height.saturating_sub(players.div_ceil(2) + 2) / LARGE_ROWS;
    let scale = spare.clamp(usize::from(canvas.height > 24), 1 + canvas.height / 32);
    let (style, time) = header::time(standings).unwrap_or((Style::Plain, String::new()));
    let (half, height) = (canvas.width / 2, canvas.height);
    let solved = format!("{solvers}/{dealt}");
    let mut top = canvas.part(0, 0, half, height).large(0, scale, style, &time);
    top = top.max(canvas.part(half, 0, half, height).large(0, scale, Style::Good, &solved));
    if top > 0 {
        canvas.part(0, top, half, 1).center(0, Style::Faint, "time left");
    }
    let (x, width) = if top > 0 { (half, half) } else { (0, canvas.width) };
    canvas.part(x, top, width, 1).center(
        0,
        Style::Good,
        &format!("{solvers} of {dealt} solved it"),
    );
    top += 2;
    if let Some(leader) = rows.first().filter(|it| it.solved_in.is_some() && scale > 1) {
        top += canvas.large(top, 1, Style::Gold, &format!("1. {}", leader.name)) + 1;
    }
    let draw_row = |canvas: &mut Canvas, row: &_| draw_lane(canvas, row, standings.lane_length);
    columns::draw(
        &mut canvas.below(top),
        (rows, *players),
        Widths(RANK + NAME + PROGRESS, 100),
        |it| it.is_you,
        draw_row,
    );
}

/// Draws a player's lane: their rank if they have solved the puzzle, their name, a bar if there is
/// room, and their progress.
pub fn draw_lane(canvas: &mut Canvas, player: &Player, length: usize) {
    let is_solved = player.solved_in.is_some();
    let style = match player.state {
        _ if is_solved => Style::Good,
        SeatState::Playing => Style::Accent,
        _ => Style::Faint,
    };
    let x = match is_solved {
        true => canvas.put(0, 0, style, format_args!("{:>2} ", player.rank)),
        false => RANK,
    };
    let end = canvas.right(0, style, &player.progress(length));
    let name_style = if player.is_you {
        Style::Selected
    } else {
        player.team.map_or(Style::Strong, Style::Team)
    };
    let name = player.team.map(|team| format!("{}: {}", team.name(), player.name));
    let start = RANK + NAME + 2 + player.team.map_or(0, |_| TEAM);
    let bar = canvas.width.saturating_sub(start + PROGRESS + 1);
    let name_end = if bar >= SHORTEST_BAR { start } else { end };
    canvas.part(x, 0, name_end.saturating_sub(x + 1), 1).put(
        0,
        0,
        name_style,
        name.as_deref().unwrap_or(&player.name),
    );
    if bar >= SHORTEST_BAR {
        let done = match is_solved {
            true => bar,
            false => (player.filled.map_or(player.tries, usize::from) * bar)
                .div_ceil(length.max(1))
                .min(bar),
        };
        let x = canvas.put(start, 0, style, "█".repeat(done));
        canvas.put(x, 0, Style::Faint, "·".repeat(bar - done));
    }
}
