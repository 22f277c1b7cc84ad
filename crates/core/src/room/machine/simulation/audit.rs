//! Works out a room's results from its journal, as plainly as possible. The simulation compares
//! every table and event with these. The audit shares no ranking or scoring code with the room.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::games::{Game, Puzzle, State};
use crate::room::{Change, Format, Rank, Settings};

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
    has_ended: bool,
    is_knockout: bool,
    /// Each pair's seats, and whether it is for the title.
    pairs: Vec<(Vec<usize>, bool)>,
    /// The seats that lost their pair by leaving or being removed.
    forfeited: BTreeSet<usize>,
    lots: BTreeSet<usize>,
    /// Maps each chooser to the player whose code they choose.
    targets: BTreeMap<usize, usize>,
    choosers: BTreeSet<usize>,
    /// The winner of each pair, set when the round ends. A bye is a win.
    winners: BTreeSet<usize>,
}

impl Round {
    fn pair_of(&self, seat: usize) -> Option<&(Vec<usize>, bool)> {
        self.pairs.iter().find(|pair| pair.0.contains(&seat))
    }

    fn has(&self, seat: usize) -> bool {
        self.games.contains_key(&seat) || self.has_ended && self.pair_of(seat).is_some()
    }

    fn winner_of(&self, pair: &[usize]) -> usize {
        let badness = |seat: &&usize| {
            let (game, order) =
                (self.games.get(seat), self.finishers.iter().position(|it| it == *seat));
            let measure = match (game, order) {
                (Some(game), None) => game.distance(),
                (Some(game), _) if !self.by_time => game.summary().cost,
                _ => 0,
            };
            (
                self.forfeited.contains(seat),
                order.is_none(),
                measure,
                order,
                !self.lots.contains(seat),
            )
        };
        *pair.iter().min_by_key(badness).unwrap()
    }
}

#[derive(Default)]
pub struct Audit {
    settings: Settings,
    players: Vec<Player>,
    rounds: Vec<Round>,
    finished_matches: usize,
    /// Maps each knockout's match number to its winner's seat.
    champions: BTreeMap<usize, usize>,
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
            Change::Left(seat) => {
                self.players[seat.0 as usize].has_left = true;
                self.forfeit(seat.0 as usize);
            }
            Change::Removed(seat) => {
                self.players[seat.0 as usize].is_removed = true;
                self.forfeit(seat.0 as usize);
            }
            Change::Paired(pair) => {
                let (round, seats) = (
                    self.rounds.last_mut().unwrap(),
                    Vec::from_iter(pair.seats().map(|it| it.0 as usize)),
                );
                round.lots.extend(seats.get(usize::from(!pair.first_has_lot)));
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
            Change::KnockoutEnded(champion) => {
                let (round, champion) =
                    (self.rounds.last().unwrap(), champion.map(|it| it.0 as usize));
                let is_unbeaten =
                    |seat: &usize| round.winners.contains(seat) && round.pair_of(*seat).unwrap().1;
                let here = (0..self.players.len())
                    .filter(|&it| !self.players[it].has_left && !self.players[it].is_removed);
                assert!(
                    champion.iter().all(is_unbeaten)
                        && here.filter(is_unbeaten).all(|it| Some(it) == champion)
                );
                self.finished_matches += 1;
                self.champions.extend(champion.map(|seat| (self.finished_matches, seat)));
                self.note_finishes();
            }
            Change::Started(puzzle, _) => self.rounds.push(Round {
                match_number: self.finished_matches + 1,
                by_time: self.settings.rank == Rank::Time,
                puzzle: (**puzzle).clone(),
                games: BTreeMap::new(),
                finishers: Vec::new(),
                has_ended: false,
                is_knockout: self.settings.format == Format::Knockout,
                pairs: Vec::new(),
                forfeited: BTreeSet::new(),
                lots: BTreeSet::new(),
                targets: BTreeMap::new(),
                choosers: BTreeSet::new(),
                winners: BTreeSet::new(),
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
                let round = self.rounds.last_mut().unwrap();
                round.winners = round.pairs.iter().map(|pair| round.winner_of(&pair.0)).collect();
                round.has_ended = true;
                if !round.is_knockout
                    && self.of_match(self.present_match()).count() >= self.settings.rounds as usize
                {
                    self.finished_matches += 1;
                }
                self.note_finishes();
            }
            _ => {}
        }
        if matches!(change, Change::Ended | Change::Removed(_) | Change::KnockoutEnded(_))
            && self.is_over()
        {
            self.events.insert(json!([self.present_match(), self.result()]).to_string());
        }
    }

    /// The first player to leave an undecided pair loses it. A removed player loses even a decided
    /// one.
    fn forfeit(&mut self, seat: usize) {
        let Some(round) = self.rounds.last_mut().filter(|round| !round.has_ended) else { return };
        let Some((pair, _)) = round.pair_of(seat).filter(|pair| pair.0.len() == 2).cloned() else {
            return;
        };
        let is_open = pair
            .iter()
            .any(|it| round.games[it].state() == State::Playing && !round.forfeited.contains(it));
        let is_first = pair.iter().all(|it| !round.forfeited.contains(it));
        let only_removed = pair.iter().filter(|&&it| self.players[it].is_removed).eq([&seat]);
        if is_open && is_first || only_removed {
            round.forfeited.retain(|it| !pair.contains(it));
            round.forfeited.insert(seat);
        }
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
        match round.is_knockout {
            true => round.winners.contains(&seat).into(),
            false => self.placing(round, seat).map_or(0, |it| it.1),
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
            let lasted = ended()
                .filter(|it| it.winners.contains(&seat) && it.pair_of(seat).unwrap().1)
                .count();
            (self.champions.get(&number) == Some(&seat), lasted, points(seat))
        };
        let all: Vec<_> = seats.clone().map(|(seat, _)| merit(seat)).collect();
        let row = |(seat, player): (usize, &Player)| {
            let (solved, tries) = (wins(seat).count(), wins(seat).sum::<usize>());
            json!({
                "seat": seat + 1,
                "name": player.name,
                "bot": player.is_bot.then_some(true),
                "points": points(seat),
                "place": 1 + all.iter().filter(|&&other| other > merit(seat)).count(),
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
            let byes = round.pairs.iter().filter(|pair| pair.0.len() == 1).map(|pair| &pair.0[0]);
            round.games.keys().chain(byes.filter(|&&it| !self.players[it].is_removed)).map(
                move |&seat| {
                    let (player, placing) = (&self.players[seat], self.placing(round, seat));
                    let points = self.points(round, seat);
                    json!({
                        "round": number,
                        "seat": seat + 1,
                        "bot": player.is_bot.then_some(true),
                        "removed": player.is_removed,
                        "rank": placing.map(|it| it.0),
                        "points": (round.has_ended && !player.is_removed).then_some(points),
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
                None if round.is_knockout => self.champions.get(&round.match_number),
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
