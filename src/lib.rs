//! Bullpen, a multiplayer game server for programming courses.
//!
//! # A tour
//!
//! Each module imports only those below it. These five do the input and output:
//!
//! - [`cli`] has the subcommands of `bullpen`.
//! - [`grader`] runs a student's program, client or server, and marks it.
//! - [`lms`] reads the files that come from a course's learning management system.
//! - [`server`] listens on the line port and the web port, and gives each connection and each room
//!   a task.
//! - [`store`] keeps games, rooms and assignments in SQLite, and defines how they are written.
//!
//! The rest have no socket, file, clock or global randomness, so every rule is tested without them:
//!
//! - [`screen`] is the drawn view that `PLAY` opens on a terminal.
//! - [`session`] is one connection's state machine, with the table of commands.
//! - [`room`] is a room's state machine, with its formats, rounds, ranking and scoring.
//! - [`assignment`] has the rules and marks of take-home assignments.
//! - [`games`] has one interface, and a folder for each game behind it.
//! - [`protocol`] is the grammar: lines, arguments and messages, as text and as JSON.
//! - [`random`] has the draws that a `seed=` depends on.
//!
//! To follow a line from its socket to its reply, start at [`session::Session`], and go on to
//! [`room::Room`]. `docs/architecture.md` has the whole path, and how to add a game.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod assignment;
pub mod cli;
pub mod games;
pub mod grader;
pub mod lms;
pub mod protocol;
pub mod random;
pub mod room;
pub mod screen;
pub mod server;
pub mod session;
pub mod store;
