//! A workbook's sheets as CSV, so that they are read as any other roster is.

use std::io::Cursor;

use anyhow::{Result, ensure};
use calamine::Reader;
use zip::ZipArchive;

const MAX_UNPACKED: u128 = 256 << 20;

/// Whether these are the first bytes of an `.xlsx`, an `.ods` or a true `.xls`.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<String>> {
    let unpacked = ZipArchive::new(Cursor::new(bytes)).ok().and_then(|it| it.decompressed_size());
    ensure!(unpacked <= Some(MAX_UNPACKED), "it unpacks to over {} MiB", MAX_UNPACKED >> 20);
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let names = workbook.sheet_names();
    let as_csv = |name: &String| {
        let sheet = workbook.worksheet_range(name)?;
        // Empty rows above the first cell keep the rows' numbers as a spreadsheet shows them.
        let above = vec![b'\n'; sheet.start().map_or(0, |(row, _)| row as usize)];
        let mut writer = csv::Writer::from_writer(above);
        for row in sheet.rows() {
            writer.write_record(row.iter().map(ToString::to_string))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    };
    names.iter().map(as_csv).collect()
}
