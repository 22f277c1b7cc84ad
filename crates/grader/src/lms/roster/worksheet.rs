//! Finds the columns of Moodle's grading worksheet in any language, by their order and contents.
//!
//! The order is always the same, and the columns in brackets are optional:
//!
//! ```text
//! Identifier, [Full name, [ID number, email and so on]], Status, [three dates], [Group], [Marker],
//! Grade, Maximum grade or Scale, [Workflow state], Grade can be changed,
//! [Last modified (submission), [Online text]], Last modified (grade), [Feedback comments]
//! ```

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

use super::rows::{Row, plain};

const STATUS: &[&str] =
    &["status", "statut", "estado", "stato", "estat", "stav", "tila", "durum", "статус", "状态"];

static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]+(?:[.,][0-9]+)?$"));
/// Moodle writes a dash where there is no time.
static TIME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^'?-$|[0-9]{4}.*[0-9][:.][0-9]{2}"));

struct Sheet<'a> {
    header: &'a Row,
    rows: &'a [Row],
}

/// The header in English, or `None` if the header and `rows` are not from a grading worksheet.
pub fn english_header(header: &Row, rows: &[Row]) -> Option<Row> {
    let sheet = Sheet { header, rows };
    if !sheet.has_participants() {
        return None;
    }
    let width = header.cells.len();
    let maximum = (3..width).rfind(|&it| sheet.is_maximum(it) || sheet.is_scale(it))?;
    let grade = maximum - 1;
    let times = (maximum + 1..width).filter(|&it| sheet.is_time(it)).collect_vec();
    // A teacher's own list of marks could pass the tests above, so also require times or decimals.
    if times.is_empty() && !sheet.all(maximum, |it| it.contains(['.', ','])) {
        return None;
    }
    let email = (2..grade - 1).find(|&it| sheet.cells(it).any(|cell| cell.contains('@')));
    let status = header.columns(STATUS).into_iter().rfind(|&it| it < grade);
    let status = status.or(email.map(|it| it + 1)).unwrap_or(grade - 1);
    let found = [
        (Some(0), "Identifier"),
        ((status > 1).then_some(1), "Full name"),
        ((2..status).find(|&it| sheet.is_id_number(it)), "ID number"),
        (email, "Email address"),
        ((status + 1..grade).find(|&it| !sheet.is_time(it)), "Group"),
        (Some(grade), "Grade"),
        (sheet.is_maximum(maximum).then_some(maximum), "Maximum grade"),
        (times.first().copied().filter(|_| times.len() > 1), "Last modified (submission)"),
        (times.last().copied(), "Last modified (grade)"),
    ];
    let english = |column| found.iter().rfind(|it| it.0 == Some(column)).map_or("", |it| it.1);
    Some(Row { number: header.number, cells: (0..width).map(|it| english(it).into()).collect() })
}

impl Sheet<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    fn all(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.cells(column).all(test)
    }

    /// Whether every row starts with the same word and then a number, as in `Teilnehmer/in10`.
    fn has_participants(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let word = self.cells(0).map(|it| it.trim_end_matches(is_digit)).all_equal_value();
        word.is_ok_and(|it| it.contains(char::is_alphabetic))
            && self.all(0, |it| it.ends_with(is_digit))
    }

    /// Whether a column is the maximum grade, which is the same in every row and follows the
    /// grades.
    fn is_maximum(&self, column: usize) -> bool {
        self.cells(column).all_equal_value().is_ok_and(|it| NUMBER.is_match(it))
            && self.all(column - 1, |it| it.is_empty() || NUMBER.is_match(it))
    }

    /// Whether a column is a scale, which lists its grades one to a line. After a column of times,
    /// such text is a comment instead.
    fn is_scale(&self, column: usize) -> bool {
        self.cells(column).all_equal_value().is_ok_and(|it| it.contains('\n'))
            && !self.is_time(column - 1)
    }

    /// Whether a column holds times. It may be blank, so this also accepts a header that ends in a
    /// bracket, as the two for "Last modified" do.
    fn is_time(&self, column: usize) -> bool {
        self.header.cell(column).ends_with([')', '）']) || self.all(column, |it| TIME.is_match(it))
    }

    fn is_id_number(&self, column: usize) -> bool {
        let header = plain(self.header.cell(column));
        let ids = self.cells(column).filter(|it| !it.is_empty()).collect_vec();
        ["id", "matri"].iter().any(|it| header.contains(it))
            && ids.iter().all(|it| it.contains(|c: char| c.is_ascii_digit()))
            && ids.iter().all_unique()
    }
}
