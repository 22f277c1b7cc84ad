//! A seated player's moves, and their wait for a round.

use super::{Answer, Room};
use crate::game::{Game, Move, State};
use crate::play::{self, Intent, Question, Reply, Secrecy};
use crate::protocol::{Action, Fault, Message, Refusal, Switch};
use crate::race::guests::Guest;
use crate::race::round::Pause;
use crate::race::sheet::Host;
use crate::race::{Change, GuestId, SeatId};

impl Room {
    pub(super) fn act(&mut self, from: GuestId, action: &Action) -> Result<Reply, Refusal> {
        if matches!(action, Action::Hint | Action::Review)
            && self.sheet.running().is_some_and(|round| round.settings.hints == Switch::Off)
        {
            return Err(
                Fault::NotAllowed.because("This race has no hints. REVIEW works after the round.")
            );
        }
        let seat = self.guests.get(from).seat.ok_or_else(|| self.no_game(None))?;
        let is_working = self.sheet.running().is_some_and(|round| round.working().contains(&seat));
        let game = self.game(seat)?;
        // A game that ran out of time is over too, though it does not know it.
        if *action == Action::Review && !is_working {
            return Ok(Reply::Later(Box::new(Question::Review(game.clone()))));
        }
        match play::read(game, action) {
            Ok(Intent::Look(reply)) => Ok(reply),
            _ if !is_working => Err(self.no_game(Some(seat))),
            Ok(Intent::Move(made)) => {
                self.require_clock()?;
                self.make_move(seat, made)
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn require_clock(&self) -> Result<(), Refusal> {
        self.ledger.require_store()?;
        let refusal =
            |pause: Pause| Fault::Paused.because(format!("{} Wait for it.", pause.explanation()));
        self.sheet.pause().map(refusal).map_or(Ok(()), Err)
    }

    pub(super) fn make_move(&mut self, seat: SeatId, made: Move) -> Result<Reply, Refusal> {
        self.record(Change::Moved(seat, made))?;
        let game = self.game(seat)?;
        let reply = play::report(game, made, Secrecy::Sealed);
        if game.state() == State::Won {
            let name = &self.sheet.seats()[seat].name;
            let event = Message::event("solved").with("name", name).with("tries", game.tries());
            self.mention_to_host(seat, event);
        }
        Ok(reply)
    }

    /// A seat's game in the latest round.
    pub(super) fn game(&self, seat: SeatId) -> Result<&Game, Refusal> {
        let entry = self.sheet.rounds().last().and_then(|round| round.entry(seat));
        entry.map(|entry| &entry.game).ok_or_else(|| self.no_game(Some(seat)))
    }

    fn no_game(&self, seat: Option<SeatId>) -> Refusal {
        Fault::NoGame.because(match (seat, self.sheet.running()) {
            (None, _) => "You have no seat. Type NEW to play on your own.",
            (Some(seat), Some(round)) if round.entry(seat).is_some() => {
                "You have finished. Type STANDINGS to see how the others are doing."
            }
            (_, Some(_)) => "You are not in this round. You play in the next.",
            (_, None) if self.sheet.is_match_over() => "The race is over. Type STANDINGS, or NEW.",
            (_, None) => "The round has not started yet. Wait for it, or type LEAVE.",
        })
    }

    pub(super) fn wait(&mut self, from: GuestId) {
        self.guests.set(from, Guest { waiting: true, ..self.guests.get(from) });
        self.review_wait(from);
    }

    /// Answers a guest's `WAIT`, if they have one open and there is now an answer.
    pub(super) fn review_wait(&mut self, id: GuestId) {
        let guest = self.guests.get(id);
        if let Some(answer) = guest.waiting.then(|| self.end_of_wait(guest)).flatten() {
            self.guests.set(id, Guest { waiting: false, ..guest });
            self.send(id, answer.unwrap_or_else(Message::from));
        }
    }

    fn end_of_wait(&self, guest: Guest) -> Option<Answer> {
        let Some(seat) = guest.seat else {
            let prose = format!("Only a player can wait. Type JOIN {}", self.code);
            return Some(Err(Fault::NoSeat.because(prose)));
        };
        if self.sheet.running().is_some() {
            return self
                .introduce(Message::ok("started"), seat)
                .filter(|_| self.sheet.is_ticking())
                .map(Ok);
        }
        let over = Fault::RaceOver.because("The race is over. Type STANDINGS, or LEAVE.");
        (self.sheet.is_match_over() || self.sheet.host() == Host::Gone).then_some(Err(over))
    }
}
