//! Drives rooms through random lives: joins, moves, drops, resumes, pauses, disk failures and crashes.
//! `SIMULATIONS=100000 cargo test --lib simulation` runs more of them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::catch_unwind;

use futures::FutureExt;
use rand::rngs::ChaCha8Rng;

use super::*;
use crate::game::bulls::{Code, Length};
use crate::game::{Move, dice, sudoku};
use crate::protocol::{Command, Pass, Status, Ticket, Value};
use crate::race::{Dated, SeatId};

const STEPS: usize = 300;
const HOST_LINES: [&str; 16] = [
    "start",
    "start",
    "start",
    "start rank=time codes=same late=play",
    "start codes=each",
    "start bulls digits=3 tries=4 rounds=3 seconds=90",
    "start sudoku",
    "end",
    "pause",
    "continue",
    "continue",
    "extend 30",
    "bot",
    "export json",
    "players",
    "standings",
];

#[derive(Default)]
struct Disk {
    journal: Vec<Dated>,
    tickets: HashMap<Ticket, Holder>,
    last_seen: Time,
}

#[derive(Default)]
struct Person {
    connection: Option<GuestId>,
    pass: Option<Pass>,
    /// A reply is owed, so nothing more may be asked.
    is_waiting: bool,
    /// The guesses that they have typed.
    typed: BTreeSet<String>,
}

/// The clock, the dice and the disk.
struct Outside {
    rng: ChaCha8Rng,
    disk: Disk,
    now: Time,
    /// The server dies before this turn's writes reach the disk.
    is_dying: bool,
}

impl Surroundings for Outside {
    fn now(&self) -> Time {
        self.now
    }

    fn rng(&mut self) -> impl Rng {
        &mut self.rng
    }

    async fn deal(&mut self, recipe: &Recipe) -> Result<Puzzle, Refusal> {
        self.now += Time::from_millis(3);
        Ok(recipe.deal_at_once(&mut self.rng).unwrap_or_else(|| {
            Puzzle::Sudoku(sudoku::Puzzle::generate(sudoku::Level::Easy, &mut self.rng).into())
        }))
    }

    async fn save(&mut self, room: &Room) -> Result<(), NotSaved> {
        if self.is_dying || dice::below(if room.is_halted() { 2 } else { 25 }, &mut self.rng) == 0 {
            return Err(NotSaved::Failed(Fault::StoreFailed.because("The disk is full.")));
        }
        self.disk.journal.extend_from_slice(&room.unsaved().changes);
        for &(holder, ticket) in &room.unsaved().tickets {
            self.disk.tickets.retain(|_, other| *other != holder);
            self.disk.tickets.extend(ticket.map(|ticket| (ticket, holder)));
        }
        self.disk.last_seen = room.now();
        Ok(())
    }
}

struct World {
    outside: Outside,
    room: Room,
    /// The first is the host.
    people: Vec<Person>,
    connections: u64,
    /// By round and seat, the tries that a player has been told of.
    acknowledged: BTreeMap<(usize, SeatId), usize>,
    /// By round and seat, the rank that a player was told at the finish.
    ranks: BTreeMap<(usize, SeatId), usize>,
}

fn restore(disk: &Disk, now: Time) -> Room {
    Room::restore("KM47PX".parse().unwrap(), &disk.journal, disk.last_seen, now).unwrap()
}

fn number(message: &Message, key: &str) -> Option<usize> {
    message.field(key)?.to_string().parse().ok()
}

impl World {
    fn one_in(&mut self, odds: usize) -> bool {
        dice::below(odds, &mut self.outside.rng) == 0
    }

