//! Drives rooms through random lives: joins, moves, drops, resumes, removals, bots, pauses,
//! freezes, disk failures and crashes. `SIMULATIONS=100000 cargo test --lib simulation` runs more
//! of them. Those rooms are small. `class` plays whole matches with up to 200 players.

mod audit;
mod class;
mod knockouts;
mod teams;
mod term;
mod views;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::catch_unwind;

use futures::FutureExt;
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;

use serde_json::json;

use self::audit::Audit;
use super::*;
use crate::games::bulls::{Code, Length};
use crate::games::{GameOptions, Move, Puzzle, Visibility};
use crate::message::{Event, Message, Reply};
use crate::protocol::{ErrorCode, Refusal, Token, TokenHash};
use crate::random;
use crate::records::{decode_journal, encode_page};
use crate::room::{
    BotSearch, Export, ExportOptions, JournalEntry, Role, RoomKind, Saved, Settings,
};
use crate::session::{Command, parse};

const STEPS: usize = 300;
const HOST_LINES: [&str; 37] = [
    "settings bulls format=contest teams=none rounds=5",
    "settings move=2",
    "settings move=none",
    "void",
    "bracket tree",
    "teams next",
    "start bulls codes=players",
    "settings format=knockout teams=none",
    "settings format=race teams=2",
    "settings format=race teams=none",
    "settings auto=2",
    "settings auto=none",
    "team p1 Whales",
    "bracket",
    "countdown",
    "rematch",
    "settings bulls rounds=2",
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
    "bot hard",
    "kick medium_bot",
    "totals",
    "export totals",
    "export json",
    "players",
    "standings",
];

struct Disk {
    journal: Vec<JournalEntry>,
    tokens: HashMap<TokenHash, Role>,
    last_seen: Time,
}

impl Default for Disk {
    fn default() -> Self {
        let journal = JournalEntry::opening(RoomKind::Hosted, Settings::default()).into();
        Self { journal, tokens: HashMap::new(), last_seen: Time::ZERO }
    }
}

#[derive(Default)]
struct Person {
    connection: Option<MemberId>,
    token: Option<Token>,
    /// A reply is owed, so nothing more may be asked.
    is_waiting: bool,
    /// The guesses that they have typed.
    typed: BTreeSet<String>,
}

/// The clock, random numbers and the disk.
struct FakeIo {
    rng: ChaCha8Rng,
    disk: Disk,
    now: Time,
    /// The server dies before this turn's writes reach the disk.
    is_dying: bool,
}

impl RoomIo for FakeIo {
    fn now(&self) -> Time {
        self.now
    }

    fn rng(&mut self) -> impl Rng {
        &mut self.rng
    }

    async fn deal(&mut self, options: &GameOptions) -> Result<Puzzle, Refusal> {
        self.now += Time::from_millis(3);
        options.deal(&mut self.rng, &|_| panic!("no puzzle is named"))
    }

    async fn choose_move(&mut self, turn: BotSearch) -> Option<Move> {
        Some(turn.choose())
    }

    async fn save(&mut self, room: &Room) -> Result<(), SaveError> {
        if self.is_dying || random::below(if room.is_halted() { 2 } else { 25 }, &mut self.rng) == 0
        {
            return Err(SaveError::Failed(ErrorCode::StoreFailed.because("The disk is full.")));
        }
        self.disk.journal.extend_from_slice(&room.unsaved().changes);
        for &(role, hash) in &room.unsaved().tokens {
            self.disk.tokens.retain(|_, other| *other != role);
            self.disk.tokens.extend(hash.map(|hash| (hash, role)));
        }
        self.disk.last_seen = room.now();
        Ok(())
    }
}

struct World {
    io: FakeIo,
    room: Room,
    /// The simulated users. The first is the host.
    people: Vec<Person>,
    connections: u64,
    /// For each round and seat, how many tries the room has acknowledged.
    acknowledged: BTreeMap<(usize, SeatId), usize>,
    audit: Audit,
    /// How much of the journal the audit has seen.
    audited: usize,
    /// How many `* finish` events have been checked.
    results: usize,
}

