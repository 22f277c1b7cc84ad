//! Who each submission is from, and what their files are called.

use std::collections::HashSet;

use jiff::ZonedDateTime;

use crate::lms::download::{Download, Submission};
use crate::lms::matching::{Unmatched, match_download};
use crate::lms::roster::Roster;

/// Most file systems allow 255.
const MAX_NAME_BYTES: usize = 200;

pub struct Identity {
    /// The roster's ID, or else the download's.
    pub id: String,
    pub name: String,
    /// Their index in the roster.
    pub place: Option<usize>,
    pub unmatched: Option<Unmatched>,
    pub is_late: Option<bool>,
    /// The download's folder or file, which is the same for the members of a group.
    pub origin: String,
    /// The name of their report.
    pub report_name: String,
    /// Its name in the zip of feedback.
    pub feedback_name: String,
}

/// In the order of the download's submissions.
pub fn identify(
    download: &Download,
    roster: Option<&Roster>,
    due: Option<&ZonedDateTime>,
) -> Vec<Identity> {
    let authors: Vec<_> = download.submissions.iter().map(|it| &it.author).collect();
    let mut matches = roster.map(|it| match_download(it, download.system, &authors).into_iter());
    let entries = roster.map_or(&[][..], |it| &it.entries);
    let enrolled: HashSet<_> = entries.iter().map(|it| it.student.id.to_lowercase()).collect();
    let mut file_names = HashSet::new();
    let identify = |submission: &Submission| {
        let (found, author) = (matches.as_mut().and_then(Iterator::next), &submission.author);
        let (id, name) = match found {
            Some(Ok(place)) => (entries[place].student.id.clone(), &entries[place].student.name),
            // A script would otherwise give this mark to the student who has that ID.
            _ if enrolled.contains(&author.id.to_lowercase()) => {
                (format!("unmatched-{}", author.id), &author.name)
            }
            _ => (author.id.clone(), &author.name),
        };
        let report_name = file_name(&id, &mut file_names);
        let for_lms = submission.feedback_prefix.as_ref().map(|it| format!("{it}feedback.txt"));
        Identity {
            id,
            name: if name.is_empty() { &author.name } else { name }.clone(),
            place: found.as_ref().and_then(|it| it.as_ref().ok().copied()),
            unmatched: found.and_then(Result::err),
            is_late: submission.is_late(due),
            origin: submission.origin.clone(),
            feedback_name: for_lms.unwrap_or_else(|| report_name.clone()),
            report_name,
        }
    };
    download.submissions.iter().map(identify).collect()
}

/// A name that any system takes, and that differs from those `taken` by more than letter case.
fn file_name(id: &str, taken: &mut HashSet<String>) -> String {
    let mut stem = id.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    stem.truncate(stem.floor_char_boundary(MAX_NAME_BYTES));
    let numbered =
        |number| if number == 1 { format!("{stem}.txt") } else { format!("{stem}-{number}.txt") };
    (1..).map(numbered).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}