    /// What somebody does next. `None` is losing their connection.
    fn choose(&mut self, who: usize) -> Option<Ask> {
        let guest =
            self.people[who].connection.map(|id| self.room.guests.get(id)).unwrap_or_default();
        let holder = self.people[who]
            .pass
            .and_then(|pass| self.outside.disk.tickets.get(&pass.ticket()).copied());
        if self.people[who].is_waiting || self.one_in(15) {
            return None;
        }
        if guest.seat.is_none() && !guest.host {
            return Some(match holder {
                Some(holder) => Ask::Resume(holder),
                None if who == 0 => Ask::Host,
                None if self.one_in(4) => Ask::Watch,
                None => Ask::Join(format!("p{who}").parse().ok()),
            });
        }
        let puzzle =
            guest.seat.and_then(|seat| self.room.game(seat).ok()).map(|game| game.puzzle());
        let line = match puzzle {
            _ if who == 0 && self.one_in(6) => {
                format!(
                    "{} p{}",
                    dice::pick(&["kick", "admit", "admit"], &mut self.outside.rng),
                    dice::below(7, &mut self.outside.rng)
                )
            }
            _ if who == 0 => dice::pick(&HOST_LINES, &mut self.outside.rng).into(),
            _ if self.one_in(5) => dice::pick(
                &["standings", "history", "show", "check", "wait", "giveup", "leave"],
                &mut self.outside.rng,
            )
            .into(),
            Some(Puzzle::Bulls(puzzle)) if self.one_in(4) => puzzle.code.to_string(),
            Some(Puzzle::Bulls(puzzle)) => {
                Code::random(puzzle.code.length(), &mut self.outside.rng).to_string()
            }
            _ => Code::random(Length::Three, &mut self.outside.rng).to_string(),
        };
        self.people[who].typed.extend([
            format!("0{line}"),
            line.trim_start_matches('0').into(),
            line.clone(),
        ]);
        match Command::parse(line)?.unwrap() {
            Command::Act(action) => Some(Ask::Act(action)),
            Command::Room(command) => Some(Ask::Command(command)),
            other => panic!("{other:?} is not for a room"),
        }
    }

    /// One turn of the room's task, which a crash may cut short before or after the save.
    fn step(&mut self) {
        self.outside.now +=
            Time::from_millis(dice::pick(&[0, 1, 400, 3000, 20_000], &mut self.outside.rng));
        let mut batch = Vec::new();
        for who in 0..self.people.len() {
            if self.one_in(3) {
                let ask = self.choose(who);
                self.connections += 1;
                let person = &mut self.people[who];
                let guest = person.connection.unwrap_or(GuestId(self.connections));
                (person.connection, person.is_waiting) =
                    (ask.as_ref().map(|_| guest), ask.is_some());
                batch.push((guest, ask.map_or(Deed::Dropped, Deed::Asked)));
            }
        }
        self.outside.is_dying = self.one_in(80);
        self.room.take_turn(&batch, &mut self.outside).now_or_never().unwrap();
        if self.outside.is_dying || self.one_in(80) {
            return self.crash();
        }
        for (guest, delivery) in self.room.deliveries().collect::<Vec<_>>() {
            self.hear(guest, delivery.message().unwrap());
        }
        for person in self.people.iter().filter(|person| person.is_waiting) {
            assert!(
                self.room.guests.get(person.connection.unwrap()).waiting,
                "a request got no reply"
            );
        }
    }

    fn crash(&mut self) {
        let stored = serde_json::to_string(&self.outside.disk.journal).unwrap();
        self.outside.disk.journal = serde_json::from_str(&stored).unwrap();
        self.outside.now += Time::from_secs(3600);
        self.room = restore(&self.outside.disk, self.outside.now);
        assert!(!self.room.sheet.is_ticking());
        self.people
            .iter_mut()
            .for_each(|person| (person.connection, person.is_waiting) = (None, false));
        self.check_nothing_is_lost();
    }

