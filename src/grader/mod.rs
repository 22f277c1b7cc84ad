//! Black-box graders for a student's program, client or server, and their reports.

pub mod client;
mod draws;
mod findings;
mod limits;
mod parallel;
mod process;
pub mod program;
mod report;
mod rubric;
mod sandbox;
pub mod server;
mod shell;
mod workspace;

use self::findings::checks;
pub use self::findings::{CannotGrade, Case, Failure, Findings, Verdict};
pub use self::limits::Limits;
pub use self::parallel::in_parallel;
#[cfg(unix)]
pub use self::process::spawn_if_asked;
pub use self::process::{Launcher, Machine};
pub use self::report::{Report, printable};
pub use self::rubric::Rubric;
pub use self::sandbox::Sandbox;
pub use self::shell::quoted;
pub use self::workspace::{Commands, Source};
