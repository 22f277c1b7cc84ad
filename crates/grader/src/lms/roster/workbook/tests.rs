use std::io::{Cursor, Write};

use itertools::Itertools;

use super::sheets;
use crate::lms::roster::read;
use crate::lms::roster::size::TooLarge;
use crate::lms::zip_of;

const ROSTER: [[&str; 2]; 3] = [["ID", "Name"], ["007", "Ann Lee"], ["8", "Bo Ek"]];

fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    zip_of(&parts.iter().map(|(name, text)| (name, text)).collect_vec(), 0o644).unwrap()
}

/// A workbook with the roster and then `more` rows on each of its sheets.
fn xlsx(more: &str, shared: &str, sheets: usize) -> Vec<u8> {
    let cell = |text| format!("<c t='inlineStr'><is><t>{text}</t></is></c>");
    let rows = ROSTER.map(|row| format!("<row>{}</row>", row.map(cell).concat())).concat();
    let sheets = (0..sheets).map(|it| format!("<sheet name='s{it}' r:id='a'/>")).join("");
    let link = |kind, target| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>"
        )
    };
    let size = "<dimension ref='A1:XFD1048576'/>";
    zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", format!("<workbook><sheets>{sheets}</sheets></workbook>")),
        (
            "xl/sharedStrings.xml",
            format!("<sst uniqueCount='4000000000'><si><t>{shared}</t></si></sst>"),
        ),
        (
            "xl/worksheets/a.xml",
            format!("<worksheet>{size}<sheetData>{rows}{more}</sheetData></worksheet>"),
        ),
    ])
}

fn xlsx_cell(place: &str) -> String {
    format!("<row><c r='{place}' t='s'><v>0</v></c></row>")
}

fn ods(more: &str, sheets: usize) -> Vec<u8> {
    let rows = ROSTER.map(|row| ods_rows(1, &row.map(|it| ods_cells(1, it)).concat())).concat();
    zipped(&[("content.xml", format!("<table:table>{rows}{more}</table:table>").repeat(sheets))])
}

fn ods_rows(count: u64, cells: &str) -> String {
    format!("<table:table-row table:number-rows-repeated='{count}'>{cells}</table:table-row>")
}

fn ods_cells(count: u64, text: &str) -> String {
    let count = format!("table:number-columns-repeated='{count}'");
    format!("<table:table-cell {count}><text:p>{text}</text:p></table:table-cell>")
}

/// A workbook with the roster, and the `shared` string at each of the `places`, on each sheet.
fn xls(places: &[(u16, u16)], shared: &str, sheets: usize) -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    };
    let (begin, end) = (record(0x809, &[0, 6, 5, 0, 0, 0, 0, 0]), record(0x0a, &[]));
    let start = |text: &str| [&(text.len() as u16).to_le_bytes()[..], &[0]].concat();
    let mut strings = vec![0; 8];
    for text in ROSTER.as_flattened() {
        strings.extend([&start(text), text.as_bytes()].concat());
    }
    // The last string runs on into a second record.
    strings.extend(start(shared));
    let strings =
        [record(0xfc, &strings), record(0x3c, &[&[0], shared.as_bytes()].concat())].concat();
    let own = (0..6).map(|it| [it / 2, it % 2, 0, it, 0]);
    let cells = own.chain(places.iter().map(|&(row, column)| [row, column, 0, 6, 0]));
    let cells = cells.flat_map(|it| record(0xfd, it.map(u16::to_le_bytes).as_flattened()));
    let sheet = [begin.clone(), cells.collect(), end.clone()].concat();
    let entry = |place: usize, name: usize| {
        let name = format!("{name:03}");
        record(0x85, &[&(place as u32).to_le_bytes(), &[0, 0, 3, 0], name.as_bytes()].concat())
    };
    let first = begin.len() + sheets * entry(0, 0).len() + strings.len() + end.len();
    let entries = (0..sheets).flat_map(|it| entry(first + it * sheet.len(), it)).collect();
    let book = [begin, entries, strings, end, sheet.repeat(sheets)].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&book).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn a_stray_cell_changes_no_student() {
    let far_right = ods_cells(16_383, "") + &ods_cells(1, "x");
    let workbooks = [
        xlsx("", "x", 1),
        xlsx(&xlsx_cell("XFD1"), "x", 1),
        xlsx(&xlsx_cell("XFD2"), "x", 1),
        xlsx(&xlsx_cell("XFD5000"), "x", 1),
        xlsx(&xlsx_cell("XFD1048576"), "x", 3),
        ods(&ods_rows(1_048_573, &ods_cells(16_384, "")), 1),
        ods(&(ods_rows(1_048_572, &ods_cells(16_384, "")) + &ods_rows(1, &far_right)), 3),
        xls(&[], "x", 2),
        xls(&[(65_535, 255)], "x", 1),
    ];
    for (number, workbook) in workbooks.iter().enumerate() {
        let roster = read(&sheets(workbook).unwrap()[0], None).unwrap();
        let students = roster.entries.iter().map(|it| [&*it.student.id, &*it.student.name]);
        assert_eq!(students.collect_vec(), ROSTER[1..], "workbook {number}");
    }
}

#[test]
fn a_workbook_past_a_limit_is_refused_by_that_limit() {
    let column = |name: &str, rows| (4..rows).map(|it| xlsx_cell(&format!("{name}{it}"))).join("");
    let places = (3..5000).map(|row| (row, 2)).collect_vec();
    for (workbook, limit) in [
        (xlsx(&column("C", 5000), &"x".repeat(1 << 20), 1), TooLarge::Text),
        (xlsx(&column("C", 10), &"x".repeat(1 << 20), 20), TooLarge::Text),
        (xlsx(&column("XFD", 5000), "x", 1), TooLarge::Cells),
        (xlsx("", "x", 5000), TooLarge::Sheets),
        (ods(&ods_rows(1_000_000, &ods_cells(16_384, "x")), 1), TooLarge::Cells),
        (ods(&ods_rows(5000, &ods_cells(1, &"x".repeat(1 << 20))), 1), TooLarge::Text),
        (ods(&ods_rows(u64::MAX, &ods_cells(1, "x")), 1), TooLarge::Rows),
        (ods(&ods_rows(1, &ods_cells(u64::MAX, "x")), 1), TooLarge::Columns),
        (ods("", 5000), TooLarge::Sheets),
        (xls(&places, &"x".repeat(60_000), 1), TooLarge::Text),
        (xls(&[(65_535, 65_535)], "x", 1), TooLarge::Cells),
        (xls(&[], "x", 101), TooLarge::Sheets),
    ] {
        assert_eq!(sheets(&workbook).unwrap_err().downcast_ref(), Some(&limit));
    }
}

#[test]
fn an_ods_cell_gives_its_value_or_its_text_and_never_its_comment() {
    let number =
        "<table:table-cell office:value='1234.0'><text:p>1,234</text:p></table:table-cell>";
    let comment = "<office:annotation><text:p>Ask her</text:p></office:annotation>";
    let name =
        ods_cells(1, &format!("{comment}Zo&#235;<text:s/><text:span>O&apos;Hara</text:span>"));
    let workbook = ods(&(ods_rows(2, "") + &ods_rows(1, &format!("{number}{name}"))), 1);
    let expected = "ID,Name\n007,Ann Lee\n8,Bo Ek\n\n\n1234,Zoë O'Hara\n";
    assert_eq!(sheets(&workbook).unwrap(), [expected]);
}
