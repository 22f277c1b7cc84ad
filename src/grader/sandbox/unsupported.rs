//! A system on which files cannot be confined.

use std::io;
use std::process::{Command, ExitCode};

use super::{Policy, Unsupported};

pub fn abi() -> Option<u8> {
    None
}

pub fn command(_: u8, _: &Policy) -> io::Result<Command> {
    Err(io::Error::other(Unsupported))
}

pub fn confine_if_asked() -> Option<ExitCode> {
    None
}
