//! Runs one player's errands, and holds their link to a room.

mod grading;
mod keeping;
mod visiting;

use std::future::pending;
use std::sync::Arc;

use super::Hub;
use super::link::Link;
use crate::player::{Errand, Language, Player};
use crate::protocol::{Fault, Message, Output, Pass, Refusal};
use crate::race::{Ask, Presence, Settings};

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

pub struct Session {
    pub player: Player,
    hub: Arc<Hub>,
    link: Option<Link>,
    /// What the room has left to be done before its reply can be sent.
    pending: Option<Box<Errand>>,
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
            pending: None,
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

    /// Whether a line is still with the room, so that later lines must wait.
    pub fn is_busy(&self) -> bool {
        self.link.as_ref().is_some_and(Link::is_awaiting_reply)
    }

    /// Waits for the room's next message and passes it to the player. It is safe to cancel.
    pub async fn listen(&mut self) -> Result<(), Cut> {
        let Some(link) = &mut self.link else { return pending().await };
        let delivery = link.next().await.or(Err(Cut::TooSlow))?;
        if delivery.presence == Presence::Outside && !link.is_awaiting_reply() {
            self.link = None;
        }
        let is_replaced = delivery.presence == Presence::Replaced;
        self.pending = self.player.receive(delivery).map(Box::new).or(self.pending.take());
        if is_replaced { Err(Cut::Replaced) } else { Ok(()) }
    }

    /// An errand that must be run before the next line.
    pub fn take_pending(&mut self) -> Option<Box<Errand>> {
        self.pending.take()
    }

    /// Does an errand, or hands it to the room, whose reply [`listen`](Self::listen) brings.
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
            Errand::Coach(question) => return self.hub.coach(question).await.map(Some),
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
