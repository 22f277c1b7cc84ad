//! A sheet's rows, tidied, and numbered as an editor shows them.

pub use bullpen_core::protocol::headers::plain;

#[derive(Clone, Debug)]
pub struct Row {
    pub number: u64,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn columns(&self, headers: &[&str]) -> Vec<usize> {
        (0..self.cells.len())
            .filter(|&it| headers.contains(&plain(self.cell(it)).as_str()))
            .collect()
    }
}

pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
    let (mut counted, mut number) = (0, 1);
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
        // The reader's position is before any blank lines that it skipped.
        let after = record.position().map_or(0, |position| position.byte() as usize);
        let start =
            text.len() - text.get(after..).unwrap_or("").trim_start_matches(['\r', '\n']).len();
        let passed = text.get(counted..start).unwrap_or("");
        number += passed.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
        counted = start;
        let tidy = |cell: &str| {
            let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}');
            cell.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(cell).to_owned()
        };
        Row { number, cells: record.iter().map(tidy).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric)))
}
