//! Works out a room's results from its journal, as plainly as possible. The simulation compares
//! every table and event with these. The audit shares no ranking or scoring code with the room.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::games::{Game, Move, Puzzle, State};
use crate::room::{Change, Format, Rank, Reason, Settings, Verdict};

struct Player {
    name: String,
    is_bot: bool,
    has_left: bool,
    is_removed: bool,
}

struct Round {
    match_number: usize,
    by_time: bool,
    puzzle: Puzzle,
    games: BTreeMap<usize, Game>,
    /// The seats that solved the puzzle, in the order that they finished.
    finishers: Vec<usize>,
    /// The seats that have been offline since they were dealt in.
    offline: BTreeSet<usize>,
    lineup: BTreeSet<usize>,
    has_ended: bool,
    ends_match: bool,
    is_void: bool,
    /// How many rounds its match was to have.
    planned: u32,
    format: Format,
    timed_out: BTreeSet<usize>,
    /// Each pair's seats, and whether it is for the title.
    pairs: Vec<(Vec<usize>, bool)>,
    lots: BTreeSet<usize>,
    /// Maps each chooser to the player whose code they choose.
    targets: BTreeMap<usize, usize>,
    choosers: BTreeSet<usize>,
    /// The winner of each pair that is decided. A bye is a win.
    winners: BTreeSet<usize>,
    /// Maps each seat that forfeited to its opponent, and to whether it had won before that.
    forfeits: BTreeMap<usize, (usize, bool)>,
}

impl Round {
    fn is_knockout(&self) -> bool {
        self.format == Format::Knockout
    }

    fn pair_of(&self, seat: usize) -> Option<&(Vec<usize>, bool)> {
        self.pairs.iter().find(|pair| pair.0.contains(&seat))
    }

    fn has(&self, seat: usize) -> bool {
        let has_played =
            self.games.contains_key(&seat) && !(self.has_ended && self.offline.contains(&seat));
        has_played || self.has_ended && self.pair_of(seat).is_some()
    }

    /// The tests that decide a pair, apart from who is connected. A smaller key is better.
    fn badness(&self, seat: usize) -> impl Ord {
        let (game, order) = (&self.games[&seat], self.finishers.iter().position(|&it| it == seat));
        let cost = order.filter(|_| !self.by_time).map(|_| game.summary().cost);
        let made_none = game.moves().iter().all(|&it| it == Move::GiveUp);
        let stopped = game.moves().contains(&Move::GiveUp)
            || self.offline.contains(&seat)
            || self.timed_out.contains(&seat);
        (order.is_none(), cost, order, made_none, stopped, game.distance())
    }
}

#[derive(Default)]
pub struct Audit {
    settings: Settings,
    players: Vec<Player>,
    rounds: Vec<Round>,
    /// Every `* finish` and `* match` that anybody may rightly have been sent.
    pub events: BTreeSet<String>,
}

