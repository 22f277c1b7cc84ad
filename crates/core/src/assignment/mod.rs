//! Take-home assignments: their rules, one student's way through them, and the marks.

mod marks;
mod progress;
mod rules;

pub use self::marks::{Attempt, Mark, Student, StudentRecord, grade_sheet, transcript};
pub use self::progress::{GradedCommand, StudentProgress};
pub use self::rules::Rules;
