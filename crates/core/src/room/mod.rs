//! Rooms. A [`Room`] takes its members' requests and the time, and returns the messages to send.
//!
//! A member is a connection to the room, as its host, a watcher or a player. A player has a seat,
//! which outlasts their connection. A match is a series of rounds, and the seats that are dealt
//! into a round are its entrants.
//!
//! The part of a room that is stored is its [`RoomState`], which only a [`Change`] can alter. A
//! room's [`Format`] decides who plays whom, how long a match is, and its places.

mod abridgement;
mod allowance;
mod choices;
mod class;
mod clock;
mod deck;
mod delivery;
mod entrant;
mod faults;
mod formats;
mod journal;
mod machine;
mod members;
mod options;
mod pairs;
mod past_game;
mod pending;
mod ranking;
mod request;
mod round;
mod scoring;
mod seats;
mod settings;
mod snapshot;
mod state;
mod teams;
mod totals;
mod views;

pub use self::abridgement::Abridgement;
pub use self::allowance::{Allowance, no_memory};
pub use self::class::{Listed, Pupil};
pub use self::clock::Time;
pub use self::deck::{Deck, DeckRequest, Subject};
pub use self::delivery::{Content, Delivery};
pub use self::journal::{Change, JournalEntry};
pub use self::machine::{BotSearch, LOBBY_LIFE, Room, RoomIo, SaveError, no_choice};
pub use self::members::{MemberId, Presence};
pub use self::options::{HostOptions, MAX_ROUNDS, MAX_SECONDS};
pub use self::pairs::{Pair, Verdict};
pub use self::past_game::{Look, PastGameRequest};
pub use self::pending::{Saved, Unsaved};
pub use self::ranking::{Performance, SortKey};
pub use self::request::{
    BracketPart, Challenger, Enrolment, ExportOptions, HostCommand, Role, RoomRequest, Step,
    WallCommand,
};
pub use self::round::Round;
pub use self::scoring::Scoring;
pub use self::seats::SeatId;
pub use self::settings::{RoomKind, Settings};
pub use self::state::RoomState;

pub use self::views::{Export, ExportRequest};
pub use crate::message::{
    Codes, ExportFormat, ExportTable, Format, Late, MAX_TEAMS, Names, Pause, Rank, Reason, Rival,
    Stage, Team,
};
