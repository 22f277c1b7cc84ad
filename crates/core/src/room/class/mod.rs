//! A class: a room whose seats the host made in advance, from a list of pupils.
//!
//! Nothing that names a pupil goes into the room's journal. The store keeps the class list beside
//! the journal, so that a name can be erased without rewriting what happened.

mod naming;
mod pasted;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use self::naming::{recognise, short_names};
pub use self::pasted::read_pasted;
use crate::protocol::{Name, tidy};

/// An entry in the class list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pupil {
    /// The name that players and watchers see.
    pub name: Name,
    pub full_name: Option<String>,
    /// The ID from the roster.
    pub student: Option<String>,
    /// The random number that, with the host's code, gives the code on the pupil's card.
    pub salt: u64,
}

impl Pupil {
    /// The name from the host's list, or else the public name with its spaces.
    pub fn full_name(&self) -> String {
        self.full_name.clone().unwrap_or_else(|| self.name.spaced())
    }
}

/// A person in a roster or a pasted list, who may not have a seat yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    first: String,
    last: String,
    pub full_name: String,
    pub student: Option<String>,
}

impl Listed {
    /// If `last` is empty, `first` is taken to be the whole name.
    pub fn new(first: &str, last: &str) -> Self {
        let (first, last) = match (tidy(first), tidy(last)) {
            (whole, none) | (none, whole) if none.is_empty() => split_whole_name(&whole),
            parts => parts,
        };
        Self { full_name: tidy(&format!("{first} {last}")), first, last, student: None }
    }
}

/// Splits a name into the first name and the rest. Registers often put the surname first and in
/// capitals, as in `DUPONT Marie`.
fn split_whole_name(whole: &str) -> (String, String) {
    let is_in_capitals =
        |word: &&str| word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let words = whole.split(' ').collect_vec();
    let (surname, rest) = words.split_at(words.iter().copied().take_while(is_in_capitals).count());
    // Two capitals are more often initials, as in `JJ Smith`.
    if !rest.is_empty() && surname.concat().chars().filter(|c| c.is_alphabetic()).count() > 2 {
        return (rest.join(" "), surname.join(" "));
    }
    let (first, last) = whole.split_once(' ').unwrap_or((whole, ""));
    (first.into(), last.into())
}
