//! What one run of a student's program may use.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For one answer, move or reply.
    pub time: Duration,
    /// In bytes, as is `memory`.
    pub output: usize,
    pub memory: u64,
}
