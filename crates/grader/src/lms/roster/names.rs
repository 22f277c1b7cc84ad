//! A student's name and email address, from whichever columns hold them.

use itertools::Itertools;

use super::columns::{EMAIL, FIRST_NAME, FULL_NAME, LAST_NAME};
use super::rows::Row;

pub struct NameColumns {
    /// The first name, or else the whole name.
    first: Option<usize>,
    last: Option<usize>,
    pub email: Option<usize>,
}

impl NameColumns {
    /// `id` is the column of the IDs, which may be headed `student` too.
    pub fn find(header: &Row, id: Option<usize>) -> Self {
        let find =
            |headers: &[&str]| header.columns(headers).into_iter().find(|&it| Some(it) != id);
        Self {
            first: find(FIRST_NAME).or_else(|| find(FULL_NAME)),
            last: find(LAST_NAME),
            email: header.columns(EMAIL).first().copied(),
        }
    }

    pub fn has_names(&self) -> bool {
        self.first.or(self.last).is_some()
    }

    pub fn full(&self, row: &Row) -> String {
        let cells = [self.first, self.last].into_iter().flatten().map(|it| row.cell(it));
        cells.flat_map(|cell| cell.split(' ')).filter(|word| !word.is_empty()).join(" ")
    }

    /// The first and the last name. A full name with no comma cannot be split reliably, so all of
    /// it is returned as the first name.
    pub fn split(&self, row: &Row) -> (String, String) {
        let [first, last] = [self.first, self.last].map(|it| it.map_or("", |it| row.cell(it)));
        match first.split_once(',').filter(|_| self.last.is_none()) {
            Some((last, first)) => (first.trim().into(), last.trim().into()),
            None => (first.into(), last.into()),
        }
    }
}
