//! The built binary, driven over real sockets. These need only Rust and Python.

#[path = "../support/mod.rs"]
mod support;

mod classic_bulls;
mod docs;
mod lifecycle;
mod race;
mod scripts;
mod solo;
mod wire;
