//! What a room sends to one guest.

use std::sync::Arc;

use super::Presence;
use crate::play::Question;
use crate::protocol::Message;

#[derive(Clone, Debug)]
pub enum Content {
    Message(Arc<Message>),
    /// An event that the next of its kind makes worthless.
    Standings(Arc<Message>),
    /// The coach's answer to this is the reply. A room waits for no search.
    Question(Box<Question>),
}

impl From<Message> for Content {
    fn from(message: Message) -> Self {
        Self::Message(message.into())
    }
}

#[derive(Clone, Debug)]
pub struct Delivery {
    pub content: Content,
    /// Where the guest stands once it is sent.
    pub presence: Presence,
    /// It is the reply that lets the guest in to play.
    pub grants_place: bool,
}

impl Delivery {
    pub fn new(content: impl Into<Content>, presence: Presence) -> Self {
        Self { content: content.into(), presence, grants_place: false }
    }

    pub fn message(&self) -> Option<&Message> {
        match &self.content {
            Content::Message(message) | Content::Standings(message) => Some(message),
            Content::Question(_) => None,
        }
    }

    pub fn is_event(&self) -> bool {
        self.message().is_some_and(Message::is_event)
    }
}
