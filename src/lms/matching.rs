//! Finds each submission's student in a roster. Nothing is guessed.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use thiserror::Error;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::System;
use super::download::Author;
use super::roster::columns::{EMAIL, ID, IDENTIFIERS, PARTICIPANT, SIS_ID, USERNAME};
use super::roster::{Entry, Roster, bare};

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Unmatched {
    #[error("it matches no student in the roster")]
    Nobody,
    #[error("it could be from any of {} in the roster", .0.iter().map(|it| &it.1).join(", "))]
    Several(Vec<Candidate>),
    #[error("it and another submission both match {} in the roster", .0.1)]
    Shared(Candidate),
}

/// A student's place in the roster, and their ID.
pub type Candidate = (usize, String);

impl Unmatched {
    pub fn places(&self) -> &[Candidate] {
        match self {
            Self::Nobody => &[],
            Self::Several(candidates) => candidates,
            Self::Shared(candidate) => std::slice::from_ref(candidate),
        }
    }
}

/// The places in the roster of those who have each key.
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn new<K: IntoIterator<Item = String>>(roster: &Roster, keys: impl Fn(&Entry) -> K) -> Self {
        let pairs = roster.entries.iter().enumerate().flat_map(|(place, entry)| {
            keys(entry)
                .into_iter()
                .filter(|key| !key.is_empty())
                .unique()
                .map(move |key| (key, place))
        });
        Self(pairs.into_group_map())
    }

    fn of_columns(roster: &Roster, columns: &[usize]) -> Self {
        Self::new(roster, |entry| columns.iter().map(|&it| id_key(entry.cell(it))).collect_vec())
    }

    fn get(&self, key: &str) -> Option<&[usize]> {
        self.0.get(key).map(Vec::as_slice)
    }
}

/// For each author of a download from `system`, their place in the roster.
pub fn match_download(
    roster: &Roster,
    system: Option<System>,
    authors: &[&Author],
) -> Vec<Result<usize, Unmatched>> {
    let columns = |groups: &[&[&str]]| roster.columns(&groups.concat());
    let is_canvas = roster.system == Some(System::Canvas);
    let ids = match system {
        None => by_any_id(roster, &authors.iter().map(|it| &*it.id).collect_vec()),
        // Another system's column of that name has other numbers.
        Some(System::Canvas) if is_canvas => vec![Index::of_columns(roster, &columns(&[&["id"]]))],
        Some(System::Canvas | System::Brightspace) => Vec::new(),
        Some(System::Moodle) => {
            let column = columns(&[PARTICIPANT]);
            let number = |cell: &str| cell.replace(|c: char| !c.is_ascii_digit(), "");
            vec![Index::new(roster, |entry| {
                column.iter().map(|&it| number(entry.cell(it))).collect_vec()
            })]
        }
        Some(System::Blackboard) => vec![Index::of_columns(roster, &columns(&[USERNAME]))],
        Some(System::Gradescope) => {
            let sids = if is_canvas { columns(&[SIS_ID]) } else { columns(&[SIS_ID, ID]) };
            vec![Index::of_columns(roster, &sids)]
        }
    };
    // Where both sides have the same kind of ID, a namesake with another ID is another student.
    let ids_decide = system.is_some() && ids.iter().any(|it| !it.0.is_empty());
    let emails = Index::of_columns(roster, &columns(&[EMAIL, USERNAME]));
    let names = [exact_name, loose_name]
        .map(|key| (key, Index::new(roster, |it| spellings(it).map(|it| key(&it)))));
    let candidates = authors.iter().map(|author| {
        let by_id = ids.iter().find_map(|it| it.get(&id_key(&author.id)));
        let name = if system.is_none() { &author.id } else { &author.name };
        let by_name = || names.iter().find_map(|(key, index)| index.get(&key(name)));
        match by_id.or_else(|| emails.get(&id_key(&author.email))) {
            Some(places) => (places, true),
            None if ids_decide => (&[][..], false),
            None => (by_name().unwrap_or(&[]), false),
        }
    });
    decide(roster, &candidates.collect_vec())
}

/// For each of the IDs that an assignment was created with, its place in the roster.
pub fn match_ids(roster: &Roster, ids: &[&str]) -> Vec<Result<usize, Unmatched>> {
    let indexes = by_any_id(roster, ids);
    let find = |id: &&str| {
        let found = indexes
            .iter()
            .enumerate()
            .find_map(|(rank, it)| Some((it.get(&id_key(id))?, rank == 0)));
        found.unwrap_or((&[], false))
    };
    decide(roster, &ids.iter().map(find).collect_vec())
}

