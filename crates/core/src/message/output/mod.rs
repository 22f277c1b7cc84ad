//! Renders messages into the bytes that one connection has yet to be sent.

mod tables;

use std::collections::VecDeque;

use serde::Serialize;

use self::tables::Rendering;
pub use self::tables::stream;
use super::{Message, Payload};
use crate::protocol::{Mode, write_fields, write_json_fields};

/// What is left of 80 columns after a line's mark.
const WIDTH: usize = 78;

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
    /// Adds a message to the output. The connection loop writes it to the socket later.
    #[inline]
    pub fn send(&mut self, message: &Message) {
        if let Some(captured) = &mut self.captured {
            return captured.push(message.clone());
        }
        if std::mem::take(&mut self.mid_line) {
            self.put("\r\n");
        }
        self.tally.has_refusal |= matches!(message.payload, Payload::Err(_));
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

    /// Writes the rest of a message, after any rows of its table. In text mode, that is the whole of a
    /// message that has no table.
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

    /// The bytes that have not been written to the socket. The caller removes those that it writes.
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
        let start = self.bytes.len();
        write_json_fields(&message.payload, &mut self.bytes);
        // The first field, `status`, follows the brace and not a comma.
        self.bytes[start] = b'{';
        if !message.prose().is_empty() {
            self.put(r#","message":"#);
            self.put_json(message.prose());
        }
    }

    fn put_json(&mut self, value: &(impl Serialize + ?Sized)) {
        // Writing to memory cannot fail, and every key is a string.
        let _ = serde_json::to_writer(&mut self.bytes, value);
    }

    fn text(&mut self, message: &Message) {
        match &message.payload {
            Payload::Ok(reply) => {
                self.body(message);
                self.put("OK");
                write_fields(reply, &mut self.bytes);
            }
            Payload::Err(fault) => {
                self.put("ERR");
                write_fields(fault, &mut self.bytes);
            }
            Payload::Event(event) => {
                self.put("*");
                write_fields(event, &mut self.bytes);
            }
        }
        if !message.prose().is_empty() {
            self.put(" -- ");
            self.put_printable(message.prose());
        }
    }

    fn body(&mut self, reply: &Message) {
        for text in reply.lines() {
            match reply.has_paragraphs() {
                true => textwrap::wrap(text, WIDTH).iter().for_each(|line| self.line(line)),
                false => self.line(text),
            }
        }
        if let Some(drawing) = reply.drawing() {
            // A drawing holds no user's text, so its colour codes need not be filtered out.
            for line in drawing.lines(self.color) {
                self.put(&format!("| {line}\r\n"));
            }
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
    use crate::message::{Event, MatchStage, Reply, Stage, Team, TeamRow, TeamTable};
    use crate::protocol::TrueOrNull;

    fn render(mode: Mode, message: &Message) -> String {
        let mut output = Output { mode, ..Output::default() };
        output.send(message);
        output.take_text()
    }

    #[test]
    fn one_message_renders_as_text_and_as_json() {
        let row = |place, color, you| TeamRow {
            place,
            team: Team::new(0).unwrap(),
            points: 1.5,
            players: 2,
            color,
            you: TrueOrNull(you),
            tied: TrueOrNull(true),
            size: None,
        };
        let message = |rows: &[TeamRow]| {
            let table = TeamTable {
                room: "KM47PX".parse().unwrap(),
                state: Stage::Over,
                stage: MatchStage { number: 1, match_round: 2, match_rounds: 3 },
                winner: Some(None),
                rows: rows.iter().cloned().collect(),
            };
            Reply::Teams(Box::new(table)).with_prose("Hi.")
        };
        let lines = [
            "| place  team   points  players  color  you",
            "| 1      Foxes  1.5     2        李     yes",
            "| 2      Foxes  1.5     2        red    -",
            "OK teams room=KM47PX state=over match=1 match_round=2 match_rounds=3 winner=- -- Hi.",
            "",
        ];
        let rows = [row(1, "李", true), row(2, "red", false)];
        assert_eq!(render(Mode::Text, &message(&rows)), lines.join("\r\n"));
        assert!(!render(Mode::Text, &message(&rows[1..])).contains("you"));
        assert_eq!(
            render(Mode::Json, &message(&rows[1..])).trim_end(),
            concat!(
                r#"{"status":"ok","word":"teams","room":"KM47PX","state":"over","match":1,"#,
                r#""match_round":2,"match_rounds":3,"winner":null,"message":"Hi.","rows":["#,
                r#"{"place":2,"team":"Foxes","points":1.5,"players":2,"color":"red","#,
                r#""you":null,"tied":true,"size":null}]}"#
            )
        );
    }

    #[test]
    fn text_cannot_forge_a_line_or_a_field() {
        let event = Event::Team { team: Team::new(0).unwrap(), color: "a b=1\r\nOK" };
        assert_eq!(
            render(Mode::Text, &event.with_prose("\x1b[2J\nOK won")),
            "* team team=Foxes color=a_b=1__OK -- [2JOK won\r\n"
        );
    }
}
