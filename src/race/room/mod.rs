//! A room's state machine: one request in, and its reply and events out.

mod hosting;
mod playing;
mod rounds;
mod seating;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rand::Rng;

use self::hosting::Obeyed;
use super::guests::{Guest, Guests};
use super::{Change, GuestId, Presence, Settings, Sheet, Time, standings};
use crate::game::{Puzzle, Recipe};
use crate::protocol::{Action, Fault, Message, Name, Refusal, RoomCode, RoomCommand};

/// What a connection can ask of a room. Each gets exactly one reply.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// Takes charge of a room that has just been opened.
    Host,
    Join(Option<Name>),
    /// Takes a seat in a race between strangers.
    Pair(Option<Name>),
    Act(Action),
    Command(RoomCommand),
    /// Gives up every role, to close the connection or go to another room.
    Quit,
}

/// A message for one guest, and where they stand once it is sent.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub message: Arc<Message>,
    pub presence: Presence,
}

/// A `START` that is waiting for its puzzle, which may take a worker and the disk to deal.
#[derive(Debug)]
#[must_use]
pub struct Order {
    from: GuestId,
    settings: Settings,
}

impl Order {
    pub fn recipe(&self) -> &Recipe {
        &self.settings.recipe
    }
}

type Answer = Result<Message, Refusal>;

#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    sheet: Sheet,
    guests: Guests,
    /// The host left on purpose, as opposed to losing their connection.
    host_left: bool,
    now: Time,
    deliveries: Vec<(GuestId, Delivery)>,
}

impl Room {
    pub fn new(code: RoomCode, sheet: Sheet) -> Self {
        Self {
            code,
            sheet,
            guests: Guests::default(),
            host_left: false,
            now: Time::ZERO,
            deliveries: Vec::new(),
        }
    }

    /// Moves the time on and does whatever is due. Call it before and after a run of requests.
    pub fn advance(&mut self, now: Time) {
        self.now = self.now.max(now);
        if self.round_deadline().is_some_and(|deadline| deadline <= self.now) {
            // Nobody asked for this, so there is nobody to refuse.
            let _ = self.end_round();
        }
        if self.expiry().is_some_and(|expiry| expiry <= self.now) {
            let _ = self.close("expired", "This room never started, so it has closed.");
        }
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn next_deadline(&self) -> Option<Time> {
        [self.round_deadline(), self.expiry()].into_iter().flatten().min()
    }

    /// Answers a request, or asks for the puzzle that it needs.
    pub fn handle(&mut self, from: GuestId, ask: &Ask, rng: &mut dyn Rng) -> Option<Order> {
        let first_event = self.deliveries.len();
        let answer = match ask {
            Ask::Quit => self.quit(from),
            _ if self.sheet.is_closed() => Err(RoomCode::missing(&self.code.to_string())),
            Ask::Host => Ok(self.take_charge(from)),
            Ask::Join(name) => self.join(from, name.clone(), rng),
            Ask::Pair(name) => self.pair(from, name.clone(), rng),
            Ask::Act(action) => self.act(from, action),
            Ask::Command(RoomCommand::Leave) => self.leave(from),
            Ask::Command(RoomCommand::Standings) => Ok(self.standings(Message::ok("standings"))),
            Ask::Command(RoomCommand::Control(control)) => match self.control(from, control) {
                Ok(Obeyed::Done(reply)) => Ok(reply),
                Ok(Obeyed::Ordered(settings)) => return Some(Order { from, settings }),
                Err(refusal) => Err(refusal),
            },
            Ask::Command(RoomCommand::Wait) => {
                self.wait(from);
                return None;
            }
        };
        self.reply(from, answer, first_event);
        None
    }

    /// Starts the round that an order was for. Nothing else may be handled in between.
    pub fn fill(&mut self, order: Order, puzzle: Result<Puzzle, Refusal>) {
        let first_event = self.deliveries.len();
        let answer = puzzle.and_then(|puzzle| self.start_round(order.settings, puzzle));
        self.reply(order.from, answer, first_event);
    }

    /// Sends a reply ahead of the events that its request caused.
    fn reply(&mut self, from: GuestId, answer: Answer, first_event: usize) {
        let reply = self.delivery(from, answer.unwrap_or_else(Message::from));
        self.deliveries.insert(first_event, reply);
    }

    /// Notes that a guest's connection is gone. Their seat is kept.
    pub fn disconnect(&mut self, guest: GuestId) {
        self.guests.drop(guest, self.now);
    }

    /// What is to be sent, in order.
    pub fn deliveries(&mut self) -> impl Iterator<Item = (GuestId, Delivery)> {
        self.deliveries.drain(..)
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    fn record(&mut self, change: Change) -> Result<(), Refusal> {
        Ok(self.sheet.apply(&change, self.now)?)
    }

    fn standings(&self, message: Message) -> Message {
        standings::summarize(message, &self.sheet, self.now)
            .with_table(standings::table(&self.sheet, &self.guests))
    }

    fn send(&mut self, to: GuestId, message: impl Into<Arc<Message>>) {
        self.deliveries.push(self.delivery(to, message));
    }

    fn delivery(&self, to: GuestId, message: impl Into<Arc<Message>>) -> (GuestId, Delivery) {
        let presence = match (self.guests.get(to), self.sheet.is_match_over()) {
            (Guest { seat: Some(_), .. }, false) => Presence::Racing,
            (Guest { seat: Some(_), .. }, true) => Presence::Resting,
            (Guest { host: true, .. }, false) => Presence::Hosting,
            (guest, _) if guest == Guest::default() => Presence::Outside,
            _ => Presence::Attending,
        };
        (to, Delivery { message: message.into(), presence })
    }

    /// Puts a guest out of the room with an event that says why.
    fn dismiss(&mut self, guest: GuestId, event: impl Into<Arc<Message>>) {
        let waiting = self.guests.get(guest).waiting;
        self.guests.set(guest, Guest::default());
        self.send(guest, event);
        if waiting {
            let refusal = Fault::RaceOver.because("You are no longer in the room. Type NEW.");
            self.send(guest, Message::from(refusal));
        }
    }
}
