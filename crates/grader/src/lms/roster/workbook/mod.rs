//! A workbook's sheets as CSV, so that they are read as any other roster is.

mod cells;
mod ods;
#[cfg(test)]
mod tests;
mod xls;
mod xlsx;

use std::io::{self, Cursor, Read};

use anyhow::{Result, bail};
use zip::ZipArchive;

use self::cells::Cells;
use super::size::{MAX_UNPACKED, TooLarge, require};

const ZIP: &[u8] = b"PK\x03";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether these are the first bytes of an `.xlsx`, an `.ods` or a true `.xls`.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<String>> {
    let mut cells = Cells::default();
    if bytes.starts_with(COMPOUND_FILE) {
        xls::read(bytes, &mut cells)?;
        return Ok(cells.into_sheets());
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    check_unpacked_size(&mut zip)?;
    match zip.index_for_name(ods::CONTENT) {
        Some(content) => ods::read(zip.by_index(content)?, &mut cells)?,
        None if zip.index_for_name("_rels/.rels").is_none() => {
            bail!(
                "it is a zip, and not a spreadsheet. The download of submissions goes after --each"
            )
        }
        None => xlsx::read(zip, &mut cells)?,
    }
    Ok(cells.into_sheets())
}

/// Unpacks every part, since the sizes that a zip declares may be missing or false.
fn check_unpacked_size(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut size = 0;
    for index in 0..zip.len() {
        size += io::copy(&mut zip.by_index(index)?.take(MAX_UNPACKED + 1 - size), &mut io::sink())?;
        require(size <= MAX_UNPACKED, TooLarge::Unpacked)?;
    }
    Ok(())
}
