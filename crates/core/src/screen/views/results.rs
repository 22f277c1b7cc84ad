//! After a round: who won, a podium, and the table.

use super::columns::{self, Widths};
use super::teams;
use crate::message::Ending;
use crate::protocol::count;
use crate::screen::head_to_head::TeamRow;
use crate::screen::model::ShownRoom;
use crate::screen::standings::{Player, Standings, Total, Totals};
use crate::screen::terminal::{Canvas, Style};
use crate::screen::wording::ordinal;

/// A row of the round's table, the match's table or the teams' table.
struct Placed<'a> {
    /// `None` for somebody who earned nothing.
    place: Option<usize>,
    is_tied: bool,
    name: &'a str,
    result: String,
    is_you: bool,
}

impl<'a> Placed<'a> {
    fn in_round(player: &'a Player, shows_points: bool) -> Self {
        let mut result = player.result().unwrap_or_else(|| player.progress(0));
        if let Some(points @ 1..) = player.earned.filter(|_| shows_points) {
            result += &format!(", +{points}");
        }
        Self {
            place: player.solved_in.map(|_| player.rank),
            is_tied: false,
            name: &player.name,
            result: if player.wants_rematch { result + ", ready" } else { result },
            is_you: player.is_you,
        }
    }

    fn in_match(total: &'a Total) -> Self {
        Self {
            place: Some(total.place).filter(|_| total.points > 0),
            is_tied: total.is_tied,
            name: &total.name,
            result: match total.team {
                Some(team) => format!("{}, {}", team.name(), total.points),
                None => count(total.points, "point", "points"),
            },
            is_you: total.is_you,
        }
    }

    fn of_team(row: &TeamRow) -> Self {
        Self {
            place: Some(row.place).filter(|_| row.points != "0"),
            is_tied: row.is_tied,
            name: row.team.name(),
            result: format!("{} points", row.points),
            is_you: row.is_yours,
        }
    }

    fn label(&self) -> String {
        let tied = if self.is_tied { "=" } else { "" };
        self.place.map(|place| format!("{tied}{}", ordinal(place))).unwrap_or_default()
    }

    fn name_style(&self) -> Style {
        if self.is_you { Style::Selected } else { Style::Strong }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.put(0, 0, Style::Gold, format_args!("{:>5}", self.label()));
        let end = canvas.right(0, Style::Plain, &self.result);
        canvas.part(6, 0, end.saturating_sub(7), 1).put(0, 0, self.name_style(), self.name);
    }
}

pub fn draw(room: &ShownRoom, standings: &Standings, canvas: &mut Canvas) {
    let totals = &room.totals;
    let is_long = standings.has_match_table();
    let round: Vec<_> = standings.rows.iter().map(|row| Placed::in_round(row, is_long)).collect();
    let whole: Vec<_> = totals.rows.iter().map(Placed::in_match).collect();
    let is_final = is_long && standings.is_final();
    let round_winner = round.first().filter(|first| first.place.is_some()).map(|first| first.name);
    let round_verdict = match round_winner {
        Some(name) if is_long => format!("{name} wins round {}.", standings.match_round),
        Some(name) => format!("{name} wins!"),
        None => "Nobody solved it.".into(),
    };
    let answer = standings
        .code
        .as_ref()
        .or(room.current_game().and_then(|game| game.answer.as_ref()))
        .map(|code| format!(" The code was {code}."))
        .unwrap_or_default();
    let (winner, verdict, detail) = match is_final {
        true if standings.has_bracket() => (
            totals.winner.as_deref(),
            totals.verdict.clone(),
            room.verdict.clone().unwrap_or_default(),
        ),
        true => (totals.winner.as_deref(), totals.verdict.clone(), round_verdict + &answer),
        false => (round_winner, round_verdict, answer),
    };
    let mut y = 0;
    if let Some(name) = winner.filter(|_| canvas.height > 24) {
        y = canvas.large(1, canvas.height / 16, Style::Gold, name) + 2;
    }
    canvas.center(y, Style::Gold, &verdict);
    canvas.center(y + 1, Style::Plain, detail.trim_start());
    y += 2 + draw_own(standings, totals, &mut canvas.below(y + 2));
    let teams: Vec<_> =
        room.teams.iter().filter(|_| standings.has_teams).map(Placed::of_team).collect();
    let podium = if standings.has_teams {
        &teams
    } else if is_final {
        &whole
    } else {
        &round
    };
    y += draw_podium(podium, &mut canvas.below(y));
    if teams.len() > 3 {
        y += teams::draw_points(&room.teams, &mut canvas.below(y));
    }
    let (rows, total) =
        if is_long { (&whole, totals.players) } else { (&round, standings.players) };
    if standings.has_bracket() {
        canvas.center(y, Style::Faint, "The longer you stay unbeaten, the higher you finish");
    } else if is_long && !is_final {
        canvas.center(y, Style::Faint, "The match so far");
    }
    let widths = if is_long { Widths(36, 40) } else { Widths(38, 48) };
    columns::draw(
        &mut canvas.below(y + 1),
        (rows, total),
        widths,
        |it| it.is_you,
        |canvas, row| row.draw(canvas),
    );
}

