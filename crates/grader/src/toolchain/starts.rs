//! The files that a program can start in.

use std::collections::HashSet;

use itertools::Itertools;

use crate::language::SourceFile;

/// The files that have a start of their own, and those that get a `main` through `#include`.
pub fn find(sources: &[SourceFile]) -> Vec<&SourceFile> {
    let includes = |file: &SourceFile, other: &SourceFile| includes(sources, file, other);
    let holders = sources.iter().filter(|it| it.language.has_start(&it.text)).collect_vec();
    // If a file with its own `main` includes another `main`, the included one must be disabled.
    let programs =
        holders.iter().copied().filter(|it| it.language.is_c_family() && !it.is_header());
    let used_by_programs = reached(sources, programs.collect(), includes);
    let lenders = holders.iter().copied().filter(|it| !used_by_programs.contains(&*it.path));
    let mut starts = reached(sources, lenders.collect(), |from, to| includes(to, from));
    starts.extend(holders.iter().map(|it| &*it.path));
    let can_start = |it: &&SourceFile| !it.is_header() && starts.contains(&*it.path);
    sources.iter().filter(can_start).collect()
}

/// Whether `file` includes `other`. If several files share a name, the one beside `file` is meant.
fn includes(sources: &[SourceFile], file: &SourceFile, other: &SourceFile) -> bool {
    let is_beside = |it: &SourceFile| it.folder() == file.folder() && it.name() == other.name();
    file.language.is_c_family()
        && file.path != other.path
        && file.needs.contains(other.name())
        && (is_beside(other) || !sources.iter().any(is_beside))
}

/// The paths of the files that are one or more steps away from those in `pending`.
fn reached<'a>(
    sources: &'a [SourceFile],
    mut pending: Vec<&'a SourceFile>,
    is_step: impl Fn(&SourceFile, &SourceFile) -> bool,
) -> HashSet<&'a str> {
    let mut paths = HashSet::new();
    while let Some(from) = pending.pop() {
        pending.extend(sources.iter().filter(|to| is_step(from, to) && paths.insert(&*to.path)));
    }
    paths
}
