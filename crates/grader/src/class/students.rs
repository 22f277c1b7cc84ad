//! Who is in the class, and which submission is each student's.

use std::collections::{BTreeMap, HashMap, HashSet};

use bullpen_core::protocol::joined;
use itertools::Itertools;

use super::files::safe_name;
use super::kept::{Downloaded, Kept};
use crate::lms::System;
use crate::lms::download::{Author, Download, Submission};
use crate::lms::matching::{Unmatched, find_student, is_group_name, match_download};
use crate::lms::roster::Roster;

/// Starts the ID of a submission that matches nobody, if a student has that ID.
pub const UNMATCHED: &str = "unmatched-";

/// A student of the roster, or the author of a submission that matches none of them.
#[derive(Default)]
pub struct Identity<'a> {
    /// The roster's ID, or else the download's.
    pub id: String,
    pub name: String,
    /// Their index in the roster.
    pub place: Option<usize>,
    /// The name of their report, without `.txt`, and of their folder of sources.
    pub file_name: String,
    pub work: Option<Work<'a>>,
    /// The submissions that may be theirs or somebody else's.
    pub(super) unclear: Vec<Downloaded<'a>>,
}

/// What a student handed in.
pub struct Work<'a> {
    pub download: &'a Download,
    pub submission: &'a Submission,
    pub unmatched: Option<Unmatched>,
    /// The LMS has it under another assignment than the class's first download.
    pub is_for_other_assignment: bool,
}

/// The class, in the order of the IDs.
pub struct Students<'a> {
    pub all: Vec<Identity<'a>>,
    /// Those whose work in this download is older than their work in an earlier one.
    pub outdated: Vec<String>,
    /// How many students' earlier work this download replaces with other work.
    pub replaced: usize,
}

/// For a submission that matches nobody, by its ID in the download, the student whom a person chose.
pub type Assigned = BTreeMap<String, String>;

impl<'a> Work<'a> {
    pub fn downloaded(&self) -> Downloaded<'a> {
        (self.download, self.submission)
    }
}

impl<'a> Identity<'a> {
    /// Their ID and their name, as a message gives them.
    pub fn label(&self) -> String {
        format!("{} {}", self.id, self.name).trim_end().replace('\n', " ")
    }

    pub fn author(&self) -> Option<&'a Author> {
        Some(&self.work.as_ref()?.submission.author)
    }

    /// The name on their files in Canvas, if it seems to be a group's.
    pub fn canvas_group(&self) -> Option<&'a str> {
        let work = self.work.as_ref().filter(|it| it.download.system == Some(System::Canvas))?;
        let name = &*work.submission.author.name;
        (self.place.is_some() && is_group_name(name, &self.name)).then_some(name)
    }

    /// Whether a submission that matches no one student may be this student's latest.
    pub fn is_unclear(&self) -> bool {
        let own = self.work.as_ref().map(|it| &it.download.path);
        self.unclear.iter().any(|it| Some(&it.0.path) != own)
    }

    /// Changes whenever the work that is theirs, or that may be, changes.
    pub(super) fn digest(&self) -> Option<String> {
        let own = self.work.as_ref().map(|it| it.submission.digest.clone());
        own.or_else(|| joined(self.unclear.iter().map(|it| it.1.digest.clone()).sorted()))
    }
}

impl<'a> Students<'a> {
    /// A roster that matches an assigned submission by itself knows better than the person did.
    /// This keeps its answer for later runs, whose roster may not know.
    pub fn correct(&self, assigned: &mut Assigned) {
        for student in self.all.iter().filter(|it| it.place.is_some()) {
            if let Some(id) = student.author().and_then(|it| assigned.get_mut(&it.id)) {
                id.clone_from(&student.id);
            }
        }
    }

    /// Each student gets their latest work, from this download or from those that are kept.
    pub fn gather(
        download: &'a Download,
        kept: &'a Kept,
        roster: Option<&Roster>,
        assigned: &Assigned,
    ) -> Self {
        let identify = |it| identify(it, kept, roster, assigned);
        let (mut all, mut outdated, mut replaced) = (identify(download), Vec::new(), 0);
        let mut by_key: HashMap<_, _> = all
            .iter()
            .enumerate()
            .flat_map(|(at, it)| keys(it).map(move |key| (key, at)))
            .collect();
        let entries: HashSet<_> =
            download.submissions.iter().map(|it| (&it.origin, &it.digest)).collect();
        let digests: HashSet<_> = entries.iter().map(|it| it.1).collect();
        for earlier in kept.downloads.iter().flat_map(identify) {
            let Some(old) = &earlier.work else { continue };
            let (origin, digest) = (&old.submission.origin, &old.submission.digest);
            match keys(&earlier).find_map(|key| by_key.get(&key).copied()) {
                Some(at)
                    if all[at]
                        .work
                        .as_ref()
                        .is_some_and(|new| kept.is_newer(old.downloaded(), new.downloaded())) =>
                {
                    outdated.push(earlier.label());
                    all[at] = earlier;
                }
                Some(at) => replaced += usize::from(all[at].digest() != earlier.digest()),
                // This download has the same work, which a new name or roster gives to somebody else.
                None if entries.contains(&(origin, digest))
                    || old.unmatched.is_some() && digests.contains(digest) => {}
                None => {
                    by_key.extend(keys(&earlier).map(|key| (key, all.len())));
                    all.push(earlier);
                }
            }
        }
        add_rest_of_roster(&mut all, roster);
        all.sort_by(|a, b| a.id.cmp(&b.id));
        name_files(&mut all);
        Self { all, outdated, replaced }
    }
}

