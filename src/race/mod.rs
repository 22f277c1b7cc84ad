//! Races: a [`Room`] takes requests from its guests and the time, and says what each is sent.
//!
//! What lasts is on the room's [`Sheet`], which only a [`Change`] can alter.

mod clock;
mod guests;
mod ranking;
mod room;
mod round;
mod seats;
mod settings;
mod sheet;
mod standings;

pub use self::guests::{GuestId, Presence};
pub use self::room::{Ask, Delivery, Room};
pub use self::seats::SeatId;
pub use self::settings::Settings;
pub use self::sheet::{Change, Sheet};

/// A moment in a room's life, counted from its opening.
pub type Time = std::time::Duration;
