//! Starting a round, and dealing players into it.

use itertools::Itertools;
use rand::Rng;

use super::{Room, TICK};
use crate::games::Puzzle;
use crate::message::{Event, Message, Reply, RoundBegun, RoundNumber, Start, WatchedStart};
use crate::protocol::{Cause, Envelope, ErrorCode, Maybe, Refusal};
use crate::room::round::Round;
use crate::room::views::round_game;
use crate::room::{Change, Codes, HostOptions, MemberId, Pair, SeatId, Settings, Stage, Time};

/// The most rounds in one room, over all its matches.
const MAX_ROUNDS_EVER: usize = 1000;
/// How many puzzles are drawn for a pair, in search of one that no other pair has.
const DRAWS: usize = 50;

/// A request that is waiting for a puzzle. Dealing one may need a worker or the disk.
#[derive(Debug)]
#[must_use]
pub(super) struct PendingDeal {
    /// The member to reply to. `None` if the round starts by itself.
    pub from: Option<MemberId>,
    pub settings: Settings,
    pub purpose: Purpose,
}

/// The command that a puzzle is dealt for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Start,
    Rematch,
    /// The puzzle is discarded. Dealing it only checks that the settings are valid.
    Configure,
    /// The puzzle is discarded, as for `Configure`. Another is dealt when the countdown ends.
    Countdown,
}

impl Room {
    /// The settings of the next round, if one could start now.
    pub(super) fn plan_round(&self, options: HostOptions) -> Result<Settings, Refusal> {
        self.require_no_round()?;
        if self.state.rounds().len() >= MAX_ROUNDS_EVER {
            let prose = format!("A room holds {MAX_ROUNDS_EVER} rounds. HOST a new one.");
            return Err(Cause::Rounds.because(prose));
        }
        let settings = self.change_settings(options)?;
        self.entrants(&settings)?;
        Ok(settings)
    }

    /// Applies options to a copy of the settings. Refuses to change the format or the teams in the
    /// middle of a match.
    pub(super) fn change_settings(&self, options: HostOptions) -> Result<Settings, Refusal> {
        let (old, new) = (self.state.settings(), self.state.settings().with(options)?);
        if self.state.stage() == Stage::Between
            && (old.format, old.teams) != (new.format, new.teams)
        {
            return Err(Cause::MidMatch.because("format= and teams= change only between matches."));
        }
        Ok(new)
    }

    pub(super) fn require_no_round(&self) -> Result<(), Refusal> {
        match self.state.running() {
            Some(_) => {
                Err(ErrorCode::RoundRunning.because("A round is running. Type END to stop it."))
            }
            None => Ok(()),
        }
    }

    /// When a round starts with no `START`, if one will.
    pub(super) fn automatic_start(&self) -> Option<Time> {
        let is_here =
            |seat| self.members.in_seat(seat).is_some() || self.state.seats().is_bot(seat);
        let is_full = || {
            self.state.rules().starts_by_itself(&self.state)
                && self.state.seats().held().all(is_here)
        };
        let is_wanted = || is_full() || self.is_rematch_agreed();
        let time =
            self.countdown.map(|it| it.starts_at).or_else(|| is_wanted().then_some(Time::ZERO))?;
        // Planning a round looks at every seat, so it is checked only once the start is due.
        let is_possible = || time > self.now || self.plan_round(HostOptions::default()).is_ok();
        (!self.state.is_closed()
            && self.state.running().is_none()
            && self.state.seats().count() > 0
            && is_possible())
        .then_some(time.max(self.retry_start_at))
    }

    /// The round that is due to start by itself.
    pub(super) fn due_start(&self) -> Option<PendingDeal> {
        // `codes=players` needs no countdown, because players can get ready while they choose.
        let settings = self.state.settings();
        let counts_down =
            self.wants_countdown && self.countdown.is_none() && settings.codes != Codes::Players;
        (!self.is_halted() && self.is_due(self.automatic_start())).then(|| PendingDeal {
            from: None,
            settings: settings.clone(),
            purpose: if counts_down { Purpose::Countdown } else { Purpose::Start },
        })
    }

    /// Finishes a pending request, now that its puzzle has been dealt. Handle no other request
    /// between the two steps.
    pub(super) fn complete(
        &mut self,
        PendingDeal { from, settings, purpose }: PendingDeal,
        puzzle: Result<Puzzle, Refusal>,
        rng: &mut dyn Rng,
    ) {
        let first_event = self.deliveries.len();
        let answer = puzzle.and_then(|puzzle| match purpose {
            Purpose::Start => Ok(Reply::Round(self.start_round(settings, puzzle, rng)?).into()),
            Purpose::Rematch => {
                let begun = Maybe(Some(self.start_round(settings, puzzle, rng)?));
                Ok(Reply::Rematch { begun }.into())
            }
            Purpose::Countdown => {
                self.record(Change::Configured(Box::new(settings)))?;
                self.count_down();
                Ok(Reply::Countdown { seconds: self.seconds_to_start() }.into())
            }
            Purpose::Configure => {
                self.record(Change::Configured(Box::new(settings)))?;
                Ok(self.settings_reply())
            }
        });
        match from {
            Some(from) => _ = self.reply(from, answer, first_event),
            None if answer.is_err() => self.retry_start_at = self.now + TICK,
            None => {}
        }
    }

