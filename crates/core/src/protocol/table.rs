//! Rows under named columns, and their JSON and CSV forms.

use std::sync::{Arc, Weak};

use serde::{Serialize, Serializer};

use super::{Fields, Value};

/// Every row has a value for every column. A clone shares the cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    columns: Vec<&'static str>,
    cells: Arc<Vec<Value>>,
    /// How many of the rows in `cells` belong to it.
    length: usize,
    /// A row in place of the one at this index, or at the end if that is past `length`.
    own_row: Option<(usize, Vec<Value>)>,
    /// The columns that text mode leaves out, so that the rest fit a terminal.
    pub(super) not_in_text: &'static [&'static str],
}

/// Follows the cells of a table and its clones, without keeping them.
#[derive(Debug)]
pub struct WeakTable(Weak<Vec<Value>>);

impl WeakTable {
    /// How many bytes they take, or 0 once they are gone.
    pub fn memory(&self) -> usize {
        self.0.upgrade().map_or(0, |cells| size_of_val(&cells[..]))
    }

    pub fn is(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// A row as a JSON object.
pub struct Row<'a>(&'a [&'static str], &'a [Value]);

impl Table {
    pub fn new<const N: usize>(
        columns: [&'static str; N],
        rows: impl IntoIterator<Item = [Value; N]>,
    ) -> Self {
        const { assert!(N > 0) };
        Self::of_cells(columns.into(), rows.into_iter().flatten().collect())
    }

    /// For columns that are not known until run time. A row is cut, or filled out with nothing.
    pub fn padded(columns: Vec<&'static str>, rows: impl IntoIterator<Item = Vec<Value>>) -> Self {
        let fill = |row: Vec<Value>| {
            row.into_iter().chain(std::iter::repeat(Value::Nothing)).take(columns.len())
        };
        let cells = rows.into_iter().flat_map(fill).collect();
        Self::of_cells(columns, cells)
    }

    pub fn columns(&self) -> &[&'static str] {
        &self.columns
    }

    /// The first rows, and one reader's own. A whole class can be sent these for the cost of one.
    pub fn view(&self, length: usize, own_row: Option<(usize, Vec<Value>)>) -> Self {
        Self { length, own_row, ..self.clone() }
    }

    pub fn without_in_text(self, columns: &'static [&'static str]) -> Self {
        Self { not_in_text: columns, ..self }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Value]> {
        self.rows_from(0)
    }

    /// The rows from this one on, which it reaches in one step.
    pub(super) fn rows_from(&self, first: usize) -> impl Iterator<Item = &[Value]> {
        let own = move |place| self.own_row.iter().find(|own| own.0 == place).map(|own| &own.1[..]);
        let shared =
            self.cells.chunks(self.columns.len()).take(self.length).enumerate().skip(first);
        let last = self
            .own_row
            .iter()
            .filter(move |own| own.0 >= self.length && first < self.len())
            .map(|own| &own.1[..]);
        shared.map(move |(place, row)| own(place).unwrap_or(row)).chain(last)
    }

    pub fn len(&self) -> usize {
        let shared = self.length.min(self.cells.len() / self.columns.len());
        shared + usize::from(self.own_row.as_ref().is_some_and(|own| own.0 >= self.length))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn downgrade(&self) -> WeakTable {
        WeakTable(Arc::downgrade(&self.cells))
    }

    /// Its part of the bytes that it shares with its clones.
    pub(super) fn share_of_memory(&self) -> usize {
        size_of_val(&self.cells[..]) / Arc::strong_count(&self.cells)
    }

    fn of_cells(columns: Vec<&'static str>, cells: Vec<Value>) -> Self {
        Self { columns, cells: cells.into(), length: usize::MAX, own_row: None, not_in_text: &[] }
    }

    pub fn objects(&self) -> impl Iterator<Item = Row<'_>> {
        self.objects_from(0)
    }

    pub(super) fn objects_from(&self, first: usize) -> impl Iterator<Item = Row<'_>> {
        self.rows_from(first).map(|row| Row(&self.columns, row))
    }

    /// A header and the rows, with CRLF line ends.
    pub fn csv(&self) -> String {
        let header: Vec<_> = self.columns.iter().map(|&it| Value::from(it)).collect();
        csv([&header[..]].into_iter().chain(self.rows()))
    }

    /// The CSV with the byte-order mark that Excel needs to read it as UTF-8.
    pub fn csv_file(&self) -> String {
        format!("\u{feff}{}", self.csv())
    }
}

/// Rows of one length, with CRLF line ends, in which no text is a spreadsheet's formula.
pub fn csv(rows: impl IntoIterator<Item = impl AsRef<[Value]>>) -> String {
    let mut bytes = Vec::new();
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(&mut bytes);
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.as_ref().iter().map(spreadsheet_cell));
    }
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A value as a cell of a CSV file, in which text cannot be taken for a formula.
pub fn spreadsheet_cell(value: &Value) -> String {
    const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    match value {
        Value::Nothing => String::new(),
        // A dash alone is no formula, and Moodle needs it back as it was.
        Value::Text(text) if text == "-" => text.to_string(),
        Value::Text(text) => {
            let text = text.replace(char::is_control, " ");
            // Where the list separator is a semicolon, Excel starts a new cell after each one.
            let guard = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(FORMULA)
            {
                true => format!("'{part}"),
                false => part.to_owned(),
            };
            text.split(';').map(guard).collect::<Vec<_>>().join(";")
        }
        other => other.to_string(),
    }
}

impl Fields for Row<'_> {
    fn field(&self, key: &str) -> Option<&Value> {
        self.1.get(self.0.iter().position(|&column| column == key)?)
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().zip(self.1))
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.objects())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers() {
        let rows = ["=1+1", "Zoë, \"Z\"", "a;@b", "\t-x"].map(|name| [name.into(), (-4i64).into()]);
        assert_eq!(
            Table::new(["name", "score"], rows).csv_file(),
            "\u{feff}name,score\r\n'=1+1,-4\r\n\"Zoë, \"\"Z\"\"\",-4\r\na;'@b,-4\r\n' -x,-4\r\n"
        );
    }
}
