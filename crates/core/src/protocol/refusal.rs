//! The `ERR` replies.

use std::borrow::Cow;

use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use super::{Cause, Envelope};

/// The word of an `ERR` reply. A game may have more of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames, serde::Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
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
        Refusal::of(ErrorWord::Shared(self), None, prose.into())
    }
}

impl Cause {
    /// A refusal that has this `reason=`, and the word that goes with it.
    pub fn because(self, prose: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal::of(ErrorWord::Shared(self.code()), Some(self), prose.into())
    }

    fn code(self) -> ErrorCode {
        use Cause::*;
        match self {
            Rounds | RoomSize | Memory | Rooms | Knockout | Moves | Busy | Slowed | ExportSize
            | Pupils => ErrorCode::LimitReached,
            InRound | ChoseCode | PairsSet | HintsOff | RoundStarted | NotChoosing | NoTeams
            | NoBracket | NoHint | GameUnfinished | MatchUnfinished | Graded | PuzzleInRace
            | Bot | NotPupil => ErrorCode::NotAllowed,
            RoundsPlayed | NotLatest | MidMatch | BadCode | ChosenCode | Title | List => {
                ErrorCode::BadOption
            }
            Nobody | Duel | KnockoutTooSmall | OpponentLeft | NoOpponent | UnknownName => {
                ErrorCode::NoPlayer
            }
            CodeShort | CodeLong | CodeCharacter | CodeOrder => ErrorCode::NoRoom,
            Seats | Bots => ErrorCode::RoomFull,
            ForTwo | HasSeat | NeedsCard => ErrorCode::RoomLocked,
            OwnerOffline => ErrorCode::NameTaken,
            Closed | SeatGone => ErrorCode::BadResume,
            Damaged | StoreFull => ErrorCode::StoreFailed,
            Invisible | Long | Blank | Offensive => ErrorCode::BadName,
            Clash | NoSolution | SeveralSolutions | Full | TooHard | BadGrid | WrongSolution
            | BadLine | BadRows | Empty | SameName | Unreadable | OtherPuzzle | WrongCount
            | TooManyEntries => ErrorCode::BadPuzzle,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum ErrorWord {
    Shared(ErrorCode),
    /// One of a game's own.
    Game(&'static str),
}

/// The fields of an `ERR` reply.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fault {
    #[cfg_attr(test, ts(type = "ErrorWord"))]
    pub word: ErrorWord,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub reason: Option<Cause>,
    /// With `line-too-long`, the most bytes in a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub limit: Option<usize>,
    /// With `repeated-digit`, the guess as it was padded with zeros.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub guess: Option<String>,
    /// With `unknown-command`, the nearest command. With `name-taken`, a free name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub suggest: Option<String>,
    /// With `no-attempts`, the student's mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub score: Option<f64>,
}

/// An `ERR` reply. Whatever returns one has changed nothing.
///
/// It is boxed so that a `Result` with it is small.
#[derive(Clone, Debug)]
pub struct Refusal(Box<Envelope<Fault>>);

impl Refusal {
    /// A refusal with one of a game's own words.
    pub fn new(word: impl Into<&'static str>, prose: impl Into<Cow<'static, str>>) -> Self {
        Self::of(ErrorWord::Game(word.into()), None, prose.into())
    }

    fn of(word: ErrorWord, reason: Option<Cause>, prose: Cow<'static, str>) -> Self {
        let fault = Fault { word, reason, limit: None, guess: None, suggest: None, score: None };
        Self(Box::new(Envelope::new(fault).with_prose(prose)))
    }

    pub fn with_limit(mut self, limit: usize) -> Self {
        self.0.payload.limit = Some(limit);
        self
    }

    pub fn with_guess(mut self, guess: String) -> Self {
        self.0.payload.guess = Some(guess);
        self
    }

    pub fn with_score(mut self, score: f64) -> Self {
        self.0.payload.score = Some(score);
        self
    }

    pub fn suggesting(mut self, suggestion: impl ToString) -> Self {
        self.0.payload.suggest = Some(suggestion.to_string());
        self
    }

    pub fn with_prose(self, prose: String) -> Self {
        self.into_envelope().with_prose(prose).into()
    }

    pub fn fault(&self) -> &Fault {
        &self.0.payload
    }

    pub fn is(&self, code: ErrorCode) -> bool {
        self.fault().word == ErrorWord::Shared(code)
    }

    pub fn prose(&self) -> &str {
        self.0.prose()
    }

    pub fn into_prose(self) -> String {
        self.prose().to_owned()
    }

    pub fn into_envelope(self) -> Envelope<Fault> {
        *self.0
    }
}

impl PartialEq for Refusal {
    fn eq(&self, other: &Self) -> bool {
        self.fault().word == other.fault().word && self.prose() == other.prose()
    }
}

impl From<Envelope<Fault>> for Refusal {
    fn from(envelope: Envelope<Fault>) -> Self {
        Self(Box::new(envelope))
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
