//! Draws the model: a header, the view that has the focus, any notice, and what to type next.

mod bracket;
mod columns;
mod contest;
mod duel;
mod game;
mod header;
mod lanes;
mod lobby;
mod menu;
mod next_step;
mod results;
mod teams;

pub use self::columns::NARROWEST_COLUMN;
pub use self::header::draw as draw_header;
use super::model::{Focus, Model, Overlay, ShownRoom};
use super::terminal::{Canvas, Style, width};
use crate::protocol::Size;
use crate::room::Stage;

pub const HEADER_ROWS: usize = 2;
const NOTICE_ROWS: usize = 2;
/// The rows for the instructions, the prompt, and the empty row under the prompt.
const PROMPT_ROWS: usize = 3;

/// The columns and rows that are left for a view.
pub fn body_size(size: Size) -> (usize, usize) {
    (size.columns() - 2, size.rows() - HEADER_ROWS - NOTICE_ROWS - PROMPT_ROWS)
}

/// Draws everything above the prompt.
pub fn draw(model: &Model, canvas: &mut Canvas) {
    let (width, last) = (canvas.width, canvas.height - 1);
    let height = last - NOTICE_ROWS - HEADER_ROWS;
    header::draw(model, &mut canvas.part(0, 0, width, HEADER_ROWS));
    draw_body(model, &mut canvas.part(1, HEADER_ROWS, width - 2, height));
    let mut instructions = next_step::instructions(model, height);
    // On a narrow terminal, a long notice takes over the row of the instructions.
    if draw_notices(model, &mut canvas.below(last - NOTICE_ROWS)) > NOTICE_ROWS {
        instructions.clear();
    }
    canvas.put(0, last, Style::Accent, instructions);
}

/// Draws the latest notice, and the room's situation if there is space left for it. Returns how
/// many rows that took.
fn draw_notices(model: &Model, canvas: &mut Canvas) -> usize {
    let is_in_view =
        model.overlay.is_none() && matches!(model.focus, Focus::Room | Focus::RoomGame);
    let sentence = model
        .shown_room()
        .filter(|(room, _)| is_in_view && room.slide.is_none())
        .map_or("", |(_, it)| &it.sentence);
    let Some((style, text)) = &model.notice else {
        return canvas.paragraph(0, Style::Strong, sentence);
    };
    let rows = canvas.paragraph(0, *style, text);
    if rows < NOTICE_ROWS && width(sentence) <= canvas.width {
        canvas.put(0, rows, Style::Strong, sentence);
    }
    rows
}

fn draw_body(model: &Model, canvas: &mut Canvas) {
    match (&model.overlay, model.focus, &model.solo, &model.room) {
        (Some(Overlay::Form(form)), ..) => menu::draw_form(form, canvas),
        (Some(Overlay::Pager(pager)), ..) => {
            for (y, line) in pager.lines.iter().skip(pager.top).take(canvas.height).enumerate() {
                canvas.put(0, y, Style::Plain, line);
            }
        }
        (_, Focus::Solo, Some(game), _) => game::draw(game, None, canvas),
        (_, Focus::Room | Focus::RoomGame, _, Some(room)) => draw_room(model, room, canvas),
        _ => menu::draw(model.selected, canvas),
    }
}

fn draw_room(model: &Model, room: &ShownRoom, canvas: &mut Canvas) {
    let Some(standings) = &room.standings else { return };
    match (standings.starts_in, room.current_game()) {
        _ if let Some(slide) = room.slide.as_ref().filter(|_| model.focus == Focus::Room) => {
            slide.draw(canvas)
        }
        (Some(seconds @ ..=3), _) => lobby::draw_countdown(seconds, standings, canvas),
        _ if standings.stage == Stage::Lobby => {
            lobby::draw(room, standings, &model.directions, canvas)
        }
        _ if standings.stage == Stage::Paused => lobby::draw_paused(canvas),
        _ if let Some(awaited) = standings.choosing => duel::draw_choosing(room, awaited, canvas),
        (_, Some(game)) if standings.is_in_round() => {
            game::draw(game, Some((room, standings)), canvas)
        }
        _ if standings.is_contest && model.focus != Focus::RoomGame => {
            contest::draw(&room.totals, canvas)
        }
        _ if standings.is_in_round() && standings.has_bracket() => {
            bracket::draw(&room.bracket, standings, canvas)
        }
        _ if standings.is_in_round() => {
            let y =
                if standings.has_teams { teams::draw_points(&room.teams, canvas) + 1 } else { 0 };
            lanes::draw(standings, &mut canvas.below(y));
        }
        (_, Some(game)) if model.focus == Focus::RoomGame => game::draw(game, None, canvas),
        _ if standings.has_new_teams => {
            canvas.center(0, Style::Heading, "The teams for the next match");
            teams::draw_members(&standings.rows, standings.players, &mut canvas.below(2));
        }
        _ if standings.has_bracket() && !standings.is_final() => {
            let code = room.current_game().and_then(|game| game.answer.as_ref());
            let answer = code.map(|code| format!(" The code was {code}.")).unwrap_or_default();
            let y = room
                .verdict
                .as_ref()
                .map_or(0, |it| canvas.paragraph(0, Style::Gold, &format!("{it}{answer}")) + 1);
            bracket::draw(&room.bracket, standings, &mut canvas.below(y));
        }
        _ => results::draw(room, standings, canvas),
    }
}
