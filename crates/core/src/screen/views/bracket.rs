//! A knockout for those who watch it: the pairs of the unbeaten, and the final's two boards.

use super::columns::{self, Widths};
use crate::message::Stake;
use crate::screen::games::draw_outline;
use crate::screen::head_to_head::{Matchup, Side};
use crate::screen::standings::Standings;
use crate::screen::terminal::{Canvas, Style, width};

/// The columns that join a round to the next.
const LINK: usize = 3;
/// The least width of the latest round, which also shows what decided each pair.
const LATEST: usize = 30;
/// The least width of any other round.
const OTHER: usize = 12;
const WIDEST: usize = 44;

pub fn draw(bracket: &[Matchup], standings: &Standings, canvas: &mut Canvas) {
    let rounds: Vec<_> = bracket.chunk_by(|a, b| a.round == b.round).collect();
    let Some(index) = rounds.iter().rposition(|round| round.iter().all(|it| !it.is_to_come)) else {
        return;
    };
    let latest = rounds[index];
    if let ([the_final @ Matchup { title_pairs: 1, .. }], true) = (latest, standings.is_in_round())
    {
        return draw_final(the_final, standings, canvas);
    }
    let fits = |&first: &usize| {
        2 * title_pairs(rounds[first]) < canvas.height
            && LATEST + (rounds.len() - first - 1) * (OTHER + LINK) <= canvas.width
    };
    match (0..=index).find(fits) {
        Some(first) => draw_tree(&rounds[first..], index - first, canvas),
        None => draw_list(latest, standings, canvas),
    }
}

fn title_pairs(round: &[Matchup]) -> usize {
    round.first().map_or(0, |pair| pair.title_pairs)
}

/// Lists the pairs of a round that is too large for a tree.
fn draw_list(round: &[Matchup], standings: &Standings, canvas: &mut Canvas) {
    let unbeaten = standings.unbeaten.unwrap_or(0);
    canvas.center(
        0,
        Style::Heading,
        &format!("Round {}: {unbeaten} unbeaten", standings.match_round),
    );
    let widths = if round.len() > 2 * canvas.height { Widths(25, 48) } else { Widths(36, 76) };
    let draw_pair = |canvas: &mut Canvas, pair: &Matchup| {
        let half = canvas.width / 2;
        for (side, x) in pair.sides.iter().zip([0, half]) {
            draw_side(&mut canvas.part(x, 0, half.saturating_sub(1), 1), side, half >= LATEST);
        }
    };
    columns::draw(
        &mut canvas.below(1),
        (round, title_pairs(round)),
        widths,
        |it| it.is_yours,
        draw_pair,
    );
}

/// Draws rounds side by side. Each pair leads to the pair of the next round at half its index.
fn draw_tree(rounds: &[&[Matchup]], latest: usize, canvas: &mut Canvas) {
    let others = rounds.len() - 1;
    let spare = (canvas.width - LATEST - others * (OTHER + LINK)) / rounds.len();
    let width_of = |index| (if index == latest { LATEST } else { OTHER } + spare).min(WIDEST);
    let mut canvas = canvas.middle((0..rounds.len()).map(width_of).sum::<usize>() + others * LINK);
    let first = rounds.first().map_or(1, |round| round.len());
    let pitch = ((canvas.height - 1) / first).min(4);
    // The row of each pair's first player.
    let mut rows: Vec<_> = (0..first).map(|index| 1 + index * pitch).collect();
    let mut x = 0;
    for (index, round) in rounds.iter().enumerate() {
        let width = width_of(index);
        canvas.part(x, 0, width + LINK, 1).put(0, 0, Style::Heading, heading(round));
        for (pair, &y) in round.iter().zip(&rows) {
            for (side, y) in pair.sides.iter().zip(y..) {
                draw_side(&mut canvas.part(x, y, width, 1), side, index == latest);
            }
        }
        x += width;
        if index < others {
            let mut links = canvas.part(x, 0, LINK, usize::MAX);
            rows = rows.chunks(2).map(|sources| draw_links(sources, &mut links)).collect();
        }
        x += LINK;
    }
}

/// Joins one or two pairs, at these rows, to the pair that their winners go to. Returns its row.
fn draw_links(sources: &[usize], canvas: &mut Canvas) -> usize {
    let (upper, lower) = (sources.first().map_or(0, |&y| y), sources.last().map_or(0, |&y| y));
    let next = (upper + lower) / 2;
    for (y, edge) in sources.iter().flat_map(|&y| [(y, "┐"), (y + 1, "┘")]) {
        canvas.put(0, y, Style::Faint, edge);
    }
    // The upper winner's line runs down to the next pair's first row, and the lower one's runs up
    // to its second.
    let mut join = |from: usize, to: usize, [edge, turn, arrive]: [&str; 3]| {
        canvas.put(0, from, Style::Faint, edge);
        (from.min(to)..from.max(to)).for_each(|y| _ = canvas.put(1, y, Style::Faint, "│"));
        canvas.put(1, from, Style::Faint, turn);
        canvas.put(1, to, Style::Faint, if from == to { "──" } else { arrive });
    };
    join(upper, next, ["┬", "┐", "└─"]);
    if lower > upper {
        join(lower + 1, next + 1, ["┴", "┘", "┌─"]);
    }
    next
}

fn heading(round: &[Matchup]) -> String {
    match round.first().map(|pair| (pair.stake, pair.round)) {
        Some((Some(Stake::Final), _)) => "Final".into(),
        Some((Some(Stake::SemiFinal), _)) => "Semi-finals".into(),
        Some((Some(Stake::QuarterFinal), _)) => "Quarter-finals".into(),
        Some((_, number)) => format!("Round {number}"),
        None => String::new(),
    }
}

/// Draws one player of a pair, with a star if they won.
fn draw_side(canvas: &mut Canvas, side: &Side, has_result: bool) {
    let style = match side.has_won {
        None => Style::Strong,
        Some(true) => Style::Good,
        Some(false) => Style::Faint,
    };
    let Some(name) = &side.name else {
        let text = if side.has_won.is_some() { "(nobody)" } else { "?" };
        canvas.put(2, 0, Style::Faint, text);
        return;
    };
    let result = side.result.as_deref().filter(|_| has_result).map(|it| format!(" {it} "));
    let result = result.unwrap_or_default();
    let mut label = canvas.part(0, 0, canvas.width.saturating_sub(width(&result)), 1);
    label.put(0, 0, style, if side.has_won == Some(true) { "*" } else { "" });
    label.put(2, 0, style, name);
    canvas.right(0, Style::Faint, &result);
}

fn draw_final(pair: &Matchup, standings: &Standings, canvas: &mut Canvas) {
    canvas.center(0, Style::Gold, "The final");
    let (half, height) = (canvas.width / 2, canvas.height);
    for (side, x) in pair.sides.iter().zip([0, half]) {
        let Some(name) = &side.name else { continue };
        let mut part = canvas.part(x, 1, half, height);
        let style = if side.has_won == Some(true) { Style::Good } else { Style::Heading };
        let y = part.large(0, usize::from(height > 24), style, name);
        part.center(y, style, name);
        let row = standings.rows.iter().find(|row| *row.name == *name);
        let progress = side.result.clone().or(row.map(|it| it.progress(standings.lane_length)));
        part.center(y + 1, Style::Plain, &progress.unwrap_or_default());
        draw_outline(standings.kind, side.board.as_deref().unwrap_or(""), &mut part.below(y + 3));
    }
}
