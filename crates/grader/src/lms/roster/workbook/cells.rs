//! Collects a workbook's filled cells within the limits, and writes each sheet as CSV.
//!
//! No sheet is ever held as a rectangle, so a stray cell in a far corner costs only its own row.

use std::mem;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use crate::lms::roster::size::{
    MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_SHEETS, MAX_TEXT, TooLarge, require,
};

#[derive(Default)]
pub struct Cells {
    sheets: Vec<String>,
    /// The cells of the sheet that is being read.
    current: Vec<Cell>,
    /// The cells and the bytes of text in all the sheets so far.
    count: u64,
    text_size: u64,
}

struct Cell {
    row: u64,
    column: u64,
    text: Box<str>,
}

impl Cells {
    /// Gives one cell its text. Rows and columns count from 0.
    pub fn set(&mut self, row: u64, column: u64, text: &str) -> Result<(), TooLarge> {
        self.fill(row..row + 1, column..column + 1, text)
    }

    /// Gives every cell of a block the same text.
    pub fn fill(
        &mut self,
        rows: Range<u64>,
        columns: Range<u64>,
        text: &str,
    ) -> Result<(), TooLarge> {
        if text.is_empty() {
            return Ok(());
        }
        require(rows.end <= MAX_ROWS, TooLarge::Rows)?;
        require(columns.end <= MAX_COLUMNS, TooLarge::Columns)?;
        let count = (rows.end - rows.start) * (columns.end - columns.start);
        self.count_cells(count)?;
        self.text_size += count * text.len() as u64;
        require(self.text_size <= MAX_TEXT, TooLarge::Text)?;
        let places = rows.cartesian_product(columns);
        self.current.extend(places.map(|(row, column)| Cell { row, column, text: text.into() }));
        Ok(())
    }

    pub fn end_sheet(&mut self) -> Result<()> {
        require(self.sheets.len() < MAX_SHEETS, TooLarge::Sheets)?;
        let mut cells = mem::take(&mut self.current);
        cells.sort_by_key(|it| (it.row, it.column));
        let first_column = cells.iter().map(|it| it.column).min().unwrap_or(0);
        let (mut csv, mut next_row) = (Vec::new(), 0);
        for row in cells.chunk_by(|a, b| a.row == b.row) {
            let (number, last_column) = row.last().map_or((0, 0), |it| (it.row, it.column));
            let width = last_column - first_column + 1;
            self.count_cells(width.saturating_sub(row.len() as u64))?;
            let mut record = vec![""; width as usize];
            row.iter().for_each(|it| record[(it.column - first_column) as usize] = &it.text);
            // Empty lines keep the rows' numbers as a spreadsheet shows them.
            csv.resize(csv.len() + (number - next_row) as usize, b'\n');
            let mut writer = csv::Writer::from_writer(&mut csv);
            writer.write_record(record)?;
            writer.flush()?;
            next_row = number + 1;
        }
        self.sheets.push(String::from_utf8(csv)?);
        Ok(())
    }

    pub fn into_sheets(self) -> Vec<String> {
        self.sheets
    }

    fn count_cells(&mut self, more: u64) -> Result<(), TooLarge> {
        self.count += more;
        require(self.count <= MAX_CELLS, TooLarge::Cells)
    }
}
