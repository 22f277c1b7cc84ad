//! A message of any kind, and the ways to make one.

use std::borrow::Cow;

use serde::Serialize;

use super::{Event, Reply};
use crate::games::GameReply;
use crate::protocol::{AnyTable, Envelope, Fault, Refusal, Tabular};

/// A reply, a refusal or an event, with its words for people.
///
/// ```
/// use bullpen_core::message::{Event, Output};
///
/// let mut output = Output::default();
/// output.send(&Event::Countdown { seconds: 3 }.with_prose("Get ready."));
/// assert_eq!(output.take_text(), "* countdown seconds=3 -- Get ready.\r\n");
/// ```
pub type Message = Envelope<Payload>;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Payload {
    Ok(Reply),
    Err(Box<Fault>),
    Event(Event),
}

impl Message {
    pub fn reply(&self) -> Option<&Reply> {
        match &self.payload {
            Payload::Ok(reply) => Some(reply),
            _ => None,
        }
    }

    pub fn event(&self) -> Option<&Event> {
        match &self.payload {
            Payload::Event(event) => Some(event),
            _ => None,
        }
    }

    pub fn is_event(&self) -> bool {
        self.event().is_some()
    }

    pub fn as_refusal(&self) -> Option<Refusal> {
        let Payload::Err(fault) = &self.payload else { return None };
        Some(Envelope::new(Fault::clone(fault)).with_prose(self.prose().to_owned()).into())
    }

    #[inline]
    pub fn table(&self) -> Option<&dyn AnyTable> {
        match &self.payload {
            Payload::Ok(reply) => reply.table(),
            Payload::Event(event) => event.table(),
            Payload::Err(_) => None,
        }
    }
}

impl From<Reply> for Message {
    fn from(it: Reply) -> Self {
        Self::new(Payload::Ok(it))
    }
}

impl Reply {
    pub fn with_prose(self, prose: impl Into<Cow<'static, str>>) -> Message {
        Message::from(self).with_prose(prose)
    }
}

impl From<Event> for Message {
    fn from(it: Event) -> Self {
        Self::new(Payload::Event(it))
    }
}

impl Event {
    pub fn with_prose(self, prose: impl Into<Cow<'static, str>>) -> Message {
        Message::from(self).with_prose(prose)
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Self {
        refusal.into_envelope().map(Box::new).map(Payload::Err)
    }
}

impl From<Envelope<Reply>> for Message {
    fn from(reply: Envelope<Reply>) -> Self {
        reply.map(Payload::Ok)
    }
}

impl<T: Into<GameReply>> From<Envelope<T>> for Message {
    #[inline]
    fn from(reply: Envelope<T>) -> Self {
        reply.map(|it| Payload::Ok(Reply::Game(it.into())))
    }
}
