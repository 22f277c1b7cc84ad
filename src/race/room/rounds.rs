//! Starting a round and ending it.

use std::collections::HashMap;
use std::time::Duration;

use rand::Rng;

use super::{Answer, Room};
use crate::game::Puzzle;
use crate::play;
use crate::protocol::{Message, Refusal, count};
use crate::race::ranking::Placing;
use crate::race::round::Round;
use crate::race::sheet::Host;
use crate::race::standings::Leaderboard;
use crate::race::{Change, Content, SeatId, Settings, Time, standings};

/// How long a round that is otherwise over waits for a dropped player.
pub(super) const GRACE: Duration = Duration::from_secs(60);

impl Room {
    /// The seats that would play a round with these settings.
    pub(super) fn entrants(&self, settings: &Settings) -> Vec<SeatId> {
        let barred = self.sheet.host_seat().filter(|_| settings.recipe.tells_secret());
        self.sheet.seats().held().filter(|&seat| Some(seat) != barred).collect()
    }

    pub(super) fn start_round(
        &mut self,
        settings: Settings,
        puzzle: Puzzle,
        rng: &mut dyn Rng,
    ) -> Answer {
        let entrants = self.entrants(&settings);
        self.record(Change::Configured(Box::new(settings)))?;
        self.record(Change::Started(Box::new(puzzle)))?;
        entrants.iter().try_for_each(|&seat| self.admit(seat, rng))?;
        let round = self.sheet.rounds().len();
        let event = standings::game(Message::event("start").with("round", round), &self.sheet);
        let seconds = self.require_round()?.clock.seconds_allowed();
        self.tell_watchers(event.with("seconds", seconds).into(), |guest| guest.seat.is_none());
        Ok(Message::ok("round").with("round", round).with("players", entrants.len()))
    }

    /// Deals a seat into the running round.
    pub(super) fn admit(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let own = round.shared_puzzle().is_none().then(|| Box::new(round.puzzle.variant(rng)));
        self.record(Change::Dealt(seat, own))?;
        if let Some(guest) = self.guests.in_seat(seat)
            && let Some(event) = self.introduce(Message::event("start"), seat)
        {
            self.send(guest, event);
            self.review_wait(guest);
        }
        Ok(())
    }

    /// Describes the game that a seat has yet to finish, if it has one.
    pub(super) fn introduce(&self, message: Message, seat: SeatId) -> Option<Message> {
        let round = self.sheet.running().filter(|round| round.working().contains(&seat))?;
        let puzzle = round.entry(seat)?.game.puzzle();
        let message = play::introduce(message.with("round", round.number), &puzzle);
        Some(message.with("seconds", round.clock.seconds_left(self.now)))
    }

    /// When the running round ends, if nothing else happens first.
    pub(super) fn round_deadline(&self) -> Option<Time> {
        let round = self.sheet.running()?;
        let seats = self.sheet.seats();
        if self.sheet.host() != Host::InCharge && seats.count() == seats.bots().len() {
            return Some(Time::ZERO);
        }
        let time_up = round.clock.deadline()?;
        let since = round.clock.running_since()?;
        let last_hope = round.working().iter().try_fold(Time::ZERO, |latest, &seat| {
            let away = self.guests.away_since(seat).filter(|_| !self.sheet.seats().is_bot(seat));
            Some(latest.max(away?.max(since) + GRACE))
        });
        // A whole room that drops with nobody finished has lost its network, not its interest.
        let is_outage = round.working().len() > 1 && round.working().len() == round.entries().len();
        Some(last_hope.filter(|_| !is_outage).map_or(time_up, |hope| hope.min(time_up)))
    }

    pub(super) fn end_round(&mut self) -> Result<(), Refusal> {
        self.record(Change::Ended)?;
        let Some(round) = self.sheet.rounds().last() else { return Ok(()) };
        let ranking = round.ranking();
        let winner = ranking.first().filter(|place| place.entry.finish.is_some());
        let placings: HashMap<_, _> = ranking.iter().map(|place| (place.seat, place)).collect();
        let events: Vec<_> = (self.guests.list().into_iter())
            .map(|(id, guest)| {
                let own = guest.seat.and_then(|seat| placings.get(&seat).copied());
                (id, self.finish_event(round, winner, own))
            })
            .collect();
        let podium = self.podium();
        for (guest, event) in events {
            self.send(guest, event);
            if let Some(podium) = &podium {
                self.send(guest, podium.clone());
            }
            self.review_wait(guest);
        }
        Ok(())
    }

    /// Names the winner of a match of several rounds, once it is over.
    fn podium(&self) -> Option<Content> {
        if !self.sheet.is_match_over() || self.sheet.settings().rounds == 1 {
            return None;
        }
        let leaders = Leaderboard::of(&self.sheet).leaders(&self.sheet);
        let (first, is_tie) = (&self.sheet.seats()[*leaders.first()?], leaders.len() > 1);
        let prose = if is_tie {
            "The match is a tie.".into()
        } else {
            format!("{} wins the match.", first.name)
        };
        let event = Message::event("match")
            .with("winner", (!is_tie).then_some(&first.name))
            .with("points", first.points);
        Some(event.saying(prose).into())
    }

    fn finish_event(
        &self,
        round: &Round,
        winner: Option<&Placing>,
        own: Option<&Placing>,
    ) -> Message {
        let name = winner.map(|place| &self.sheet.seats()[place.seat].name);
        let prose = match winner.zip(name) {
            Some((place, name)) => match place.entry.game.as_sudoku() {
                Some(game) => format!("{name} won with a score of {}.", game.score()),
                None => {
                    format!("{name} won in {}.", count(place.entry.game.tries(), "try", "tries"))
                }
            },
            None => "Nobody solved it.".into(),
        };
        let event = Message::event("finish").with("round", round.number).with("winner", name);
        let puzzle = own.map(|place| place.entry.game.puzzle()).or(round.shared_puzzle().cloned());
        let event = match puzzle {
            Some(puzzle) => play::reveal(event, &puzzle),
            None => event,
        };
        event
            .with_some("rank", own.map(|place| place.rank))
            .with_some("points", own.map(|place| place.points))
            .with("last", self.sheet.is_match_over())
            .saying(prose)
    }
}
