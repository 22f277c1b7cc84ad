//! Finds each submission's student in a roster. Nothing is guessed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::once;

use itertools::Itertools;
use thiserror::Error;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::System;
use super::download::Author;
use super::roster::columns::{EMAIL, ID, IDENTIFIERS, PARTICIPANT, SIS_ID, USERNAME};
use super::roster::{Roster, RosterEntry, bare};
use crate::assignment::Student;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Unmatched {
    #[error("it matches no student in the roster")]
    Nobody,
    #[error("it could be from any of {} in the roster", .0.iter().map(|it| &it.1).join(", "))]
    Several(Vec<Candidate>),
    #[error("it and another submission both match {} in the roster", .0.1)]
    Shared(Candidate),
    #[error("the roster has {0} under that ID")]
    OtherName(String),
}

/// A student's place in the roster, and their ID.
pub type Candidate = (usize, String);

impl Unmatched {
    pub fn places(&self) -> &[Candidate] {
        match self {
            Self::Nobody | Self::OtherName(_) => &[],
            Self::Several(candidates) => candidates,
            Self::Shared(candidate) => std::slice::from_ref(candidate),
        }
    }
}

/// The places in the roster of those who have each key.
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn new<K: IntoIterator<Item = String>>(
        roster: &Roster,
        keys: impl Fn(&RosterEntry) -> K,
    ) -> Self {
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
    let name_of =
        |author: &'_ Author| if system.is_none() { author.id.clone() } else { author.name.clone() };
    let names = NameIndex::new(roster, &authors.iter().map(|it| name_of(it)).collect_vec());
    let candidates = authors.iter().map(|author| {
        let find = |id: &String| ids.iter().find_map(|it| it.get(&id_key(id)));
        let by_id =
            once(&author.id).chain(&author.other_ids).filter_map(find).collect_vec().concat();
        let by_id = Some(&by_id[..])
            .filter(|it| !it.is_empty())
            .or_else(|| emails.get(&id_key(&author.email)));
        match (by_id, names.get(&name_of(author))) {
            // The ID is one student's, and the name another's.
            (Some([place]), Some(named)) if system.is_some() && !named.contains(place) => {
                ([&[*place], named].concat(), true)
            }
            (Some(places), _) => (places.into(), true),
            (None, named) => (named.filter(|_| !ids_decide).unwrap_or(&[]).into(), false),
        }
    });
    decide(roster, &candidates.collect_vec())
}

/// For each student of an assignment, their place in the roster.
pub fn match_students(roster: &Roster, students: &[&Student]) -> Vec<Result<usize, Unmatched>> {
    let indexes = by_any_id(roster, &students.iter().map(|it| &*it.id).collect_vec());
    let find = |student: &&Student| {
        let mut ranked = indexes.iter().enumerate();
        let found =
            ranked.find_map(|(rank, it)| Some((it.get(&id_key(&student.id))?.into(), rank == 0)));
        found.unwrap_or_default()
    };
    let words = |name: &str| {
        exact_name(name).split([' ', '-']).map(loose_name).filter(|it| !it.is_empty()).collect_vec()
    };
    // Another class's roster may have the same numbers.
    let check_name = |(found, student): (Result<usize, _>, &&Student)| {
        let (place, own) = (found?, words(&student.name));
        let listed = &roster.entries[place].student;
        let theirs = words(&listed.name);
        let is_other =
            !own.is_empty() && !theirs.is_empty() && !own.iter().any(|it| theirs.contains(it));
        if is_other { Err(Unmatched::OtherName(listed.name.clone())) } else { Ok(place) }
    };
    decide(roster, &students.iter().map(find).collect_vec())
        .into_iter()
        .zip(students)
        .map(check_name)
        .collect()
}

/// The roster's names, from the strictest way of comparing them to the loosest.
struct NameIndex(Vec<(NameKey, Index)>);

type NameKey = fn(&str) -> String;

