//! Replies and events as values, before they are rendered as text or JSON.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};
use smallvec::SmallVec;

use super::{Picture, Table};
use crate::game::bulls::Code;
use crate::game::sudoku::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Err,
    Event,
}

/// The value of a field or a table cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `-` in text and `null` in JSON.
    Nothing,
    Flag(bool),
    Count(i64),
    Decimal(f64),
    Code(Code),
    Text(Cow<'static, str>),
}

impl Value {
    /// A number to two decimal places.
    pub fn rounded(number: f64) -> Self {
        Self::Decimal((number * 100.0).round() / 100.0)
    }
}

macro_rules! value_from {
    ($($type:ty => $make:expr,)*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from! {
    bool => Value::Flag,
    i64 => Value::Count,
    u8 => |n| Value::Count(i64::from(n)),
    u32 => |n| Value::Count(i64::from(n)),
    usize => |n| Value::Count(n as i64),
    Duration => |time: Duration| Value::Decimal(time.as_millis() as f64 / 1000.0),
    Code => Value::Code,
    &Grid => |grid: &Grid| grid.to_string().into(),
    &'static str => |text| Value::Text(Cow::Borrowed(text)),
    String => |text| Value::Text(Cow::Owned(text)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("-"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Decimal(number) => number.fmt(f),
            Self::Code(code) => code.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nothing => to.serialize_none(),
            Self::Flag(flag) => to.serialize_bool(*flag),
            Self::Count(count) => to.serialize_i64(*count),
            Self::Decimal(number) => to.serialize_f64(*number),
            Self::Code(code) => to.collect_str(code),
            Self::Text(text) => to.serialize_str(text),
        }
    }
}

/// What a reply shows above its last line.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Body {
    /// Shown to people in place of the table.
    pub lines: Vec<String>,
    /// The lines are paragraphs, which text mode wraps.
    pub wraps: bool,
    pub table: Option<Arc<Table>>,
    /// Drawn in text mode only. A script has the same in fields.
    pub picture: Option<Picture>,
}

/// A reply or an event. It is boxed because it is passed along many times on the way to the wire.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Message(pub(super) Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Parts {
    pub status: Status,
    pub word: &'static str,
    pub fields: SmallVec<[(&'static str, Value); 4]>,
    pub prose: Cow<'static, str>,
    pub body: Option<Box<Body>>,
}

impl Message {
    #[inline]
    pub(super) fn new(status: Status, word: &'static str) -> Self {
        Self(Box::new(Parts {
            status,
            word,
            fields: SmallVec::new(),
            prose: Cow::Borrowed(""),
            body: None,
        }))
    }

    pub fn ok(word: &'static str) -> Self {
        Self::new(Status::Ok, word)
    }

    pub fn event(word: &'static str) -> Self {
        Self::new(Status::Event, word)
    }

    #[inline]
    pub fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.0.fields.push((key, value.into()));
        self
    }

    /// Adds a field only if there is a value for it.
    pub fn with_some(self, key: &'static str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Sets the prose, which is for people.
    pub fn saying(mut self, prose: impl Into<Cow<'static, str>>) -> Self {
        self.0.prose = prose.into();
        self
    }

    pub fn with_lines(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.body().lines.extend(lines.into_iter().map(Into::into));
        self
    }

    pub fn with_paragraphs(mut self, paragraphs: impl IntoIterator<Item = String>) -> Self {
        self.body().wraps = true;
        self.with_lines(paragraphs)
    }

    pub fn with_table(mut self, table: impl Into<Arc<Table>>) -> Self {
        self.body().table = Some(table.into());
        self
    }

    pub fn with_picture(mut self, picture: Picture) -> Self {
        self.body().picture = Some(picture);
        self
    }

    fn body(&mut self) -> &mut Body {
        self.0.body.get_or_insert_default()
    }

    pub fn is_event(&self) -> bool {
        self.status() == Status::Event
    }

    pub fn status(&self) -> Status {
        self.0.status
    }

    pub fn word(&self) -> &'static str {
        self.0.word
    }

    pub fn field(&self, key: &str) -> Option<&Value> {
        self.0.fields.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Parts { status, word, fields, prose, body } = &*self.0;
        let mut object = to.serialize_map(None)?;
        object.serialize_entry("status", status)?;
        object.serialize_entry("word", word)?;
        for (key, value) in fields {
            object.serialize_entry(key, value)?;
        }
        if !prose.is_empty() {
            object.serialize_entry("message", prose)?;
        }
        if let Some(body) = body {
            if let Some(table) = &body.table {
                object.serialize_entry("rows", table)?;
            }
            if !body.lines.is_empty() {
                object.serialize_entry("lines", &body.lines)?;
            }
        }
        object.end()
    }
}

/// A number with its noun, for prose: "1 try", "2 tries".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
