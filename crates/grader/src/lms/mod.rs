//! The files that come from a course's learning management system (LMS), and those that go back.

mod author;
pub mod download;
pub mod due;
pub mod grade_column;
pub mod matching;
pub mod roster;
mod system;
pub mod upload;
pub mod uploaded;
mod written_time;
mod zipping;

pub use self::system::System;
pub use self::zipping::zip_of;
