//! Replies and events as values, before they are rendered as text or JSON.

use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};
use smallvec::SmallVec;

use super::{Fields, Row, Table, Value};

/// A picture that is drawn in text mode only. It must hold no user's text.
pub trait Drawing: Debug + Send + Sync {
    fn lines(&self, color: bool) -> Vec<String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Err,
    Event,
}

/// What a reply shows above its last line.
#[derive(Clone, Debug, Default)]
pub(super) struct Body {
    /// Shown to people in place of the table.
    pub lines: Vec<String>,
    /// The lines are paragraphs, which text mode wraps.
    pub wraps: bool,
    pub table: Option<Table>,
    /// Text mode only. A client gets the same data in fields.
    pub drawing: Option<Arc<dyn Drawing>>,
}

/// A reply or an event. It is boxed because it is passed along many times on the way to the wire.
#[derive(Clone, Debug)]
#[must_use]
pub struct Message(pub(super) Box<Parts>);

#[derive(Clone, Debug)]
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

    #[inline]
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

    pub fn with_fields_of(mut self, other: &Self) -> Self {
        self.0.fields.extend(other.0.fields.iter().cloned());
        self
    }

    /// Sets the prose, which is for people.
    pub fn with_prose(mut self, prose: impl Into<Cow<'static, str>>) -> Self {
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

    pub fn with_table(mut self, table: Table) -> Self {
        self.body().table = Some(table);
        self
    }

    pub fn with_drawing(mut self, drawing: impl Drawing + 'static) -> Self {
        self.body().drawing = Some(Arc::new(drawing));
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

    pub fn prose(&self) -> &str {
        &self.0.prose
    }

    /// The lines or paragraphs for people.
    pub fn lines(&self) -> &[String] {
        self.0.body.as_ref().map_or(&[], |body| &body.lines)
    }

    pub fn table(&self) -> Option<&Table> {
        self.0.body.as_ref()?.table.as_ref()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.table().into_iter().flat_map(Table::objects)
    }

    /// The fields, as `key=value` with spaces between.
    pub fn fields_text(&self) -> String {
        self.0.fields.iter().map(|(key, value)| format!("{key}={value}")).join(" ")
    }
}

impl Fields for Message {
    fn field(&self, key: &str) -> Option<&Value> {
        self.0.fields.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }
}

/// A message without its body, as a JSON object.
pub(super) struct Head<'a>(pub &'a Message);

impl Serialize for Head<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Parts { status, word, fields, prose, .. } = &*self.0.0;
        let mut object = to.serialize_map(None)?;
        object.serialize_entry("status", status)?;
        object.serialize_entry("word", word)?;
        for (key, value) in fields {
            object.serialize_entry(key, value)?;
        }
        if !prose.is_empty() {
            object.serialize_entry("message", prose)?;
        }
        object.end()
    }
}

/// A number with its noun, for prose: "1 try", "2 tries".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
