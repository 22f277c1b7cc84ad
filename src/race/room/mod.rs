//! A room's state machine: one request in, and its reply and events out.

mod bots;
mod hosting;
mod pausing;
mod playing;
mod resuming;
mod roster;
mod rounds;
mod saving;
mod seating;
#[cfg(test)]
mod simulation;
mod strangers;
#[cfg(test)]
mod tests;
mod turn;
mod watching;

use rand::Rng;

use self::hosting::Obeyed;
pub use self::turn::{Deed, NotSaved, Surroundings};
use self::watching::Gallery;
use super::guests::{Guest, Guests};
use super::ledger::Ledger;
use super::{Content, Delivery, GuestId, Holder, Presence, Settings, Sheet, Time};
use crate::game::{Puzzle, Recipe};
use crate::play::Reply;
use crate::protocol::{Action, Fault, Message, Name, Refusal, RoomCode, RoomCommand};

/// What a connection can ask of a room. Each gets exactly one reply.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// Takes charge of a room that has just been opened.
    Host,
    Join(Option<Name>),
    /// Takes a seat in a race between strangers.
    Pair(Option<Name>),
    /// Returns to a role, on the strength of a code that has been checked.
    Resume(Holder),
    Watch,
    Act(Action),
    Command(RoomCommand),
    /// Gives up every role, to close the connection or go to another room.
    Quit,
}

/// A `START` that is waiting for its puzzle, which may take a worker and the disk to deal.
#[derive(Debug)]
#[must_use]
struct PendingStart {
    from: GuestId,
    settings: Settings,
}

impl PendingStart {
    fn recipe(&self) -> &Recipe {
        &self.settings.recipe
    }
}

type Answer = Result<Message, Refusal>;

#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    sheet: Sheet,
    ledger: Ledger,
    guests: Guests,
    gallery: Gallery,
    now: Time,
    last_save: Time,
    /// Since when a pause with no host to end it has waited for its players.
    unattended_since: Time,
    /// When a stranger who is still waiting is offered a bot.
    offer_at: Option<Time>,
    deliveries: Vec<(GuestId, Delivery)>,
}

impl Room {
    /// Moves the time on and does whatever is due. Call it before and after a run of requests.
    fn advance(&mut self, now: Time) {
        // The journal counts whole milliseconds, and a replay must come out the same.
        self.now = self.now.max(Time::from_millis(now.as_millis() as u64));
        // Nobody asked for these, so there is nobody to refuse.
        if self.is_due(self.end_of_pause()) {
            let _ = self.go_on();
        }
        self.move_bots();
        if self.is_due(self.offer_at) {
            self.offer_bot();
        }
        if self.is_due(self.round_deadline()) {
            let _ = self.end_round();
        }
        if self.is_due(self.expiry()) {
            let _ = self.close("expired", "This room never started, so it has closed.");
        }
        if self.is_due(self.gallery.due()) {
            self.show_standings();
        }
    }

    fn is_due(&self, time: Option<Time>) -> bool {
        time.is_some_and(|time| time <= self.now)
    }

    /// When [`advance`](Self::advance) next has something to do.
    fn next_deadline(&self) -> Option<Time> {
        let changes = [
            self.end_of_pause(),
            self.round_deadline(),
            self.expiry(),
            self.next_bot_move().map(|plan| plan.0),
        ];
        let changes = changes.into_iter().filter(|_| !self.is_halted());
        changes.chain([self.gallery.due(), self.offer_at]).flatten().min()
    }

