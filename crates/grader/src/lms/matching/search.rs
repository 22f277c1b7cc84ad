//! Finds the student whom a teacher means by an ID, a login or a name.

use bullpen_core::assignment::Student;
use itertools::Itertools;

use super::spelling::{id_key, name_words, unpadded_id};

/// The places in `class` of the students who fit `text` best. Each student comes with their logins.
pub fn search(text: &str, class: &[(&Student, &[String])]) -> Vec<usize> {
    let (id, number, words) = (id_key(text), unpadded_id(text), name_words(text));
    // The ways to fit, from the strictest to the loosest.
    let fits = |(student, logins): &(&Student, &[String])| {
        let (name, logins) = (name_words(&student.name), logins.iter().map(|it| id_key(it)));
        let logins = logins.collect_vec();
        let is_in_name = !words.is_empty() && words.iter().all(|word| name.contains(word));
        [
            id_key(&student.id) == id,
            logins.contains(&id),
            !number.is_empty() && unpadded_id(&student.id) == number,
            is_in_name && words.len() == name.len(),
            is_in_name || logins.iter().any(|it| it.split('@').next() == Some(&id)),
        ]
    };
    let strictness = class.iter().map(|student| fits(student).iter().position(|&fits| fits));
    let found = strictness.enumerate().filter_map(|(place, way)| Some((place, way?)));
    found.min_set_by_key(|&(_, way)| way).into_iter().map(|(place, _)| place).collect()
}
