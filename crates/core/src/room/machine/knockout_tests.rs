//! Knockouts of every size, with leavers and latecomers, checked from their bracket alone.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use rand::Rng;
use serde_json::{Value, json};

use super::harness::{HOST, Harness};
use super::*;
use crate::games::Puzzle;
use crate::random;

struct Knockout {
    harness: Harness,
    /// The players in the room. A player's number is also their name and their member ID.
    here: HashSet<u64>,
    joined: u64,
    unbeaten: HashSet<u64>,
    /// For each player: the rounds that they stayed unbeaten, their points and their byes.
    records: HashMap<u64, [usize; 3]>,
    met: HashSet<(u64, u64)>,
}

fn player(name: &Value) -> Option<u64> {
    name.as_str()?[1..].parse().ok()
}

impl Knockout {
    fn join(&mut self) {
        self.joined += 1;
        self.harness.type_in(self.joined, &format!("join KM47PX p{}", self.joined));
        self.here.insert(self.joined);
    }

    /// Makes a few players leave, and a few join late. Two always stay, so that somebody can win.
    fn come_and_go(&mut self, rng: &mut dyn Rng) {
        for number in self.here.clone().into_iter().sorted() {
            if random::below(15, rng) == 0 && self.here.len() > 2 {
                self.harness.type_in(number, "leave");
                self.here.remove(&number);
            }
        }
        (0..random::below(3, rng)).for_each(|_| self.join());
    }

    fn latest_pairs(&self) -> Vec<Value> {
        let bracket = json!(self.harness.room.bracket(MemberId(HOST), None).unwrap());
        let rows = bracket["rows"].as_array().unwrap().iter();
        rows.filter(|row| row["match_round"] == bracket["match_round"]).cloned().collect()
    }

    fn check_pairing(&mut self) {
        let pairs = self.latest_pairs();
        let seats = |pair: &Value| {
            [&pair["first"], &pair["second"]].into_iter().filter_map(player).collect_vec()
        };
        assert_eq!(
            pairs.iter().flat_map(seats).sorted().collect_vec(),
            self.here.iter().copied().sorted().collect_vec()
        );
        for is_title in [true, false] {
            let group =
                pairs.iter().filter(|pair| pair["title"] == is_title).map(seats).collect_vec();
            assert!(group.concat().iter().all(|it| self.unbeaten.contains(it) == is_title));
            let byes = |it: &u64| self.records.get(it).map_or(0, |record| record[2]);
            let idle = group
                .iter()
                .filter(|pair| pair.len() == 1)
                .map(|pair| byes(&pair[0]))
                .collect_vec();
            assert_eq!(
                idle,
                Vec::from_iter(
                    group.concat().iter().map(byes).min().filter(|_| group.concat().len() % 2 == 1)
                )
            );
            for pair in group.iter().filter(|pair| pair.len() == 2) {
                let is_new = self.met.insert((pair[0].min(pair[1]), pair[0].max(pair[1])));
                // If each player has met fewer than half of the group, no pair needs to be
                // repeated.
                assert!(
                    is_new || group.len() <= self.harness.room.state.rounds().len(),
                    "{pair:?} met before"
                );
            }
        }
    }

    fn play(&mut self, rng: &mut dyn Rng) {
        for number in self.here.iter().copied().sorted() {
            let seat = self.harness.room.members.get(MemberId(number)).seat.unwrap();
            if let Ok(Puzzle::Bulls(puzzle)) =
                self.harness.room.game(seat).map(|game| game.puzzle())
            {
                self.harness.type_in(
                    number,
                    random::pick(&["123", "giveup", &puzzle.code.to_string()], rng),
                );
            }
        }
    }

    fn count_results(&mut self) {
        self.unbeaten.clear();
        for pair in self.latest_pairs() {
            let winner = player(&pair["winner"]).unwrap();
            self.unbeaten.extend((pair["title"] == true).then_some(winner));
            let [lasted, points, byes] = self.records.entry(winner).or_default();
            *lasted += usize::from(pair["title"] == true);
            *points += 1;
            *byes += usize::from(pair["second"].is_null());
        }
    }

    fn check_places(&mut self) {
        let totals = json!(self.harness.room.totals(MemberId(HOST), None));
        let winner = player(&totals["winner"]).unwrap();
        assert!(self.unbeaten.contains(&winner));
        assert!(self.unbeaten.iter().all(|it| *it == winner || !self.here.contains(it)));
        let rows = totals["rows"].as_array().unwrap();
        let merit = |row: &Value| {
            let number = player(&row["name"]).unwrap();
            let [lasted, points, _] = self.records.get(&number).copied().unwrap_or_default();
            (number == winner, lasted, points)
        };
        let merits = rows.iter().map(merit).collect_vec();
        for (row, own) in rows.iter().zip(&merits) {
            assert_eq!(row["points"], own.2);
            assert_eq!(row["place"], 1 + merits.iter().filter(|other| *other > own).count());
        }
    }
}

#[test]
fn every_size_has_one_unbeaten_winner_and_nobody_is_paired_twice_or_idle_but_for_a_bye() {
    for size in 2..=200 {
        let rng = &mut random::seeded(size);
        let mut knockout = Knockout {
            harness: Harness::lobby(),
            here: HashSet::new(),
            joined: 0,
            unbeaten: (1..=size).collect(),
            records: HashMap::new(),
            met: HashSet::new(),
        };
        (0..size).for_each(|_| knockout.join());
        while !knockout.harness.room.state.is_match_over() {
            knockout.harness.type_in(HOST, "start format=knockout digits=3");
            knockout.check_pairing();
            knockout.come_and_go(rng);
            knockout.play(rng);
            knockout.harness.type_in(HOST, "end");
            knockout.count_results();
            knockout.come_and_go(rng);
        }
        assert!(
            knockout.harness.room.state.rounds().len() <= size.next_power_of_two().ilog2() as usize
        );
        knockout.check_places();
    }
}
