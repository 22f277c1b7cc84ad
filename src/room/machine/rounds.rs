//! Starting a round and ending it.

use std::collections::HashMap;
use std::time::Duration;

use rand::Rng;

use super::{Answer, Room};
use crate::games::Puzzle;
use crate::protocol::{Message, Refusal, count};
use crate::room::ranking::Placing;
use crate::room::round::Round;
use crate::room::standings::Leaderboard;
use crate::room::state::HostStatus;
use crate::room::{Change, Content, SeatId, Settings, Time, standings};

/// How long a round that is otherwise over waits for a dropped player.
pub(super) const RECONNECT_GRACE: Duration = Duration::from_secs(60);

impl Room {
    pub(super) fn entrants(&self, settings: &Settings) -> Result<Vec<SeatId>, Refusal> {
        self.state.rules().entrants(self.code, &self.state, settings)
    }

    pub(super) fn start_round(
        &mut self,
        settings: Settings,
        puzzle: Puzzle,
        rng: &mut dyn Rng,
    ) -> Answer {
        let entrants = self.entrants(&settings)?;
        self.record(Change::Configured(Box::new(settings)))?;
        self.record(Change::Started(Box::new(puzzle), self.state.rules().scoring()))?;
        entrants.iter().try_for_each(|&seat| self.admit(seat, rng))?;
        let round = self.state.rounds().len();
        let event = standings::game(Message::event("start").with("round", round), &self.state);
        let seconds = self.require_round()?.clock.seconds_allowed();
        self.send_to_watchers(event.with("seconds", seconds).into(), |member| {
            member.seat.is_none()
        });
        Ok(Message::ok("round").with("round", round).with("players", entrants.len()))
    }

    /// Deals a seat into the running round.
    pub(super) fn admit(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let own = round.shared_puzzle().is_none().then(|| Box::new(round.puzzle.variant(rng)));
        self.record(Change::Dealt(seat, own))?;
        if let Some(member) = self.members.in_seat(seat)
            && let Some(event) = self.introduce(Message::event("start"), seat)
        {
            self.send(member, event);
            self.answer_wait(member);
        }
        Ok(())
    }

    /// Describes the game that a seat has yet to finish, if it has one.
    pub(super) fn introduce(&self, message: Message, seat: SeatId) -> Option<Message> {
        let round = self.state.running().filter(|round| round.unfinished().contains(&seat))?;
        let puzzle = round.entrant(seat)?.game.puzzle();
        let message = puzzle.introduce(message.with("round", round.number));
        Some(message.with("seconds", round.clock.seconds_left(self.now)))
    }

    /// When the running round ends, if nothing else happens first.
    pub(super) fn round_deadline(&self) -> Option<Time> {
        let round = self.state.running()?;
        let seats = self.state.seats();
        if self.state.host() != HostStatus::InCharge && seats.count() == seats.bots().len() {
            return Some(Time::ZERO);
        }
        let time_up = round.clock.deadline()?;
        let since = round.clock.running_since()?;
        let grace_ends = round.unfinished().iter().try_fold(Time::ZERO, |latest, &seat| {
            let away = self.members.away_since(seat).filter(|_| !self.state.seats().is_bot(seat));
            Some(latest.max(away?.max(since) + RECONNECT_GRACE))
        });
        // If everybody drops before anybody finishes, the network is down, so the round runs its time.
        let is_outage =
            round.unfinished().len() > 1 && round.unfinished().len() == round.entrants().len();
        Some(grace_ends.filter(|_| !is_outage).map_or(time_up, |end| end.min(time_up)))
    }

    pub(super) fn end_round(&mut self) -> Result<(), Refusal> {
        self.record(Change::Ended)?;
        let Some(round) = self.state.rounds().last() else { return Ok(()) };
        let ranking = round.ranking();
        let winner = ranking.first().filter(|place| place.entrant.finish.is_some());
        let placings: HashMap<_, _> = ranking.iter().map(|place| (place.seat, place)).collect();
        let events: Vec<_> = (self.members.list().into_iter())
            .map(|(id, member)| {
                let own = member.seat.and_then(|seat| placings.get(&seat).copied());
                (id, self.finish_event(round, winner, own))
            })
            .collect();
        let match_event = self.match_event();
        for (member, event) in events {
            self.send(member, event);
            if let Some(match_event) = &match_event {
                self.send(member, match_event.clone());
            }
            self.answer_wait(member);
        }
        Ok(())
    }

    /// Names the winner of a match of several rounds, once it is over.
    fn match_event(&self) -> Option<Content> {
        if !self.state.is_match_over() || self.state.settings().rounds == 1 {
            return None;
        }
        let leaders = Leaderboard::of(&self.state).leaders(&self.state);
        let (first, is_tie) = (&self.state.seats()[*leaders.first()?], leaders.len() > 1);
        let prose = if is_tie {
            "The match is a tie.".into()
        } else {
            format!("{} wins the match.", first.name)
        };
        let event = Message::event("match")
            .with("winner", (!is_tie).then_some(&first.name))
            .with("points", first.points);
        Some(event.with_prose(prose).into())
    }

    fn finish_event(
        &self,
        round: &Round,
        winner: Option<&Placing>,
        own: Option<&Placing>,
    ) -> Message {
        let name = winner.map(|place| &self.state.seats()[place.seat].name);
        let prose = match winner.zip(name) {
            Some((place, name)) => match place.entrant.game.progress() {
                Some(progress) => format!("{name} won with a score of {}.", progress.score),
                None => {
                    format!("{name} won in {}.", count(place.entrant.game.tries(), "try", "tries"))
                }
            },
            None => "Nobody solved it.".into(),
        };
        let event = Message::event("finish").with("round", round.number).with("winner", name);
        let puzzle =
            own.map(|place| place.entrant.game.puzzle()).or(round.shared_puzzle().cloned());
        let event = match puzzle {
            Some(puzzle) => puzzle.reveal(event),
            None => event,
        };
        event
            .with_some("rank", own.map(|place| place.rank))
            .with_some("points", own.map(|place| place.points))
            .with("last", self.state.is_match_over())
            .with_prose(prose)
    }
}
