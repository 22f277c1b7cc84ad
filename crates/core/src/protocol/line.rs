//! A line as it is received.

use super::{ErrorCode, Refusal};

/// The longest line in bytes, not counting its line end.
pub const MAX_LINE: usize = 1024;

/// A line's text, or why it has none.
pub type Line = Result<String, BadLine>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// If this took one byte, the compiler would move a `Line` in overlapping pieces, which is slow.
#[repr(usize)]
pub enum BadLine {
    TooLong,
    NotUtf8,
}

impl From<BadLine> for Refusal {
    fn from(bad: BadLine) -> Self {
        match bad {
            BadLine::TooLong => ErrorCode::LineTooLong
                .because(format!("That line is too long. The limit is {MAX_LINE} bytes."))
                .with_limit(MAX_LINE),
            BadLine::NotUtf8 => ErrorCode::BadEncoding
                .because("That line was not UTF-8 text. Type it again, without accents."),
        }
    }
}
