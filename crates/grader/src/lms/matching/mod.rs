//! Finds each submission's student in a roster. Nothing is guessed.

mod in_lms;
mod in_path;
mod lookup;
mod search;
mod spelling;
#[cfg(test)]
mod tests;
mod unmatched;

use itertools::Itertools;

use self::in_lms::Fit;
pub(super) use self::in_lms::Matcher;
pub(super) use self::in_path::{Finder, is_common, may_be_a_name};
use self::lookup::Lookup;
pub use self::search::search;
pub(super) use self::spelling::is_number;
use self::spelling::{are_clearly_different, loose_name, name_words};
pub use self::unmatched::{Candidate, Unmatched};
use super::System;
use super::author::Author;
use super::roster::Roster;
use bullpen_core::assignment::Student;

/// For each author of a download from `system`, their place in the roster.
pub fn match_download(
    roster: &Roster,
    system: Option<System>,
    authors: &[&Author],
) -> Vec<Result<usize, Unmatched>> {
    let fits = match system {
        Some(system) => {
            let names = authors.iter().map(|it| &*it.name).collect_vec();
            let matcher = Matcher::new(roster, system, &names);
            authors.iter().map(|it| matcher.fit(it)).collect_vec()
        }
        None => {
            let finder = Finder::new(roster, &authors.iter().map(|it| &*it.id).collect_vec());
            let fit = |author: &&Author| {
                let own = finder.find(&author.id, &author.title, authors.len() == 1)?;
                let others = author.other_ids.iter().flat_map(|it| finder.named_by(it));
                // If two folders match one student, neither takes priority, since either may be the
                // newer.
                Ok(Fit {
                    places: own.into_iter().chain(others).unique().collect(),
                    is_by_id: false,
                })
            };
            authors.iter().map(fit).collect()
        }
    };
    decide(roster, &fits)
}

/// For each student of an assignment, their place in the roster.
pub fn match_students(roster: &Roster, students: &[&Student]) -> Vec<Result<usize, Unmatched>> {
    let ids = Lookup::of_any_id(roster, &students.iter().map(|it| &*it.id).collect_vec());
    let fit = |student: &&Student| match *ids.get(&student.id) {
        // Another class's roster may have the same numbers.
        [place] if are_clearly_different(&student.name, &roster.entries[place].student.name) => {
            Err(Unmatched::other_name(&roster.entries[place].student))
        }
        ref places => Ok(Fit { places: places.into(), is_by_id: ids.has_exactly(&student.id) }),
    };
    decide(roster, &students.iter().map(fit).collect_vec())
}

/// The place in the roster of the student whose ID a person typed.
pub fn find_student(roster: &Roster, id: &str) -> Result<usize, Unmatched> {
    let student = Student { id: id.into(), name: String::new() };
    match_students(roster, &[&student]).pop().unwrap_or(Err(Unmatched::Nobody))
}

/// Whether the name on a Canvas file, such as `lizoe`, holds no part of its student's name.
pub fn is_group_name(name: &str, student: &str) -> bool {
    let (name, words) = (loose_name(name), name_words(student));
    !name.is_empty() && !words.is_empty() && !words.iter().any(|it| name.contains(it))
}

/// Matches each submission that fits one student, unless another fits that student as well.
fn decide(roster: &Roster, fits: &[Result<Fit, Unmatched>]) -> Vec<Result<usize, Unmatched>> {
    let claims = fits.iter().flatten().counts();
    let claims =
        |place, is_by_id| claims.get(&Fit { places: vec![place], is_by_id }).copied().unwrap_or(0);
    let decide = |fit: &Result<Fit, Unmatched>| {
        let Fit { places, is_by_id } = fit.as_ref().map_err(Unmatched::clone)?;
        match places[..] {
            [] => Err(Unmatched::Nobody),
            [place]
                if claims(place, true) + if *is_by_id { 0 } else { claims(place, false) } > 1 =>
            {
                Err(Unmatched::shared(roster, place))
            }
            [place] => Ok(place),
            _ => Err(Unmatched::several(roster, places)),
        }
    };
    fits.iter().map(decide).collect()
}
