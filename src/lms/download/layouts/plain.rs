//! A teacher's own layout: a folder, a file or a zip for each student, under their name.

use std::collections::HashSet;
use std::io;

use super::Labels;
use crate::lms::download::archive::{Archive, ArchiveEntry, Kind};
use crate::lms::download::clutter;
use crate::lms::download::label::{Author, Label};

/// Whether a file that lies among students' folders is a submission, by its name and by whether
/// such files outnumber the folders.
pub type IsSubmission<'a> = &'a dyn Fn(&str, bool) -> bool;

pub fn labels(archive: &Archive, is_submission: IsSubmission) -> io::Result<Labels> {
    let places: Vec<_> = archive.entries.iter().map(place).collect();
    let folders = places.iter().flatten().filter_map(|&(folder, _)| folder);
    let mut seen: HashSet<_> = folders.map(str::to_lowercase).collect();
    let folders = seen.clone();
    let are_most = places.iter().flatten().filter(|it| it.0.is_none()).count() > folders.len();
    let mut labels = Vec::new();
    for place in places {
        let found = match place {
            Some((Some(folder), name)) => Some((folder, name)),
            // A zip beside a folder of the same name has been unzipped already.
            Some((None, name))
                if clutter::is_zip(name) && folders.contains(&stem(name).to_lowercase()) =>
            {
                None
            }
            Some((None, name))
                if folders.is_empty() || clutter::is_zip(name) || is_submission(name, are_most) =>
            {
                let id = stem(name);
                if !seen.insert(id.to_lowercase()) {
                    let why =
                        format!("two submissions are called {id:?}. Give each student a folder");
                    return Err(io::Error::other(why));
                }
                Some((id, name))
            }
            _ => None,
        };
        let label = |(id, name): (&str, &str)| Label {
            author: Author::new(id, ""),
            own_name: name.into(),
            ..Label::default()
        };
        labels.push(Vec::from_iter(found.map(label)));
    }
    Ok(labels)
}

/// An entry's folder at the top, if it has one, and its name in that. Some entries are nobody's.
fn place(entry: &ArchiveEntry) -> Option<(Option<&str>, &str)> {
    match entry.path.split_once('/') {
        _ if entry.path.starts_with("__") => None,
        Some(("" | "..", _)) => None,
        Some((folder, name)) => Some((Some(folder), name)),
        None if entry.kind == Kind::Folder => Some((Some(&entry.path), "")),
        None => (!clutter::is_document(&entry.path)).then_some((None, &entry.path)),
    }
}

/// A name without its extension, or without both in `ann.cpp.txt`.
fn stem(name: &str) -> &str {
    let is_source =
        |name: &&str| [".c", ".cpp", ".py", ".java", ".js"].iter().any(|it| name.ends_with(it));
    let name = name.strip_suffix(".txt").filter(is_source).unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