fn restore(disk: &Disk, now: Time) -> Room {
    let saved = Saved {
        state: RoomState::replay(&disk.journal).unwrap(),
        tokens: disk.tokens.iter().map(|(&hash, &role)| (role, hash)).collect(),
        at: disk.last_seen,
    };
    Room::restore("KM47PX".parse().unwrap(), saved, now)
}

impl World {
    fn one_in(&mut self, odds: usize) -> bool {
        random::below(odds, &mut self.io.rng) == 0
    }

    /// A person's next request. `None` means that they lose their connection.
    fn choose(&mut self, who: usize) -> Option<RoomRequest> {
        let member =
            self.people[who].connection.map(|id| self.room.members.get(id)).unwrap_or_default();
        let role = self.people[who]
            .token
            .and_then(|token| self.io.disk.tokens.get(&token.hash()).copied());
        if self.people[who].is_waiting || self.one_in(15) {
            return None;
        }
        if member.seat.is_none() && !member.host {
            return Some(match role {
                Some(role) => RoomRequest::Resume(role, self.people[who].token?),
                None if who == 0 => RoomRequest::Host(None),
                None if self.one_in(4) => RoomRequest::Watch,
                None => RoomRequest::Join(format!("p{who}").parse().ok(), None),
            });
        }
        let puzzle =
            member.seat.and_then(|seat| self.room.game(seat).ok()).map(|game| game.puzzle());
        let line = match puzzle {
            _ if who == 0 && self.one_in(6) => {
                format!(
                    "{} p{}",
                    random::pick(&["kick", "admit", "admit", "reissue"], &mut self.io.rng),
                    random::below(7, &mut self.io.rng)
                )
            }
            _ if who == 0 && self.one_in(30) => {
                format!("void round={}", self.room.state.rounds().len().max(1))
            }
            _ if who == 0 => random::pick(&HOST_LINES, &mut self.io.rng).into(),
            _ if self.room.state.running().is_some_and(|it| it.is_choosing()) && self.one_in(2) => {
                let length = [Length::Three, Length::Four][random::below(2, &mut self.io.rng)];
                let code = Code::random(length, &mut self.io.rng).to_string();
                self.people[who].typed.extend([format!("0{code}"), code[1..].into(), code.clone()]);
                format!("secret {code}")
            }
            _ if self.one_in(5) => random::pick(
                &[
                    "standings",
                    "totals 2",
                    "history",
                    "show",
                    "opponent",
                    "teams",
                    "check",
                    "wait",
                    "giveup",
                    "leave",
                    "rematch",
                ],
                &mut self.io.rng,
            )
            .into(),
            Some(Puzzle::Bulls(puzzle)) if self.one_in(4) => puzzle.code.to_string(),
            Some(Puzzle::Bulls(puzzle)) => {
                Code::random(puzzle.code.length(), &mut self.io.rng).to_string()
            }
            _ => Code::random(Length::Three, &mut self.io.rng).to_string(),
        };
        self.people[who].typed.extend([
            format!("0{line}"),
            line.trim_start_matches('0').into(),
            line.clone(),
        ]);
        match parse(&line)?.unwrap() {
            Command::Act(action) => Some(RoomRequest::Play(action)),
            Command::Room(request) => Some(request),
            other => panic!("{other:?} is not for a room"),
        }
    }

