//! Choosing another player's code, and watching their guesses at it.

use itertools::Itertools;
use rand::Rng;

use super::{Answer, Room};
use crate::games::{Game, Move};
use crate::limits::LIMITS;
use crate::message::{Choose, Event, Opponent, Reply};
use crate::protocol::{Cause, Maybe, Refusal, count};
use crate::random;
use crate::room::{Change, MemberId, SeatId, Time};

impl Room {
    /// Decides who chooses whose code, and asks each chooser. Players in pairs choose for
    /// their opponents. Otherwise they form a ring, and each chooses for the next.
    pub(super) fn open_choices(&mut self, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let mut ring: Vec<_> = round.entrants().map(|(seat, _)| seat).collect();
        let targets: Vec<_> = match round.pairs.all() {
            [] => {
                ring.retain(|seat| round.unfinished().contains(seat));
                random::shuffle(&mut ring, rng);
                // Interleave the teams, so that as few players as possible choose for a team-mate.
                let teams = ring
                    .into_iter()
                    .into_group_map_by(|&seat| self.state.seats()[seat].team.map(|it| it.index()));
                let turns = teams.iter().flat_map(|(&team, seats)| {
                    seats.iter().zip(0..).map(move |(&seat, turn)| (turn, team, seat))
                });
                turns
                    .sorted()
                    .map(|(.., seat): (u32, _, _)| seat)
                    .circular_tuple_windows()
                    .collect()
            }
            _ => ring
                .into_iter()
                .filter_map(|seat| Some((seat, self.state.opponent(seat)?)))
                .filter(|&(_, opponent)| round.entrant(opponent).is_some())
                .collect(),
        };
        self.record(Change::ChoicesOpened(targets.clone()))?;
        targets.into_iter().for_each(|(chooser, _)| self.ask_to_choose(chooser));
        Ok(())
    }

    /// Sends `* choose` to a seat, unless it has already chosen or has no choice to make.
    pub(super) fn ask_to_choose(&mut self, chooser: SeatId) {
        let event = self.state.running().and_then(|round| {
            let target = round
                .choices
                .target(chooser)
                .filter(|_| round.choices.awaited().is_some_and(|it| it.contains(&chooser)))?;
            let name = self.public_name(target);
            let event = Event::Choose(Box::new(Choose {
                round: round.number,
                setup: round.settings.game.setup(None),
                seconds: round.clock.seconds_left(self.now),
                opponent: name.clone(),
            }));
            Some(event.with_prose(format!("Type SECRET and a code for {name} to crack.")))
        });
        event.into_iter().for_each(|event| self.send_to_seat(chooser, event));
    }

    /// Answers `SECRET`. Until play begins, a second choice replaces the first.
    pub(super) fn choose(&mut self, from: MemberId, text: &str) -> Answer {
        let round = self.state.running().filter(|round| round.is_choosing());
        let found = round
            .zip(self.members.get(from).seat)
            .and_then(|(round, seat)| Some((round, seat, round.choices.target(seat)?)));
        let (round, seat, target) = found.ok_or_else(no_choice)?;
        if round.choices.count(seat) >= LIMITS.secrets {
            let prose = format!(
                "You can choose a code only {} times. Your last choice will be used.",
                LIMITS.secrets
            );
            return Err(Cause::Moves.because(prose));
        }
        let puzzle = round.puzzle.with_answer(text)?;
        let reply = Reply::Secret { answer: puzzle.answer(), opponent: self.public_name(target) };
        self.record(Change::Chose(seat, Box::new(puzzle)))?;
        Ok(reply.into())
    }

    /// When the choosing ends and play begins: once every awaited player has chosen, or time is up.
    pub(super) fn end_of_choosing(&self) -> Option<Time> {
        let round = self.state.running()?;
        let (awaited, time_up) = (round.choices.awaited()?, round.clock.deadline()?);
        let is_given_up_on =
            |seat| round.settings.auto.is_some() && self.is_due(self.end_of_grace(seat));
        Some(if awaited.iter().copied().all(is_given_up_on) { Time::ZERO } else { time_up })
    }

    pub(super) fn begin_play(&mut self) -> Result<(), Refusal> {
        let late =
            self.state.running().and_then(|it| it.choices.awaited().cloned()).unwrap_or_default();
        self.record(Change::PlayBegan)?;
        self.announce_round();
        let prose =
            "Time ran out, so your opponent has a random code. What you type now is a guess.";
        late.into_iter().for_each(|seat| self.send_to_seat(seat, Event::Notice.with_prose(prose)));
        Ok(())
    }

    /// Shows a guess to the player who chose the code. They know the code, so this reveals nothing.
    pub(super) fn show_chooser(&mut self, seat: SeatId, made: Move) {
        let chooser = self.state.running().and_then(|round| round.choices.chooser(seat));
        if let Some(chooser) = chooser.filter(|_| !matches!(made, Move::Hint | Move::GiveUp))
            && let Some(guess) = self.game(seat).ok().and_then(Game::latest_guess)
        {
            self.send_to_seat(chooser, Event::Guessed { name: self.name(seat), guess }.into());
        }
    }

    /// The reply to `OPPONENT`.
    pub(super) fn describe_opponent(&self, from: MemberId) -> Answer {
        let found = self
            .state
            .lesson()
            .last()
            .filter(|it| !it.is_void)
            .zip(self.members.get(from).seat)
            .and_then(|(round, seat)| {
                let other = round.choices.target(seat).or_else(|| self.state.opponent(seat))?;
                Some((round, round.choices.chooser(other).is_some(), other, round.entrant(other)?))
            });
        let (round, has_chosen, other, entrant) = found.ok_or_else(|| {
            Cause::NoOpponent
                .because("You are not paired with an opponent in this round. Type STANDINGS.")
        })?;
        let (name, game) = (self.public_name(other), &entrant.game);
        let prose = match has_chosen {
            true => format!("These are {name}'s guesses at your code."),
            false => format!("{name} has had {}.", count(game.tries(), "try", "tries")),
        };
        let opponent = Opponent {
            round: round.number,
            name,
            state: self.snapshot().seat_state(other),
            solved: entrant.finish.is_some(),
            filled: game.progress().map(|it| it.filled),
            answer: Maybe(has_chosen.then(|| game.puzzle().answer())),
            tries: game.tries(),
            rows: has_chosen.then(|| game.history()),
        };
        Ok(Reply::Opponent(Box::new(opponent)).with_prose(prose))
    }
}

pub fn no_choice() -> Refusal {
    Cause::NotChoosing.because("You have no code to choose just now.")
}
