//! Shows a reply that has no view of its own as plain text, a page at a time.

use crate::message::{Message, Output};

/// The most lines that the pager holds. A longer reply can be read in full with `MODE text`.
const MAX_LINES: usize = 1000;

#[derive(Debug)]
pub struct Pager {
    pub lines: Vec<String>,
    /// The first line on the screen.
    pub top: usize,
    /// How many bytes the lines take.
    pub memory: usize,
}

impl Pager {
    /// Renders a reply into pages. Returns `None` if the reply has no lines or rows.
    pub fn of(reply: &Message, width: usize) -> Option<Self> {
        let mut output = Output::default();
        output.send(reply);
        // Stop at `MAX_LINES`, because rendering thousands of rows would hold up other connections.
        let mut lines = 0;
        while output.has_backlog() && lines <= MAX_LINES {
            output.render_part();
            lines = output.unsent().iter().filter(|&&byte| byte == b'\n').count();
        }
        let text = String::from_utf8_lossy(output.unsent());
        Self::of_lines(text.lines().filter_map(|line| line.strip_prefix("| ")), width)
    }

    /// `None` if there are no lines.
    pub fn of_lines<'a>(body: impl Iterator<Item = &'a str>, width: usize) -> Option<Self> {
        let wrapped = body.flat_map(|line| textwrap::wrap(line, width)).map(String::from);
        let mut lines: Vec<_> = wrapped.take(MAX_LINES + 1).collect();
        if let Some(last) = lines.get_mut(MAX_LINES) {
            *last = "There is more. To see it all, type MODE text and ask again.".into();
        }
        let memory = lines.iter().map(|line| size_of_val(line) + line.len()).sum();
        (!lines.is_empty()).then_some(Self { lines, top: 0, memory })
    }

    pub fn has_more(&self, height: usize) -> bool {
        self.top + height < self.lines.len()
    }
}