    /// One turn of the room's task, which a crash may cut short before or after the save.
    fn step(&mut self) {
        let wait = random::pick(&[0, 1, 400, 3000, 20_000], &mut self.io.rng);
        let (until, is_frozen) = (self.io.now + Time::from_millis(wait), self.one_in(20));
        self.io.is_dying = false;
        while let Some(due) = self.room.next_turn().filter(|&due| due < until && !is_frozen) {
            self.io.now = due.max(self.io.now + Time::from_millis(1));
            self.room.take_turn(&[], &mut self.io).now_or_never().unwrap();
            self.deliver();
        }
        self.io.now = self.io.now.max(until);
        let mut batch = Vec::new();
        for who in 0..self.people.len() {
            if self.one_in(3) {
                let request = self.choose(who);
                self.connections += 1;
                let person = &mut self.people[who];
                let member = person.connection.unwrap_or(MemberId(self.connections));
                (person.connection, person.is_waiting) =
                    (request.as_ref().map(|_| member), request.is_some());
                batch.push((member, request.unwrap_or(RoomRequest::Disconnect)));
            }
        }
        self.io.is_dying = self.one_in(80);
        self.room.take_turn(&batch, &mut self.io).now_or_never().unwrap();
        if self.io.is_dying || self.one_in(80) {
            return self.crash();
        }
        self.deliver();
        if self.one_in(4) {
            self.check_views();
        }
        for person in self.people.iter().filter(|person| person.is_waiting) {
            assert!(
                self.room.members.get(person.connection.unwrap()).waiting,
                "a request got no reply"
            );
        }
    }

    fn deliver(&mut self) {
        self.io.disk.journal[self.audited..]
            .iter()
            .for_each(|entry| self.audit.apply(&entry.change));
        self.audited = self.io.disk.journal.len();
        for (member, delivery) in self.room.deliveries().collect::<Vec<_>>() {
            match delivery.content {
                Content::Export(request) => self.receive(member, &self.export(request)),
                _ => self.receive(member, delivery.message().unwrap()),
            }
        }
    }

    /// The reply that the server makes from the journal.
    fn export(
        &self,
        ExportRequest { room, options: ExportOptions { table, format, .. }, .. }: ExportRequest,
    ) -> Message {
        let results = Export::new(self.room.state.clone(), Visibility::Hidden, Default::default());
        let rounds = || RoomState::each_round(self.io.disk.journal.iter().cloned());
        let tables = Vec::from_iter(results.tables(table, rounds()));
        let rows = tables.iter().flat_map(|it| it.iter()).cloned().collect();
        Message::from(Reply::Export { room, format, table, rows }).with_lines(results.lines(
            room,
            table,
            format,
            rounds(),
        ))
    }

    fn crash(&mut self) {
        let stored = encode_page(&self.io.disk.journal).unwrap();
        self.io.disk.journal = decode_journal([stored.as_bytes()]).unwrap();
        self.io.now += Time::from_secs(3600);
        self.room = restore(&self.io.disk, self.io.now);
        assert!(!self.room.state.is_ticking());
        self.people
            .iter_mut()
            .for_each(|person| (person.connection, person.is_waiting) = (None, false));
        self.check_nothing_is_lost();
    }

