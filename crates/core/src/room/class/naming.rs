//! The public names of pupils, and how a listed person is recognised in the class list.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Listed, Pupil};
use crate::protocol::Name;

/// The most letters of a surname that a public name shows.
const SURNAME_LETTERS: usize = 3;

/// Gives each newcomer their first name, followed by as little of their surname as tells them from
/// the others. If that is not enough, they get a number. The names in `taken` stay as they are.
pub fn short_names<'a>(newcomers: &[&Listed], taken: impl Iterator<Item = &'a Name>) -> Vec<Name> {
    let mut used: HashSet<_> = taken.map(Name::appearance).collect();
    // Beside an `Anna_K`, a plain `Anna` would not say which of the two is meant.
    let stems = used.iter().filter_map(|it| Some(it.rsplit_once('_')?.0.to_owned()));
    let stems: HashSet<_> = stems.collect();
    let candidates = newcomers.iter().map(|it| candidates(it)).collect_vec();
    let wanted = candidates.iter().flatten().map(Name::appearance).counts();
    let choose = |candidates: Vec<Name>| {
        let is_clear = |name: &&Name| {
            let look = name.appearance();
            wanted[&look] == 1 && !used.contains(&look) && !stems.contains(&look)
        };
        let clear = candidates.iter().find(is_clear);
        let stem = clear.or(candidates.iter().take(2).next_back()).cloned();
        let stem = stem.unwrap_or_else(Name::of_nameless_pupil);
        let numbered = (2..).map(|number| stem.numbered(number));
        let mut names = [stem.clone()].into_iter().chain(numbered);
        names.find(|name| used.insert(name.appearance()))
    };
    candidates.into_iter().filter_map(choose).collect()
}

/// The names that a person could get, shortest first.
fn candidates(listed: &Listed) -> Vec<Name> {
    let letters = listed.last.chars().filter(|c| c.is_alphanumeric()).collect_vec();
    // Stop short of the whole surname, which only the host may see.
    let most = letters.len().saturating_sub(1).clamp(1, SURNAME_LETTERS).min(letters.len());
    let endings = (1..=most).map(|count| format!(" {}", String::from_iter(&letters[..count])));
    let endings = [String::new()].into_iter().chain(endings);
    endings.map_while(|ending| Name::shortened(&listed.first, &ending)).collect()
}

/// Whether two entries are for one person. IDs decide if both have one. Otherwise the names must
/// have the same words, in any order and letter case.
pub fn is_same_pupil(listed: &Listed) -> impl Fn(&Pupil) -> bool {
    let words = |name: &str| {
        // A word processor curls the apostrophes that a spreadsheet leaves straight.
        let name = name.to_lowercase().replace('’', "'");
        name.split([' ', ',']).filter(|it| !it.is_empty()).sorted().join(" ")
    };
    let (own, size) = (words(&listed.full_name), letter_count(&listed.full_name));
    move |pupil| match (&listed.student, &pupil.student) {
        (Some(id), Some(other)) => id.eq_ignore_ascii_case(other),
        _ => {
            Some(pupil.full_name()).is_some_and(|it| letter_count(&it) == size && words(&it) == own)
        }
    }
}

/// A quick first test, since each name in a list is compared with every pupil.
fn letter_count(name: &str) -> usize {
    name.chars().filter(|c| !matches!(c, ' ' | ',')).count()
}
