//! Take-home assignments: their rules, one student's way through them, and the marks.

mod marks;
mod progress;
mod reports;
mod rules;

pub use self::marks::{Attempt, Mark, Status, Student, StudentRecord};
pub use self::progress::{GradedCommand, StudentProgress};
pub use self::reports::{grade_sheet, transcript};
pub use self::rules::{Rules, Target, Task};
