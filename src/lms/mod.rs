//! The files that come from a course's learning management system.

pub mod roster;
