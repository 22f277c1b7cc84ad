//! Reads an `.ods` one cell at a time.
//!
//! The format writes a run of equal rows or cells once, with a count. Calamine expands every run,
//! even the empty ones before a stray cell, so the XML is read here.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use anyhow::{Result, bail};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::cells::Cells;

/// The part of the zip that holds the sheets.
pub const CONTENT: &str = "content.xml";
const CELLS: [&str; 2] = ["table:table-cell", "table:covered-table-cell"];
const OTHER_VALUES: [&str; 4] =
    ["office:string-value", "office:date-value", "office:time-value", "office:boolean-value"];

pub fn read(content: impl Read, cells: &mut Cells) -> Result<()> {
    let mut xml = Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut rows, mut columns) = (Vec::new(), 0..0, 0..0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                rows = run_after(&rows, &tag, "table:number-rows-repeated")?;
                columns = 0..0;
            }
            Event::Start(tag) if CELLS.contains(&tag.name().as_ref()) => {
                columns = run_after(&columns, &tag, "table:number-columns-repeated")?;
                let shown = shown_text(&mut xml)?;
                cells.fill(rows.clone(), columns.clone(), &value(&tag)?.unwrap_or(shown))?;
            }
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                cells.end_sheet()?;
                rows = 0..0;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The range of rows or columns that a tag covers, which starts where `last` ends.
fn run_after(last: &Range<u64>, tag: &BytesStart, count: &str) -> Result<Range<u64>> {
    let count = attribute(tag, count)?.map_or(Ok(1), |it| it.parse())?;
    Ok(last.end..last.end.saturating_add(count))
}

/// The value in a cell's tag, if it has one. The cell's text is then only the formatted value.
fn value(cell: &BytesStart) -> Result<Option<String>> {
    match attribute(cell, "office:value")? {
        // Some programs write the number 100 as `100.0`.
        Some(number) => Ok(Some(number.parse::<f64>()?.to_string())),
        None => OTHER_VALUES.iter().find_map(|it| attribute(cell, it).transpose()).transpose(),
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let Some(found) = tag.try_get_attribute(name)? else { return Ok(None) };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0)?.into()))
}

/// Reads to the end of a cell, and returns its paragraphs without any comment on it.
fn shown_text(xml: &mut Reader<impl BufRead>) -> Result<String> {
    let (mut text, mut buffer) = (String::new(), Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Text(part) => text += &part.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", name.xml10_content()))?,
            Event::Start(tag) => match tag.name().as_ref() {
                "text:p" | "text:line-break" if !text.is_empty() => text.push('\n'),
                "text:s" | "text:tab" => text.push(' '),
                name if name == "office:annotation" || name.starts_with("draw:") => {
                    xml.read_to_end_into(tag.name(), &mut Vec::new())?;
                }
                _ => {}
            },
            Event::End(tag) if CELLS.contains(&tag.name().as_ref()) => {
                return Ok(text.trim().into());
            }
            Event::Eof => bail!("it ends inside a cell"),
            _ => {}
        }
    }
}