impl Audit {
    pub fn apply(&mut self, change: &Change) {
        let player = |name: &_, is_bot| Player {
            name: ToString::to_string(name),
            is_bot,
            has_left: false,
            is_removed: false,
        };
        match change {
            Change::Configured(settings) => self.settings = (**settings).clone(),
            Change::Seated { name, .. } => self.players.push(player(name, false)),
            Change::BotSeated(name, _) => self.players.push(player(name, true)),
            Change::Left(seat) => self.players[seat.0 as usize].has_left = true,
            Change::Removed(seat) => self.players[seat.0 as usize].is_removed = true,
            Change::Restored(seat) => {
                let seat = seat.0 as usize;
                let player = &mut self.players[seat];
                player.has_left &= std::mem::take(&mut player.is_removed);
                let running = self.rounds.last_mut().filter(|round| !round.has_ended);
                if let Some(round) = running
                    && let Some((rival, had_won)) = round.forfeits.remove(&seat)
                {
                    round.winners.remove(&rival);
                    round.winners.extend(had_won.then_some(seat));
                }
            }
            Change::Offline(seat) | Change::Absent(seat) => {
                self.rounds.last_mut().unwrap().offline.insert(seat.0 as usize);
            }
            Change::Returned(seat) => {
                self.rounds.last_mut().unwrap().offline.remove(&(seat.0 as usize));
            }
            Change::TimedOut { seat, .. } => {
                self.rounds.last_mut().unwrap().timed_out.insert(seat.0 as usize);
            }
            Change::LinedUp(players) => {
                self.rounds.last_mut().unwrap().lineup =
                    players.iter().map(|it| it.0.0 as usize).collect();
            }
            Change::Decided(verdict) => self.decide(*verdict),
            Change::Voided(number) => {
                let round = &mut self.rounds[*number as usize - 1];
                let reopens = std::mem::take(&mut round.ends_match);
                (round.is_void, round.has_ended) = (true, true);
                let (number, planned) = (round.match_number, round.planned);
                if reopens && self.of_match(number).next().is_some() {
                    let format = self.latest().unwrap().format;
                    self.settings = Settings { rounds: planned, format, ..self.settings.clone() };
                }
            }
            Change::Paired(pair) => {
                let (round, seats) = (
                    self.rounds.last_mut().unwrap(),
                    Vec::from_iter(pair.seats().map(|it| it.0 as usize)),
                );
                round.lots.extend(seats.get(usize::from(!pair.first_has_lot)));
                round.winners.extend(seats.first().filter(|_| seats.len() == 1));
                round.pairs.push((seats, pair.is_title));
            }
            Change::ChoicesOpened(targets) => {
                self.rounds.last_mut().unwrap().targets =
                    targets.iter().map(|(a, b)| (a.0 as usize, b.0 as usize)).collect();
            }
            Change::Chose(seat, puzzle) => {
                let round = self.rounds.last_mut().unwrap();
                round
                    .games
                    .insert(round.targets[&(seat.0 as usize)], Game::new((**puzzle).clone()));
                round.choosers.insert(seat.0 as usize);
            }
            Change::Started(puzzle, _) => self.rounds.push(Round {
                match_number: self.present_match() + usize::from(self.is_over()),
                by_time: self.settings.rank == Rank::Time,
                puzzle: (**puzzle).clone(),
                games: BTreeMap::new(),
                finishers: Vec::new(),
                offline: BTreeSet::new(),
                lineup: BTreeSet::new(),
                has_ended: false,
                ends_match: false,
                is_void: false,
                planned: self.settings.rounds,
                format: self.settings.format,
                timed_out: BTreeSet::new(),
                pairs: Vec::new(),
                lots: BTreeSet::new(),
                targets: BTreeMap::new(),
                choosers: BTreeSet::new(),
                winners: BTreeSet::new(),
                forfeits: BTreeMap::new(),
            }),
            Change::Dealt(seat, own) => {
                let round = self.rounds.last_mut().unwrap();
                let puzzle = own.as_deref().unwrap_or(&round.puzzle).clone();
                round.games.insert(seat.0 as usize, Game::new(puzzle));
            }
            Change::Moved(seat, made) => {
                let (round, seat) = (self.rounds.last_mut().unwrap(), seat.0 as usize);
                round.games.get_mut(&seat).unwrap().play(*made).unwrap();
                round.finishers.extend((round.games[&seat].state() == State::Won).then_some(seat));
            }
            Change::Ended => {
                let played = self.of_match(self.present_match()).count();
                let round = self.rounds.last_mut().unwrap();
                assert_eq!(round.winners.len(), round.pairs.len(), "a pair has no winner");
                (round.has_ended, round.ends_match) = (true, played >= round.planned as usize);
                self.note_finishes();
            }
            _ => {}
        }
        if matches!(change, Change::Ended | Change::Removed(_) | Change::Restored(_))
            && self.is_over()
        {
            self.events.insert(json!([self.present_match(), self.result()]).to_string());
        }
    }

    /// Checks a verdict against the two games, and notes it.
    fn decide(&mut self, Verdict { winner, reason }: Verdict) {
        let (round, winner) = (self.rounds.last_mut().unwrap(), winner.0 as usize);
        let loser = *round.pair_of(winner).unwrap().0.iter().find(|&&it| it != winner).unwrap();
        match reason {
            Reason::Forfeit => {
                assert!(self.players[loser].has_left || self.players[loser].is_removed)
            }
            Reason::Lot => {
                assert!(
                    round.badness(winner) == round.badness(loser) && round.lots.contains(&winner)
                )
            }
            Reason::Connected => assert!(round.badness(winner) <= round.badness(loser)),
            _ => assert!(round.badness(winner) < round.badness(loser), "{reason:?}"),
        }
        let had_won = round.winners.remove(&loser);
        round.forfeits.extend((reason == Reason::Forfeit).then_some((loser, (winner, had_won))));
        round.winners.insert(winner);
    }

    /// Whether a message is about a player whose code was chosen by `name`.
    pub fn has_chosen(&self, name: &str, message: &Value) -> bool {
        let has_chosen = |round: &Round| {
            let mut seats = round.choosers.iter().filter(|&&it| self.players[it].name == name);
            seats.any(|it| message["name"] == self.players[round.targets[it]].name)
        };
        // The same turn may have begun another round.
        self.rounds.iter().rev().take(2).any(has_chosen)
    }

    fn points(&self, round: &Round, seat: usize) -> usize {
        match round.is_knockout() {
            true => round.winners.contains(&seat).into(),
            false => self.placing(round, seat).map_or(0, |it| it.1),
        }
    }

    fn latest(&self) -> Option<&Round> {
        self.rounds.iter().rfind(|round| !round.is_void)
    }

    pub fn has_begun(&self) -> bool {
        self.latest().is_some()
    }

    pub fn present_match(&self) -> usize {
        self.latest().map_or(1, |round| round.match_number)
    }

    pub fn is_over(&self) -> bool {
        self.latest().is_some_and(|round| round.ends_match)
    }

    fn of_match(&self, number: usize) -> impl Iterator<Item = &Round> {
        self.rounds.iter().filter(move |round| round.match_number == number && !round.is_void)
    }

