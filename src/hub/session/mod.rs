//! Runs one player's errands, and holds their link to a room.

mod grading;
mod keeping;
mod visiting;

use std::future::pending;
use std::sync::Arc;

use futures::future::{BoxFuture, OptionFuture};

use super::Hub;
use super::link::Link;
use crate::play::Question;
use crate::player::{Errand, Language, Player};
use crate::protocol::{Fault, Message, Output, Pass, Refusal};
use crate::race::{Ask, Delivery, Presence, Settings};

/// Whether a connection goes on after an errand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Close,
}

/// Why a room has cut a connection off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    TooSlow,
    /// The player has been told.
    Replaced,
}

/// A reply that the coach has yet to give.
struct Coaching {
    answer: BoxFuture<'static, Result<Message, Refusal>>,
    /// A hint is a move, and the events that a move causes come after its reply. Nothing waits for
    /// a review, since a whole class asks for one just before the next round starts.
    holds_events: bool,
}

pub struct Session {
    pub player: Player,
    hub: Arc<Hub>,
    link: Option<Link>,
    coaching: Option<Coaching>,
    token: Option<Pass>,
    visits: u16,
    kept: u16,
    wrong_codes: u8,
}

impl Session {
    pub fn new(hub: Arc<Hub>, language: Language) -> Self {
        Self {
            player: Player::new(language),
            hub,
            link: None,
            coaching: None,
            token: None,
            visits: 0,
            kept: 0,
            wrong_codes: 0,
        }
    }

    /// Ends the session, keeping any seat, and returns what has yet to be sent.
    pub fn into_output(self) -> Output {
        self.player.output
    }

    pub fn is_in_room(&self) -> bool {
        self.link.is_some()
    }

    /// Whether [`listen`](Self::listen) could hear anything.
    pub fn expects_news(&self) -> bool {
        self.is_in_room() || self.coaching.is_some()
    }

    /// Whether a line is still with the room or the coach, so that later lines must wait.
    pub fn is_busy(&self) -> bool {
        self.coaching.is_some() || self.link.as_ref().is_some_and(Link::is_awaiting_reply)
    }

    /// Passes the next message from the room or the coach to the player. It is safe to cancel.
    pub async fn listen(&mut self) -> Result<(), Cut> {
        let holds_events = self.coaching.as_ref().is_some_and(|it| it.holds_events);
        let answer = OptionFuture::from(self.coaching.as_mut().map(|it| &mut it.answer));
        let link = self.link.as_mut().filter(|_| !holds_events);
        tokio::select! {
            biased;
            Some(answer) = answer => {
                self.coaching = None;
                self.player.output.send(&answer.unwrap_or_else(Message::from));
                Ok(())
            }
            Some(delivery) = OptionFuture::from(link.map(Link::next)) => {
                self.hear(delivery.or(Err(Cut::TooSlow))?)
            }
            else => pending().await,
        }
    }

    fn hear(&mut self, delivery: Delivery) -> Result<(), Cut> {
        let presence = delivery.presence;
        self.link.take_if(|link| presence == Presence::Outside && !link.is_awaiting_reply());
        if let Some(question) = self.player.receive(delivery) {
            self.ask_coach(question);
        }
        if presence == Presence::Replaced { Err(Cut::Replaced) } else { Ok(()) }
    }

    fn ask_coach(&mut self, question: Box<Question>) {
        let (hub, holds_events) = (self.hub.clone(), matches!(*question, Question::Hint(_)));
        let answer = Box::pin(async move { hub.coach(question).await });
        self.coaching = Some(Coaching { answer, holds_events });
    }

    /// Does an errand, or hands it to the room or the coach, whose reply [`listen`](Self::listen) brings.
    pub async fn run(&mut self, errand: Errand) -> Flow {
        let closes = matches!(errand, Errand::Quit | Errand::HangUp);
        if let Some(reply) = self.attempt(errand).await.unwrap_or_else(|no| Some(no.into())) {
            self.player.output.send(&reply);
        }
        if closes { Flow::Close } else { Flow::Continue }
    }

    /// Returns the reply, unless it reaches the player another way.
    async fn attempt(&mut self, errand: Errand) -> Result<Option<Message>, Refusal> {
        match errand {
            Errand::Quit => {
                self.leave().await;
                return Ok(Some(Message::ok("bye")));
            }
            Errand::Deal(recipe) => {
                let puzzle = self.hub.deal(recipe.clone()).await?;
                return Ok(Some(self.player.begin(puzzle, &recipe)));
            }
            Errand::Puzzles(page) => {
                return self.hub.consult(move |shelf| Ok(Some(shelf.open()?.list(page)))).await;
            }
            Errand::Keep(game, pass) => {
                let pass = self.keep(*game, pass).await?;
                return Ok(Some(self.player.kept(pass)));
            }
            Errand::Resume(pass) => return self.resume(pass).await,
            Errand::Coach(question) => self.ask_coach(question),
            Errand::Login(token) => return self.login(token).await.map(Some),
            Errand::Graded(command) => return self.graded(command).await.map(Some),
            Errand::Supply(need) => {
                let outcome = self.supply(need).await;
                self.player.supply(outcome);
            }
            Errand::HangUp => {}
            Errand::Ask(ask) => {
                let outside =
                    || Fault::NoRoom.because("You are not in a room. Type JOIN, HOST or RACE.");
                self.link.as_mut().ok_or_else(outside)?.ask(ask);
            }
            Errand::Host(setup) => {
                let settings = Settings::default().with(*setup)?;
                // A bad puzzle is better found now than with the class waiting.
                self.hub.deal(settings.recipe.clone()).await?;
                self.host(settings).await?;
            }
            Errand::Join(code, name) => self.visit(code, Ask::Join(name)).await?,
            Errand::Watch(code) => self.visit(code, Ask::Watch).await?,
            Errand::Race(name) => self.race(name).await?,
        }
        Ok(None)
    }
}
