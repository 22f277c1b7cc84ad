//! The marks that earlier uploads gave, which tells them from marks that a person entered.

use std::collections::BTreeMap;

use bullpen_core::protocol::two_places;
use serde::{Deserialize, Serialize};

use super::roster::RosterEntry;

/// Each student's marks, oldest first. Any of them may be the one that was imported.
#[derive(Default, Serialize, Deserialize)]
pub struct Uploaded(BTreeMap<String, Vec<f64>>);

impl Uploaded {
    pub fn add(&mut self, student: &RosterEntry, mark: f64) {
        for key in keys(student) {
            let marks = self.0.entry(key).or_default();
            marks.retain(|&it| it != mark);
            marks.push(mark);
        }
    }

    /// Whether an upload gave the mark that the gradebook has. If so, the marks before it are
    /// forgotten, since only a person could put one of those back.
    pub fn recognise(&mut self, student: &RosterEntry, mark: f64) -> bool {
        let mut is_known = false;
        for key in keys(student) {
            if let Some(marks) = self.0.get_mut(&key)
                && let Some(at) = marks.iter().position(|&it| it == two_places(mark))
            {
                marks.drain(..at);
                is_known = true;
            }
        }
        is_known
    }
}

/// Moodle's gradebook and its worksheet may have only the address in common. A spreadsheet may
/// have dropped an ID's leading zeros.
fn keys(student: &RosterEntry) -> impl Iterator<Item = String> {
    [&student.student.id, &student.email]
        .into_iter()
        .filter(|it| !it.is_empty())
        .map(|it| it.trim_start_matches('0').to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lms::roster;

    #[test]
    fn a_mark_is_known_under_another_id_until_a_later_one_has_been_imported() {
        let [gradebook, worksheet] =
            ["id,email\n1,A@x", "email\na@x"].map(|it| roster::read(it, None).unwrap());
        let mut uploaded = Uploaded::default();
        [4.0, 10.0].into_iter().for_each(|it| uploaded.add(&gradebook.entries[0], it));
        let known = [7.0, 4.0, 10.0, 4.0].map(|it| uploaded.recognise(&worksheet.entries[0], it));
        assert_eq!(known, [false, true, true, false]);
    }

    #[test]
    fn a_mark_is_known_after_a_spreadsheet_has_dropped_the_zeros_of_its_id() {
        let [exported, saved] = ["id\n00125", "id\n125"].map(|it| roster::read(it, None).unwrap());
        let mut uploaded = Uploaded::default();
        uploaded.add(&exported.entries[0], 4.0);
        assert!(uploaded.recognise(&saved.entries[0], 4.0));
    }
}
