//! Reads an `.xlsx` one cell at a time.

use std::io::Cursor;

use anyhow::Result;
use calamine::{Data, Reader, Xlsx, XlsxError};
use zip::{ZipArchive, ZipWriter};

use super::cells::Cells;

pub fn read(zip: ZipArchive<Cursor<&[u8]>>, cells: &mut Cells) -> Result<()> {
    let mut workbook = Xlsx::new(without_styles(zip)?)?;
    for name in workbook.sheet_names() {
        match workbook.worksheet_cells_reader(&name) {
            // A chart has no cells.
            Err(XlsxError::NotAWorksheet(_)) => {}
            sheet => {
                let mut sheet = sheet?;
                while let Some(cell) = sheet.next_cell()? {
                    let (row, column) = cell.get_position();
                    let text = Data::from(cell.get_value().clone()).to_string();
                    cells.set(row.into(), column.into(), &text)?;
                }
            }
        }
        cells.end_sheet()?;
    }
    Ok(())
}

/// A copy of the workbook without its styles. Calamine would load them all, at many times their
/// size in the file, and a roster needs none.
fn without_styles(mut zip: ZipArchive<Cursor<&[u8]>>) -> Result<Cursor<Vec<u8>>> {
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index)?;
        if !part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
            copy.raw_copy_file(part)?;
        }
    }
    let mut copy = copy.finish()?;
    copy.set_position(0);
    Ok(copy)
}
