//! While nobody plays: how to join, who is here, the countdown, and a pause.

use itertools::Itertools;

use super::columns::{self, NARROWEST_COLUMN, Widths};
use super::teams;
use crate::message::SeatState;
use crate::protocol::count;
use crate::screen::model::{Directions, ShownRoom};
use crate::screen::standings::{Player, Standings};
use crate::screen::terminal::{Canvas, LARGE_ROWS, Style, width};

pub fn draw(room: &ShownRoom, standings: &Standings, directions: &Directions, canvas: &mut Canvas) {
    if !standings.has_host && !standings.is_private {
        let y = canvas.height / 3;
        canvas.center(y, Style::Heading, "Looking for an opponent…");
        canvas.center(y + 2, Style::Plain, &describe(standings));
        let name = standings.own().map_or("", |own| &own.name);
        return canvas.center(y + 3, Style::Plain, &format!("You play as {name}."));
    }
    let mut y = match room.is_seated() && !room.is_host && standings.has_host {
        true => {
            let name = standings.own().map_or("", |own| &own.name);
            canvas.center(1, Style::Good, &format!("You are in, {name}."));
            3
        }
        false => draw_directions(room, standings, directions, canvas),
    };
    let absent = standings.absent.map(|it| format!(", {it} absent")).unwrap_or_default();
    let players = count(standings.players, "player", "players") + &absent;
    canvas.center(y, Style::Strong, &format!("{players} · {}", describe(standings)));
    y += if canvas.height > 20 { 2 } else { 1 };
    if standings.has_teams {
        return teams::draw_members(&standings.rows, standings.players, &mut canvas.below(y));
    }
    let longest = standings.rows.iter().map(|row| width(&row.name)).max().unwrap_or(0);
    let widths = Widths(longest.max(NARROWEST_COLUMN - 2), longest.max(NARROWEST_COLUMN));
    columns::draw(
        &mut canvas.below(y),
        (&standings.rows, standings.players),
        widths,
        |it| it.is_you,
        draw_name,
    );
}

/// Draws how to join the room, and returns the next free row.
fn draw_directions(
    room: &ShownRoom,
    standings: &Standings,
    directions: &Directions,
    canvas: &mut Canvas,
) -> usize {
    let is_large = canvas.height > 30;
    let scale = (canvas.height / (4 * LARGE_ROWS)).max(1);
    let mut y = canvas.large(0, scale, Style::Heading, &room.grouped_code(" "));
    let code = room.grouped_code("-");
    if standings.is_locked && !standings.is_class {
        canvas.center(y, Style::Gold, &format!("Room {code} is locked."));
        return y + 2;
    }
    let connect = directions.connect.as_ref();
    if let Some(command) = connect.filter(|_| is_large) {
        y += canvas.large(y + 1, 1, Style::Strong, command) + 2;
    }
    let code = if standings.is_class { "your card's code" } else { &code };
    let terminal = connect.map(|command| format!("Run  {command}  then type  PLAY  and  {code}"));
    let open = if terminal.is_some() { "or open" } else { "Open" };
    let browser = directions.url.as_ref().map(|url| format!("{open}  {url}"));
    for line in terminal.iter().chain(&browser) {
        y = canvas.middle(width(line)).paragraph(y, Style::Plain, line);
    }
    if !directions.is_shared {
        canvas.center(
            y,
            Style::Gold,
            "Only this machine can connect. Start the server with --lan.",
        );
    }
    y + 1
}

fn describe(standings: &Standings) -> String {
    let rounds = (standings.match_rounds > 1 && !standings.is_knockout)
        .then(|| count(standings.match_rounds, "round", "rounds"));
    let knockout = standings.is_knockout.then(|| "a knockout".into());
    let duel = standings.is_duel.then(|| "players choose the codes".into());
    [Some(standings.kind.full_name().into()), standings.difficulty.clone(), rounds, knockout, duel]
        .into_iter()
        .flatten()
        .join(", ")
}

fn draw_name(canvas: &mut Canvas, player: &Player) {
    match player.state {
        _ if player.is_you => canvas.put(0, 0, Style::Selected, &player.name),
        SeatState::Away => canvas.put(0, 0, Style::Faint, format_args!("({})", player.name)),
        _ => canvas.put(0, 0, Style::Accent, &player.name),
    };
}

/// Takes the place of the games, so that nobody can work on theirs while the clock is stopped.
pub fn draw_paused(canvas: &mut Canvas) {
    let y = canvas.height / 4;
    let rows = canvas.large(y, canvas.height / (3 * LARGE_ROWS), Style::Gold, "PAUSED");
    canvas.center(y + rows + 1, Style::Heading, "The round is paused.");
}

pub fn draw_countdown(seconds: usize, standings: &Standings, canvas: &mut Canvas) {
    let number = seconds.max(1).to_string();
    let rivals = match &standings.rows[..] {
        [first, second] if standings.players == 2 => {
            format!("{} against {}", first.name, second.name)
        }
        _ => count(standings.players, "player", "players"),
    };
    canvas.center(1, Style::Strong, &rivals);
    let rows = canvas.large(3, canvas.height.saturating_sub(6) / LARGE_ROWS, Style::Gold, &number);
    canvas.center(rows + 4, Style::Heading, &format!("Get ready: the round starts in {number}"));
}
