//! Plays whole matches with a class whose pupils come late, leave and drop out, and whose host makes
//! slips and takes them back. It checks the promises that hold in every format.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};

use crate::games::{Puzzle, Visibility};
use crate::random;
use crate::room::machine::harness::{HOST, Harness};
use crate::room::{BracketPart, Export, ExportTable, MemberId, Role, SeatId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pupil {
    Here,
    /// Offline for over a minute.
    Absent,
    Left,
    Removed,
}

/// A pupil's number is their `seat` in the tables, their member ID and, after `p`, their name.
pub struct Class {
    pub harness: Harness,
    pub rng: ChaCha8Rng,
    /// The first is pupil 1.
    pupils: Vec<Pupil>,
}

/// Every small class, and the larger ones around each power of two. `SIMULATIONS` asks for them all.
pub fn sizes() -> Vec<u64> {
    match std::env::var_os("SIMULATIONS") {
        Some(_) => (2..=200).collect(),
        None => (2..=34).chain([63, 64, 65, 100, 128, 129, 200]).collect(),
    }
}

pub fn rows(table: &Value) -> &[Value] {
    table["rows"].as_array().map_or(&[], Vec::as_slice)
}

pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

impl Class {
    /// A lobby in which `size` pupils are here, and a few more are absent.
    pub fn new(size: u64, options: &str) -> Self {
        let mut class =
            Self { harness: Harness::lobby(), rng: random::seeded(size), pupils: Vec::new() };
        class.command(&format!("settings digits=3 seconds=3600 {options}"), "OK settings");
        (0..size % 3).for_each(|_| class.join());
        class.drop_out(&class.all(Pupil::Here));
        (0..size).for_each(|_| class.join());
        class
    }

    pub fn all(&self, wanted: Pupil) -> Vec<u64> {
        self.pupils.iter().zip(1..).filter(|it| *it.0 == wanted).map(|it| it.1).collect()
    }

    fn set(&mut self, pupil: u64, state: Pupil) {
        self.pupils[pupil as usize - 1] = state;
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        random::below(odds, &mut self.rng) == 0
    }

    /// A pupil who is here.
    pub fn anybody(&mut self) -> u64 {
        let here = self.all(Pupil::Here);
        here[random::below(here.len(), &mut self.rng)]
    }

    /// Gives a host's command, and returns all that the host was sent.
    #[track_caller]
    pub fn command(&mut self, line: &str, reply: &str) -> String {
        self.harness.received.clear();
        self.harness.type_in(HOST, line);
        let received = self.harness.received(HOST);
        assert!(received.starts_with(reply), "{line}: {received}");
        received
    }

    pub fn totals(&mut self) -> Value {
        json!(self.harness.room.totals(MemberId(HOST), None))
    }

    pub fn teams(&mut self) -> Value {
        json!(self.harness.room.teams(MemberId(HOST)).ok())
    }

    pub fn bracket(&self, part: BracketPart) -> Value {
        json!(self.harness.room.bracket(MemberId(HOST), part).ok())
    }

    /// The exported rows of the latest round.
    pub fn export(&self) -> Vec<Value> {
        let state = &self.harness.room.state;
        let export = Export::new(state.clone(), Visibility::Hidden, Default::default());
        let tables = export.tables(ExportTable::Rounds, state.rounds().last().into_iter());
        tables.flat_map(|table| table.iter().map(|row| json!(row)).collect_vec()).collect()
    }

    fn is_running(&self) -> bool {
        self.harness.room.state.running().is_some()
    }

    fn join(&mut self) {
        self.pupils.push(Pupil::Here);
        let pupil = self.pupils.len() as u64;
        self.harness.type_in(pupil, &format!("join KM47PX p{pupil}"));
    }

    fn connect(&mut self, pupil: u64) {
        self.harness.resume(pupil, Role::Seat(SeatId(pupil as u32 - 1)));
        self.set(pupil, Pupil::Here);
    }

    /// Disconnects some pupils, and waits until they are absent.
    fn drop_out(&mut self, pupils: &[u64]) {
        for &pupil in pupils {
            self.harness.room.disconnect(MemberId(pupil));
            self.set(pupil, Pupil::Absent);
        }
        self.harness.at(self.harness.room.now.as_secs() + 61);
    }

    /// Between rounds, some pupils come and go. Two are always here.
    pub fn come_and_go(&mut self) {
        for pupil in self.all(Pupil::Absent) {
            if self.one_in(3) {
                self.connect(pupil);
            }
        }
        (0..random::below(3, &mut self.rng)).for_each(|_| self.join());
        let mut dropping = Vec::new();
        for pupil in self.all(Pupil::Here).into_iter().skip(2) {
            match random::below(40, &mut self.rng) {
                0 => self.leave(pupil),
                1 => self.remove(pupil),
                2 | 3 => dropping.push(pupil),
                _ => {}
            }
        }
        self.drop_out(&dropping);
    }

    fn leave(&mut self, pupil: u64) {
        self.harness.type_in(pupil, "leave");
        self.set(pupil, Pupil::Left);
    }

    fn remove(&mut self, pupil: u64) {
        self.command(&format!("kick p{pupil}"), "OK kicked");
        self.set(pupil, Pupil::Removed);
    }

    fn restart(&mut self) {
        self.harness.restart();
        self.harness.resume(HOST, Role::Host);
        self.all(Pupil::Here).into_iter().for_each(|pupil| self.connect(pupil));
        self.drop_out(&[]);
        if self.is_running() {
            self.command("continue", "OK continued");
        }
    }

    /// Everybody's points and place, and the teams' points.
    fn results(&mut self) -> Vec<Value> {
        let pick = |row: &Value| json!([row["seat"], row["points"], row["place"]]);
        [self.totals(), self.teams()].iter().flat_map(rows).map(pick).collect()
    }

    /// The host removes a pupil by mistake, and brings them back.
    fn remove_by_mistake(&mut self) {
        let (before, pupil) = ((self.results(), self.bracket(BracketPart::All)), self.anybody());
        self.remove(pupil);
        self.command(&format!("admit p{pupil}"), "OK admitted");
        self.connect(pupil);
        assert!(before == (self.results(), self.bracket(BracketPart::All)), "a removal had a cost");
    }

    /// The host starts a round by mistake, may even end it, and takes it back twice.
    fn start_by_mistake(&mut self) {
        let before = self.results();
        self.command("start", "OK round");
        let (round, pupil) = (self.harness.room.state.rounds().len(), self.anybody());
        self.finish_game(pupil, true);
        match self.one_in(2) || !self.is_running() {
            true => self.harness.type_in(HOST, "end"),
            false => _ = self.command("void", &format!("OK voided round={round}")),
        }
        for _ in 0..2 {
            self.command(&format!("void round={round}"), &format!("OK voided round={round}"));
            self.command("void", "ERR no-round");
        }
        assert!(before == self.results(), "a void round had a cost");
        let is_void = |row: &Value| row["flag"].as_str().is_some_and(|it| it.contains("void"));
        assert!(self.export().iter().all(|row| is_void(row) && row["points"].is_null()));
    }

    /// Makes a few guesses for a pupil who has a game, and then solves it or gives up.
    fn finish_game(&mut self, pupil: u64, solves: bool) {
        let game = self.harness.room.game(SeatId(pupil as u32 - 1)).map(|game| game.puzzle());
        let Ok(Puzzle::Bulls(puzzle)) = game else { panic!("p{pupil} has no game") };
        let code = puzzle.code.to_string();
        let wrong = if code == "123" { "456" } else { "123" };
        (0..=random::below(2, &mut self.rng)).for_each(|_| self.harness.type_in(pupil, wrong));
        self.harness.type_in(pupil, if solves { &code } else { "giveup" });
        let received = self.harness.received(pupil);
        assert!(received.contains(if solves { "OK won" } else { "OK lost" }), "{received}");
    }

    /// Starts a round, perhaps after some slips.
    pub fn start_round(&mut self) {
        for (odds, slip) in [
            (3, Self::start_by_mistake as fn(&mut Self)),
            (3, Self::remove_by_mistake),
            (8, Self::restart),
        ] {
            if self.one_in(odds) {
                slip(self);
            }
        }
        self.command("start", "OK round");
    }

    /// Plays the running round to its end, which must come without the host and the absent pupils.
    pub fn play_round(&mut self) {
        let (mut playing, mut absent) = (self.all(Pupil::Here), self.all(Pupil::Absent));
        if self.one_in(3)
            && let Some(pupil) = absent.pop()
        {
            self.connect(pupil);
            playing.push(pupil);
        }
        random::shuffle(&mut playing, &mut self.rng);
        // The last two are still playing during the mishap, so that it cannot end the round.
        let mishap_at = random::below(playing.len() - 1, &mut self.rng);
        for (index, &pupil) in playing.iter().enumerate() {
            if index == mishap_at {
                match random::below(6, &mut self.rng) {
                    0 => self.restart(),
                    1 | 2 => self.remove_by_mistake(),
                    3 => self.join(),
                    4 if playing.len() > 2 => {
                        self.leave(pupil);
                        continue;
                    }
                    _ => {
                        self.drop_out(&[pupil]);
                        self.connect(pupil);
                    }
                }
            }
            let solves = !self.one_in(3);
            self.finish_game(pupil, solves);
        }
        assert!(!self.is_running(), "the round waits for somebody who is not here");
        let export = self.export();
        let flagged = export.iter().filter(|row| row["flag"] == "absent");
        assert_eq!(
            BTreeSet::from_iter(flagged.map(|row| number(&row["seat"]))),
            BTreeSet::from_iter(absent)
        );
    }
}

#[test]
fn an_absent_pupil_adds_no_points_to_a_race_and_has_no_place_in_it() {
    for size in sizes() {
        let mut class = Class::new(size, "rounds=1");
        class.start_round();
        class.play_round();
        let (export, totals) = (class.export(), class.totals());
        let played = export.iter().filter(|row| row["flag"] != "absent").count();
        assert_eq!(export[0]["points"], if export[0]["solved"] == true { played } else { 0 });
        assert_eq!(rows(&totals).len(), played);
    }
}
