//! The control codes that take a terminal from one frame to the next.
//!
//! With netcat, the terminal itself holds the line that is being typed, and echoes it at the
//! cursor. So the cursor rests at the prompt, and every redraw puts it back there. The last row
//! stays empty, so that Enter does not scroll the screen.
//!
//! The cursor is never hidden and echo is never turned off, because a killed netcat would leave the
//! terminal that way.

mod canvas;
mod characters;
mod frame;
mod large_text;
mod style;

use std::fmt::Write;

use itertools::Itertools;

pub use self::canvas::Canvas;
pub use self::characters::{SUPERSCRIPTS, width};
use self::characters::{ascii_symbol, is_right_to_left};
use self::frame::{Frame, Span};
pub use self::large_text::LARGE_ROWS;
pub use self::style::Style;
use crate::protocol::Size;

/// Switches to the alternate screen, which leaves what was on the terminal as it is.
pub const OPEN: &str = "\x1b[?1049h";
/// Leaves the alternate screen. It clears first, for a terminal that has no alternate screen.
pub const CLOSE: &str = "\x1b[0m\x1b[H\x1b[2J\x1b[?1049l";
const CLEAR: &str = "\x1b[0m\x1b[H\x1b[2J";
const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";
const PROMPT: &str = "> ";
/// Written after right-to-left text, so that a terminal does not reorder the next column with it.
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

#[derive(Debug)]
pub struct Terminal {
    size: Size,
    has_color: bool,
    is_ascii: bool,
    /// The frame that the terminal is showing, or `None` if that is not known.
    shown: Option<Frame>,
    /// The terminal has echoed a line since the last frame.
    has_echoed: bool,
    /// The cursor's column at the prompt, on a terminal that sends single keys.
    cursor: usize,
}

impl Default for Terminal {
    fn default() -> Self {
        Self {
            size: Size::default(),
            has_color: true,
            is_ascii: false,
            shown: None,
            has_echoed: false,
            cursor: 0,
        }
    }
}

impl Terminal {
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn memory(&self) -> usize {
        self.shown.as_ref().map_or(0, Frame::memory)
    }

    pub fn resize(&mut self, size: Size) {
        (self.size, self.shown) = (size, None);
    }

    pub fn set_color(&mut self, has_color: bool) {
        (self.has_color, self.shown) = (has_color, None);
    }

    pub fn set_ascii(&mut self, is_ascii: bool) {
        (self.is_ascii, self.shown) = (is_ascii, None);
    }

    /// Forgets what the terminal shows, so that the next frame is drawn in full.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Removes a line that the terminal has echoed. Whatever has been typed since is moved up from
    /// the last row to the prompt, and the cursor with it.
    pub fn take_back(&mut self, line: &str) -> String {
        let wraps = PROMPT.len() + width(line) >= self.size.columns();
        if std::mem::replace(&mut self.has_echoed, true) || wraps {
            // A second line, or one that wraps, has scrolled the terminal.
            self.forget();
        }
        let (row, shift) = (self.prompt_row() + 1, PROMPT.len());
        format!(
            "{SAVE_CURSOR}\x1b[{row}H\x1b[M\x1b[{shift}@{PROMPT}{RESTORE_CURSOR}\x1b[{row}d\x1b[{shift}C"
        )
    }

    /// Returns the codes that draw what `paint` paints above the prompt. `typed` is the line on
    /// each side of the cursor, or `None` if the terminal echoes the line itself.
    pub fn show(&mut self, typed: Option<[&str; 2]>, paint: impl FnOnce(&mut Canvas)) -> String {
        let (columns, prompt_row) = (self.size.columns(), self.prompt_row());
        let mut frame = self.shown.as_ref().map(Frame::blank_copy).unwrap_or_default();
        paint(&mut Canvas::new(&mut frame, columns, prompt_row));
        let room = columns - PROMPT.len() - 1;
        let mut cursor = frame.put((0, prompt_row), columns, Style::Plain, PROMPT);
        let [before, after] = typed.unwrap_or_default();
        let before = tail(before, room - width(after).min(room / 2));
        frame.put((cursor, prompt_row), room, Style::Plain, format_args!("{before}{after}"));
        cursor += width(before);
        frame.sort();

        self.replace(frame, prompt_row + 1, typed.map(|_| cursor))
    }

    /// Like [`show`](Self::show), but redraws only the first `rows` rows. Returns `None` if the
    /// terminal's contents are unknown, and the caller must then draw a whole frame.
    pub fn show_top(&mut self, rows: usize, paint: impl FnOnce(&mut Canvas)) -> Option<String> {
        let shown = self.shown.as_ref()?;
        let mut frame = shown.blank_copy();
        paint(&mut Canvas::new(&mut frame, self.size.columns(), rows));
        frame.sort();
        frame.copy_rows(shown, rows);
        Some(self.replace(frame, rows, None))
    }

    /// Makes `frame` the shown frame, and returns the codes for the changes in its first `rows`
    /// rows. `cursor` is the cursor's column at the prompt, or `None` if the terminal echoes the
    /// line itself.
    fn replace(&mut self, frame: Frame, rows: usize, cursor: Option<usize>) -> String {
        let mut pen = Pen { codes: String::new(), style: Style::Plain, at: None, terminal: self };
        let blank = Frame::default();
        let old = self.shown.as_ref().unwrap_or(&blank);
        (0..rows).for_each(|row| pen.update_row(row, old, &frame));
        pen.set_style(Style::Plain);
        let (changes, to_prompt) = (
            pen.codes,
            format_args!("\x1b[{};{}H", self.prompt_row() + 1, cursor.unwrap_or(PROMPT.len()) + 1),
        );
        self.has_echoed = false;
        let has_moved = cursor.is_some_and(|it| std::mem::replace(&mut self.cursor, it) != it);
        match (self.shown.replace(frame), cursor) {
            (None, _) => format!("{CLEAR}{changes}{to_prompt}"),
            _ if changes.is_empty() && !has_moved => changes,
            (_, Some(_)) => format!("{changes}{to_prompt}"),
            (_, None) => format!("{SAVE_CURSOR}{changes}{RESTORE_CURSOR}"),
        }
    }

