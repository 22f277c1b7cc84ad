//! The courses' console programs, as state machines that a console or a socket can drive.

pub mod bulls;

/// What a dialogue does with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Prints this, which ends in a prompt, and reads another line.
    Ask(String),
    /// Prints this, and the program ends.
    End(String),
}
