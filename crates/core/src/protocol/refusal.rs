//! The `ERR` replies.

use std::borrow::Cow;

use strum::{IntoStaticStr, VariantNames};

use super::{Message, Status, Value};

/// The word of an `ERR` reply. A game may have more of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ErrorCode {
    UnknownCommand,
    LineTooLong,
    BadEncoding,
    BadOption,
    NotAllowed,
    LimitReached,
    StoreFailed,
    Failed,
    NoGame,
    WrongGame,
    NoPuzzle,
    BadPuzzle,
    BadResume,
    NoRoom,
    InRoom,
    RoomLocked,
    RoomFull,
    NameTaken,
    BadName,
    NotHost,
    NoSeat,
    NoPlayer,
    NoRound,
    RoundRunning,
    Paused,
    RaceOver,
    BadToken,
    NoAttempts,
    PastDue,
    GameOpen,
}

impl ErrorCode {
    /// A refusal whose prose names the cause and says what to type instead.
    pub fn because(self, prose: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::new(self, prose)
    }
}

/// An `ERR` reply. Whatever returns one has changed nothing.
#[derive(Clone, Debug)]
pub struct Refusal(Message);

impl Refusal {
    pub fn new(word: impl Into<&'static str>, prose: impl Into<Cow<'static, str>>) -> Self {
        Self(Message::new(Status::Err, word.into()).with_prose(prose))
    }

    pub fn with(self, key: &'static str, value: impl Into<Value>) -> Self {
        Self(self.0.with(key, value))
    }

    pub fn is(&self, code: ErrorCode) -> bool {
        self.0.word() == <&str>::from(code)
    }

    pub fn into_prose(self) -> String {
        self.0.0.prose.into_owned()
    }
}

impl Message {
    pub fn as_refusal(&self) -> Option<Refusal> {
        (self.status() == Status::Err).then(|| Refusal(self.clone()))
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Self {
        refusal.0
    }
}

/// Somebody's text made fit for prose: in quotes, short, and with no control characters.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 24;
    let printable = |c: char| c.is_ascii_graphic() || c.is_alphanumeric() || c == ' ';
    let shown: String =
        text.chars().take(SHOWN).map(|c| if printable(c) { c } else { '?' }).collect();
    let cut = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("\"{shown}{cut}\"")
}
