//! Teams: who is in each, and how they stand. Each is always named, as well as coloured.

use itertools::Itertools;

use super::columns::{self, Widths};
use crate::screen::head_to_head::TeamRow;
use crate::screen::standings::Player;
use crate::screen::terminal::{Canvas, Style};

const WIDTH: usize = 18;

/// Draws each team's points, and returns the row after them.
pub fn draw_points(teams: &[TeamRow], canvas: &mut Canvas) -> usize {
    let across = (canvas.width / WIDTH).clamp(1, teams.len().max(1));
    let mut canvas = canvas.middle(across * WIDTH);
    for (index, TeamRow { team, points, .. }) in teams.iter().enumerate() {
        let text = format!("{} {points}", team.name());
        canvas.part(index % across * WIDTH, index / across, WIDTH, 1).center(
            0,
            Style::Team(*team),
            &text,
        );
    }
    teams.len().div_ceil(across)
}

/// Lists each team's name, and then its players.
pub fn draw_members(players: &[Player], total: usize, canvas: &mut Canvas) {
    let teams = players
        .iter()
        .filter_map(|it| Some((it.team?, it)))
        .sorted_by_key(|it| it.0)
        .chunk_by(|it| it.0);
    let mut lines = Vec::new();
    for (team, members) in &teams {
        lines.push((Style::Team(team), team.name().to_uppercase()));
        let line = |(_, it): (_, &Player)| {
            (if it.is_you { Style::Selected } else { Style::Plain }, format!(" {}", it.name))
        };
        lines.extend(members.map(line));
    }
    let total = lines.len() + total.saturating_sub(players.len());
    columns::draw(
        canvas,
        (&lines, total),
        Widths(WIDTH, WIDTH + 4),
        |it| it.0 == Style::Selected,
        |canvas, (style, text)| {
            canvas.put(0, 0, *style, text);
        },
    );
}
