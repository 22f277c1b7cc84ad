//! A room on a clock that a test moves, with no disk.

use std::collections::HashMap;

use super::*;
use crate::message::Output;
use crate::random;
use crate::records::{decode_journal, encode_page};
use crate::room::{Change, JournalEntry, Role, RoomKind, Saved, Settings};
use crate::session::{Command, RoomEntry, parse};

pub const HOST: u64 = 0;
pub const ANN: u64 = 1;
pub const BOB: u64 = 2;

pub struct Harness {
    pub room: Room,
    pub received: HashMap<u64, Output>,
    /// The changes from before the latest restart.
    earlier: Vec<JournalEntry>,
}

/// A journal after it has been stored, followed by its changes to the class list, which the store
/// keeps apart.
pub fn stored_and_read(journal: &[JournalEntry]) -> Vec<JournalEntry> {
    let read = decode_journal([encode_page(journal).unwrap().as_bytes()]).unwrap();
    let pupils = RoomState::replay(journal).unwrap().seats().pupils().clone();
    let entry = |(seat, pupil)| JournalEntry {
        at: Time::ZERO,
        change: Change::Identified(seat, Some(Box::new(pupil))),
    };
    read.into_iter().chain(pupils.into_iter().map(entry)).collect()
}

impl Harness {
    /// A room with a host, Ann and Bob, whose first round has started on the code 2894.
    pub fn started(options: &str) -> Self {
        let mut harness = Self::lobby();
        harness.type_in(ANN, "join KM47PX Ann");
        harness.type_in(BOB, "join KM47PX Bob");
        harness.type_in(HOST, &format!("start code=2894 {options}"));
        harness.received.clear();
        harness
    }

    pub fn empty(kind: RoomKind) -> Self {
        let earlier = Vec::from(JournalEntry::opening(kind, Settings::default()));
        let state = RoomState::replay(&earlier).unwrap();
        let room = Room::restore(
            "KM47PX".parse().unwrap(),
            Saved { state, tokens: HashMap::new(), at: Time::ZERO },
            Time::ZERO,
        );
        Self { room, received: HashMap::new(), earlier }
    }

    pub fn journal(&self) -> Vec<JournalEntry> {
        [&self.earlier[..], &self.room.unsaved().changes].concat()
    }

    /// Rebuilds the room from its stored journal, with nobody connected.
    pub fn restart(&mut self) {
        self.earlier = stored_and_read(&self.journal());
        let (state, at) = (RoomState::replay(&self.earlier).unwrap(), self.room.now);
        assert!(state == self.room.state, "a replay differs from the room");
        self.room = Room::restore(self.room.code, Saved { state, tokens: HashMap::new(), at }, at);
        self.room.pending.failure = None;
    }

    /// Connects a member to a role, with a new code.
    pub fn resume(&mut self, member: u64, role: Role) {
        let token = self.room.issue(role, None, &mut random::seeded(member)).unwrap();
        self.ask(member, RoomRequest::Resume(role, token));
    }

    pub fn lobby() -> Self {
        let mut harness = Self::empty(RoomKind::Hosted);
        harness.ask(HOST, RoomRequest::Host(None));
        harness
    }

    pub fn type_in(&mut self, member: u64, line: &str) {
        let request = match parse(line).unwrap().unwrap() {
            Command::Enter(RoomEntry::Join(_, name), _) => RoomRequest::Join(name, None),
            Command::Act(action) => RoomRequest::Play(action),
            Command::Room(request) => request,
            other => panic!("{other:?} is not for a room"),
        };
        self.ask(member, request);
    }

    pub fn ask(&mut self, member: u64, request: RoomRequest) {
        let pending = self.room.handle(MemberId(member), &request, &mut random::seeded(1));
        self.deal(pending);
        self.at(0);
    }

    pub fn deal(&mut self, pending: Option<PendingDeal>) {
        let rng = &mut random::seeded(self.room.unsaved().changes.len() as u64);
        if let Some(pending) = pending {
            let puzzle = pending.settings.game.deal(rng, &|_| panic!());
            self.room.complete(pending, puzzle, rng);
        }
    }

    pub fn at(&mut self, seconds: u64) {
        self.room.set_time(Time::from_secs(seconds));
        while let Some(turn) = self.room.due_bot_search()
            && self.room.make_move(turn.seat, turn.choose()).is_ok()
        {}
        self.room.do_what_is_due();
        self.deal(self.room.due_start());
        for (member, delivery) in self.room.deliveries() {
            self.received.entry(member.0).or_default().send(delivery.message().unwrap());
        }
    }

    pub fn received(&mut self, member: u64) -> String {
        self.received.remove(&member).unwrap_or_default().take_text()
    }
}
