//! The promises of a knockout, checked from its bracket and its totals alone.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use super::class::{Class, Pupil, number, rows, sizes};
use crate::room::BracketPart;

/// Each drawn pupil's wins and losses. A latecomer has lost the rounds that they missed.
type Records = BTreeMap<u64, Vec<bool>>;

fn seats(pair: &Value) -> Vec<u64> {
    [&pair["first_seat"], &pair["second_seat"]].into_iter().filter_map(Value::as_u64).collect()
}

fn pairs_of(class: &Class, round: usize) -> Vec<Value> {
    let bracket = class.bracket(BracketPart::All);
    rows(&bracket).iter().filter(|row| row["match_round"] == round + 1).cloned().collect()
}

fn check_draw(class: &Class, records: &mut Records, round: usize, rounds: usize) {
    let (pairs, here) = (pairs_of(class, round), class.all(Pupil::Here));
    let drawn = pairs.iter().flat_map(seats).sorted().collect_vec();
    assert!(records.keys().all(|it| drawn.contains(it)), "somebody lost their place");
    for &pupil in &drawn {
        assert!(records.contains_key(&pupil) || here.contains(&pupil), "an absent seat was drawn");
        records.entry(pupil).or_insert(vec![false; round]);
    }
    let all_lost = records.values().filter(|record| !record.contains(&true)).count();
    let places = 1 << (rounds - round);
    assert!(all_lost == places || all_lost < places && here.iter().all(|it| drawn.contains(it)));
    for pair in &pairs {
        let record = seats(pair).iter().map(|it| &records[it]).all_equal_value().unwrap();
        assert_eq!(pair["title"], !record.contains(&false));
        assert!(seats(pair).len() == 2 || round == 0 || pair["title"] == false, "a late bye");
    }
}

/// Plays a knockout, and returns its pupils from first place to last.
fn play_knockout(class: &mut Class, seeds: &[u64]) -> Vec<u64> {
    let here = class.all(Pupil::Here);
    let (rounds, mut records) = (here.len().next_power_of_two().ilog2() as usize, Records::new());
    let mut planned = Vec::new();
    for round in 0..rounds {
        class.start_round();
        check_draw(class, &mut records, round, rounds);
        let pairs = pairs_of(class, round);
        if round == 0 {
            let byes = pairs.iter().map(seats).filter(|it| it.len() == 1).concat();
            let top = seeds.iter().filter(|it| here.contains(it)).take(byes.len());
            assert!(top.into_iter().all(|it| byes.contains(it)), "a top seed has no bye");
        } else {
            let title = pairs.iter().filter(|it| it["title"] == true).map(seats).collect_vec();
            assert_eq!(title, planned, "the bracket is not the one that was shown");
        }
        class.play_round();
        for pair in pairs_of(class, round) {
            let first_won = class
                .harness
                .room
                .state
                .latest()
                .unwrap()
                .pairs
                .all()
                .iter()
                .any(|it| it.winner().is_some_and(|seat| pair["first_seat"] == seat.number()));
            for (pupil, has_won) in seats(&pair).into_iter().zip([first_won, !first_won]) {
                records.get_mut(&pupil).unwrap().push(has_won);
            }
            assert_eq!(pair["why"].is_string(), seats(&pair).len() == 2);
        }
        let tree = class.bracket(BracketPart::Tree(usize::MAX));
        assert_eq!(rows(&tree).len(), (1 << rounds) - 1);
        planned =
            rows(&tree).iter().filter(|it| it["match_round"] == round + 2).map(seats).collect();
        assert_eq!(tree["state"] == "over", round + 1 == rounds);
        class.come_and_go();
    }

    // Each pair had one record, so its winner has the better record from then on.
    let totals = class.totals();
    let record = |row: &Value| records.get(&number(&row["seat"]));
    for (above, below) in rows(&totals).iter().tuple_windows() {
        assert!(record(above) > record(below) || record(below).is_none());
        assert_eq!(above["place"] == below["place"], record(above).is_none());
    }
    let placed = rows(&totals).iter().filter(|row| record(row).is_some());
    placed.map(|row| number(&row["seat"])).collect()
}

#[test]
fn the_winner_of_every_pair_finishes_above_its_loser_and_everybody_has_a_game() {
    for size in sizes() {
        let mut class = Class::new(size, "format=knockout");
        let places = play_knockout(&mut class, &[]);
        if size < 40 {
            play_knockout(&mut class, &places);
        }
    }
}
