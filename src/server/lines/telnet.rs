//! Undoes what terminals and telnet clients add to the text that a person types.

use bullpen_core::protocol::{Direction, Size};
use smallvec::SmallVec;

use super::options::{DONT, IAC, WILL, WINDOW_SIZE};

const BEGIN_SUB: u8 = 250;
const ERASE_LINE: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
const INTERRUPT: u8 = 244;
const BREAK: u8 = 243;
const END_SUB: u8 = 240;
const ABORT: u8 = 238;
const SUSPEND: u8 = 237;
const END_OF_FILE: u8 = 236;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_Z: u8 = 0x1a;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

/// What a byte, or the sequence that it completes, means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Text(u8),
    Enter,
    Backspace,
    EraseLine,
    Interrupt,
    /// Ctrl-D, which ends the input only on an empty line.
    CtrlD,
    EndOfFile,
    Delete,
    Home,
    End,
    Arrow(Direction),
    /// WILL, WONT, DO or DONT, and an option.
    Negotiation(u8, u8),
    Size(Size),
}

/// Whether the filter used a byte up, and any input that the byte completed.
pub enum Consumed {
    /// The byte is used up.
    Yes(Option<Input>),
    /// The byte ended an earlier sequence without being part of it, and is to be fed again.
    No(Option<Input>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Text,
    /// After CR, which LF or NUL may follow as part of the same line end.
    Return,
    Escape,
    /// In an arrow key or the like.
    EscapeSequence {
        last: u8,
    },
    Command,
    Option {
        verb: u8,
    },
    /// In a subnegotiation, which may last `budget` more bytes. Without that limit, stray bytes
    /// could open one that swallows all later input.
    Sub {
        budget: u8,
        after_iac: bool,
    },
}

#[derive(Debug, Default)]
pub struct Filter {
    state: State,
    /// Whether an interrupt is waiting to be passed on. After Ctrl-C, telnet hides all output until
    /// the server answers its timing mark, so an earlier reply to the interrupt would be lost.
    held_interrupt: bool,
    /// The first bytes of the current subnegotiation, which are enough to hold a window size.
    sub: SmallVec<[u8; 8]>,
}

impl Filter {
    /// How many of the first bytes are plain text, which needs no [`feed`](Self::feed).
    pub fn plain_prefix(&self, bytes: &[u8]) -> usize {
        if self.state != State::Text || self.held_interrupt {
            return 0;
        }
        bytes.iter().take_while(|&&byte| byte >= b' ' && byte != DELETE && byte != IAC).count()
    }

    /// Returns whether an interrupt was held, and clears it. Call it after answering the timing
    /// mark.
    pub fn release_interrupt(&mut self) -> bool {
        std::mem::take(&mut self.held_interrupt)
    }

    pub fn feed(&mut self, byte: u8) -> Consumed {
        match (std::mem::take(&mut self.state), byte) {
            (State::Text, IAC) => self.enter(State::Command),
            (State::Text, _) if self.release_interrupt() => Consumed::No(Some(Input::Interrupt)),
            (State::Text, _) => self.text(byte),
            (State::Return, b'\n' | 0) => Consumed::Yes(None),
            // A function key such as F6 has two digits, and must not be taken for the key of the second.
            (State::EscapeSequence { last: b'0'..=b'9' }, b'0'..=b'9') => {
                self.enter(State::EscapeSequence { last: b'0' })
            }
            (State::Escape, b'[' | b'O') | (State::EscapeSequence { .. }, 0x20..=0x3f) => {
                self.enter(State::EscapeSequence { last: byte })
            }
            (State::EscapeSequence { last }, 0x40..=0x7e) => Consumed::Yes(match (last, byte) {
                (_, b'A') => Some(Input::Arrow(Direction::Up)),
                (_, b'B') => Some(Input::Arrow(Direction::Down)),
                (_, b'C') => Some(Input::Arrow(Direction::Right)),
                (_, b'D') => Some(Input::Arrow(Direction::Left)),
                (b'3', b'~') => Some(Input::Delete),
                (_, b'H') | (b'1' | b'7', b'~') => Some(Input::Home),
                (_, b'F') | (b'4' | b'8', b'~') => Some(Input::End),
                _ => None,
            }),
            (State::Return | State::Escape | State::EscapeSequence { .. }, _) => Consumed::No(None),
            (State::Command, _) => self.command(byte),
            // No client negotiates options 10 and 13. These are stray bytes before a line end.
            (State::Option { .. }, b'\n' | b'\r') | (State::Sub { budget: 0, .. }, _) => {
                Consumed::No(Some(Input::Text(IAC)))
            }
            (State::Option { verb }, _) => Consumed::Yes(Some(Input::Negotiation(verb, byte))),
            (State::Sub { after_iac: true, .. }, END_SUB) => {
                Consumed::Yes(self.size().map(Input::Size))
            }
            (State::Sub { budget, after_iac }, _) => {
                // Telnet escapes a data byte of 255 by sending it twice.
                let after_iac = byte == IAC && !after_iac;
                if !after_iac && self.sub.len() < self.sub.inline_size() {
                    self.sub.push(byte);
                }
                self.enter(State::Sub { budget: budget - 1, after_iac })
            }
        }
    }

    fn size(&self) -> Option<Size> {
        let [WINDOW_SIZE, a, b, c, d] = self.sub[..] else { return None };
        Size::nearest(u16::from_be_bytes([a, b]).into(), u16::from_be_bytes([c, d]).into())
    }

    fn text(&mut self, byte: u8) -> Consumed {
        Consumed::Yes(Some(match byte {
            ESCAPE => return self.enter(State::Escape),
            b'\r' => {
                self.state = State::Return;
                Input::Enter
            }
            b'\n' => Input::Enter,
            BACKSPACE | DELETE => Input::Backspace,
            CTRL_U => Input::EraseLine,
            CTRL_C | CTRL_Z => Input::Interrupt,
            CTRL_D => Input::CtrlD,
            _ => Input::Text(byte),
        }))
    }

    fn command(&mut self, byte: u8) -> Consumed {
        Consumed::Yes(match byte {
            WILL..=DONT => return self.enter(State::Option { verb: byte }),
            BEGIN_SUB => {
                self.sub.clear();
                return self.enter(State::Sub { budget: u8::MAX, after_iac: false });
            }
            INTERRUPT | SUSPEND | BREAK | ABORT => {
                self.held_interrupt = true;
                Some(Input::EraseLine)
            }
            ERASE_LINE => Some(Input::EraseLine),
            ERASE_CHARACTER => Some(Input::Backspace),
            END_OF_FILE => Some(Input::EndOfFile),
            IAC => Some(Input::Text(IAC)),
            // Not a command at all, so the line is reported as badly encoded.
            ..END_OF_FILE => return Consumed::No(Some(Input::Text(IAC))),
            _ => None,
        })
    }

    fn enter(&mut self, state: State) -> Consumed {
        self.state = state;
        Consumed::Yes(None)
    }
}
