//! Starting a round, and dealing players into it.

use itertools::Itertools;
use rand::Rng;

use super::{Room, TICK};
use crate::games::Puzzle;
use crate::limits::LIMITS;
use crate::message::{Event, Message, Reply, RoundBegun, RoundNumber, Start, WatchedStart};
use crate::protocol::{Cause, Envelope, ErrorCode, Maybe, Refusal, Title};
use crate::room::round::Round;
use crate::room::views::round_game;
use crate::room::{Change, Codes, HostOptions, MemberId, SeatId, Settings, Stage, Time};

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
    /// The title that the request gives the room.
    pub title: Option<Title>,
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
        if self.state.rounds().len() >= LIMITS.rounds_ever {
            let prose = format!(
                "A room can have at most {} rounds. Open a new room with HOST.",
                LIMITS.rounds_ever
            );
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
            title: None,
            settings: settings.clone(),
            purpose: if counts_down { Purpose::Countdown } else { Purpose::Start },
        })
    }

    /// Finishes a pending request, now that its puzzle has been dealt. Handle no other request
    /// between the two steps.
    pub(super) fn complete(
        &mut self,
        PendingDeal { from, settings, purpose, title }: PendingDeal,
        puzzle: Result<Puzzle, Refusal>,
        rng: &mut dyn Rng,
    ) {
        let first_event = self.deliveries.len();
        let puzzle = puzzle.and_then(|puzzle| {
            // Check first that the round can start, so that a refusal leaves the title as it was.
            if purpose == Purpose::Start {
                self.allowance.check_round(&self.state)?;
            }
            self.record_title(title).map(|()| puzzle)
        });
        let answer = puzzle.and_then(|puzzle| match purpose {
            Purpose::Start => Ok(Reply::Round(self.start_round(settings, puzzle, rng)?).into()),
            Purpose::Rematch => {
                let begun = Maybe(Some(self.start_round(settings, puzzle, rng)?));
                Ok(Reply::Rematch { begun }.into())
            }
            Purpose::Countdown => {
                self.configure_and_tell(settings)?;
                self.count_down();
                Ok(Reply::Countdown { seconds: self.seconds_to_start() }.into())
            }
            Purpose::Configure => {
                self.configure_and_tell(settings)?;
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
        self.state.rules_for(settings).entrants(self.snapshot(), settings)
    }

    fn configure_and_tell(&mut self, settings: Settings) -> Result<(), Refusal> {
        let teams = self.teams_of_seats();
        self.record_settings(settings)?;
        self.announce_teams(&teams);
        Ok(())
    }

    fn start_round(
        &mut self,
        mut settings: Settings,
        puzzle: Puzzle,
        rng: &mut dyn Rng,
    ) -> Result<RoundBegun, Refusal> {
        self.allowance.check_round(&self.state)?;
        let (entrants, rules, codes) =
            (self.entrants(&settings)?, self.state.rules_for(&settings), settings.codes);
        let (pairs, scoring) = (rules.pairs(self.snapshot(), rng), rules.scoring(&self.state));
        let (is_first, teams) = (self.state.rounds_before_next().is_empty(), self.teams_of_seats());
        if is_first {
            settings.rounds = rules.match_length(self.snapshot()).unwrap_or(settings.rounds);
        }
        self.record_settings(settings)?;
        let lineup = if is_first { self.lineup(&entrants) } else { Vec::new() };
        self.record(Change::Started(Box::new(puzzle), scoring))?;
        (self.offer_at, self.countdown, self.wants_countdown) = (None, None, false);
        if is_first {
            self.members.forget_refusals();
        }
        if !lineup.is_empty() {
            self.record(Change::LinedUp(lineup))?;
        }
        pairs.iter().try_for_each(|&pair| self.record(Change::Paired(pair)))?;
        let mut dealt = Vec::new();
        for &seat in &entrants {
            self.deal_game(seat, &mut dealt, rng)?;
            self.note_if_away(seat, true)?;
        }

        self.announce_teams(&teams);
        let round = self.require_round()?;
        let begun = RoundBegun { round: round.number, players: round.unfinished().len() };
        let bye = Event::Unpaired { round: begun.round }
            .with_prose("You have a bye, which counts as a win.");
        for pair in pairs.iter().filter(|pair| pair.second.is_none()) {
            self.send_to_seat(pair.first, bye.clone());
        }
        match codes {
            Codes::Players => self.open_choices(rng)?,
            Codes::Same | Codes::Each => self.announce_round(),
        }
        pairs.iter().try_for_each(|pair| self.judge_pair(pair.first))?;
        Ok(begun)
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

    /// Deals one more seat into a round that has begun.
    pub(super) fn deal_in(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        self.deal_game(seat, &mut Vec::new(), rng)?;
        self.note_if_away(seat, false)
    }

    /// Records a seat's puzzle. In a round of pairs, each gets one that is not yet in `dealt` as far
    /// as possible, so that one pair cannot tell another the answer.
    fn deal_game(
        &mut self,
        seat: SeatId,
        dealt: &mut Vec<Puzzle>,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let opponent = round.pairs.opponent(seat).and_then(|other| round.entrant(other));
        let own = match opponent.filter(|_| round.settings.codes == Codes::Same) {
            _ if round.shared_puzzle().is_some() => None,
            _ if round.pairs.all().is_empty() => Some(round.puzzle.equivalent(rng)),
            Some(opponent) => Some(opponent.game.puzzle()),
            None => {
                let draws = (0..DRAWS).map(|_| round.puzzle.equivalent(rng));
                let unused = draws.find_or_last(|it| !dealt.contains(it));
                dealt.extend(unused.clone());
                unused
            }
        };
        self.record(Change::Dealt(seat, own.map(Box::new)))
    }

    pub(super) fn announce_game(&mut self, seat: SeatId) {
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
        let opponent = self.state.opponent(seat).filter(|&other| round.entrant(other).is_some());
        let start = puzzle.introduce().map(|intro| Start {
            number: number_of(round),
            intro,
            seconds: round.clock.seconds_left(self.now),
            team: self.state.team_now(seat),
            opponent: (opponent.is_some() || !round.pairs.all().is_empty())
                .then(|| opponent.map(|other| self.public_name(other))),
        });
        let prose = against(&start.payload, start.prose());
        Some(start.with_prose(prose))
    }
}

/// Names the player's opponent, if they have one, before the advice on what to type.
fn against(start: &Start, advice: &str) -> String {
    match &start.opponent {
        Some(Some(name)) => format!("You play {name}. {advice}"),
        Some(None) => format!("You have no opponent, so this game is practice. {advice}"),
        None => advice.into(),
    }
}

fn number_of(round: &Round) -> RoundNumber {
    let match_round = Some(round.number_in_match).filter(|&number| number != round.number);
    RoundNumber { round: round.number, match_round }
}
