//! A player's own game, and beside it a hint, their rivals or the rules.

use super::columns::{self, Widths};
use super::{duel, lanes};
use crate::screen::games::ShownGame;
use crate::screen::model::ShownRoom;
use crate::screen::standings::Standings;
use crate::screen::terminal::{Canvas, Style};
use crate::screen::wording::ordinal;

const GAP: usize = 2;
const NARROWEST_SIDE: usize = 20;
const WIDEST_SIDE: usize = 50;

pub fn draw(game: &ShownGame, race: Option<(&ShownRoom, &Standings)>, canvas: &mut Canvas) {
    let board = game.board.width();
    let mut canvas = canvas.middle(board + GAP + WIDEST_SIDE);
    let height = canvas.height;
    let has_side = canvas.width >= board + GAP + NARROWEST_SIDE;
    if !has_side && !game.hint.is_empty() {
        return draw_hint(&game.hint, &mut canvas);
    }
    game.board.draw(&mut canvas.part(0, 0, board, height), game.is_playing());
    if has_side {
        let side = &mut canvas.part(board + GAP, 0, WIDEST_SIDE, height);
        match race {
            _ if !game.hint.is_empty() => draw_hint(&game.hint, side),
            Some((room, standings)) => {
                let opponent = room
                    .current_opponent()
                    .filter(|_| standings.is_duel || standings.has_bracket());
                let verdict = room.verdict.as_ref();
                let mut y = verdict.map_or(0, |it| side.paragraph(0, Style::Gold, it) + 1);
                y += opponent.map_or(0, |it| duel::draw_opponent(it, &mut side.below(y)));
                if standings.has_bracket() && opponent.is_none() && verdict.is_none() {
                    let has_bye = standings.own().is_some_and(|own| own.has_bye);
                    let bye = if has_bye { "You have a bye, which counts as a win. " } else { "" };
                    side.paragraph(0, Style::Gold, &format!("{bye}This game is practice."));
                } else if !standings.has_bracket() && (opponent.is_none() || standings.dealt > 2) {
                    draw_rivals(standings, &mut side.below(y));
                }
            }
            None if game.is_playing() => game.board.draw_key(&mut side.below(1)),
            None => {}
        }
    }
}

fn draw_hint(paragraphs: &[String], canvas: &mut Canvas) {
    canvas.put(0, 0, Style::Good, "Hint");
    let (width, last) = (canvas.width, canvas.height.saturating_sub(1));
    let mut text = canvas.part(0, 0, width, last);
    let end = paragraphs.iter().fold(1, |y, paragraph| text.paragraph(y, Style::Plain, paragraph));
    if end > last {
        canvas.put(0, last, Style::Accent, "Type MORE for the rest.");
    }
}

fn draw_rivals(standings: &Standings, canvas: &mut Canvas) {
    let Standings { solvers, dealt, rows, .. } = standings;
    canvas.put(0, 0, Style::Strong, format_args!("{solvers} of {dealt} solved it"));
    if let Some(own) = standings.own() {
        let is_shared = own.solved_in.is_none() && dealt - solvers > 1;
        let place =
            format!("Your place: {}{}", if is_shared { "joint " } else { "" }, ordinal(own.rank));
        canvas.put(0, 1, Style::Heading, place);
        if let Some(place) = own.place.filter(|_| standings.match_round > 1) {
            canvas.put(
                0,
                2,
                Style::Plain,
                format_args!("Match: {}, {} points", ordinal(place as usize), own.points),
            );
        }
    }
    let width = canvas.width;
    let draw_row =
        |canvas: &mut Canvas, row: &_| lanes::draw_lane(canvas, row, standings.lane_length);
    columns::draw(
        &mut canvas.below(3),
        (rows, standings.players),
        Widths(width, width),
        |it| it.is_you,
        draw_row,
    );
}
