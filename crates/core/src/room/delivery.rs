//! What a room sends to one member.

use std::sync::Arc;

use super::{LargeExport, Presence};
use crate::games::Question;
use crate::message::{Event, Message};

#[derive(Clone, Debug)]
pub enum Content {
    Message(Arc<Message>),
    /// An event that a newer one of its kind replaces, if it has not been read.
    Standings(Arc<Message>),

    /// The coach's answer to this is the reply. The connection asks for it, so the room need not wait.
    Question(Box<Question>),
    /// The connection makes this reply from the store.
    LargeExport(LargeExport),
}

impl From<Message> for Content {
    fn from(message: Message) -> Self {
        Self::Message(message.into())
    }
}

#[derive(Clone, Debug)]
pub struct Delivery {
    pub content: Content,
    /// Where the member stands once it is sent.
    pub presence: Presence,
    /// It is the reply that gives the member a seat, or returns them to their place.
    pub gives_seat: bool,
    /// The member is the host, with or without a seat.
    pub is_host: bool,
}

impl Delivery {
    pub fn new(content: impl Into<Content>, presence: Presence) -> Self {
        Self { content: content.into(), presence, gives_seat: false, is_host: false }
    }

    pub fn message(&self) -> Option<&Message> {
        match &self.content {
            Content::Message(message) | Content::Standings(message) => Some(message),
            Content::Question(_) | Content::LargeExport(_) => None,
        }
    }

    pub fn event(&self) -> Option<&Event> {
        self.message()?.event()
    }

    pub fn is_event(&self) -> bool {
        self.event().is_some()
    }
}
