//! The public names of pupils, and how a listed person is recognised in the class list.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Listed, Pupil};
use crate::protocol::Name;

/// The most letters of a surname that a public name shows.
const SURNAME_LETTERS: usize = 3;

/// Gives each newcomer their first name, followed by as little of their surname as tells them from
/// the others. If that is not enough, they get a number. The names in `taken` stay as they are.
pub fn short_names<'a>(newcomers: &[&Listed], taken: impl Iterator<Item = &'a Name>) -> Vec<Name> {
    let mut used: HashSet<_> = taken.map(Name::appearance).collect();
    // Beside an `Anna_K`, a plain `Anna` would not say which of the two is meant.
    let stems = used.iter().filter_map(|it| Some(it.rsplit_once('_')?.0.to_owned()));
    let stems: HashSet<_> = stems.collect();
    let candidates = newcomers.iter().map(|it| candidates(it)).collect_vec();
    let wanted = candidates.iter().flatten().map(Name::appearance).counts();
    let choose = |candidates: Vec<Name>| {
        let is_clear = |name: &&Name| {
            let look = name.appearance();
            wanted[&look] == 1 && !used.contains(&look) && !stems.contains(&look)
        };
        let clear = candidates.iter().find(is_clear);
        let stem = clear.or(candidates.iter().take(2).next_back()).cloned();
        let stem = stem.unwrap_or_else(Name::of_nameless_pupil);
        let numbered = (2..).map(|number| stem.numbered(number));
        let mut names = [stem.clone()].into_iter().chain(numbered);
        names.find(|name| used.insert(name.appearance()))
    };
    candidates.into_iter().filter_map(choose).collect()
}

/// The names that a person could get, shortest first.
fn candidates(listed: &Listed) -> Vec<Name> {
    let letters = listed.last.chars().filter(|c| c.is_alphanumeric()).collect_vec();
    // Stop short of the whole surname, which only the host may see.
    let most = letters.len().saturating_sub(1).clamp(1, SURNAME_LETTERS).min(letters.len());
    let endings = (1..=most).map(|count| format!(" {}", String::from_iter(&letters[..count])));
    let endings = [String::new()].into_iter().chain(endings);
    endings.map_while(|ending| Name::shortened(&listed.first, &ending)).collect()
}

/// Finds each listed person in the class list. IDs decide if both entries have one. Otherwise the
/// names must have the same words, whatever their order, letter case and accents.
///
/// Each pupil is found once, so a name that is listed twice stands for two people.
pub fn recognise<'a, Seat: Copy + Ord>(
    people: &[Listed],
    pupils: &'a BTreeMap<Seat, Pupil>,
) -> Vec<Option<(Seat, &'a Pupil)>> {
    let mut found = vec![None; people.len()];
    let mut unmatched: BTreeMap<_, _> =
        pupils.iter().map(|(&seat, pupil)| (seat, (pupil, String::new()))).collect();
    // Exact spellings go first, in case the list has both a Sean and a Seán.
    for spelling in [str::to_lowercase, without_accents] {
        let words = |name: &str| sorted_words(&spelling(name));
        unmatched.values_mut().for_each(|(pupil, key)| *key = words(&pupil.full_name()));
        for (listed, slot) in people.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            let own = words(&listed.full_name);
            let mut same = unmatched.extract_if(.., |_, (pupil, key)| {
                let ids = listed.student.as_ref().zip(pupil.student.as_ref());
                ids.map_or(*key == own, |(id, other)| id.eq_ignore_ascii_case(other))
            });
            *slot = same.next().map(|(seat, (pupil, _))| (seat, pupil));
        }
    }
    found
}

fn sorted_words(name: &str) -> String {
    // A word processor curls the apostrophes that a spreadsheet leaves straight.
    name.replace('’', "'").split([' ', ',']).filter(|it| !it.is_empty()).sorted().join(" ")
}

/// A name in lower case, as somebody with an English keyboard would type it.
fn without_accents(name: &str) -> String {
    // Unicode does not split these into a letter and an accent.
    const LETTERS: [(char, &str); 7] =
        [('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i"), ('ß', "ss"), ('æ', "ae"), ('œ', "oe")];
    // Other combining marks, such as the vowels of Devanagari, are letters in their own right.
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let bare: String = name.to_lowercase().nfd().filter(|c| !is_accent(c)).collect();
    LETTERS.iter().fold(bare, |name, &(letter, plain)| name.replace(letter, plain))
}
