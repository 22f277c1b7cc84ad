//! Renders a table a few rows at a time, so that other connections can run between the parts.

use std::iter::once;

use itertools::{Either, Itertools};
use unicode_width::UnicodeWidthStr;

use super::Output;
use crate::message::Message;
use crate::protocol::{AnyTable, Mode, Row, Table, Value};

/// A table of up to this many rows is rendered at once. This covers the ten that a page asks for.
const FEW_ROWS: usize = 16;
/// These make a few kilobytes, which each of thousands of slow readers may be left holding.
const ROWS_IN_A_PART: usize = 32;
/// These take about a tenth of a millisecond to measure.
const ROWS_MEASURED_AT_ONCE: usize = 256;

#[derive(Debug)]
pub(super) struct Rendering {
    message: Message,
    mode: Mode,
    progress: Progress,
}

/// How far the rendering of a table has got.
#[derive(Debug, Default)]
struct Progress {
    /// The width of each column that has a value in any of the rows measured so far.
    widths: Vec<Option<usize>>,
    measured: usize,
    written: usize,
}

/// The table to render for a message, if any. Text mode leaves out an event's table, and the table
/// of a reply that has lines of prose.
#[inline]
pub(super) fn shown(message: &Message, mode: Mode) -> Option<&dyn AnyTable> {
    message
        .table()
        .filter(|_| mode == Mode::Json || !message.is_event() && message.lines().is_empty())
}

impl Output {
    pub(super) fn send_in_parts(&mut self, message: &Message) {
        let is_short = shown(message, self.mode).is_some_and(|table| table.row_count() <= FEW_ROWS);
        let (message, mode) = (message.clone(), self.mode);
        self.backlog.push_back(Rendering { message, mode, progress: Progress::default() });
        if is_short && self.backlog.len() == 1 {
            self.render_all();
        }
    }

    /// Whether any message is waiting to be rendered by [`render_part`](Self::render_part).
    pub fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// The table of the backlog's next message, if it has one to render.
    pub fn next_table(&self) -> Option<&dyn AnyTable> {
        self.backlog.front().and_then(|next| shown(&next.message, next.mode))
    }

    /// Sends this in place of the next message, none of which has been sent. An event is dropped.
    pub fn replace_next(&mut self, reply: Message) {
        if let Some(next) = self.backlog.pop_front().filter(|it| !it.message.is_event()) {
            self.backlog.push_front(Rendering {
                message: reply,
                progress: Progress::default(),
                ..next
            });
        }
    }

    pub fn render_all(&mut self) {
        while self.has_backlog() {
            self.render_part();
        }
    }

    /// Returns whether that was the end of a message.
    pub fn render_part(&mut self) -> bool {
        let Some(mut next) = self.backlog.pop_front() else { return true };
        let start = self.bytes.len();
        let is_done = match (shown(&next.message, next.mode), next.mode) {
            (Some(table), Mode::Text) => self.text_rows(table, &mut next.progress),
            (Some(table), Mode::Json) => self.json_rows(&next.message, table, &mut next.progress),
            (None, Mode::Text) => true,
            (None, Mode::Json) => {
                self.open_json(&next.message);
                true
            }
        };
        if is_done {
            self.conclude(&next.message, next.mode);
        }
        self.count(&next.message, start);
        if !is_done {
            self.backlog.push_front(next);
        }
        is_done
    }

    fn json_rows(&mut self, message: &Message, table: &dyn AnyTable, at: &mut Progress) -> bool {
        if at.written == 0 {
            self.open_json(message);
            self.put(r#","rows":["#);
        }
        for index in (at.written..table.row_count()).take(ROWS_IN_A_PART) {
            self.put(if at.written > 0 { "," } else { "" });
            table.write_json(index, &mut self.bytes);
            at.written += 1;
        }
        self.put(if at.written == table.row_count() { "]" } else { "" });
        at.written == table.row_count()
    }

    /// Lays a table out in columns, leaving out those with nothing in them.
    fn text_rows(&mut self, table: &dyn AnyTable, at: &mut Progress) -> bool {
        let titles = table.text_columns();
        at.widths.resize(titles.len(), None);
        for index in (at.measured..table.row_count()).take(ROWS_MEASURED_AT_ONCE) {
            for ((value, width), title) in
                table.cells(index).iter().zip(&mut at.widths).zip(&titles)
            {
                if let Some(title) = title.as_ref().filter(|_| *value != Value::Nothing) {
                    *width = (*width).max(Some(cell(value).width().max(title.len())));
                }
            }
            at.measured += 1;
        }
        if at.measured < table.row_count() {
            return false;
        }
        if at.widths.iter().all(Option::is_none) {
            return true;
        }
        if at.written == 0 {
            self.text_row(&at.widths, |column| titles[column].clone().unwrap_or_default());
        }
        for index in (at.written..table.row_count()).take(ROWS_IN_A_PART) {
            let row = table.cells(index);
            self.text_row(&at.widths, |column| cell(&row[column]));
            at.written += 1;
        }
        at.written == table.row_count()
    }

    fn text_row(&mut self, widths: &[Option<usize>], cell: impl Fn(usize) -> String) {
        let mut line = String::new();
        for (column, width) in widths.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            let text = cell(column);
            line.push_str(&text);
            line.extend(std::iter::repeat_n(' ', width + 2 - text.width()));
        }
        self.line(line.trim_end());
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        other => other.to_string(),
    }
}