impl NameIndex {
    /// A download puts all its `names` in one order. If they show which, `Lee Kim` is not `Kim Lee`.
    fn new(roster: &Roster, names: &[String]) -> Self {
        let orders =
            [0, 1].map(|order| Index::new(roster, |it| [exact_name(&spellings(it)[order])]));
        let fits = |name: &String| orders.each_ref().map(|it| it.get(&exact_name(name)).is_some());
        let shown = names
            .iter()
            .map(fits)
            .filter(|it| it[0] != it[1])
            .map(|it| usize::from(it[1]))
            .all_equal_value();
        let in_order = shown.ok().and_then(|order| orders.into_iter().nth(order));
        let in_either = [exact_name, loose_name]
            .map(|key| (key, Index::new(roster, |it| spellings(it).map(|it| key(&it)))));
        Self(in_order.map(|it| (exact_name as _, it)).into_iter().chain(in_either).collect())
    }

    fn get(&self, name: &str) -> Option<&[usize]> {
        self.0.iter().find_map(|(key, index)| index.get(&key(name)))
    }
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

/// For each submission, `candidates` has the roster's places that fit it, and whether an ID gave
/// them. A match by ID outranks another submission's match by name.
fn decide(roster: &Roster, candidates: &[(Vec<usize>, bool)]) -> Vec<Result<usize, Unmatched>> {
    let id = |&place: &usize| (place, roster.entries[place].student.id.clone());
    let claims = candidates.iter().counts();
    let claims = |place, is_sure| claims.get(&(vec![place], is_sure)).copied().unwrap_or(0);
    let decide = |(places, is_sure): &(Vec<usize>, bool)| match places[..] {
        [] => Err(Unmatched::Nobody),
        [place] if claims(place, true) + if *is_sure { 0 } else { claims(place, false) } > 1 => {
            Err(Unmatched::Shared(id(&place)))
        }
        [place] => Ok(place),
        _ => Err(Unmatched::Several(places.iter().map(id).collect())),
    };
    candidates.iter().map(decide).collect()
}

fn id_key(id: &str) -> String {
    bare(id).nfc().collect::<String>().to_lowercase()
}

/// A system may put either name first.
fn spellings(entry: &RosterEntry) -> [String; 2] {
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
    // Unicode has no decomposition for these letters.
    let strokes = [('ł', "l"), ('ø', "o"), ('đ', "d"), ('ı', "i"), ('ß', "ss"), ('æ', "ae")];
    let name = name.nfkd().filter(is_kept).collect::<String>().to_lowercase();
    strokes.iter().fold(name, |name, (letter, plain)| name.replace(*letter, plain))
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
            Err(Unmatched::Nobody | Unmatched::OtherName(_)) => "nobody",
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
    fn the_other_names_show_which_comes_first() {
        let roster = "First name,Last name,ID number\nLee,Kim,1\nKim,Lee,2\nBo,Ek,3\nŁucja,Søren,4";
        let matched =
            |other| matched(roster, Some(System::Moodle), &[("7", "Lee Kim"), ("8", other)]);
        assert_eq!(["Bo Ek", "Ek Bo", "Lucja Soren"].map(matched), ["1 3", "2 3", "several 4"]);
    }

    #[test]
    fn an_id_with_somebody_elses_name_matches_nobody() {
        let text = "Identifier,Full name,Email address,Grade\nParticipant 7,Bo Ek,a@x,\nParticipant 8,Sam Lee,b@x,";
        assert_eq!(matched(text, Some(System::Moodle), &[("7", "Sam Lee")]), "several");
        let students = [("a@x", "Ek, Robert"), ("b@x", "Zoë Li")]
            .map(|(id, name)| roster::student(id, name).unwrap());
        let found = match_students(&roster::read(text, None).unwrap(), &students.each_ref());
        assert_eq!(found, [Ok(0), Err(Unmatched::OtherName("Sam Lee".into()))]);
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