    /// Answers a request, or asks for the puzzle that it needs.
    fn handle(&mut self, from: GuestId, ask: &Ask, rng: &mut dyn Rng) -> Option<PendingStart> {
        let first_event = self.deliveries.len();
        let answer = match ask {
            Ask::Quit => self.quit(from),
            Ask::Resume(holder) => self.resume(from, *holder),
            _ if self.sheet.is_closed() => Err(RoomCode::missing(&self.code.to_string())),
            Ask::Host => self.take_charge(from, rng),
            Ask::Join(name) => self.join(from, name.clone(), rng),
            Ask::Pair(name) => self.pair(from, name.clone(), rng),
            Ask::Watch => Ok(self.watch(from)),
            Ask::Act(action) => match self.act(from, action) {
                Ok(Reply::Now(reply)) => Ok(reply),
                Ok(Reply::Later(question)) => {
                    self.send(from, Content::Question(question));
                    return None;
                }
                Err(refusal) => Err(refusal),
            },
            Ask::Command(RoomCommand::Leave) => self.leave(from),
            Ask::Command(RoomCommand::Standings(most)) => Ok(self.standings(from, *most)),
            Ask::Command(RoomCommand::Control(control)) => match self.control(from, control, rng) {
                Ok(Obeyed::Done(reply)) => Ok(reply),
                Ok(Obeyed::Starting(settings)) => return Some(PendingStart { from, settings }),
                Err(refusal) => Err(refusal),
            },
            Ask::Command(RoomCommand::Wait) => {
                self.wait(from);
                return None;
            }
        };
        let grants_place =
            answer.is_ok() && matches!(ask, Ask::Join(_) | Ask::Pair(_) | Ask::Resume(_));
        self.reply(from, answer, first_event).grants_place = grants_place;
        None
    }

    /// Starts a round now that it has its puzzle. Nothing else may be handled in between.
    fn complete(
        &mut self,
        start: PendingStart,
        puzzle: Result<Puzzle, Refusal>,
        rng: &mut dyn Rng,
    ) {
        let first_event = self.deliveries.len();
        let answer = puzzle.and_then(|puzzle| self.start_round(start.settings, puzzle, rng));
        self.reply(start.from, answer, first_event);
    }

    /// Sends a reply ahead of the events that its request caused.
    fn reply(&mut self, from: GuestId, answer: Answer, first_event: usize) -> &mut Delivery {
        let reply = self.delivery(from, answer.unwrap_or_else(Message::from));
        &mut self.deliveries.insert_mut(first_event, reply).1
    }

    /// Notes that a guest's connection is gone. Their seat is kept.
    fn disconnect(&mut self, guest: GuestId) {
        self.guests.drop(guest, self.now);
        self.note_change();
    }

    /// What is to be sent after a turn, in order.
    pub fn deliveries(&mut self) -> impl Iterator<Item = (GuestId, Delivery)> {
        self.guests.commit();
        self.deliveries.drain(..)
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn now(&self) -> Time {
        self.now
    }

    fn send(&mut self, to: GuestId, message: impl Into<Content>) {
        self.deliveries.push(self.delivery(to, message));
    }

    fn delivery(&self, to: GuestId, message: impl Into<Content>) -> (GuestId, Delivery) {
        let presence = match (self.guests.get(to), self.sheet.is_match_over()) {
            (Guest { seat: Some(_), .. }, false) => Presence::Racing,
            (Guest { seat: Some(_), .. }, true) => Presence::Resting,
            (Guest { host: true, .. }, false) => Presence::Hosting,
            (guest, _) if guest == Guest::default() => Presence::Outside,
            _ => Presence::Attending,
        };
        (to, Delivery::new(message, presence))
    }

    fn tell_everyone(&mut self, event: Message) {
        let event = Content::from(event);
        for (guest, _) in self.guests.list() {
            self.send(guest, event.clone());
            self.review_wait(guest);
        }
    }

    /// Takes a guest down to the roles in `left`, with an event that says why.
    fn dismiss(&mut self, guest: GuestId, left: Guest, event: impl Into<Content>) {
        let waiting = self.guests.get(guest).waiting;
        self.guests.set(guest, Guest { waiting: false, ..left });
        self.send(guest, event);
        if waiting {
            let refusal = Fault::RaceOver.because("You are no longer in the race. Type NEW.");
            self.send(guest, Message::from(refusal));
        }
    }
}
