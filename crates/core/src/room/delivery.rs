//! What a room sends to one member.

use std::sync::Arc;

use super::{DeckRequest, ExportRequest, PastGameRequest, Presence};
use crate::games::Question;
use crate::message::{Event, Message};

#[derive(Clone, Debug)]
pub enum Content {
    Message(Arc<Message>),
    /// A standings event. A newer one replaces it in the outbox if it has not been read.
    Standings(Arc<Message>),

    /// A question for the coach, whose answer is the reply. The connection puts the question, so
    /// that the room does not wait for the search.
    Question(Box<Question>),
    /// The connection makes this reply from the store.
    Export(ExportRequest),
    /// It makes this one from the store too.
    PastGame(Box<PastGameRequest>),
    /// The connection has these slides made, and brings them back to the room, which then replies.
    Deck(Box<DeckRequest>),
}

impl From<Message> for Content {
    fn from(message: Message) -> Self {
        Self::Message(message.into())
    }
}

#[derive(Clone, Debug)]
pub struct Delivery {
    pub content: Content,
    /// The member's place in the room as of this message.
    pub presence: Presence,
    /// Whether this is the reply that seats the member, or that resumes their place.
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
            Content::Question(_) | Content::Export(_) | Content::PastGame(_) | Content::Deck(_) => {
                None
            }
        }
    }

    pub fn event(&self) -> Option<&Event> {
        self.message()?.event()
    }

    pub fn is_event(&self) -> bool {
        self.event().is_some()
    }
}
