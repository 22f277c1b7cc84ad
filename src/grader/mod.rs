//! Black-box graders for a student's program, client or server, and their reports.

pub mod class;
pub mod client;
mod draws;
mod findings;
mod limits;
mod parallel;
mod prepare;
mod process;
pub mod program;
mod report;
mod rubric;
mod sandbox;
pub mod server;
mod shell;
mod toolchain;
mod workspace;

use self::findings::checks;
pub use self::findings::{AverageTries, CannotGrade, Case, Failure, Findings, Verdict};
pub use self::limits::Limits;
pub use self::parallel::in_parallel;
pub use self::prepare::{Preparation, Prepared, Remarks};
#[cfg(unix)]
pub use self::process::spawn_if_asked;
pub use self::process::{Launcher, Machine};
pub use self::report::{Report, printable};
pub use self::rubric::Rubric;
pub use self::sandbox::Sandbox;
pub use self::shell::quoted;
pub use self::toolchain::Hints;
pub use self::toolchain::sources::is_source;
pub use self::workspace::{Commands, Source};
