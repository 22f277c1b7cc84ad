//! Why a submission has no student.

use bullpen_core::assignment::Student;
use itertools::Itertools;
use thiserror::Error;

use crate::lms::roster::Roster;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Unmatched {
    #[error("it matches no student in the roster")]
    Nobody,
    #[error("it could be from any of {} in the roster", .0.iter().map(|it| &it.1).join(", "))]
    Several(Vec<Candidate>),
    #[error("it and another submission both match {} in the roster", .0.1)]
    Shared(Candidate),
    #[error("in the roster, that ID belongs to {0}")]
    OtherName(String),
}

/// A student's place in the roster, and their ID.
pub type Candidate = (usize, String);

fn candidate(roster: &Roster, place: usize) -> Candidate {
    (place, roster.entries[place].student.id.clone())
}

impl Unmatched {
    pub(super) fn several(roster: &Roster, places: &[usize]) -> Self {
        Self::Several(places.iter().map(|&it| candidate(roster, it)).collect())
    }

    pub(super) fn shared(roster: &Roster, place: usize) -> Self {
        Self::Shared(candidate(roster, place))
    }

    pub(super) fn other_name(listed: &Student) -> Self {
        Self::OtherName(if listed.name.is_empty() { &listed.id } else { &listed.name }.clone())
    }

    pub fn places(&self) -> &[Candidate] {
        match self {
            Self::Nobody | Self::OtherName(_) => &[],
            Self::Several(candidates) => candidates,
            Self::Shared(candidate) => std::slice::from_ref(candidate),
        }
    }
}
