//! A reply or an event: a typed value for programs, and the words that go with it for people.

use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

/// A picture that is drawn in text mode only. It must hold no user's text.
pub trait Drawing: Debug + Send + Sync {
    fn lines(&self, color: bool) -> Vec<String>;
}

/// A payload, whose fields programs read, with the prose and lines that only people read.
#[derive(Clone, Debug)]
#[must_use]
pub struct Envelope<T> {
    pub payload: T,
    prose: Cow<'static, str>,
    /// Boxed because most messages have none.
    body: Option<Box<Body>>,
}

/// What a reply shows above its last line.
#[derive(Clone, Debug, Default)]
struct Body {
    /// Text mode shows these in place of the payload's table.
    lines: Vec<String>,
    are_paragraphs: bool,
    drawing: Option<Arc<dyn Drawing>>,
}

impl<T> Envelope<T> {
    #[inline]
    pub fn new(payload: T) -> Self {
        Self { payload, prose: Cow::Borrowed(""), body: None }
    }

    /// Changes the payload, and keeps the words.
    #[inline]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Envelope<U> {
        Envelope { payload: change(self.payload), prose: self.prose, body: self.body }
    }

    pub fn with_prose(mut self, prose: impl Into<Cow<'static, str>>) -> Self {
        self.prose = prose.into();
        self
    }

    pub fn with_lines(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.body.get_or_insert_default().lines.extend(lines.into_iter().map(Into::into));
        self
    }

    /// Adds lines that text mode wraps.
    pub fn with_paragraphs(mut self, paragraphs: impl IntoIterator<Item = String>) -> Self {
        self.body.get_or_insert_default().are_paragraphs = true;
        self.with_lines(paragraphs)
    }

    pub fn with_drawing(mut self, drawing: impl Drawing + 'static) -> Self {
        self.body.get_or_insert_default().drawing = Some(Arc::new(drawing));
        self
    }

    pub fn prose(&self) -> &str {
        &self.prose
    }

    /// The lines or paragraphs for people.
    pub fn lines(&self) -> &[String] {
        self.body.as_ref().map_or(&[], |body| &body.lines)
    }

    pub fn has_paragraphs(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.are_paragraphs)
    }

    pub fn drawing(&self) -> Option<&dyn Drawing> {
        self.body.as_ref()?.drawing.as_deref()
    }
}

/// A number with its noun, for prose: "1 try", "2 tries".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
