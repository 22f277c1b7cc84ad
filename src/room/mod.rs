//! Rooms: a [`Room`] is given its members' requests and the time, and says what each is sent.
//!
//! What lasts is the [`RoomState`], which only a [`Change`] can alter. A room's [`Format`] decides
//! who plays whom and how points are given.

mod clock;
mod delivery;
mod formats;
mod journal;
mod machine;
mod members;
mod options;
mod pending;
mod ranking;
mod request;
mod round;
mod scoring;
mod seats;
mod settings;
mod state;
mod totals;
mod views;

pub use self::clock::Time;
pub use self::delivery::{Content, Delivery};
pub use self::journal::{Change, JournalEntry};
pub use self::machine::{LOBBY_LIFE, Room, RoomIo, SaveError};
pub use self::members::{MemberId, Presence};
pub use self::options::{Codes, HostOptions, Late, MAX_ROUNDS, MAX_SECONDS, Names, Rank};
pub use self::pending::{Saved, Unsaved};
pub use self::request::{HostCommand, Role, RoomRequest, Stranger};
pub use self::round::Pause;
pub use self::scoring::Scoring;
pub use self::seats::SeatId;
pub use self::settings::{Format, Settings};
pub use self::state::{RoomState, Stage};
pub use self::views::{Export, ExportFormat, ExportTable};
