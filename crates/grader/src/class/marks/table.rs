//! The marks file as a table. It is only ever added to, and it keeps the separator that it has.

use std::io;

use bullpen_core::protocol::spreadsheet_cell;
use csv::{ByteRecord, ReaderBuilder, Terminator, WriterBuilder};
use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};
use thiserror::Error;

use crate::Case;
use crate::class::Identity;

/// Without it, Excel reads the file in the machine's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const MAX_TITLE_ROWS: usize = 50;
const MAX_ROWS: usize = 200_000;
const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    Student,
    Name,
    Mark,
    Adjust,
    Due,
    Comment,
    /// It is added when a download first fails to say how late somebody was.
    DaysLate,
    /// It is added when a decision first needs confirming.
    Confirm,
}

#[derive(Debug, Error)]
pub enum BadMarks {
    #[error("no column is headed `student`. It must be a CSV file with that header")]
    NoHeader,
    #[error("two columns are headed `{0}`. Rename one of them")]
    TwoColumns(&'static str),
    #[error("row {0} has a quote that is never closed")]
    UnclosedQuote(usize),
    #[error("it has over {MAX_ROWS} lines, or a line of over {} KiB", MAX_LINE_BYTES >> 10)]
    TooLarge,
}

pub struct MarksTable {
    /// Cells stay as bytes, so that those in another encoding are written back as they were.
    records: Vec<ByteRecord>,
    /// The header's place among the records.
    header: usize,
    /// The header of each of `Column::VARIANTS`, and then of each item that is marked by hand.
    names: Vec<&'static str>,
    /// Where each of those is.
    places: Vec<Option<usize>>,
    delimiter: u8,
    is_unicode: bool,
    is_new: bool,
}

pub struct Row {
    pub number: usize,
    /// Whether a comma in a cell may have split it, which leaves more cells than the header has.
    pub overflows: bool,
    /// Whether digits under no header follow an item's points, as when a comma has split `7,5`.
    pub has_stray_digits: bool,
    cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: Column) -> &str {
        &self.cells[column as usize]
    }

    /// The cell of the item that has this place among those marked by hand.
    pub fn by_hand(&self, item: usize) -> &str {
        &self.cells[Column::VARIANTS.len() + item]
    }

    pub fn has_decision(&self) -> bool {
        self.cells[Column::Mark as usize..].iter().any(|it| !it.is_empty())
    }
}

impl MarksTable {
    pub fn read(bytes: &[u8], by_hand: &[Case]) -> Result<Self, BadMarks> {
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
        let is_new = text.trim().is_empty();
        let text = if is_new { "student".into() } else { text };
        let bytes = if has_errors { bytes } else { text.as_bytes() };
        let mut lines = text.split_inclusive(['\r', '\n']).filter(|it| *it != "\n").enumerate();
        if lines.any(|(number, line)| number >= MAX_ROWS || line.len() > MAX_LINE_BYTES) {
            return Err(BadMarks::TooLarge);
        }
        let records = |delimiter| {
            let mut reader = ReaderBuilder::new();
            let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
            reader.from_reader(bytes).into_byte_records().flatten()
        };
        let is_header = |record: ByteRecord| headed(&record, Column::Student).next().is_some();
        let find_header = |it| Some((it, records(it).take(MAX_TITLE_ROWS).position(is_header)?));
        let (delimiter, header) =
            (*b",;\t").into_iter().find_map(find_header).ok_or(BadMarks::NoHeader)?;
        let records = records(delimiter).collect_vec();
        // A cell may have several lines, but only a row has empty cells side by side.
        let holds_rows = |cell: &[u8]| {
            let mut later_lines = cell.split(|it| b"\r\n".contains(it)).skip(1);
            later_lines.any(|line| line.windows(2).any(|it| it == [delimiter; 2]))
        };
        if let Some(record) = records.iter().find(|it| it.iter().any(holds_rows)) {
            return Err(BadMarks::UnclosedQuote(row_number(record)));
        }
        let place = |&column: &Column| {
            headed(&records[header], column)
                .at_most_one()
                .or(Err(BadMarks::TwoColumns(column.into())))
        };
        let item_place = |item: &Case| {
            let is_own = |cell| header_key(cell) == header_key(item.name.as_bytes());
            records[header]
                .iter()
                .positions(is_own)
                .at_most_one()
                .or(Err(BadMarks::TwoColumns(item.name)))
        };
        let places = Column::VARIANTS
            .iter()
            .map(place)
            .chain(by_hand.iter().map(item_place))
            .try_collect()?;
        let names = Column::VARIANTS
            .iter()
            .map(<&str>::from)
            .chain(by_hand.iter().map(|it| it.name))
            .collect();
        Ok(Self { records, header, names, places, delimiter, is_unicode: !has_errors, is_new })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let header = &self.records[self.header];
        let row = move |record: &ByteRecord| {
            let has_no_header = |at| header.get(at).is_none_or(<[_]>::is_empty);
            let is_stray = |at: usize| {
                has_no_header(at)
                    && record.get(at).and_then(<[_]>::first).is_some_and(u8::is_ascii_digit)
            };
            let cell = |(column, place): (usize, &Option<usize>)| {
                let Some(place) = *place else { return String::new() };
                // A comment that was typed without quotes runs on under no header.
                let runs_on = |at| column == Column::Comment as usize && has_no_header(at);
                let end =
                    (place + 1..record.len()).find(|&it| !runs_on(it)).unwrap_or(record.len());
                let parts = (place..end).map(|it| String::from_utf8_lossy(&record[it]));
                let parts = parts.filter(|it| !it.trim().is_empty());
                { parts }.join(&char::from(self.delimiter).to_string()).trim().into()
            };
            Row {
                number: row_number(record),
                overflows: record.len() > header.len(),
                has_stray_digits: self.places[Column::VARIANTS.len()..]
                    .iter()
                    .flatten()
                    .any(|it| is_stray(it + 1)),
                cells: self.places.iter().enumerate().map(cell).collect(),
            }
        };
        let body = self.records[self.header + 1..].iter();
        body.filter(|it| headed(it, Column::Student).next().is_none()).map(row)
    }