    fn entrants(&self, settings: &Settings) -> Result<Vec<SeatId>, Refusal> {
        self.state.rules_for(settings).entrants(self.code, &self.state, settings)
    }

    fn start_round(
        &mut self,

        mut settings: Settings,
        puzzle: Puzzle,
        rng: &mut dyn Rng,
    ) -> Result<RoundBegun, Refusal> {
        let (entrants, rules, codes) =
            (self.entrants(&settings)?, self.state.rules_for(&settings), settings.codes);
        let pairs = rules.pairs(&self.state, &entrants, rng);
        settings.rounds = rules.match_length(&self.state).unwrap_or(settings.rounds);
        self.record(Change::Configured(Box::new(settings)))?;
        self.record(Change::Started(Box::new(puzzle), rules.scoring()))?;
        (self.offer_at, self.countdown, self.wants_countdown) = (None, None, false);
        match pairs[..] {
            [] => entrants.iter().try_for_each(|&seat| self.deal_in(seat, rng))?,
            _ => self.deal_pairs(&pairs, rng)?,
        }
        match codes {
            Codes::Players => self.open_choices(rng)?,
            Codes::Same | Codes::Each => self.announce_round(),
        }
        let round = self.require_round()?;
        let (number, byes) = (round.number, round.byes(self.state.seats()).collect::<Vec<_>>());
        let event = Event::Unpaired { round: number };
        let event = event.with_prose("You have a bye in this round, which counts as a win.");
        byes.into_iter().for_each(|seat| self.send_to_seat(seat, event.clone()));
        Ok(RoundBegun { round: number, players: entrants.len() })
    }

    /// Deals each pair into the round. Pairs get different puzzles as far as possible, so that one
    /// pair cannot tell another the answer.
    fn deal_pairs(&mut self, pairs: &[Pair], rng: &mut dyn Rng) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let (model, is_shared) = (round.puzzle.clone(), round.settings.codes == Codes::Same);
        let mut dealt = Vec::<Puzzle>::new();
        for &pair in pairs {
            self.record(Change::Paired(pair))?;
            for seat in pair.seats().filter(|_| pair.second.is_some()) {
                if !is_shared || seat == pair.first {
                    let unused = (0..DRAWS)
                        .map(|_| model.equivalent(rng))
                        .find_or_last(|it| !dealt.contains(it));
                    dealt.extend(unused);
                }
                self.record(Change::Dealt(seat, dealt.last().cloned().map(Box::new)))?;
            }
        }
        Ok(())
    }

    /// Sends `* start` to each entrant with their own game, and to the watchers without one.
    pub(super) fn announce_round(&mut self) {
        let Some(round) = self.state.running() else { return };
        let start = WatchedStart {
            number: number_of(round),
            game: round_game(&self.state),
            seconds: round.clock.seconds_allowed(),
        };
        let (event, playing) =
            (Message::from(Event::WatchedStart(Box::new(start))), round.unfinished().clone());
        playing.into_iter().for_each(|seat| self.announce_game(seat));
        self.send_to_watchers(event.into(), |member| member.seat.is_none());
    }

    /// Deals a seat into the running round.
    pub(super) fn admit(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        self.state.rules().check_admission()?;
        self.deal_in(seat, rng)?;
        self.announce_game(seat);
        Ok(())
    }

    fn deal_in(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let own = round.shared_puzzle().is_none().then(|| Box::new(round.puzzle.equivalent(rng)));
        self.record(Change::Dealt(seat, own))
    }

    fn announce_game(&mut self, seat: SeatId) {
        if let Some(member) = self.members.in_seat(seat)
            && let Some(start) = self.introduce(seat)
            && let Ok(game) = self.game(seat)
        {
            let prose = against(&start.payload, game.puzzle().announcement());
            self.send(member, Event::Start(Box::new(start.payload)).with_prose(prose));
            self.answer_wait(member);
        }
    }

    /// Describes the game that a seat has yet to finish, if it has one.
    pub(super) fn introduce(&self, seat: SeatId) -> Option<Envelope<Start>> {
        let round = self
            .state
            .running()
            .filter(|round| round.unfinished().contains(&seat) && !round.is_choosing())?;
        let puzzle = round.entrant(seat)?.game.puzzle();
        let start = puzzle.introduce().map(|intro| Start {
            number: number_of(round),
            intro,
            seconds: round.clock.seconds_left(self.now),
            team: self.state.seats()[seat].team,
            opponent: self.state.opponent(seat).map(|other| self.name(other)),
        });
        let prose = against(&start.payload, start.prose());
        Some(start.with_prose(prose))
    }
}

/// Names the player's opponent, if they have one, before the advice on what to type.
fn against(start: &Start, advice: &str) -> String {
    match &start.opponent {
        Some(name) => format!("You play {name}. {advice}"),
        None => advice.into(),
    }
}

fn number_of(round: &Round) -> RoundNumber {
    let match_round = Some(round.number_in_match).filter(|&number| number != round.number);
    RoundNumber { round: round.number, match_round }
}
