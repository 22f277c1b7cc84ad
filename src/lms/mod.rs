//! The files that a course's learning management system writes and reads.

pub mod roster;
