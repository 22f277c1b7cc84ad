//! The folder or file on an entry's path that may be a student's.

use crate::lms::download::archive::{ArchiveEntry, Kind};
use crate::lms::download::clutter;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item<'a> {
    /// The path of the folder that holds this item. It is either empty or ends in `/`.
    pub parent: &'a str,
    pub name: &'a str,
    pub is_folder: bool,
}

impl<'a> Item<'a> {
    /// The item that lies `depth` folders down an entry's path, and the rest of that path. Returns
    /// `None` for an entry that cannot be a student's.
    pub fn at(entry: &'a ArchiveEntry, depth: usize) -> Option<(Self, &'a str)> {
        let own = entry.path.splitn(depth + 1, '/').nth(depth)?;
        let parent = entry.path.strip_suffix(own)?;
        let (name, rest) = own.split_once('/').unwrap_or((own, ""));
        let is_folder = name != own || entry.kind == Kind::Folder;
        // Microsoft Teams keeps drafts that were never handed in under `Working files`.
        let is_nobodys =
            |it: &str| ["", "..", "Working files"].contains(&it) || it.starts_with("__");
        let is_skipped = entry.path.split('/').take(depth + 1).any(is_nobodys);
        (!is_skipped).then_some((Self { parent, name, is_folder }, rest))
    }

    pub fn is_document(&self) -> bool {
        !self.is_folder && clutter::is_document(self.name)
    }

    /// The name without a file's extension, or without both in `ann.cpp.txt`.
    pub fn stem(&self) -> &'a str {
        let is_source = |name: &&str| crate::language::Language::of(name).is_some();
        let name = self.name.strip_suffix(".txt").filter(is_source).unwrap_or(self.name);
        name.rsplit_once('.').filter(|_| !self.is_folder).map_or(self.name, |(stem, _)| stem)
    }
}