/// The bytes of a reply with these rows and lines, for one that is too large to be a [`Message`].
pub fn stream<R: Row>(
    mode: Mode,
    reply: &Message,
    tables: impl Iterator<Item = Table<R>> + Send + 'static,
    lines: impl Iterator<Item = String> + Send + 'static,
) -> impl Iterator<Item = Vec<u8>> + Send + 'static {
    fn written(write: impl FnOnce(&mut Output)) -> Vec<u8> {
        let mut output = Output::default();
        write(&mut output);
        output.bytes
    }
    let end = once(written(|it| it.conclude(reply, mode)));
    if mode == Mode::Text {
        return Either::Left(lines.map(|line| written(|it| it.line(&line))).chain(end));
    }
    let rows = tables
        .flat_map(|table| table.iter().map(|row| written(|it| it.put_json(&row))).collect_vec());
    let lines = lines.map(|line| written(|it| it.put_json(&line)));
    let text = |text: &str| once(Vec::from(text));
    let body = (text(r#","rows":["#).chain(Itertools::intersperse(rows, ",".into())))
        .chain(text(r#"],"lines":["#))
        .chain(Itertools::intersperse(lines, ",".into()));
    Either::Right(once(written(|it| it.open_json(reply))).chain(body).chain(text("]")).chain(end))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::{Event, ExportFormat, ExportRow, ExportTable, MatchExportRow, Reply};

    fn table(rows: std::ops::Range<u32>) -> Table<ExportRow> {
        rows.map(|seat| ExportRow::Total(MatchExportRow { seat, ..MatchExportRow::default() }))
            .collect()
    }

    fn export(rows: std::ops::Range<u32>) -> Message {
        let (room, format) = ("KM47PX".parse().unwrap(), ExportFormat::Csv);
        Reply::Export { room, format, table: ExportTable::Totals, rows: table(rows) }.into()
    }

    #[test]
    fn a_long_table_comes_in_parts_and_what_follows_it_waits() {
        for mode in [Mode::Text, Mode::Json] {
            let mut output = Output { mode, ..Output::default() };
            output.send(&export(0..1000));
            output.send(&Event::Notice.into());
            assert!(output.unsent().is_empty() && !output.render_part());
            let text = output.take_text();
            if mode == Mode::Text {
                let header =
                    "| match  place  name  points  solved  state    seat  date  full_name\r\n";
                let row =
                    |seat| format!("| 0      0            0       0       waiting  {seat}\r\n");
                let (rows, reply) =
                    ((0..1000).map(row).join(""), "OK export room=KM47PX format=csv table=totals");
                assert_eq!(text, format!("{header}{rows}{reply}\r\n* notice\r\n"));
            } else {
                let lines = text.lines().map(|it| serde_json::from_str(it).unwrap());
                let (long, next): (serde_json::Value, _) = lines.collect_tuple().unwrap();
                assert!(long["rows"][999]["seat"] == 999 && next["word"] == "notice");
            }
        }
    }

    #[test]
    fn a_stream_has_the_bytes_of_the_whole_message() {
        for mode in [Mode::Text, Mode::Json] {
            let (reply, lines) = (export(0..0), ["x", "y\""].map(String::from));
            let mut output = Output { mode, ..Output::default() };
            output.send(&export(0..5).with_lines(lines.clone()));
            let tables = [0..2, 2..2, 2..5].map(table).into_iter();
            assert_eq!(stream(mode, &reply, tables, lines.into_iter()).concat(), *output.unsent());
        }
    }
}