    /// Whether any row has something under this header.
    pub fn is_filled(&self, header: &str) -> bool {
        let is_header = |cell: &[u8]| header_key(cell) == header_key(header.as_bytes());
        self.records[self.header].iter().positions(is_header).any(|place| {
            let mut cells = self.records[self.header + 1..].iter().filter_map(|it| it.get(place));
            cells.any(|it| !it.trim_ascii().is_empty())
        })
    }

    /// The file with a row for each of these students and with the columns that it lacks, unless
    /// there is nothing to add. The `unneeded` columns are not added.
    pub fn extended(
        &self,
        students: &[&Identity],
        unneeded: &[Column],
    ) -> io::Result<Option<Vec<u8>>> {
        let (mut records, mut places) = (self.records.clone(), self.places.clone());
        let mut width = records[self.header..].iter().map(ByteRecord::len).max().unwrap_or(0);
        for (&name, place) in self.names.iter().zip(&mut places) {
            if place.is_none() && !unneeded.iter().any(|it| <&str>::from(it) == name) {
                pad(&mut records[self.header], width);
                records[self.header].push_field(name.as_bytes());
                *place = Some(width);
                width += 1;
            }
        }
        if students.is_empty() && places == self.places && !self.is_new {
            return Ok(None);
        }
        for student in students {
            let mut cells = vec![String::new(); records[self.header].len()];
            for (place, text) in places.iter().zip([&student.id, &student.name]) {
                place.iter().for_each(|&it| cells[it] = spreadsheet_cell(&text.clone().into()));
            }
            records.push(cells.into());
        }
        let header_width = records[self.header].len();
        records[self.header..].iter_mut().for_each(|it| pad(it, header_width));
        let start = if self.is_unicode { BYTE_ORDER_MARK } else { "" };
        let mut writer = WriterBuilder::new();
        let writer = writer.delimiter(self.delimiter).terminator(Terminator::CRLF).flexible(true);
        let mut writer = writer.from_writer(Vec::from(start));
        records.iter().try_for_each(|it| writer.write_byte_record(it))?;
        writer.into_inner().map(Some).map_err(|it| it.into_error())
    }
}

/// Whether a header would be read as that of one of the file's usual columns.
pub fn is_usual_column(name: &str) -> bool {
    let header = ByteRecord::from(vec![name]);
    Column::VARIANTS.iter().any(|&column| headed(&header, column).next().is_some())
}

/// The places of the cells that are this column's header, in any letter case or in the plural.
fn headed(record: &ByteRecord, column: Column) -> impl Iterator<Item = usize> {
    let name = <&str>::from(column);
    record
        .iter()
        .positions(move |cell| matches!(header_key(cell).strip_prefix(name), Some("" | "s")))
}

/// The same for `days_late` and `Days Late`.
fn header_key(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).trim().to_lowercase().replace([' ', '-'], "_")
}

fn row_number(record: &ByteRecord) -> usize {
    record.position().map_or(0, |it| it.record() as usize + 1)
}

fn pad(record: &mut ByteRecord, width: usize) {
    (record.len()..width).for_each(|_| record.push_field(b""));
}