    fn hear(&mut self, guest: GuestId, message: &Message) {
        let Some(person) = self.people.iter_mut().find(|it| it.connection == Some(guest)) else {
            return;
        };
        if !message.is_event() {
            assert!(std::mem::take(&mut person.is_waiting), "a second reply: {message:?}");
        }
        let pass = message.field("resume").and_then(|code| Pass::read(&code.to_string()));
        person.pass = pass.or(person.pass);
        let (sheet, text) =
            (&self.room.sheet, serde_json::to_string(message).unwrap().replace('\\', ""));
        if let Some(round) = sheet.running() {
            // Finished rounds are public, and may have drawn the same digits by chance.
            let is_past = |word: &str| {
                sheet.rounds().iter().filter(|it| it.is_over()).any(|it| secrets(it).contains(word))
            };
            for secret in secrets(round)
                .difference(&person.typed)
                .filter(|it| text.contains(&format!("\"{it}\"")))
            {
                assert!(is_past(secret), "{secret} leaked in {text}");
            }
        }
        let holder = person.pass.and_then(|pass| self.outside.disk.tickets.get(&pass.ticket()));
        let Some(&Holder::Seat(seat)) = holder else { return };
        if message.status() == Status::Ok && message.field("bulls").is_some() {
            // A move is in the latest round that has it, though the same turn may have begun another.
            let (tries, guess) =
                (number(message, "tries").unwrap(), message.field("guess").cloned());
            let has_it = |round: &crate::race::round::Round| {
                let made =
                    round.entry(seat).and_then(|entry| entry.game.moves().get(tries - 1).copied());
                matches!(made, Some(Move::Guess(code)) if Some(Value::Code(code)) == guess)
            };
            self.acknowledged
                .insert((sheet.rounds().iter().rposition(has_it).unwrap(), seat), tries);
        }
        if let ("finish", Some(rank)) = (message.word(), number(message, "rank")) {
            self.ranks.insert((number(message, "round").unwrap() - 1, seat), rank);
        }
    }

    fn check_nothing_is_lost(&self) {
        let stored = Sheet::replay(&self.outside.disk.journal).unwrap();
        assert!(
            self.room.is_halted() || stored == self.room.sheet,
            "a replay differs from the room"
        );
        for (&(round, seat), &tries) in &self.acknowledged {
            let entry = stored.rounds()[round].entry(seat);
            assert!(
                entry.map_or(!stored.seats().is_held(seat), |it| it.game.tries() >= tries),
                "a move was lost"
            );
        }
        for (&(round, seat), &rank) in &self.ranks {
            let place =
                stored.rounds()[round].ranking().into_iter().find(|place| place.seat == seat);
            assert_eq!(place.map(|place| place.rank), Some(rank), "a player was told another rank");
        }
    }
}

/// Every answer and guess in a round.
fn secrets(round: &crate::race::round::Round) -> BTreeSet<String> {
    let answer = |puzzle: Puzzle| match puzzle {
        Puzzle::Bulls(puzzle) => puzzle.code.to_string(),
        Puzzle::Sudoku(puzzle) => puzzle.solution().to_string(),
    };
    let guesses = round
        .entries()
        .flat_map(|(_, entry)| entry.game.moves())
        .filter(|it| matches!(it, Move::Guess(_)));
    let answers = round.entries().map(|(_, entry)| answer(entry.game.puzzle()));
    guesses.map(|guess| guess.to_string()).chain(answers).collect()
}

#[test]
fn no_secret_leaks_no_move_is_lost_and_everybody_is_told_one_ranking() {
    let lives = std::env::var("SIMULATIONS").map_or(150, |count| count.parse().unwrap());
    let live = |seed| {
        let mut world = World {
            outside: Outside {
                rng: dice::seeded(seed),
                disk: Disk::default(),
                now: Time::ZERO,
                is_dying: false,
            },
            room: restore(&Disk::default(), Time::ZERO),
            people: (0..7).map(|_| Person::default()).collect(),
            connections: 0,
            acknowledged: BTreeMap::new(),
            ranks: BTreeMap::new(),
        };
        (0..STEPS).for_each(|_| world.step());
        world.check_nothing_is_lost();
        world.acknowledged.len().min(world.ranks.len())
    };
    let checked: usize = (0..lives)
        .map(|seed| catch_unwind(|| live(seed)).unwrap_or_else(|_| panic!("with seed {seed}")))
        .sum();
    assert!(checked > 5 * lives as usize, "only {checked} games were played");
}