/// Tells a player their own result, and returns how many rows that took.
fn draw_own(standings: &Standings, totals: &Totals, canvas: &mut Canvas) -> usize {
    let Some(own) = standings.own() else { return 0 };
    let in_round = (!standings.has_bracket()).then(|| own_round(own, standings));
    let total = totals.rows.iter().find(|it| it.is_you).filter(|_| standings.has_match_table());
    let in_match = total.map(|total| {
        let (joint, points) =
            (if total.is_tied { "joint " } else { "" }, count(total.points, "point", "points"));
        match total.points {
            0 => "You have no points in the match.".into(),
            _ => format!("In the match you are {joint}{}, with {points}.", ordinal(total.place)),
        }
    });
    let lines: Vec<_> = in_round.into_iter().chain(in_match).collect();
    for (y, line) in lines.iter().enumerate() {
        canvas.center(y, Style::Heading, line);
    }
    lines.len()
}

fn own_round(own: &Player, standings: &Standings) -> String {
    let words = match own.ending.filter(|_| own.rank <= standings.dealt) {
        Some(Ending::Solved) => {
            let points = count(own.earned.unwrap_or(0).into(), "point", "points");
            let (place, result) = (ordinal(own.rank), own.result().unwrap_or_default());
            return format!("You came {place} of {} ({result}), for {points}.", standings.dealt);
        }
        Some(Ending::OutOfTries) => "You ran out of tries.",
        Some(Ending::GaveUp) => "You gave up.",
        Some(Ending::TimeUp) => "You ran out of time.",
        Some(Ending::Stopped) => "The round ended before you solved it.",
        None => "You were not in this round.",
    };
    words.into()
}

/// Draws the first three places, and returns how many rows that took.
fn draw_podium(rows: &[Placed], canvas: &mut Canvas) -> usize {
    let placed: Vec<_> = rows.iter().take(3).filter_map(|row| Some((row, row.place?))).collect();
    // If a tie runs past third place, leave all of those players off, so that none is favoured.
    let left_out = rows.get(3).and_then(|row| row.place);
    let placed = placed.iter().filter(|(_, place)| Some(*place) != left_out);
    let step = (canvas.height / 12).max(1);
    let (floor, width) = (2 + 3 * step, (canvas.width / 3).min(24 * step));
    let mut canvas = canvas.middle(3 * width);
    let mut height = 0;
    for (&(row, place), column) in placed.zip([1, 0, 2]) {
        let top = floor - (4 - place.min(3)) * step;
        let mut part = canvas.part(column * width + 1, 0, width.saturating_sub(2), floor);
        part.center(top - 2, row.name_style(), row.name);
        part.center(top - 1, Style::Plain, &row.result);
        let style = if place == 1 { Style::Gold } else { Style::Accent };
        part.center(top, style, &format!("{:█^1$}", format!(" {} ", row.label()), part.width));
        (top + 1..floor).for_each(|y| _ = part.put(0, y, style, "█".repeat(part.width)));
        height = floor;
    }
    height
}
