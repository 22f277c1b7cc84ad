//! Finds whose each row of the marks file is, after a spreadsheet has turned `00123` into `123`.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::class::Identity;
use crate::lms::roster::{bare, plain};

#[derive(Debug, PartialEq, Eq)]
pub enum Owner {
    Nobody,
    /// A place among the students.
    One(usize),
    AnyOf(Vec<usize>),
}

/// The students by their IDs and their names. Each is also known as their download knows them,
/// since an earlier run may have had no roster.
pub struct Owners<'a> {
    students: &'a [Identity<'a>],
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Owners<'a> {
    pub fn new(students: &'a [Identity<'a>]) -> Self {
        let index = |keys: fn(&Identity) -> [Option<String>; 2]| {
            let pairs = students.iter().enumerate().flat_map(|(place, student)| {
                keys(student).into_iter().flatten().dedup().map(move |key| (key, place))
            });
            pairs.filter(|it| !it.0.is_empty()).into_group_map()
        };
        Self {
            students,
            by_id: index(|it| [Some(id_key(&it.id)), it.author().map(|it| id_key(&it.id))]),
            by_name: index(|it| [Some(plain(&it.name)), it.author().map(|it| plain(&it.name))]),
        }
    }

    pub fn len(&self) -> usize {
        self.students.len()
    }

    /// The owner of each row, given by its ID and its name.
    pub fn find<'r>(&self, rows: impl Iterator<Item = (&'r str, &'r str)> + Clone) -> Vec<Owner> {
        let as_written: HashSet<_> = rows.clone().map(|it| bare(it.0)).collect();
        let keys: HashSet<_> = as_written.iter().map(|it| id_key(it)).collect();
        rows.map(|(id, name)| self.owner(id, name, &as_written, &keys)).collect()
    }

    /// `as_written` has the ID of every row, and `keys` has their [`id_key`]s.
    fn owner(
        &self,
        id: &str,
        name: &str,
        as_written: &HashSet<&str>,
        keys: &HashSet<String>,
    ) -> Owner {
        let by_id = self.by_id.get(&id_key(id)).map_or(&[][..], Vec::as_slice);
        let by_name = self.by_name.get(&plain(name)).map_or(&[][..], Vec::as_slice);
        let by_both = by_id.iter().filter(|it| by_name.contains(it)).copied().collect_vec();
        let has_no_row = |place: &usize| !keys.contains(&id_key(&self.students[*place].id));
        let mut places = match (by_id, by_name) {
            _ if !by_both.is_empty() => by_both,
            // A spreadsheet may have rounded the ID, or made it a date. But if the student has
            // a row under their own ID, this one may be that of a namesake who has left the class.
            ([], _) => by_name.iter().copied().filter(has_no_row).collect(),
            // If the name is somebody else's, one column may have been sorted without the other.
            _ => [by_id, by_name].concat(),
        };
        // `123` is surely not `00123` while the file still has a row for each.
        let own_id = |place: &usize| bare(&self.students[*place].id);
        if by_id.len() > 1
            && places.iter().all(|it| by_id.contains(it) && as_written.contains(own_id(it)))
        {
            places.retain(|it| own_id(it) == bare(id));
        }
        match places[..] {
            [] => Owner::Nobody,
            [place] => Owner::One(place),
            _ => Owner::AnyOf(places),
        }
    }
}

/// What is left of an ID once a spreadsheet has read it as a number.
fn id_key(id: &str) -> String {
    let id = bare(id).to_lowercase();
    let digits = id.strip_suffix(".0").unwrap_or(&id);
    match digits.bytes().all(|it| it.is_ascii_digit()) && !digits.is_empty() {
        true => format!("0{}", digits.trim_start_matches('0')),
        false => id,
    }
}

#[cfg(test)]
mod tests {
    use super::Owner::{AnyOf, Nobody, One};
    use super::*;

    fn owners(rows: &[(&str, &str)]) -> Vec<Owner> {
        let students = [("00123", "Zoë Li"), ("123", "Bo Ek"), ("007", ""), ("123456789012", "Cy")]
            .map(|(id, name)| Identity { id: id.into(), name: name.into(), ..Identity::default() });
        Owners::new(&students).find(rows.iter().copied())
    }

    #[test]
    fn a_row_is_found_after_a_spreadsheet_has_changed_its_id() {
        let rows =
            [("123", "Zoë Li"), ("123", "Bo Ek"), ("7", ""), ("1.23457E+11", "Cy"), ("8", "")];
        assert_eq!(owners(&rows), [One(0), One(1), One(2), One(3), Nobody]);
    }

    #[test]
    fn the_row_of_a_student_who_has_left_does_not_go_to_a_namesake() {
        assert_eq!(owners(&[("999", "Cy"), ("123456789012", "Cy")]), [Nobody, One(3)]);
    }

    #[test]
    fn a_row_that_fits_two_students_is_not_guessed() {
        assert_eq!(owners(&[("123", ""), ("7", "Cy")]), [AnyOf(vec![0, 1]), AnyOf(vec![2, 3])]);
        assert_eq!(owners(&[("123", ""), ("00123", "")]), [One(1), One(0)]);
    }
}
