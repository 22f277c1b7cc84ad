//! Every command: what a line can ask for, the table that parses it, and `HELP`.

mod catalog;
mod class;
mod command;
mod help;
mod rooms;
mod solo;
mod wall;

pub use self::catalog::{command_names, parse};
pub use self::command::{Command, RoomEntry, ScreenOptions};
pub use self::help::{help, rules};
