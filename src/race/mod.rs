//! Races: a [`Room`] takes requests from its guests and the time, and says what each is sent.
//!
//! What lasts is on the room's [`Sheet`], which only a [`Change`] can alter.

mod clock;
mod delivery;
mod guests;
mod ledger;
mod oversight;
mod ranking;
mod results;
mod room;
mod round;
mod seats;
mod settings;
mod sheet;
mod standings;

pub use self::delivery::{Content, Delivery};
pub use self::guests::{GuestId, Presence};
pub use self::ledger::{Dated, Holder, Unsaved};
pub use self::results::Results;
pub use self::room::{Ask, Deed, NotSaved, Room, Surroundings};
pub use self::seats::SeatId;
pub use self::settings::Settings;
pub use self::sheet::{Change, Sheet, Stage};

/// A moment in a room's life, counted from its opening.
pub type Time = std::time::Duration;

/// How long a room may wait for its first round.
pub const LOBBY_LIFE: Time = Time::from_secs(24 * 60 * 60);
