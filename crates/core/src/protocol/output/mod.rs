//! Renders messages into the bytes that one connection has yet to be sent.

mod tables;

use std::collections::VecDeque;

use serde::Serialize;

use self::tables::Rendering;
pub use self::tables::stream;
use super::message::{Body, Head};
use super::{Message, Status, Value, choices};

/// What is left of 80 columns after a line's mark.
const WIDTH: usize = 78;

choices! {
    /// How a connection's replies and events are written.
    Mode {
        Text,
        Json,
    }
}

#[derive(Debug, Default)]
pub struct Output {
    pub mode: Mode,
    pub color: bool,
    bytes: Vec<u8>,
    /// A long table, which is rendered a part at a time, and the messages that came after it.
    backlog: VecDeque<Rendering>,
    tally: ReplyTally,
    /// A classic prompt has left the cursor in the middle of a line.
    mid_line: bool,
    /// While a screen is drawn, the messages that it has yet to take. They are not rendered.
    pub captured: Option<Vec<Message>>,
}

/// What the replies since the last [`Output::take_tally`] came to. Events are not counted.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReplyTally {
    pub bytes: usize,
    pub has_refusal: bool,
}

impl Output {
    pub fn send(&mut self, message: &Message) {
        if let Some(captured) = &mut self.captured {
            return captured.push(message.clone());
        }
        if std::mem::take(&mut self.mid_line) {
            self.put("\r\n");
        }
        self.tally.has_refusal |= message.status() == Status::Err;
        if self.has_backlog() || tables::shown(message, self.mode).is_some() {
            return self.send_in_parts(message);
        }
        let start = self.bytes.len();
        if self.mode == Mode::Json {
            self.open_json(message);
        }
        self.conclude(message, self.mode);
        self.count(message, start);
    }

    /// Writes all of a message that comes after its table.
    fn conclude(&mut self, message: &Message, mode: Mode) {
        match mode {
            Mode::Text => self.text(message),
            Mode::Json if message.lines().is_empty() => self.put("}"),
            Mode::Json => {
                self.put(r#","lines":"#);
                self.put_json(message.lines());
                self.put("}");
            }
        }
        self.put("\r\n");
    }

    /// Counts what has been written of a message since there were `start` bytes.
    fn count(&mut self, message: &Message, start: usize) {
        self.tally.bytes += if message.is_event() { 0 } else { self.bytes.len() - start };
    }

    /// Adds console text, whose line ends become CRLF.
    pub fn print(&mut self, text: &str) {
        self.render_all();
        self.put(&text.replace('\n', "\r\n"));
        self.mid_line = !text.ends_with('\n');
    }

    /// Adds a terminal's control codes and text, which count as replies do.
    pub fn draw(&mut self, codes: &str) {
        self.render_all();
        self.put(codes);
        self.tally.bytes += codes.len();
    }

    /// The bytes that have yet to be sent. Whoever sends some removes them.
    pub fn unsent(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    /// Removes all that has yet to be sent, and returns it as text.
    pub fn take_text(&mut self) -> String {
        self.render_all();
        String::from_utf8_lossy(&std::mem::take(&mut self.bytes)).into_owned()
    }

    pub fn take_tally(&mut self) -> ReplyTally {
        std::mem::take(&mut self.tally)
    }

    /// Leaves the object open for the body.
    fn open_json(&mut self, message: &Message) {
        self.put_json(&Head(message));
        self.bytes.pop();
    }

    fn put_json(&mut self, value: &(impl Serialize + ?Sized)) {
        // Writing to memory cannot fail, and every key is a string.
        let _ = serde_json::to_writer(&mut self.bytes, value);
    }

    fn text(&mut self, Message(message): &Message) {
        // The grammar gives an event no lines but its own.
        if let Some(body) = message.body.as_ref().filter(|_| message.status != Status::Event) {
            self.body(body);
        }
        match message.status {
            Status::Ok => self.put("OK "),
            Status::Err => self.put("ERR "),
            Status::Event => self.put("* "),
        }
        self.put(message.word);
        for (key, value) in &message.fields {
            self.bytes.push(b' ');
            self.put(key);
            self.bytes.push(b'=');
            self.value(value);
        }
        if !message.prose.is_empty() {
            self.put(" -- ");
            self.put_printable(&message.prose);
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Count(digit @ 0..=9) => self.bytes.push(b'0' + *digit as u8),
            Value::Count(count) => self.put(itoa::Buffer::new().format(*count)),
            Value::Digits(digits) => self.bytes.extend(digits.ascii()),
            other => self.put_printable(&other.to_string().replace(char::is_whitespace, "_")),
        }
    }

    fn body(&mut self, body: &Body) {
        let color = self.color;
        match body.wraps {
            true => body
                .lines
                .iter()
                .flat_map(|it| textwrap::wrap(it, WIDTH))
                .for_each(|line| self.line(&line)),
            false => body.lines.iter().for_each(|line| self.line(line)),
        }
        // A drawing holds no user's text, so its colour codes need not be filtered out.
        for line in body.drawing.iter().flat_map(|drawing| drawing.lines(color)) {
            self.put(&format!("| {line}\r\n"));
        }
    }

    fn line(&mut self, text: &str) {
        self.put("| ");
        self.put_printable(text);
        self.put("\r\n");
    }

    /// Drops control characters, with which a user's text could forge a line or steer a terminal.
    fn put_printable(&mut self, text: &str) {
        text.split(char::is_control).for_each(|part| self.put(part));
    }

    fn put(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }
}

/// Tests read a message as a JSON client does.
#[cfg(test)]
impl Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut output = Output { mode: Mode::Json, ..Output::default() };
        output.send(self);
        serde_json::from_str::<serde_json::Value>(&output.take_text()).unwrap().serialize(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Table;

    fn render(mode: Mode, message: &Message) -> String {
        let mut output = Output { mode, ..Output::default() };
        output.send(message);
        output.take_text()
    }

    #[test]
    fn one_message_renders_as_text_and_as_json() {
        let rows = [
            ["李".into(), true.into(), Value::Nothing],
            ["Al".into(), false.into(), Value::Nothing],
        ];
        let table = Table::new(["name", "solved", "score"], rows);
        let message =
            Message::ok("standings").with("round", 1u8).with_table(table).with_prose("Hi.");
        assert_eq!(
            render(Mode::Text, &message),
            "| name  solved\r\n| 李    yes\r\n| Al    no\r\nOK standings round=1 -- Hi.\r\n"
        );
        assert_eq!(
            render(Mode::Json, &message).trim_end(),
            r#"{"status":"ok","word":"standings","round":1,"message":"Hi.","rows":[{"name":"李","solved":true,"score":null},{"name":"Al","solved":false,"score":null}]}"#
        );
    }

    #[test]
    fn text_cannot_forge_a_line_or_a_field() {
        let message = Message::event("x").with("name", "a b=1\r\nOK").with_prose("\x1b[2J\nOK won");
        assert_eq!(render(Mode::Text, &message), "* x name=a_b=1__OK -- [2JOK won\r\n");
    }
}
