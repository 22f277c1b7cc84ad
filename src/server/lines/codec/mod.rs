//! Turns a client's bytes into lines: the telnet filter edits, and `LinesCodec` frames.

use bullpen_core::protocol::{BadLine, Direction, Key, Line, MAX_LINE, Size};
use bytes::{Buf, BufMut, BytesMut};
use tokio_util::codec::{Decoder, LinesCodec, LinesCodecError};

use super::options::Options;
use super::telnet::{Consumed, Filter, Input};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const HTTP_METHODS: [&str; 7] = ["GET", "POST", "PUT", "HEAD", "OPTIONS", "DELETE", "PATCH"];

/// One unit of input. A bad line is a frame too, and not an error, so that reading goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Line(Line),
    /// Telnet bytes to send back.
    Telnet([u8; 3]),
    /// A key press, from a client that has agreed to send single keys.
    Key(Key),
    Size(Size),
    Interrupt,
    EndOfInput,
    /// The first line came from a browser.
    Http,
}

#[derive(Debug)]
pub struct FrameDecoder {
    filter: Filter,
    pub options: Options,
    lines: LinesCodec,
    /// The line being typed, which can still be edited. It goes to `lines` only once it has ended
    /// or grown too long.
    typed: BytesMut,
    /// The line being typed has been refused as too long.
    overflowed: bool,
    first_line: bool,
    interrupt_due: bool,
}

impl Default for FrameDecoder {
    fn default() -> Self {
        Self {
            filter: Filter::default(),
            options: Options::default(),
            lines: LinesCodec::new_with_max_length(MAX_LINE),
            typed: BytesMut::new(),
            overflowed: false,
            first_line: true,
            interrupt_due: false,
        }
    }
}

impl FrameDecoder {
    /// The next frame in `input`, if it holds a whole one.
    #[inline]
    pub fn next(&mut self, input: &mut BytesMut) -> Option<Frame> {
        if std::mem::take(&mut self.interrupt_due) {
            return Some(Frame::Interrupt);
        }
        while let Some(&byte) = input.first() {
            let most = if self.options.sends_keys() { 0 } else { input.len().min(MAX_LINE) };
            let plain = self.filter.plain_prefix(&input[..most]);
            // Nearly every line arrives whole with nothing to edit, so it is framed straight from
            // `input`.
            if self.is_between_lines()
                && (1..MAX_LINE).contains(&plain)
                && byte.is_ascii()
                && matches!(input[plain..], [b'\n', ..] | [b'\r', b'\n', ..])
            {
                return Some(Frame::Line(
                    self.lines.decode(input).or(Err(BadLine::NotUtf8)).transpose()?,
                ));
            }
            let frame = if plain > 0 {
                let frame = self.append(&input[..plain]);
                input.advance(plain);
                frame
            } else {
                let consumed = self.filter.feed(byte);
                input.advance(usize::from(matches!(consumed, Consumed::Yes(_))));
                let (Consumed::Yes(key) | Consumed::No(key)) = consumed;
                key.and_then(|key| self.press(key))
            };
            if frame.is_some() {
                return frame;
            }
        }
        None
    }

    /// Like [`next`](Self::next) once no more input will come: a last line needs no line end.
    pub fn last(&mut self, input: &mut BytesMut) -> Option<Frame> {
        self.next(input).or_else(|| (!self.typed.is_empty()).then(|| self.press(Input::Enter))?)
    }

    fn is_between_lines(&self) -> bool {
        self.typed.is_empty() && !self.overflowed && !self.first_line
    }

