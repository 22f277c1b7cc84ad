//! Finds how deep the students' folders or files lie in a download that has no LMS's layout.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::item::Item;
use crate::lms::download::archive::Archive;
use crate::lms::matching::{Finder, is_common, is_number, may_be_a_name};

/// The most folders that may lie above the students' own.
const MAX_DEPTH: usize = 4;

/// The folders and files at each depth.
pub struct Levels<'a>(Vec<BTreeSet<Item<'a>>>);

impl<'a> Levels<'a> {
    pub fn of(archive: &'a Archive) -> Self {
        let level = |depth| {
            let items = archive.entries.iter().filter_map(|it| Some(Item::at(it, depth)?.0));
            items.filter(|it| !it.is_document()).collect::<BTreeSet<_>>()
        };
        Self((0..=MAX_DEPTH).map(level).take_while(|it| !it.is_empty()).collect())
    }

    pub fn at(&self, depth: usize) -> impl Iterator<Item = &Item<'a>> + Clone {
        self.0.get(depth).into_iter().flatten()
    }

    /// The depth at which the roster's students are named, if there is one.
    pub fn by_roster(&self, finder: &Finder) -> Option<usize> {
        let (mut best, mut most) = (None, 0);
        let (mut is_in_one_folder, mut may_be_in_strangers) = (true, false);
        for (depth, level) in self.0.iter().enumerate() {
            let names = level.iter().map(Item::stem).unique();
            let students: HashSet<_> =
                names.clone().filter_map(|it| finder.named_by(it).first().copied()).collect();
            // A student who is not in the roster may have a file named like somebody's login, as in
            // `Pat Doe/game.py`.
            let has_login = || names.clone().any(|it| finder.is_id(it) && !is_number(it));
            let is_class = match students.len() {
                0 | 1 => is_in_one_folder && !(may_be_in_strangers && has_login()),
                // There may be a folder for each section.
                count => is_in_one_folder || 2 * count >= level.len(),
            };
            if is_class && students.len() > most {
                (best, most) = (Some(depth), students.len());
            }
            is_in_one_folder &= level.iter().filter(|it| it.is_folder).count() == 1;
            may_be_in_strangers |= level.iter().any(|it| it.is_folder && may_be_a_name(it.name));
            // A folder that holds everything may be named for a student by accident.
            if best.is_some() && level.len() > 1 {
                break;
            }
        }
        best
    }

    /// The depth of the students' folders, when no roster shows it. A single folder is taken for
    /// the only student, unless it is the top of a zip or has a name such as `Submitted files`.
    pub fn by_shape(&self, is_zip: bool) -> usize {
        let is_around_class =
            |(depth, (outer, inner)): &(_, (&BTreeSet<Item>, &BTreeSet<Item>))| {
                let Ok(folder) = outer.iter().exactly_one() else { return false };
                let holds_work =
                    2 * inner.iter().filter(|it| is_common(it.stem())).count() > inner.len();
                let is_wrapper = is_common(folder.name) && inner.iter().all(|it| it.is_folder);
                is_zip && *depth == 0 && !holds_work
                    || is_wrapper && (!holds_work || inner.len() == 1)
            };
        self.0.iter().tuple_windows().enumerate().take_while(is_around_class).count()
    }
}
