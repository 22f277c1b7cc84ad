//! An independent count of a room's matches from its journal, in the plainest way, for the simulation
//! to compare every table and event with. It shares no ranking or scoring code with the room.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::games::{Game, Puzzle, State};
use crate::room::{Change, Rank, Settings};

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
    /// In the order that they finished.
    finishers: Vec<usize>,
    has_ended: bool,
}

#[derive(Default)]
pub struct Audit {
    settings: Settings,
    players: Vec<Player>,
    rounds: Vec<Round>,
    finished_matches: usize,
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
            Change::Started(puzzle, _) => self.rounds.push(Round {
                match_number: self.finished_matches + 1,
                by_time: self.settings.rank == Rank::Time,
                puzzle: (**puzzle).clone(),
                games: BTreeMap::new(),
                finishers: Vec::new(),
                has_ended: false,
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
                self.rounds.last_mut().unwrap().has_ended = true;
                if self.of_match(self.present_match()).count() >= self.settings.rounds as usize {
                    self.finished_matches += 1;
                }
                self.note_finishes();
            }
            _ => {}
        }
        if matches!(change, Change::Ended | Change::Removed(_)) && self.is_over() {
            self.events.insert(json!([self.present_match(), self.result()]).to_string());
        }
    }

    pub fn present_match(&self) -> usize {
        self.rounds.last().map_or(1, |round| round.match_number)
    }

    pub fn is_over(&self) -> bool {
        self.finished_matches == self.present_match()
    }

    fn of_match(&self, number: usize) -> impl Iterator<Item = &Round> {
        self.rounds.iter().filter(move |round| round.match_number == number)
    }

    /// A solver's rank and points.
    fn placing(&self, round: &Round, seat: usize) -> Option<(usize, usize)> {
        let mut solvers = round.finishers.clone();
        solvers.retain(|&it| !self.players[it].is_removed);
        solvers.sort_by_key(|it| if round.by_time { 0 } else { round.games[it].summary().cost });
        let rank = 1 + solvers.iter().position(|&it| it == seat)?;
        let first = self.of_match(round.match_number).next().unwrap();
        Some((rank, first.games.len().max(solvers.len()) - rank + 1))
    }

    /// A match's rows, in the order of joining.
    pub fn totals(&self, number: usize) -> Vec<Value> {
        let is_open = number > self.finished_matches;
        let seats = self.players.iter().enumerate().filter(|&(seat, player)| {
            let has_played = self.of_match(number).any(|round| round.games.contains_key(&seat));
            !player.is_removed && (has_played || is_open && !player.has_left)
        });
        let wins = |seat| {
            let ended = self.of_match(number).filter(|round| round.has_ended);
            ended.filter_map(move |round| {
                Some((self.placing(round, seat)?.1, round.games[&seat].tries()))
            })
        };
        let points = |seat| wins(seat).map(|win| win.0).sum::<usize>();
        let all: Vec<_> = seats.clone().map(|(seat, _)| points(seat)).collect();
        let row = |(seat, player): (usize, &Player)| {
            let (solved, tries) = (wins(seat).count(), wins(seat).map(|win| win.1).sum::<usize>());
            json!({
                "seat": seat + 1,
                "name": player.name,
                "bot": player.is_bot.then_some(true),
                "points": points(seat),
                "place": 1 + all.iter().filter(|&&other| other > points(seat)).count(),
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

    /// A row for each person in each round. Only a solver's has a rank here.
    pub fn round_rows(&self) -> Vec<Value> {
        let rows = self.rounds.iter().zip(1..).flat_map(|(round, number)| {
            round.games.keys().map(move |&seat| {
                let (player, placing) = (&self.players[seat], self.placing(round, seat));
                let points = placing.map_or(0, |it| it.1);
                json!({
                    "round": number,
                    "seat": seat + 1,
                    "bot": player.is_bot.then_some(true),
                    "removed": player.is_removed,
                    "rank": placing.map(|it| it.0),
                    "points": (round.has_ended && !player.is_removed).then_some(points),
                })
            })
        });
        rows.collect()
    }

    fn note_finishes(&mut self) {
        let (round, number) = (self.rounds.last().unwrap(), self.rounds.len());
        let winner = round
            .finishers
            .iter()
            .find(|&&seat| self.placing(round, seat).is_some_and(|it| it.0 == 1));
        let winner = winner.map(|&seat| &self.players[seat].name);
        let mut events = Vec::new();
        for row in self.totals(round.match_number) {
            let seat = row["seat"].as_u64().unwrap() as usize - 1;
            let points =
                round.games.get(&seat).map(|_| self.placing(round, seat).map_or(0, |it| it.1));
            events.push(
                json!([number, seat, winner, points, row["place"], row["points"]]).to_string(),
            );
        }
        self.events.extend(events);
    }
}
