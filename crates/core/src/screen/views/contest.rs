//! A contest's live table: each program's rounds solved, mean tries, margin and faults.

use super::columns::{self, Widths};
use crate::message::SeatState;
use crate::protocol::count;
use crate::screen::standings::{Total, Totals};
use crate::screen::terminal::{Canvas, Style};

pub fn draw(totals: &Totals, canvas: &mut Canvas) {
    let y = canvas.paragraph(0, Style::Gold, &totals.verdict);
    canvas.center(y, Style::Faint, "Rounds solved, then mean tries and their margin");
    let rows = (&totals.rows[..], totals.players);
    columns::draw(&mut canvas.below(y + 1), rows, Widths(38, 64), |it| it.is_you, draw_row);
}

fn draw_row(canvas: &mut Canvas, row: &Total) {
    let margin = row.margin.map(|it| format!("+-{it:.2}")).unwrap_or_default();
    let mean = row.mean.map(|it| format!("{it:.2}")).unwrap_or_default();
    let mut end = canvas.right(0, Style::Plain, &format!("{:>3} {mean:>5}{margin:<6}", row.points));
    let fault = match (row.state, row.faults) {
        (SeatState::Benched, _) => "benched".into(),
        (SeatState::Away, _) => "offline".into(),
        (_, (_, timeouts @ 1..)) => count(timeouts as usize, "timeout", "timeouts"),
        (_, (refused @ 1.., _)) => format!("{refused} refused"),
        _ => String::new(),
    };
    if !fault.is_empty() {
        end = canvas.part(0, 0, end.saturating_sub(1), 1).right(0, Style::Bad, &fault);
    }
    canvas.put(0, 0, Style::Gold, format_args!("{:>3}", row.place));
    let style = if row.is_you { Style::Selected } else { Style::Strong };
    canvas.part(4, 0, end.saturating_sub(5), 1).put(0, 0, style, &row.name);
}
