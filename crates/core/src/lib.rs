//! Bullpen's games, rooms and protocol.
//!
//! Nothing here has a socket, a file, a clock or global randomness, so every rule is tested without
//! them. Each module imports only those below it:
//!
//! - [`records`] defines how games and rooms are written in the data file.
//! - [`screen`] is the drawn view that `PLAY` opens on a terminal.
//! - [`session`] is one connection's state machine, with the table of commands.
//! - [`room`] is a room's state machine, with its formats, rounds, ranking and scoring.
//! - [`assignment`] has the rules and marks of take-home assignments.
//! - [`message`] defines every reply and event, and renders them as text or JSON.
//! - [`games`] has one interface, and a folder for each game behind it.
//! - [`protocol`] is the grammar: lines, arguments, fields, tables and refusals.
//! - [`limits`] has the numbers that keep a server safe from floods.
//! - [`random`] has the draws that a `seed=` depends on.
//!
//! To follow a line to its reply, start at [`session::Session`], and go on to [`room::Room`].

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod assignment;
pub mod games;
pub mod limits;
pub mod message;
pub mod protocol;
pub mod random;
pub mod records;
pub mod room;
pub mod screen;
pub mod session;
