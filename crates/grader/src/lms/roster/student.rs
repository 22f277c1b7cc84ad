//! One student's ID and name, checked for what a spreadsheet does to them.

use bullpen_core::assignment::Student;
use thiserror::Error;

const MAX_CHARACTERS: usize = 200;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadStudent {
    #[error(
        "the ID is blank. Fill it in, remove the row, or choose another column with --id-column"
    )]
    NoId,
    #[error("the ID {0:?} is on row {1} too")]
    Duplicate(String, u64),
    #[error(
        "the ID {0:?} has been rounded by a spreadsheet. Format the column as text and export it again"
    )]
    Rounded(String),
    #[error("the text is not UTF-8. Save the file as \"CSV UTF-8\"")]
    NotUtf8,
    #[error("a cell holds a line break or a control character. Look for an unclosed quote")]
    ControlCharacter,
    #[error("an ID or a name is over {MAX_CHARACTERS} characters")]
    TooLong,
}

/// An ID without the `="…"`, `'` or `#` that makes a spreadsheet keep its leading zeros.
/// Brightspace uses the `#`.
pub fn bare(id: &str) -> &str {
    let id = id.strip_prefix("=\"").and_then(|id| id.strip_suffix('"')).unwrap_or(id);
    id.strip_prefix(['\'', '#']).unwrap_or(id).trim()
}

/// A whole number without the `.0` that a spreadsheet or a script adds to it.
pub fn without_decimals(id: &str) -> &str {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    match id.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if is_digits(bare(whole)) => whole,
        _ => id,
    }
}

pub fn student(id: &str, name: &str) -> Result<Student, BadStudent> {
    let id = bare(id);
    let both = || id.chars().chain(name.chars());
    if id.is_empty() {
        Err(BadStudent::NoId)
    } else if both().any(|c| c == char::REPLACEMENT_CHARACTER) {
        Err(BadStudent::NotUtf8)
    } else if both().any(char::is_control) {
        Err(BadStudent::ControlCharacter)
    } else if id.chars().count().max(name.chars().count()) > MAX_CHARACTERS {
        Err(BadStudent::TooLong)
    } else if id.to_lowercase().contains("e+") && id.replace(',', ".").parse::<f64>().is_ok() {
        Err(BadStudent::Rounded(id.into()))
    } else {
        Ok(Student { id: id.into(), name: name.into() })
    }
}
