//! Bullpen, a multiplayer game server for programming courses.
//!
//! This crate is the tokio server and the command line. Each module imports only those below it:
//!
//! - [`cli`] has the subcommands of `bullpen`.
//! - [`server`] listens on the line port and the web port, and gives each connection and each room
//!   a task.
//! - [`store`] keeps games, rooms and assignments in SQLite.
//!
//! The rules are in [`bullpen_core`], and the graders are in [`bullpen_grader`].
//! `docs/architecture.md` follows a line from its socket to its reply.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

// The standard macros panic if the reader has gone, as after `2>&1 | head`. These carry on.
#[macro_use(eprint, eprintln)]
extern crate anstream;

pub mod cli;
pub mod server;
pub mod store;
