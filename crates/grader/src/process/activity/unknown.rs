//! A system that does not show what another process is doing.

use std::path::PathBuf;

use super::run::{Activity, Usage};

pub struct Processes;

impl Processes {
    pub fn new(_group: u32, _parent: u32, _first: u32, _terminal: Option<PathBuf>) -> Self {
        Self
    }

    pub fn measure(&mut self) -> Usage {
        Usage::default()
    }

    pub fn activity(&mut self) -> Activity {
        Activity::Unknown
    }
}
