//! Shows a reply that has no view of its own as plain text, a page at a time.

use super::terminal;
use super::wording::{settings, spaced};
use crate::message::{Message, Output, Reply};
use crate::room::RoomRequest;

/// The most lines that the pager holds. A longer reply can be read in full with `MODE text`.
const MAX_LINES: usize = 1000;

#[derive(Debug)]
pub struct Pager {
    pub lines: Vec<String>,
    /// The first line on the screen.
    pub top: usize,
    /// How many bytes the lines take.
    pub memory: usize,
    /// How to ask for a room's table again, so that it can be kept up to date.
    pub source: Option<RoomRequest>,
}

impl Pager {
    /// Renders a reply into pages. Returns `None` if the reply has no lines or rows.
    pub fn of(reply: &Message, width: usize) -> Option<Self> {
        if let Some(Reply::Settings(next)) = reply.reply() {
            return Self::of_lines(settings(next).iter().map(String::as_str), width);
        }
        let mut output = Output::default();
        output.send(reply);
        // Stop at `MAX_LINES`, because rendering thousands of rows would hold up other connections.
        let mut lines = 0;
        while output.has_backlog() && lines <= MAX_LINES {
            output.render_part();
            lines = output.unsent().iter().filter(|&&byte| byte == b'\n').count();
        }
        let text = String::from_utf8_lossy(output.unsent());
        let body = text.lines().filter_map(|line| line.strip_prefix("| "));
        if !reply.lines().is_empty() || matches!(reply.reply(), Some(Reply::Game(_))) {
            return Self::of_lines(body, width);
        }
        Self::of_lines(
            fit_table(body.map(spaced).collect(), width).iter().map(String::as_str),
            width,
        )
    }

    /// `None` if there are no lines.
    pub fn of_lines<'a>(body: impl Iterator<Item = &'a str>, width: usize) -> Option<Self> {
        let wrapped = body.flat_map(|line| textwrap::wrap(line, width)).map(String::from);
        let mut lines: Vec<_> = wrapped.take(MAX_LINES + 1).collect();
        if let Some(last) = lines.get_mut(MAX_LINES) {
            *last = "There is more. To see it all, type MODE text and ask again.".into();
        }
        let memory = lines.iter().map(|line| size_of_val(line) + line.len()).sum();
        (!lines.is_empty()).then_some(Self { lines, top: 0, memory, source: None })
    }

    pub fn has_more(&self, height: usize) -> bool {
        self.top + height < self.lines.len()
    }
}

/// Leaves out the last columns of a table that is too wide, because wrapped rows cannot be read.
fn fit_table(mut rows: Vec<String>, width: usize) -> Vec<String> {
    let Some(header) = rows.first() else { return rows };
    if rows.iter().all(|row| terminal::width(row) <= width) {
        return rows;
    }
    // A column ends two spaces before the next one's heading begins.
    let is_end = |&end: &usize| {
        let rest = header.get(end..).and_then(|it| it.strip_prefix("  "));
        rest.is_some_and(|it| !it.starts_with(' '))
    };
    let end = (1..=width).rev().find(is_end).unwrap_or(width);
    for row in &mut rows {
        let starts: Vec<_> =
            row.char_indices().map(|(index, _)| index).chain([row.len()]).collect();
        let fitting = starts.partition_point(|&start| terminal::width(&row[..start]) <= end);
        row.truncate(starts[fitting - 1]);
    }
    rows.push("A wider terminal shows more columns.".into());
    rows
}