/// The column that has most of these IDs, and then every column of IDs. One student's number in
/// one column may be another's in the next.
fn by_any_id(roster: &Roster, ids: &[&str]) -> Vec<Index> {
    let usual = Index::new(roster, |entry| [id_key(&entry.student.id)]);
    let columns = roster.columns(&IDENTIFIERS.concat());
    let each = columns.iter().map(|&it| Index::of_columns(roster, &[it]));
    let found = |index: &Index| ids.iter().filter(|id| index.get(&id_key(id)).is_some()).count();
    let best = [usual].into_iter().chain(each).min_by_key(|index| Reverse(found(index)));
    best.into_iter().chain([Index::of_columns(roster, &columns)]).collect()
}

/// Each has the places that fit it, and whether an ID gave them. An ID outranks a name.
fn decide(roster: &Roster, candidates: &[(&[usize], bool)]) -> Vec<Result<usize, Unmatched>> {
    let id = |&place: &usize| (place, roster.entries[place].student.id.clone());
    let claims = candidates.iter().counts();
    let claims = |places: &[usize], is_sure| claims.get(&(places, is_sure)).copied().unwrap_or(0);
    let decide = |&(places, is_sure): &(&[usize], bool)| match places {
        [] => Err(Unmatched::Nobody),
        [place] if claims(places, true) + if is_sure { 0 } else { claims(places, false) } > 1 => {
            Err(Unmatched::Shared(id(place)))
        }
        [place] => Ok(*place),
        _ => Err(Unmatched::Several(places.iter().map(id).collect())),
    };
    candidates.iter().map(decide).collect()
}

fn id_key(id: &str) -> String {
    bare(id).nfc().collect::<String>().to_lowercase()
}

/// A system may put either name first.
fn spellings(entry: &Entry) -> [String; 2] {
    let (first, last) = match (&*entry.first_name, &*entry.last_name) {
        (whole, "") => whole.rsplit_once(' ').unwrap_or((whole, "")),
        split => split,
    };
    [format!("{first} {last}"), format!("{last} {first}")]
}

fn exact_name(name: &str) -> String {
    let name = name.nfc().collect::<String>().to_lowercase();
    name.split(|c: char| c.is_whitespace() || ",_".contains(c))
        .filter(|it| !it.is_empty())
        .join(" ")
}

/// A file's name may have lost the spaces, the punctuation and the accents.
fn loose_name(name: &str) -> String {
    let is_accent = |c: char| is_combining_mark(c) && c < '\u{370}';
    let is_kept = |&c: &char| !is_accent(c) && (c.is_alphanumeric() || is_combining_mark(c));
    name.nfkd().filter(is_kept).collect::<String>().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lms::roster;

    fn matched(roster: &str, system: Option<System>, authors: &[(&str, &str)]) -> String {
        let roster = roster::read(roster, None).unwrap();
        let authors = authors.iter().map(|(id, name)| Author::new(id, name)).collect_vec();
        let found = match_download(&roster, system, &authors.iter().collect_vec());
        let describe = |it: &Result<usize, Unmatched>| match it {
            Ok(place) => &*roster.entries[*place].student.id,
            Err(Unmatched::Nobody) => "nobody",
            Err(Unmatched::Several(_)) => "several",
            Err(Unmatched::Shared(_)) => "shared",
        };
        found.iter().map(describe).join(" ")
    }

    #[test]
    fn a_name_matches_only_where_one_student_has_it() {
        let roster = "First name,Last name,ID number\nZoë,O'Li,1\nSam,Lee,2\nSam,Lee,3\nBo,Ek,4\nAnn,Alee,5\nAnna,Lee,6";
        let authors = [
            ("4", "OLi Zoe"),
            ("7", "Sam Lee"),
            ("8", "Bo Ek"),
            ("9", "Bo Ek"),
            ("10", "Anna Lee"),
            ("5", "Cy Oh"),
        ];
        assert_eq!(
            matched(roster, Some(System::Moodle), &authors),
            "1 several shared shared 6 nobody"
        );
    }

    #[test]
    fn an_id_tells_namesakes_apart_and_is_looked_for_in_its_own_column() {
        let canvas = "Student,ID,SIS User ID,Section\n\"Lee, Sam\",1,2,A\n\"Lee, Sam\",2,1,A\n\"Ek, Bo\",3,4,A";
        let authors = [("1", "leesam"), ("2", "leesam"), ("4", "ekbo")];
        assert_eq!(matched(canvas, Some(System::Canvas), &authors), "2 1 nobody");
        assert_eq!(matched(canvas, Some(System::Gradescope), &authors), "1 2 4");
        assert_eq!(matched(canvas, None, &[("1", ""), ("2", ""), ("3", "")]), "2 1 4");
        let worksheet = "Identifier,Full name,Email address,Grade\nParticipant 7,Sam Lee,a@x,\nParticipant 8,Sam Lee,b@x,";
        assert_eq!(matched(worksheet, Some(System::Moodle), &[("8", "Sam Lee")]), "b@x");
    }
}