    fn press(&mut self, key: Input) -> Option<Frame> {
        if self.options.sends_keys() {
            let pressed = match key {
                Input::Text(byte) => return self.character(byte).map(Frame::Key),
                Input::Enter => Some(Key::Enter),
                Input::Backspace => Some(Key::Backspace),
                Input::Delete => Some(Key::Delete),
                Input::Home => Some(Key::Home),
                Input::End => Some(Key::End),
                Input::EraseLine => Some(Key::EraseLine),
                Input::Arrow(direction) => Some(Key::Arrow(direction)),
                _ => None,
            };
            if let Some(pressed) = pressed {
                self.typed.clear();
                return Some(Frame::Key(pressed));
            }
        }
        match key {
            Input::Text(byte) => return self.append(&[byte]),
            Input::Enter => {
                self.typed.put_u8(b'\n');
                let frame = self.frame();
                self.overflowed = false;
                return frame;
            }
            Input::Backspace => {
                let is_continuation = |byte: &u8| byte & 0b1100_0000 == 0b1000_0000;
                let start = self.typed.iter().rposition(|byte| !is_continuation(byte));
                self.typed.truncate(start.unwrap_or(0));
            }
            Input::EraseLine => self.erase_line(),
            Input::Interrupt => {
                self.erase_line();
                return Some(Frame::Interrupt);
            }
            Input::CtrlD if self.overflowed || !self.typed.is_empty() => {}
            Input::CtrlD | Input::EndOfFile => return Some(Frame::EndOfInput),
            Input::Delete | Input::Home | Input::End | Input::Arrow(_) => {}
            Input::Size(size) => return Some(Frame::Size(size)),
            Input::Negotiation(verb, option) => {
                let answer = self.options.answer(verb, option)?;
                self.interrupt_due = self.filter.release_interrupt();
                return Some(Frame::Telnet(answer));
            }
        }
        None
    }

    /// Returns the character that this byte completes, if any. Invalid UTF-8 is dropped.
    fn character(&mut self, byte: u8) -> Option<Key> {
        self.typed.put_u8(byte);
        let typed = match str::from_utf8(&self.typed) {
            Ok(text) => text.chars().next_back(),
            Err(error) if error.error_len().is_none() => return None,
            Err(_) => byte.is_ascii().then_some(byte.into()),
        };
        self.typed.clear();
        match typed? {
            '\t' => Some(Key::Tab),
            c if c.is_control() => control_key(c),
            c => Some(Key::Character(c)),
        }
    }

    fn append(&mut self, text: &[u8]) -> Option<Frame> {
        self.typed.extend_from_slice(text);
        while self.typed.starts_with(BYTE_ORDER_MARK) {
            self.typed.advance(BYTE_ORDER_MARK.len());
        }
        (self.typed.len() > MAX_LINE).then(|| self.frame())?
    }

    fn erase_line(&mut self) {
        self.typed.clear();
        self.lines = LinesCodec::new_with_max_length(MAX_LINE);
        self.overflowed = false;
    }

    fn frame(&mut self) -> Option<Frame> {
        if std::mem::take(&mut self.first_line) && is_http_request(&self.typed) {
            self.typed.clear();
            return Some(Frame::Http);
        }
        Some(Frame::Line(match self.lines.decode(&mut self.typed) {
            Ok(line) => Ok(line?),
            Err(LinesCodecError::Io(_)) => Err(BadLine::NotUtf8),
            Err(LinesCodecError::MaxLineLengthExceeded) => {
                // `lines` now discards up to the next line end.
                self.typed.clear();
                self.overflowed = true;
                Err(BadLine::TooLong)
            }
        }))
    }
}

/// The editing key that a control character stands for in a shell.
fn control_key(c: char) -> Option<Key> {
    // A terminal sends Ctrl and a letter as that letter's code less 64.
    Some(match u8::try_from(c).ok()? ^ 64 {
        b'A' => Key::Home,
        b'B' => Key::Arrow(Direction::Left),
        b'E' => Key::End,
        b'F' => Key::Arrow(Direction::Right),
        b'K' => Key::EraseToEnd,
        b'N' => Key::LaterLine,
        b'P' => Key::EarlierLine,
        b'W' => Key::EraseWord,
        _ => return None,
    })
}

/// Whether a line is an HTTP request. A web page can make the path so long that the line is cut off
/// before `HTTP/`, so a long line is judged by its start alone.
fn is_http_request(line: &[u8]) -> bool {
    let is_long = line.len() > MAX_LINE;
    let line = String::from_utf8_lossy(line);
    line.split_once(' ').is_some_and(|(method, rest)| {
        HTTP_METHODS.contains(&method)
            && (rest.contains(" HTTP/") || is_long && rest.starts_with('/'))
    })
}

#[cfg(test)]
mod tests;
