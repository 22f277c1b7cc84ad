//! Reads an `.xls`. Calamine loads all of it at once, so its records are measured first.

use std::collections::HashSet;
use std::io::{Cursor, Read, Seek, Write};
use std::iter;

use anyhow::{Context, Result, ensure};
use bytes::Buf;
use calamine::{Reader, Xls, XlsError, XlsOptions};
use itertools::Itertools;

use super::cells::Cells;
use crate::lms::roster::size::{MAX_SHEETS, MAX_TEXT, TooLarge, require};

/// The most cells for calamine to load. It holds each sheet as a rectangle. This allows one sheet
/// with a stray cell in its far corner, at 65,536 rows of 256 columns, beside some ordinary sheets.
const MAX_AREA: usize = 20_000_000;
const DAMAGED: &str = "it is damaged or protected by a password";

// The kinds of record, as Microsoft's MS-XLS numbers them.
const FORMULA: u16 = 0x06;
const END: u16 = 0x0a;
const CONTINUE: u16 = 0x3c;
const SHEET: u16 = 0x85;
const SHARED_STRINGS: u16 = 0xfc;
const SHARED_STRING_CELL: u16 = 0xfd;
const BEGIN: u16 = 0x809;
/// The size of a record's kind and length.
const HEADER: usize = 4;
/// Where a formula's record gives the length of its expression, which follows the stored result.
const EXPRESSION_LENGTH: usize = 20;

struct Record<'a> {
    place: usize,
    kind: u16,
    data: &'a [u8],
}

pub fn read(bytes: &[u8], cells: &mut Cells) -> Result<()> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_AREA;
    let mut workbook = match Xls::new_with_options(checked(bytes)?, options) {
        Err(XlsError::CellLimitExceeded { .. }) => return Err(TooLarge::Cells.into()),
        other => other?,
    };
    for name in workbook.sheet_names() {
        let sheet = workbook.worksheet_range(&name)?;
        let (top, left) = sheet.start().unwrap_or_default();
        for (row, column, value) in sheet.used_cells() {
            let (row, column) = (u64::from(top) + row as u64, u64::from(left) + column as u64);
            cells.set(row, column, &value.to_string())?;
        }
        cells.end_sheet()?;
    }
    Ok(())
}

/// A copy of the file that is safe to load. Its formulas keep only their results, since calamine
/// would expand a shared expression again for every cell that uses it.
fn checked(bytes: &[u8]) -> Result<Cursor<Vec<u8>>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes.to_vec()))?;
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book"));
    let (mut stream, mut book) = (stream.context(DAMAGED)?, Vec::new());
    stream.read_to_end(&mut book)?;
    check_sheets(&book)?;
    check_text(&book)?;
    let formulas = records(&book).filter(|it| it.kind == FORMULA);
    for (place, length) in formulas.map(|it| (it.place + HEADER, it.data.len())).collect_vec() {
        book[place..place + length].iter_mut().skip(EXPRESSION_LENGTH).for_each(|it| *it = 0);
    }
    stream.rewind()?;
    stream.write_all(&book)?;
    stream.flush()?;
    drop(stream);
    Ok(file.into_inner())
}

fn records(book: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let mut rest = book;
    iter::from_fn(move || {
        let place = book.len() - rest.len();
        let (kind, length) = (rest.try_get_u16_le().ok()?, rest.try_get_u16_le().ok()?);
        Some(Record { place, kind, data: rest.split_off(..usize::from(length))? })
    })
}

/// Checks that no two sheets share their records, which would be loaded once for each sheet.
fn check_sheets(book: &[u8]) -> Result<()> {
    let (mut depth, mut starts, mut sheets) = (0_usize, HashSet::new(), Vec::new());
    for Record { place, kind, mut data } in records(book) {
        match kind {
            SHEET => sheets.push(data.try_get_u32_le().context(DAMAGED)? as usize),
            BEGIN => {
                starts.extend((depth == 0).then_some(place));
                depth += 1;
            }
            END => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    require(sheets.len() <= MAX_SHEETS, TooLarge::Sheets)?;
    ensure!(sheets.iter().all(|it| starts.remove(it)), DAMAGED);
    Ok(())
}

/// Limits the total text of the cells. A cell takes only 14 bytes of the file, however long the
/// shared string that it refers to, so a small file can hold a great deal of text.
fn check_text(book: &[u8]) -> Result<()> {
    let tables = records(book).positions(|it| it.kind == SHARED_STRINGS);
    let Some(table) = tables.at_most_one().ok().context(DAMAGED)? else { return Ok(()) };
    let parts = records(book).skip(table).enumerate();
    let parts = parts.take_while(|(index, it)| *index == 0 || it.kind == CONTINUE);
    let lengths = string_lengths(parts.map(|(_, it)| it.data)).context(DAMAGED)?;
    let length = |cell: Record| {
        // The string's number follows the cell's row, column and style.
        let number = cell.data.get(6..)?.try_get_u32_le().ok()?;
        lengths.get(number as usize).copied().map(u64::from)
    };
    let size: u64 =
        records(book).filter(|it| it.kind == SHARED_STRING_CELL).filter_map(length).sum();
    Ok(require(size <= MAX_TEXT, TooLarge::Text)?)
}

/// How many characters each shared string has. A string may run on from one record to the next.
fn string_lengths<'a>(mut parts: impl Iterator<Item = &'a [u8]>) -> Option<Vec<u16>> {
    const IS_WIDE: u8 = 1;
    const HAS_PHONETICS: u8 = 4;
    const HAS_FORMATS: u8 = 8;
    // The table begins with two counts.
    let (mut data, mut lengths) = (parts.next()?.get(8..)?, Vec::new());
    loop {
        while data.is_empty() {
            let Some(next) = parts.next() else { return Some(lengths) };
            data = next;
        }
        let (length, mut flags) = (data.try_get_u16_le().ok()?, data.try_get_u8().ok()?);
        let formats = if flags & HAS_FORMATS != 0 { data.try_get_u16_le().ok()? } else { 0 };
        let phonetics = if flags & HAS_PHONETICS != 0 { data.try_get_u32_le().ok()? } else { 0 };
        let mut characters = usize::from(length);
        loop {
            let width = if flags & IS_WIDE != 0 { 2 } else { 1 };
            let here = characters.min(data.len() / width);
            data.advance(here * width);
            characters -= here;
            if characters == 0 {
                break;
            }
            data = parts.next()?;
            flags = data.try_get_u8().ok()?;
        }
        let mut extra = (4 * usize::from(formats)).checked_add(phonetics as usize)?;
        while extra > data.len() {
            extra -= data.len();
            data = parts.next()?;
        }
        data.advance(extra);
        lengths.push(length);
    }
}
