//! The top two rows: where the player is, the clock, and the code to return with.

use crate::room::Stage;
use crate::screen::model::{Focus, Model, Overlay};
use crate::screen::standings::Standings;
use crate::screen::terminal::{Canvas, Style, width};
use crate::screen::wording::clock;

/// With this many seconds left, the clock is drawn as a warning.
const HURRY: usize = 30;

pub fn draw(model: &Model, canvas: &mut Canvas) {
    let room = model.room.as_ref();
    let standings = room.and_then(|room| room.standings.as_ref());
    let mut end = canvas.width;
    if let Some((style, time)) = standings.and_then(time) {
        let label = if style == Style::Bad { "Hurry! " } else { "" };
        let paused =
            if standings.is_some_and(|it| it.stage == Stage::Paused) { "Paused " } else { label };
        end = canvas.right(0, style, &format!("{paused}{time} left"));
    }
    let (title, code) = match (model.focus, &model.solo, room.zip(standings)) {
        _ if matches!(model.overlay, Some(Overlay::Form(_))) => (String::new(), None),
        (Focus::Solo, Some(game), _) => {
            let graded = if model.is_graded { " · graded" } else { "" };
            (
                format!("{}{graded}", game.kind.full_name()),
                model.solo_code.as_ref().filter(|_| game.is_playing()),
            )
        }
        (Focus::Room | Focus::RoomGame, _, Some((room, standings))) => {
            let code = room.seat_code.as_ref().filter(|_| !room.is_host);
            (title(&room.grouped_code("-"), standings), code)
        }
        _ => (String::new(), None),
    };
    let x = canvas.put(0, 0, Style::Selected, " BULLPEN ") + 1;
    canvas.part(x, 0, end.saturating_sub(x + 1), 1).put(0, 0, Style::Strong, title);
    let code = code.map(|code| format!(" To return: RESUME {code}")).unwrap_or_default();
    canvas.put(0, 1, Style::Faint, "─".repeat(canvas.width.saturating_sub(width(&code))));
    canvas.right(1, Style::Faint, &code);
}

/// The time left in the round, if one is on.
pub fn time(standings: &Standings) -> Option<(Style, String)> {
    let style = match standings.stage {
        Stage::Running if standings.seconds <= HURRY && standings.choosing.is_none() => Style::Bad,
        Stage::Running => Style::Strong,
        Stage::Paused => Style::Gold,
        _ => return None,
    };
    Some((style, clock(standings.seconds)))
}

fn title(code: &str, standings: &Standings) -> String {
    let Standings { kind, match_round, match_rounds, .. } = standings;
    let mut title = kind.full_name().to_owned();
    if let Some(name) = &standings.title {
        title += &format!(" · {name}");
    }
    if standings.has_host {
        title += &format!(" · room {code}");
    }
    if let Some(team) = standings.own().and_then(|own| own.team) {
        title += &format!(" · {}", team.name());
    }
    if *match_rounds > 1 && *match_round > 0 {
        title += &format!(" · round {match_round} of {match_rounds}");
    }
    title
}
