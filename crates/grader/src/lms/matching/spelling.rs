//! The forms in which IDs and names are compared.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::lms::roster::bare;

pub fn id_key(id: &str) -> String {
    bare(id).nfc().collect::<String>().to_lowercase()
}

/// A number without its leading zeros, which a spreadsheet drops. It is empty for any other ID.
pub fn unpadded_id(id: &str) -> String {
    Some(bare(id)).filter(|it| is_number(it)).map_or("", |it| it.trim_start_matches('0')).into()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|it| it.is_ascii_digit())
}

pub fn exact_name(name: &str) -> String {
    let name = name.nfc().collect::<String>().to_lowercase();
    name.split(|c: char| c.is_whitespace() || ",_".contains(c))
        .filter(|it| !it.is_empty())
        .join(" ")
}

/// A name without spaces, punctuation or accents, which a file's name may have lost.
pub fn loose_name(name: &str) -> String {
    let is_accent = |c: char| is_combining_mark(c) && c < '\u{370}';
    let is_kept = |&c: &char| !is_accent(c) && (c.is_alphanumeric() || is_combining_mark(c));
    // Unicode has no decomposition for these letters.
    let strokes = [('ł', "l"), ('ø', "o"), ('đ', "d"), ('ı', "i"), ('ß', "ss"), ('æ', "ae")];
    let name = name.nfkd().filter(is_kept).collect::<String>().to_lowercase();
    strokes.iter().fold(name, |name, (letter, plain)| name.replace(*letter, plain))
}

/// A group's name without the characters that Moodle leaves out of a folder's name. Other
/// punctuation stays, so that `Team 1.1` is not `Team 11`.
pub fn group_key(name: &str) -> String {
    exact_name(&name.replace(|c| r#"&<>"`|':\/*?"#.contains(c), ""))
}

pub fn name_words(name: &str) -> Vec<String> {
    exact_name(name).split([' ', '-']).map(loose_name).filter(|it| !it.is_empty()).collect()
}

/// Whether two names have no word in common. One shared word counts as a match, since people use
/// nicknames.
pub fn are_clearly_different(a: &str, b: &str) -> bool {
    let (a, b) = (name_words(a), name_words(b));
    !a.is_empty() && !b.is_empty() && !a.iter().any(|it| b.contains(it))
}

/// Whether a word is written as names are, like `Li` and unlike `zli`, `ZLI` or `B123`.
pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) && !has_digit(word)
}