    /// A solver's rank and points.
    fn placing(&self, round: &Round, seat: usize) -> Option<(usize, usize)> {
        let first = self.of_match(round.match_number).next().filter(|_| !round.is_void)?;
        let mut solvers = round.finishers.clone();
        solvers.retain(|&it| !self.players[it].is_removed);
        solvers.sort_by_key(|it| if round.by_time { 0 } else { round.games[it].summary().cost });
        let rank = 1 + solvers.iter().position(|&it| it == seat)?;
        let counts = |seat: &&usize| {
            let shows_it = if round.games.contains_key(seat) { round } else { first };
            first.lineup.contains(seat) || !shows_it.offline.contains(seat)
        };
        if round.format == Format::Contest {
            return Some((rank, 1));
        }
        Some((rank, first.games.keys().filter(counts).count().max(solvers.len()) - rank + 1))
    }

    /// A match's rows, in the order of joining.
    pub fn totals(&self, number: usize) -> Vec<Value> {
        let is_open = number == self.present_match() && !self.is_over();
        let seats = self.players.iter().enumerate().filter(|&(seat, player)| {
            let has_played = self.of_match(number).any(|round| round.has(seat));
            !player.is_removed && (has_played || is_open && !player.has_left)
        });
        let wins = |seat| {
            let ended = self.of_match(number).filter(|round| round.has_ended);
            ended.filter_map(move |round| {
                self.placing(round, seat).map(|_| round.games[&seat].tries())
            })
        };
        let ended = || self.of_match(number).filter(|round| round.has_ended);
        let points = |seat| ended().map(|round| self.points(round, seat)).sum::<usize>();
        let merit = |seat| {
            let pairs = || ended().filter(|it| it.is_knockout());
            let is_contest = ended().any(|it| it.format == Format::Contest);
            let tries: usize = wins(seat).filter(|_| is_contest).sum();
            let record = Vec::from_iter(pairs().map(|it| it.winners.contains(&seat)));
            (record, pairs().any(|it| it.pair_of(seat).is_some()), points(seat), Reverse(tries))
        };
        let all: Vec<_> = seats.clone().map(|(seat, _)| merit(seat)).collect();
        let row = |(seat, player): (usize, &Player)| {
            let (solved, tries) = (wins(seat).count(), wins(seat).sum::<usize>());
            json!({
                "seat": seat + 1,
                "name": player.name,
                "bot": player.is_bot.then_some(true),
                "points": points(seat),
                "place": 1 + all.iter().filter(|&other| *other > merit(seat)).count(),
                "solved": solved,
                "average_tries": (solved > 0).then(|| (100.0 * (tries as f64 / solved as f64)).round() / 100.0),
            })
        };
        seats.map(row).collect()
    }

    /// The present match's winner and top points.
    pub fn result(&self) -> Value {
        let mut first = self.totals(self.present_match());
        first.retain(|row| row["place"] == 1);
        match &first[..] {
            [only] if only["points"] != 0 => json!([only["name"], only["points"]]),
            _ => json!([null, first.first().map_or(json!(0), |row| row["points"].clone())]),
        }
    }

    /// A row for each player in each round. Only solvers are given a rank.
    pub fn round_rows(&self) -> Vec<Value> {
        let rows = self.rounds.iter().zip(1..).flat_map(|(round, number)| {
            let undealt = round
                .pairs
                .iter()
                .flat_map(|pair| &pair.0)
                .filter(|it| !round.games.contains_key(it));
            round.games.keys().chain(undealt.filter(|&&it| !self.players[it].is_removed)).map(
                move |&seat| {
                    let (player, placing) = (&self.players[seat], self.placing(round, seat));
                    let has_points = round.has_ended && round.has(seat) && !round.is_void;
                    let points = self.points(round, seat);
                    json!({
                        "round": number,
                        "seat": seat + 1,
                        "bot": player.is_bot.then_some(true),
                        "removed": player.is_removed,
                        "rank": placing.map(|it| it.0),
                        "void": round.is_void,
                        "absent": round.has_ended && round.offline.contains(&seat),
                        "points": (has_points && !player.is_removed).then_some(points),
                    })
                },
            )
        });
        rows.collect()
    }

    fn note_finishes(&mut self) {
        let (round, number) = (self.rounds.last().unwrap(), self.rounds.len());
        let winner = round
            .finishers
            .iter()
            .find(|&&seat| self.placing(round, seat).is_some_and(|it| it.0 == 1));
        let mut events = Vec::new();
        for row in self.totals(round.match_number) {
            let seat = row["seat"].as_u64().unwrap() as usize - 1;
            let points = round.has(seat).then(|| self.points(round, seat));
            let winner = match round.pair_of(seat) {
                Some((pair, _)) => {
                    pair.iter().find(|it| pair.len() == 2 && round.winners.contains(it))
                }
                None if round.is_knockout() => round.pairs[0]
                    .0
                    .iter()
                    .find(|it| round.ends_match && round.winners.contains(it)),
                None => winner,
            };
            let winner = winner.map(|&seat| &self.players[seat].name);
            events.push(
                json!([number, seat, winner, points, row["place"], row["points"]]).to_string(),
            );
        }
        self.events.extend(events);
    }
}
