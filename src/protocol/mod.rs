//! The wire language that `protocol.md` describes: commands in, replies and events out.

mod catalog;
mod command;
mod decency;
mod help;
mod message;
mod name;
mod options;
mod output;
mod pass;
mod picture;
mod refusal;
mod room_code;
mod setup;
mod table;
mod value;

pub use self::command::{Action, Command, Control, Format, RoomCommand};
pub use self::help::{command_names, help};
pub use self::message::{Message, Status, count};
pub use self::name::Name;
pub use self::output::Output;
pub use self::pass::{Pass, Ticket};
pub use self::picture::Picture;
pub use self::refusal::{Fault, Refusal, quote};
pub use self::room_code::RoomCode;
pub use self::setup::{Codes, Export, Late, MAX_SECONDS, Names, Rank, Setup, Switch};
pub use self::table::{Row, Table};
pub use self::value::{Value, two_places};

/// The `proto=` of the greeting.
pub const VERSION: u32 = 1;

/// The longest line in bytes, not counting its line end.
pub const MAX_LINE: usize = 1024;

/// A line as received: its text, or why it has none.
pub type Line = Result<String, BadLine>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLine {
    TooLong,
    NotUtf8,
}

impl From<BadLine> for Refusal {
    fn from(bad: BadLine) -> Self {
        match bad {
            BadLine::TooLong => Fault::LineTooLong
                .because(format!("Keep a line to {MAX_LINE} bytes."))
                .with("limit", MAX_LINE),
            BadLine::NotUtf8 => Fault::BadEncoding.because("That was not UTF-8. Type it again."),
        }
    }
}
