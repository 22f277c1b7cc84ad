//! Finds a student by the ID and the name that an LMS's own layout gives.

use itertools::Itertools;

use super::lookup::Lookup;
use super::spelling::{
    are_clearly_different, has_digit, is_capitalised, is_number, loose_name, name_words,
};
use super::unmatched::Unmatched;
use crate::lms::System;
use crate::lms::author::Author;
use crate::lms::roster::columns::{EMAIL, ID, SIS_ID, USERNAME};
use crate::lms::roster::{Roster, RosterEntry};

/// The students who fit a submission, by their indexes in the roster.
#[derive(PartialEq, Eq, Hash)]
pub struct Fit {
    pub places: Vec<usize>,
    /// A match by ID outranks another submission's match by name.
    pub is_by_id: bool,
}

pub struct Matcher<'a> {
    roster: &'a Roster,
    system: System,
    ids: Lookup,
    emails: Lookup,
    names: Lookup,
    groups: Lookup,
}

impl<'a> Matcher<'a> {
    /// `names` are the names in the download. They show whether it puts first or last names first.
    pub fn new(roster: &'a Roster, system: System, names: &[&str]) -> Self {
        let is_canvas = roster.system == Some(System::Canvas);
        let ids = match system {
            System::Canvas if is_canvas => Lookup::of_ids(roster, &[&["id"]]),
            // In a roster from any other system, an `ID` column does not hold Canvas's IDs.
            System::Canvas => Lookup::default(),
            System::Moodle => Lookup::of_participants(roster),
            System::Blackboard => Lookup::of_ids(roster, &[USERNAME]),
            System::Brightspace if is_canvas => Lookup::of_ids(roster, &[SIS_ID, USERNAME]),
            System::Brightspace => Lookup::of_ids(roster, &[SIS_ID, ID, USERNAME]),
            System::Gradescope if is_canvas => Lookup::of_ids(roster, &[SIS_ID]),
            System::Gradescope => Lookup::of_ids(roster, &[SIS_ID, ID]),
        };
        let (emails, groups) =
            (Lookup::of_ids(roster, &[EMAIL, USERNAME]), Lookup::of_groups(roster));
        Self { roster, system, ids, emails, names: Lookup::of_names(roster, names), groups }
    }

    pub fn has_id(&self, id: &str) -> bool {
        !self.ids.get(id).is_empty()
    }

    /// Whether this is a student's name, and their ID too if the roster has this system's IDs.
    pub fn has_student(&self, id: &str, name: &str) -> bool {
        let named = self.names.get(name);
        match self.ids.is_empty() {
            true => !named.is_empty(),
            false => self.ids.get(id).iter().any(|it| named.contains(it)),
        }
    }

    /// The members of the group that has this name. There are none if two groups fit it.
    pub fn members(&self, group: &str) -> Vec<&'a RosterEntry> {
        let members = self.groups.get(group).iter().map(|&it| &self.roster.entries[it]);
        let is_one_group = members.clone().map(|it| self.roster.group(it)).all_equal();
        members.filter(|_| is_one_group).collect()
    }

    pub(super) fn fit(&self, author: &Author) -> Result<Fit, Unmatched> {
        let (id, name) = self.id_and_name(author);
        let (named, members) = (self.names.get(name), self.groups.get(name));
        // The name is a team's, so the number is the team's too, and must not be matched to a
        // student.
        if self.system == System::Moodle && named.is_empty() && !members.is_empty() {
            return Err(Unmatched::several(self.roster, members));
        }
        let ids = [id].into_iter().chain(author.other_ids.iter().map(String::as_str));
        let mut places = ids.flat_map(|it| self.ids.get(it)).copied().unique().collect_vec();
        if places.is_empty() {
            places = self.emails.get(&author.email).into();
        }
        match places[..] {
            // The roster has this kind of ID, so a student with the same name and another ID is
            // somebody else.
            [] if self.has_ids_like(id) => Err(Unmatched::Nobody),
            [] => Ok(Fit { places: named.into(), is_by_id: false }),
            [place] if named.is_empty() && !self.may_be_called(place, name) => {
                Err(Unmatched::other_name(&self.roster.entries[place].student))
            }
            // The ID is one student's, and the name another's.
            [place] if !named.is_empty() && !named.contains(&place) => {
                Err(Unmatched::several(self.roster, &[&[place], named].concat()))
            }
            _ => Ok(Fit { places, is_by_id: true }),
        }
    }

    /// The author's ID and name, after removing any login or group that the LMS put before the
    /// name.
    fn id_and_name<'b>(&self, author: &'b Author) -> (&'b str, &'b str) {
        let Author { id, name, .. } = author;
        let is_name = |text: &str| !self.names.get(text).is_empty();
        match self.system {
            // Brightspace's own number is in no roster. Some sites add the login, as in
            // `zli Zoë Li`.
            System::Brightspace => Some(name.split_once(' ').unwrap_or((name, "")))
                .filter(|(first, _)| !is_name(name) && !is_capitalised(first))
                .unwrap_or(("", name)),
            // Older versions write `Group A-Zoë Li`. `Mary-Ann Lee` is not Ann Lee of group Mary.
            System::Moodle if !is_name(name) && self.groups.get(name).is_empty() => {
                let is_group =
                    |it: &str| it.contains(' ') || has_digit(it) || !self.groups.get(it).is_empty();
                let mut splits =
                    name.match_indices('-').map(|it| (&name[..it.0], &name[it.0 + 1..]));
                (id, splits.find(|it| is_group(it.0) && is_name(it.1)).map_or(name, |it| it.1))
            }
            _ => (id, name),
        }
    }

    /// Whether the roster has the kind of ID that this is.
    fn has_ids_like(&self, id: &str) -> bool {
        match self.system {
            System::Brightspace => {
                let headers = if is_number(id) { ID } else { USERNAME };
                !id.is_empty()
                    && self.roster.system == Some(System::Brightspace)
                    && !self.roster.columns(headers).is_empty()
            }
            _ => !self.ids.is_empty(),
        }
    }

    /// Whether a name that is not in the roster is acceptable alongside this student's ID.
    fn may_be_called(&self, place: usize, name: &str) -> bool {
        let entry = &self.roster.entries[place];
        match self.system {
            // A group's files have the group's name and one member's ID.
            System::Canvas => true,
            // A team's folder looks just like a student's, so one shared word is not enough.
            System::Moodle => {
                let (own, given) = (name_words(&entry.student.name), name_words(name));
                let hidden = self.roster.participant(entry).map(|it| loose_name(it.0));
                let last_part = name.rsplit('-').next().map(loose_name);
                last_part == hidden
                    || last_part.as_deref() == Some("participant")
                    || !own.is_empty() && own.iter().all(|it| given.contains(it))
                    || given.len() > 1 && given.iter().all(|it| own.contains(it))
            }
            _ => !are_clearly_different(name, &entry.student.name),
        }
    }
}
