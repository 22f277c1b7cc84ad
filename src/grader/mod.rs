//! Black-box graders for a student's program, client or server, and their reports.

pub mod client;
mod draws;
mod findings;
mod process;
pub mod program;
mod report;
mod rubric;
pub mod server;

use self::findings::checks;
pub use self::findings::{CannotGrade, Case, Failure, Findings, Verdict};
pub use self::process::{Launcher, quoted};
pub use self::report::{Report, printable};
pub use self::rubric::{Limits, Rubric};
