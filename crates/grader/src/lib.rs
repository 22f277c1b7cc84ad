//! Black-box graders for a student's program, client or server, and their reports.
//!
//! Start at [`command`], which is `bullpen grade`. It has each submission built by its `toolchain`
//! in a `workspace`, and run as a `process` in a `sandbox`. [`program`], `cases`, [`client`] and
//! [`server`] are the graders. [`class`] makes one class of the reports, and [`lms`] reads and writes
//! the files of a learning management system.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

// The standard macros panic if the reader has gone, as after `2>&1 | head`. These carry on.
#[macro_use(eprint, eprintln)]
extern crate anstream;

mod cases;
pub mod class;
pub mod client;
pub mod command;
mod draws;
pub mod files;
mod findings;
pub mod gradebook;
mod handouts;
mod language;
mod limits;
pub mod lms;
mod parallel;
mod prepare;
mod process;
pub mod program;
mod report;
mod rubric;
mod sandbox;
pub mod server;
mod shell;
mod task;
mod toolchain;
mod workspace;

use self::findings::checks;
pub use self::findings::{AverageTries, CannotGrade, Case, Failure, Findings, Verdict};
pub use self::language::is_source;
pub use self::limits::Limits;
pub use self::parallel::in_parallel;
pub use self::prepare::{Preparation, Prepared, Remarks};
#[cfg(unix)]
pub use self::process::spawn_if_asked;
pub use self::process::{Launcher, Machine};
use self::report::in_words;
pub use self::report::{Report, printable};
pub use self::rubric::Rubric;
pub use self::sandbox::Sandbox;
pub use self::shell::{Commands, quoted};
pub use self::task::TaskArgs;
pub use self::toolchain::Hints;
pub use self::workspace::Source;