    fn receive(&mut self, member: MemberId, message: &Message) {
        let Some((who, person)) =
            self.people.iter_mut().find_position(|it| it.connection == Some(member))
        else {
            return;
        };
        if !message.is_event() {
            assert!(std::mem::take(&mut person.is_waiting), "a second reply: {message:?}");
        }
        person.token = message.reply().and_then(Reply::resume_code).or(person.token);
        if let Some(Event::Bye { .. }) = message.event() {
            (person.connection, person.is_waiting) = (None, false);
        }
        let event = json!(message);
        if let Some(Event::Match { .. }) = message.event() {
            // The same turn may have gone on to begin a rematch, or to take this match back.
            let matches =
                self.audit.present_match().saturating_sub(1)..=self.audit.present_match() + 1;
            let told = |number| json!([number, [event["winner"], event["points"]]]).to_string();
            assert!(matches.map(told).any(|told| self.audit.events.contains(&told)), "{event}");
        }
        let (state, text) =
            (&self.room.state, serde_json::to_string(message).unwrap().replace('\\', ""));
        let role = person.token.and_then(|token| self.io.disk.tokens.get(&token.hash()));
        // Whoever chose a code may see the guesses at it, and the audit knows who that was.
        let is_entitled = self.audit.has_chosen(&format!("p{who}"), &event);
        if let Some(round) = state.running().filter(|_| !is_entitled) {
            // Finished rounds are public, and may have drawn the same digits by chance.
            let is_past = |word: &str| {
                state.rounds().iter().filter(|it| it.is_over()).any(|it| secrets(it).contains(word))
            };
            for secret in secrets(round)
                .difference(&person.typed)
                .filter(|it| text.contains(&format!("\"{it}\"")))
            {
                assert!(is_past(secret), "{secret} leaked in {text}");
            }
        }
        let Some(&Role::Seat(seat)) = role else { return };
        if message.reply().is_some() && event.get("bulls").is_some() {
            // A move is in the latest round that has it, though the same turn may have begun another.
            let (tries, guess) = (event["tries"].as_u64().unwrap() as usize, &event["guess"]);
            let has_it = |round: &crate::room::round::Round| {
                let made = round
                    .entrant(seat)
                    .and_then(|entrant| entrant.game.moves().get(tries - 1).copied());
                matches!(made, Some(Move::Bulls(code)) if json!(code) == *guess)
            };
            self.acknowledged
                .insert((state.rounds().iter().rposition(has_it).unwrap(), seat), tries);
        }
        if event["void"] == true {
            assert!(event["points"].is_null() && event["last"] == false, "{event}");
        } else if matches!(message.event(), Some(Event::Finish(_))) && !event["place"].is_null() {
            let told = json!([
                event["round"],
                seat.0,
                event["winner"],
                event["points"],
                event["place"],
                event["total"]
            ]);
            assert!(self.audit.events.contains(&told.to_string()), "{event}");
            self.results += 1;
        }
    }

    fn check_nothing_is_lost(&self) {
        let stored = RoomState::replay(&self.io.disk.journal).unwrap();
        assert!(
            self.room.is_halted() || stored == self.room.state,
            "a replay differs from the room"
        );
        for (&(round, seat), &tries) in &self.acknowledged {
            let entrant = stored.rounds()[round].entrant(seat);
            assert!(entrant.is_some_and(|it| it.game.tries() >= tries), "a move was lost");
        }
    }
}

/// Every answer and guess in a round.
fn secrets(round: &crate::room::round::Round) -> BTreeSet<String> {
    let answer = |puzzle: Puzzle| match puzzle {
        Puzzle::Bulls(puzzle) => puzzle.code.to_string(),
        Puzzle::Sudoku(puzzle) => puzzle.solution().to_string(),
    };
    let guesses = round
        .entrants()
        .flat_map(|(_, entrant)| entrant.game.moves())
        .filter(|it| matches!(it, Move::Bulls(_)));
    let answers = round.entrants().map(|(_, entrant)| answer(entrant.game.puzzle()));
    guesses.map(|guess| guess.to_string()).chain(answers).collect()
}

#[test]
fn no_secret_leaks_no_move_is_lost_and_every_view_agrees_with_an_independent_count() {
    let lives = std::env::var("SIMULATIONS").map_or(150, |count| count.parse().unwrap());
    let live = |seed| {
        let mut world = World {
            io: FakeIo {
                rng: random::seeded(seed),
                disk: Disk::default(),
                now: Time::ZERO,
                is_dying: false,
            },
            room: restore(&Disk::default(), Time::ZERO),
            people: (0..7).map(|_| Person::default()).collect(),
            connections: 0,
            acknowledged: BTreeMap::new(),
            audit: Audit::default(),
            audited: 0,
            results: 0,
        };
        (0..STEPS).for_each(|_| world.step());
        world.check_nothing_is_lost();
        world.acknowledged.len().min(world.results)
    };
    let checked: usize = (0..lives)
        .map(|seed| catch_unwind(|| live(seed)).unwrap_or_else(|_| panic!("with seed {seed}")))
        .sum();
    assert!(checked > 5 * lives as usize, "only {checked} games were played");
}