    fn prompt_row(&self) -> usize {
        self.size.rows() - 2
    }
}

/// The end of a text, in at most this many columns.
fn tail(text: &str, columns: usize) -> &str {
    let starts = text.char_indices().rev().map(|(index, _)| &text[index..]);
    starts.take_while(|end| width(end) <= columns).last().unwrap_or("")
}

/// Writes spans, and omits any cursor move or style change that is not needed.
struct Pen<'a> {
    terminal: &'a Terminal,
    codes: String,
    style: Style,
    /// The cursor's column and row, if they are known.
    at: Option<(usize, usize)>,
}

impl Pen<'_> {
    fn update_row(&mut self, row: usize, old: &Frame, new: &Frame) {
        let (old, new) = (old.row(row), new.row(row));
        if old.clone().eq(new.clone()) {
            return;
        }
        if !is_exact(old.clone()) || !is_exact(new.clone()) {
            self.move_to(0, row);
            self.set_style(Style::Plain);
            self.codes.push_str("\x1b[K");
            return new.for_each(|span| self.write(row, span));
        }
        let covers =
            |gone: &Span| new.clone().any(|it| it.column <= gone.column && gone.end() <= it.end());
        for gone in old.clone().filter(|span| !covers(span)) {
            self.erase(row, gone);
        }
        new.clone()
            .filter(|span| !old.clone().contains(span))
            .for_each(|span| self.write(row, span));
    }

    fn erase(&mut self, row: usize, span: Span) {
        self.move_to(span.column, row);
        self.set_style(Style::Plain);
        if self.terminal.is_ascii {
            // The telnet that comes with Windows does not know the code for erasing characters.
            self.codes.push_str(&" ".repeat(span.width));
            self.at = None;
        } else {
            let _ = write!(self.codes, "\x1b[{}X", span.width);
        }
    }

    fn write(&mut self, row: usize, span: Span) {
        self.move_to(span.column, row);
        self.set_style(span.style);
        if self.terminal.is_ascii {
            let ascii = |c: char| if c.is_ascii() { c } else { ascii_symbol(c).unwrap_or('?') };
            self.codes.extend(span.text.chars().map(ascii).take(span.width));
        } else {
            self.codes.push_str(span.text);
            self.codes.extend(span.text.contains(is_right_to_left).then_some(LEFT_TO_RIGHT_MARK));
        }
        self.at = span.text.is_ascii().then_some((span.end(), row));
    }

    fn move_to(&mut self, column: usize, row: usize) {
        if self.at.replace((column, row)) != Some((column, row)) {
            // Writing to memory cannot fail.
            let _ = write!(self.codes, "\x1b[{};{}H", row + 1, column + 1);
        }
    }

    fn set_style(&mut self, style: Style) {
        if std::mem::replace(&mut self.style, style) != style {
            self.codes.extend(["\x1b[0", style.codes(self.terminal.has_color), "m"]);
        }
    }
}

/// Whether each span is known to fill just its own columns, so that it can be replaced alone.
fn is_exact<'a>(spans: impl Iterator<Item = Span<'a>> + Clone) -> bool {
    spans.clone().all(|span| span.is_predictable())
        && spans.tuple_windows().all(|(left, right)| left.end() <= right.column)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    type Picture = Vec<(usize, usize, bool, String)>;

    fn show(terminal: &mut Terminal, picture: &Picture) -> String {
        terminal.show(None, |canvas| {
            for (x, y, is_good, text) in picture {
                canvas.put(*x, *y, if *is_good { Style::Good } else { Style::Plain }, text);
            }
        })
    }

    fn cells(emulator: &vt100::Parser) -> Vec<(String, bool)> {
        let cell = |(row, column)| emulator.screen().cell(row, column).unwrap();
        let look = |cell: &vt100::Cell| {
            (cell.contents().trim().into(), cell.bold() && cell.has_contents())
        };
        (0..24).cartesian_product(0..80).map(cell).map(look).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn changes_leave_the_terminal_as_a_whole_frame_would_and_the_typed_line_alone(
            pictures in prop::collection::vec(
                prop::collection::vec((60..82usize, 19..24usize, any::<bool>(), "[ab █李\\x1b\\n]{0,6}"), 0..6),
                2..5,
            ),
        ) {
            let (mut terminal, mut stepwise) = (Terminal::default(), vt100::Parser::default());
            stepwise.process((show(&mut terminal, &Vec::new()) + "12").as_bytes());
            for picture in &pictures {
                stepwise.process(show(&mut terminal, picture).as_bytes());
                let mut whole = vt100::Parser::default();
                whole.process((show(&mut Terminal::default(), picture) + "12").as_bytes());
                prop_assert_eq!(cells(&stepwise), cells(&whole));
                prop_assert_eq!(stepwise.screen().cursor_position(), (22, 4));
                prop_assert_eq!(show(&mut terminal, picture), "");
            }
        }
    }

    #[test]
    fn what_is_typed_ahead_of_a_reply_moves_up_to_the_prompt() {
        let (mut terminal, mut emulator) = (Terminal::default(), vt100::Parser::default());
        emulator.process((show(&mut terminal, &Vec::new()) + "1234\r\n56").as_bytes());
        emulator.process((terminal.take_back("1234") + "78").as_bytes());
        assert_eq!(emulator.screen().contents(), "\n".repeat(22) + "> 5678");
    }
}
