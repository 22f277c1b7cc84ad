//! How large a roster may be. A small file can describe a sheet that would fill all memory.

use thiserror::Error;

/// The rows and columns of a sheet in Excel and in LibreOffice.
pub const MAX_ROWS: u64 = 1 << 20;
pub const MAX_COLUMNS: u64 = 1 << 14;
/// The most cells. An empty cell counts too, if a later cell in its row is filled.
pub const MAX_CELLS: u64 = 10_000_000;
pub const MAX_TEXT: u64 = 64 << 20;
pub const MAX_SHEETS: usize = 100;
pub const MAX_UNPACKED: u64 = 256 << 20;
const MAX_ROW_TEXT: usize = 2 << 20;
const DELIMITERS: [u8; 3] = *b",;\t";

#[derive(Debug, Error, PartialEq, Eq)]
pub enum TooLarge {
    #[error("it has more than {MAX_ROWS} rows")]
    Rows,
    #[error("it has more than {MAX_COLUMNS} columns")]
    Columns,
    #[error("it has more than {MAX_CELLS} cells")]
    Cells,
    #[error("its cells hold more than {} MiB of text", MAX_TEXT >> 20)]
    Text,
    #[error("one row holds more than {} MiB of text", MAX_ROW_TEXT >> 20)]
    RowText,
    #[error("it has more than {MAX_SHEETS} sheets")]
    Sheets,
    #[error("it unpacks to more than {} MiB", MAX_UNPACKED >> 20)]
    Unpacked,
}

pub fn require(is_within: bool, limit: TooLarge) -> Result<(), TooLarge> {
    if is_within { Ok(()) } else { Err(limit) }
}

/// Checks a CSV under every delimiter, since the search for its header tries them all.
pub fn check(text: &str) -> Result<(), TooLarge> {
    for delimiter in DELIMITERS {
        // Count the cells first, because the reader loads a whole row however wide it is.
        let cells = text.bytes().filter(|&it| it == delimiter).count();
        require(cells as u64 <= MAX_CELLS, TooLarge::Cells)?;
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
        let mut reader = reader.from_reader(text.as_bytes());
        let (mut row, mut rows) = (csv::ByteRecord::new(), 0);
        while let Ok(true) = reader.read_byte_record(&mut row) {
            rows += 1;
            require(rows <= MAX_ROWS, TooLarge::Rows)?;
            require(row.len() as u64 <= MAX_COLUMNS, TooLarge::Columns)?;
            require(row.as_slice().len() <= MAX_ROW_TEXT, TooLarge::RowText)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lms::roster::read;

    #[test]
    fn a_csv_past_a_limit_is_refused_by_that_limit() {
        for (rest, limit) in [
            (",".repeat(60_000_000), TooLarge::Cells),
            (("\t".repeat(1000) + "\n").repeat(10_001), TooLarge::Cells),
            (";".repeat(20_000), TooLarge::Columns),
            ("\"\n\",".repeat(20_000), TooLarge::Columns),
            (",\n".repeat(2_000_000), TooLarge::Rows),
            ("x".repeat(3 << 20), TooLarge::RowText),
        ] {
            assert_eq!(read(&format!("ID,Name\n1,Ann\n{rest}"), None).unwrap_err(), limit.into());
        }
    }
}
