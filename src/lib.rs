//! Bullpen, a multiplayer game server for programming courses.
//!
//! Each module imports only those listed after it. From [`player`] down there is no socket,
//! file, clock or global randomness, so every rule is tested without them.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod cli;

pub mod grade;

pub mod web;

pub mod net;

pub mod hub;

pub mod store;

pub mod shelf;

pub mod player;

pub mod classic;

pub mod course;

pub mod race;

pub mod library;

pub mod play;

pub mod protocol;

pub mod game;
