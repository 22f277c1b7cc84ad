//! Looks up a roster's students by ID, name or group, however the text was spelled.
//!
//! A student's place is their index in the roster.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::spelling::{exact_name, group_key, id_key, loose_name, name_words, unpadded_id};
use crate::lms::roster::columns::{GITHUB, GROUP, IDENTIFIERS};
use crate::lms::roster::{Roster, RosterEntry};

/// Reduces text to the form in which it is compared. An empty result matches nothing.
type Key = fn(&str) -> String;

/// For each key, the places of the students who have it, in ascending order.
struct Index {
    key: Key,
    places: HashMap<String, Vec<usize>>,
}

impl Index {
    fn new<'a, T: IntoIterator<Item: AsRef<str>>>(
        roster: &'a Roster,
        key: Key,
        texts: impl Fn(&'a RosterEntry) -> T,
    ) -> Self {
        let pairs = roster.entries.iter().enumerate().flat_map(|(place, entry)| {
            let keys = texts(entry).into_iter().map(move |it| key(it.as_ref()));
            keys.filter(|it| !it.is_empty()).unique().map(move |it| (it, place))
        });
        Self { key, places: pairs.into_group_map() }
    }

    fn of_columns(roster: &Roster, key: Key, columns: &[usize]) -> Self {
        Self::new(roster, key, |entry| columns.iter().map(|&it| entry.cell(it)))
    }

    fn get(&self, text: &str) -> Option<&[usize]> {
        self.places.get(&(self.key)(text)).map(Vec::as_slice)
    }
}

/// Ways of finding students, from the strictest to the loosest. The first that finds any decides.
#[derive(Default)]
pub struct Lookup(Vec<Index>);

impl Lookup {
    /// Looks students up by the IDs under any of these headers.
    pub fn of_ids(roster: &Roster, headers: &[&[&str]]) -> Self {
        let columns = roster.columns(&headers.concat());
        Self([id_key, unpadded_id].map(|key| Index::of_columns(roster, key, &columns)).into())
    }

    /// Looks students up by any ID. The column that holds most of `ids` is tried first, because one
    /// student's number in one column may be another student's in the next.
    pub fn of_any_id(roster: &Roster, ids: &[&str]) -> Self {
        let columns = roster.columns(&[&IDENTIFIERS.concat(), GITHUB].concat());
        let usual = Index::new(roster, id_key, |entry| [&entry.student.id]);
        let each = columns.iter().map(|&it| Index::of_columns(roster, id_key, &[it]));
        let found = |index: &Index| ids.iter().filter_map(|id| index.get(id)).count();
        let best = [usual].into_iter().chain(each).min_by_key(|index| Reverse(found(index)));
        let in_any = [id_key, unpadded_id].map(|key| {
            Index::new(roster, key, |entry| {
                columns.iter().map(|&it| entry.cell(it)).chain([&*entry.student.id])
            })
        });
        Self(best.into_iter().chain(in_any).collect())
    }

    /// Looks students up by the number that Moodle gives them for one assignment.
    pub fn of_participants(roster: &Roster) -> Self {
        Self(vec![Index::new(roster, id_key, |entry| Some(roster.participant(entry)?.1))])
    }

    /// Looks students up by name. A download writes all its `names` in the same order. If they show
    /// which order that is, it is tried first, so that `Lee Kim` is told apart from `Kim Lee`.
    pub fn of_names(roster: &Roster, names: &[&str]) -> Self {
        let orders =
            [0, 1].map(|order| Index::new(roster, exact_name, |it| [spellings(it)[order].clone()]));
        let fits = |name: &&str| orders.each_ref().map(|it| it.get(name).is_some());
        let telling = names.iter().map(fits).filter(|it| it[0] != it[1]);
        let shown = telling.map(|it| usize::from(it[1])).all_equal_value();
        let in_order = shown.ok().and_then(|order| orders.into_iter().nth(order));
        let in_either = [exact_name, loose_name].map(|key| Index::new(roster, key, spellings));
        Self(in_order.into_iter().chain(in_either).collect())
    }

    /// Looks students up by any one word of their name.
    pub fn of_name_words(roster: &Roster) -> Self {
        Self(vec![Index::new(roster, loose_name, |it| name_words(&it.student.name))])
    }

    pub fn of_groups(roster: &Roster) -> Self {
        Self(vec![Index::of_columns(roster, group_key, &roster.columns(GROUP))])
    }

    /// The places in the roster of the students who fit, in ascending order.
    pub fn get(&self, text: &str) -> &[usize] {
        self.0.iter().find_map(|index| index.get(text)).unwrap_or(&[])
    }

    /// Whether the strictest way finds anybody.
    pub fn has_exactly(&self, text: &str) -> bool {
        self.0.first().is_some_and(|index| index.get(text).is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|index| index.places.is_empty())
    }
}

/// A student's name in both orders, since a system may put either name first.
fn spellings(entry: &RosterEntry) -> [String; 2] {
    let (first, last) = match (&*entry.first_name, &*entry.last_name) {
        (whole, "") => whole.rsplit_once(' ').unwrap_or((whole, "")),
        split => split,
    };
    [format!("{first} {last}"), format!("{last} {first}")]
}
