//! A knockout for those who watch it: the pairs of the unbeaten, and the final's two boards.

use itertools::Itertools;

use super::columns::{self, Widths};
use crate::screen::games::draw_outline;
use crate::screen::head_to_head::Matchup;
use crate::screen::standings::Standings;
use crate::screen::terminal::{Canvas, Style};

const ROUND_WIDTH: usize = 26;
/// Two names and a gap.
const PAIR_ROWS: usize = 3;

pub fn draw(bracket: &[Matchup], standings: &Standings, canvas: &mut Canvas) {
    let rounds: Vec<_> = bracket.chunk_by(|a, b| a.round == b.round).collect();
    let Some(&latest) = rounds.last() else { return };
    if let ([the_final], true) = (latest, standings.is_in_round()) {
        return draw_final(the_final, standings, canvas);
    }
    let fits = |round: &&[Matchup]| PAIR_ROWS * round.len() <= canvas.height;
    if fits(&latest) {
        let shown: Vec<_> =
            rounds.into_iter().rev().take_while(fits).take(canvas.width / ROUND_WIDTH).collect();
        return draw_tree(&shown, standings, canvas);
    }
    let heading = format!("Round {}: {} unbeaten", standings.match_round, standings.unbeaten);
    canvas.center(0, Style::Heading, &heading);
    let total = latest.len().max(standings.unbeaten.div_ceil(2));
    let widths = if latest.len() > 2 * canvas.height { Widths(25, 48) } else { Widths(36, 48) };
    columns::draw(
        &mut canvas.below(1),
        (latest, total),
        widths,
        |it| it.is_yours,
        |canvas, pair| {
            let half = canvas.width / 2;
            (0..2)
                .for_each(|side| draw_side(&mut canvas.part(side * half, 0, half, 1), pair, side));
        },
    );
}

/// Draws the bracket as a tree. `rounds` has the latest round first. Each earlier round's pairs are
/// ordered to line up with their winners in the next.
fn draw_tree(rounds: &[&[Matchup]], standings: &Standings, canvas: &mut Canvas) {
    let height = canvas.height - 1;
    let mut canvas = canvas.middle(rounds.len() * ROUND_WIDTH);
    let mut later = Vec::<&String>::new();
    for (round, column) in rounds.iter().zip((0..rounds.len()).rev()) {
        let mut part = canvas.part(column * ROUND_WIDTH, 0, ROUND_WIDTH - 1, height + 1);
        let number = round.first().map_or(0, |pair| pair.round);
        let is_final = round.len() == 1 && number == standings.match_rounds;
        part.put(
            2,
            0,
            Style::Heading,
            if is_final { "Final".into() } else { format!("Round {number}") },
        );
        let went_to =
            |pair: &&Matchup| later.iter().position(|&name| pair.winner.as_ref() == Some(name));
        let ordered: Vec<_> = round.iter().sorted_by_key(went_to).collect();
        for (index, pair) in ordered.iter().enumerate() {
            let y = ((2 * index + 1) * height / (2 * ordered.len())).max(1);
            for (side, edge) in ["┐", "┘"].into_iter().enumerate() {
                draw_side(&mut part.part(0, y + side, ROUND_WIDTH - 3, 1), pair, side);
                part.right(y + side, Style::Faint, edge);
            }
        }
        later = ordered.iter().flat_map(|pair| &pair.names).collect();
    }
}

/// Draws one player of a pair, with a star if they won.
fn draw_side(canvas: &mut Canvas, pair: &Matchup, side: usize) {
    let Some(name) = pair.names.get(side) else {
        canvas.put(2, 0, Style::Faint, "(a bye)");
        return;
    };
    let style = match &pair.winner {
        None => Style::Strong,
        Some(winner) if winner == name => Style::Good,
        Some(_) => Style::Faint,
    };
    canvas.put(0, 0, style, if style == Style::Good { "*" } else { "" });
    canvas.put(2, 0, style, name);
}

fn draw_final(pair: &Matchup, standings: &Standings, canvas: &mut Canvas) {
    canvas.center(0, Style::Gold, "The final");
    let (half, height) = (canvas.width / 2, canvas.height);
    for (side, (name, board)) in pair.names.iter().zip(&pair.boards).enumerate() {
        let mut part = canvas.part(side * half, 1, half, height);
        let style = if pair.winner.as_ref() == Some(name) { Style::Good } else { Style::Heading };
        let y = part.large(0, usize::from(height > 24), style, name);
        part.center(y, style, name);
        let row = standings.rows.iter().find(|row| *row.name == *name);
        let progress = row.map(|it| it.progress(standings.lane_length)).unwrap_or_default();
        part.center(y + 1, Style::Plain, &progress);
        draw_outline(standings.kind, board, &mut part.below(y + 3));
    }
}