/// What shows that submissions in two downloads are from one student.
fn keys(student: &Identity) -> impl Iterator<Item = String> + use<> {
    let in_lms = student
        .work
        .as_ref()
        .and_then(|work| Some(format!("{} {}", work.download.system?, work.submission.author.id)));
    [format!("id {}", student.id.to_lowercase())].into_iter().chain(in_lms)
}

/// In the order of the download's submissions.
fn identify<'a>(
    download: &'a Download,
    kept: &Kept,
    roster: Option<&Roster>,
    assigned: &Assigned,
) -> Vec<Identity<'a>> {
    let authors: Vec<_> = download.submissions.iter().map(|it| &it.author).collect();
    let mut matches = roster.map(|roster| {
        let mut matches = match_download(roster, download.system, &authors);
        assign(&mut matches, &authors, roster, assigned);
        matches.into_iter()
    });
    let entries = roster.map_or(&[][..], |it| &it.entries);
    let enrolled: HashSet<_> = entries.iter().map(|it| it.student.id.to_lowercase()).collect();
    let identify = |submission: &'a Submission| {
        let (found, author) = (matches.as_mut().and_then(Iterator::next), &submission.author);
        let (id, name) = match found {
            Some(Ok(place)) => (entries[place].student.id.clone(), &entries[place].student.name),
            // A script would otherwise give this mark to the student who has that ID.
            _ if enrolled.contains(&author.id.to_lowercase()) => {
                (format!("{UNMATCHED}{}", author.id), &author.name)
            }
            _ => (author.id.clone(), &author.name),
        };
        Identity {
            id,
            name: if name.is_empty() { &author.name } else { name }.clone(),
            place: found.as_ref().and_then(|it| it.as_ref().ok().copied()),
            work: Some(Work {
                download,
                submission,
                unmatched: found.and_then(Result::err),
                is_for_other_assignment: kept.is_for_other_assignment(submission),
            }),
            ..Identity::default()
        }
    };
    download.submissions.iter().map(identify).collect()
}

/// Gives a submission that matched nobody to the student whom a person chose, if they have none.
fn assign(
    matches: &mut [Result<usize, Unmatched>],
    authors: &[&Author],
    roster: &Roster,
    assigned: &Assigned,
) {
    for (at, author) in authors.iter().enumerate() {
        if let Some(id) = assigned.get(&author.id).filter(|_| matches[at].is_err())
            && let Ok(place) = find_student(roster, id)
            && !matches.contains(&Ok(place))
        {
            matches[at] = Ok(place);
        }
    }
}

/// Adds those who handed nothing in, and notes who may own a submission that matches nobody.
fn add_rest_of_roster(students: &mut Vec<Identity>, roster: Option<&Roster>) {
    let present: HashSet<_> = students.iter().filter_map(|it| it.place).collect();
    let entries = roster.iter().flat_map(|it| &it.entries).enumerate();
    students.extend(entries.filter(|it| !present.contains(&it.0)).map(|(place, entry)| Identity {
        id: entry.student.id.clone(),
        name: entry.student.name.clone(),
        place: Some(place),
        ..Identity::default()
    }));
    let candidates = students.iter().flat_map(|it| &it.work).flat_map(|work| {
        work.unmatched.iter().flat_map(Unmatched::places).map(|it| (it.0, work.downloaded()))
    });
    let mut unclear = candidates.into_group_map();
    for student in students {
        student.unclear = student.place.and_then(|it| unclear.remove(&it)).unwrap_or_default();
    }
}

/// Gives each a name that differs from the others by more than letter case.
fn name_files(students: &mut [Identity]) {
    let mut taken = HashSet::new();
    for student in students {
        let stem = safe_name(&student.id);
        let mut names = [stem.clone()].into_iter().chain((2..).map(|it| format!("{stem}-{it}")));
        student.file_name = names.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default();
    }
}
