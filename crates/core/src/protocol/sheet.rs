//! CSV files for spreadsheets.

use super::Value;

/// The rows of a CSV file, under a header. Every row has a value for every column.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet(Vec<Vec<Value>>);

impl Sheet {
    pub fn new<const N: usize>(
        columns: [&'static str; N],
        rows: impl IntoIterator<Item = [Value; N]>,
    ) -> Self {
        Self::padded(columns.into(), rows.into_iter().map(Vec::from))
    }

    /// For columns that are not known until run time. A row is cut, or filled out with nothing.
    pub fn padded(columns: Vec<&'static str>, rows: impl IntoIterator<Item = Vec<Value>>) -> Self {
        let header = columns.iter().map(|&name| Value::from(name)).collect();
        let fill = |mut row: Vec<Value>| {
            row.resize(columns.len(), Value::Nothing);
            row
        };
        Self([header].into_iter().chain(rows.into_iter().map(fill)).collect())
    }

    /// The CSV with the byte-order mark that Excel needs to read it as UTF-8.
    pub fn csv_file(&self) -> String {
        format!("\u{feff}{}", csv(&self.0))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers() {
        let rows = ["=1+1", "Zoë, \"Z\"", "a;@b", "\t-x"].map(|name| [name.into(), (-4i64).into()]);
        assert_eq!(
            Sheet::new(["name", "score"], rows).csv_file(),
            "\u{feff}name,score\r\n'=1+1,-4\r\n\"Zoë, \"\"Z\"\"\",-4\r\na;'@b,-4\r\n' -x,-4\r\n"
        );
    }
}
