//! Players' names.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use caseless::Caseless;
use rand::Rng;
use regex::Regex;
use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::typing::{pattern, without_ignorables};
use super::{Cause, Refusal};
use crate::random;

const MAX_CHARACTERS: usize = 20;

/// Matches a control, format or unassigned character, a blank, or a leading combining mark.
static INVISIBLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\x{2800}]|^\p{M}"));

/// Matches a character and the invisible ones after it that change how it is drawn. These are a
/// flag's tags, an emoji's style selector, and a joiner in an emoji or in a script such as Persian
/// or Sinhala. A name may hold these invisible characters.
static SHAPED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (\x{1F3F4}) [\x{E0020}-\x{E007F}]{1,7}
        | ([0-9\#*]) \x{FE0F}
        | ([\p{Emoji}--\p{ASCII}]) [\x{FE0E}\x{FE0F}]? \x{200D}?
        | ([\p{L}\p{M}--\p{ASCII}]) [\x{200C}\x{200D}]",
    )
});

/// These marks are stripped, because they come along with a name copied from right-to-left text.
const DIRECTION_MARKS: [char; 3] = ['\u{200e}', '\u{200f}', '\u{61c}'];

const MOODS: [&str; 24] = [
    "Bold", "Brave", "Bright", "Calm", "Clever", "Cosmic", "Daring", "Eager", "Fair", "Gentle",
    "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry", "Nimble", "Noble", "Plucky",
    "Quick", "Sunny", "Swift", "Witty",
];
const ANIMALS: [&str; 24] = [
    "Badger", "Bison", "Crane", "Dolphin", "Falcon", "Finch", "Gecko", "Heron", "Ibis", "Koala",
    "Lemur", "Llama", "Lynx", "Marten", "Otter", "Owl", "Panda", "Puffin", "Raven", "Robin",
    "Seal", "Tiger", "Wombat", "Zebra",
];

/// One to twenty visible characters in any script, with `_` for a space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Name(String);

/// # Example
///
/// ```
/// use bullpen_core::protocol::Name;
///
/// let name = |text: &str| text.parse::<Name>().unwrap();
/// assert_eq!(name("Zoë Li").as_str(), "Zoë_Li");
/// assert_eq!(name("Zoë Li").key(), name("ZOË LI").key());
///
/// // A zero-width space would let one player pass for another.
/// assert!("Zoë\u{200b}".parse::<Name>().is_err());
/// ```
impl Name {
    /// Reads a name from the store. The checks are minimal, so that an old name still loads if the
    /// rules for new names have become stricter.
    pub fn stored(text: String) -> Option<Self> {
        let is_blank = |c: char| c.is_control() || c.is_whitespace();
        (!text.is_empty() && !text.contains(is_blank)).then_some(Self(text))
    }

    /// A name for somebody who gave none.
    pub fn friendly(rng: &mut dyn Rng) -> Self {
        Self(format!("{}{}", random::pick(&MOODS, rng), random::pick(&ANIMALS, rng)))
    }

    /// Stands in for a pupil who is not here, wherever players or watchers would see the name.
    pub fn of_absent_pupil() -> Self {
        Self("Absent_pupil".into())
    }

    /// The name of a pupil's seat when the class list has no entry for it. It is too long for
    /// anybody to type, so it never clashes with a real name.
    pub fn of_erased_pupil(seat_number: u32) -> Self {
        Self(format!("Erased_pupil_in_seat_{seat_number}"))
    }

    /// The name of a pupil whose roster gives only an ID, which must not be shown.
    pub fn of_nameless_pupil() -> Self {
        Self("Pupil".into())
    }

    /// A name made of two parts. The first is shortened if the whole would be too long.
    pub fn shortened(start: &str, end: &str) -> Option<Self> {
        let start = start.chars().take(MAX_CHARACTERS.saturating_sub(end.chars().count()));
        start.chain(end.chars()).collect::<String>().parse().ok()
    }

    /// This name with a number on its end, shortened if need be.
    pub fn numbered(&self, number: usize) -> Self {
        let suffix = number.to_string();
        let stem = self.0.chars().take(MAX_CHARACTERS - suffix.len());
        Self(stem.chain(suffix.chars()).collect())
    }

    /// A key that is equal for names that differ only in letter case or Unicode normalization.
    pub fn key(&self) -> String {
        if self.0.is_ascii() {
            return self.0.to_ascii_lowercase();
        }
        // Turkish pairs İ with i, and I with ı. Fold all four to i, so that case is ignored there
        // too.
        let folded: String =
            without_ignorables(&self.0).nfkd().default_case_fold().nfkd().collect();
        folded.replace("i\u{307}", "i").replace('ı', "i")
    }

    /// A key that is equal for names that look the same, such as `Ada` with a Latin and with a
    /// Cyrillic A. ASCII characters are never merged, so `p1` and `pl` differ.
    pub fn appearance(&self) -> String {
        let prototype = |c: char| match c.is_ascii() {
            true => c.to_string(),
            // Unicode maps the look-alikes of a capital I to a small L. Map them to I instead.
            false => match skeleton(&c.to_string()).collect::<String>() {
                like if like == "l" && c.is_uppercase() => "I".into(),
                like => like,
            },
        };
        Self(self.0.nfkd().map(prototype).collect()).key()
    }

    /// The name with a space for each `_`.
    pub fn spaced(&self) -> String {
        self.0.replace('_', " ")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.replace(DIRECTION_MARKS, "");
        let words = text.split([' ', '\t', '\u{a0}', '\u{3000}']).filter(|word| !word.is_empty());
        let name: String = words.collect::<Vec<_>>().join("_").nfc().collect();
        let visible = SHAPED.replace_all(&name, "${1}${2}${3}${4}");
        let (cause, problem) = if INVISIBLE.is_match(&visible) {
            (Cause::Invisible, "A name cannot hold control or invisible characters.")
        } else if visible.chars().count() > MAX_CHARACTERS {
            (Cause::Long, "A name has at most 20 characters. Type a shorter one.")
        } else if name.chars().all(|c| c == '-' || c == '_') {
            (Cause::Blank, "Type a name with a letter in it.")
        } else {
            return Ok(Self(name));
        };
        Err(cause.because(problem))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn any_script_is_welcome() {
        for text in ["Zoë", "李小龍", "محمد", "प्रिया", "O'Brien", "=1+1", "🐮", &"é".repeat(20)]
        {
            assert_eq!(name(text).as_str(), text);
        }
        assert_eq!(name(" Mary  Ann ").as_str(), "Mary_Ann");
    }

    #[test]
    fn invisible_and_long_names_are_refused() {
        let long = "a".repeat(21);
        let texts = [
            "a\x07",
            "a\u{200b}",
            "\u{202e}x",
            "\u{3164}",
            "\u{2800}",
            "a\u{85}",
            "\u{301}",
            "-",
            &long,
        ];
        for text in texts {
            assert!(text.parse::<Name>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn case_and_encoding_do_not_make_a_new_name() {
        let pairs = [
            ("Zoë", "ZOE\u{308}"),
            ("Straße", "STRASSE"),
            ("Ａnn", "ann"),
            ("İpek", "ipek"),
            ("ΟΔΟΣ", "οδος"),
        ];
        for (a, b) in pairs {
            assert_eq!(name(a).key(), name(b).key());
        }
        assert_ne!(name("Zoë").key(), name("Zoe").key());
    }

    #[test]
    fn joiners_and_emoji_are_kept_and_make_no_new_name() {
        let scotland = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
        for text in [
            "گل\u{200c}ناز",
            "ප්\u{200d}රියා",
            "Ann❤\u{fe0f}",
            "👩🏽\u{200d}💻",
            "🏳\u{fe0f}\u{200d}🌈",
            scotland,
        ] {
            assert_eq!(name(text).as_str(), text);
            assert_eq!(name(text).key(), name(&without_ignorables(text)).key());
        }
        for text in ["A\u{200d}da", "\u{200c}گل", "گل\u{200c}\u{200c}ناز", "A\u{fe0f}", "\u{200f}"]
        {
            assert!(text.parse::<Name>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn names_that_look_alike_have_one_appearance() {
        for (a, b) in [("Ada", "\u{410}d\u{430}"), ("Ian", "\u{406}an"), ("علی", "علي")] {
            assert_eq!(name(a).appearance(), name(b).appearance());
        }
        for (a, b) in [("p1", "pl"), ("Marnie", "Mamie"), ("Zoë", "Zoe")] {
            assert_ne!(name(a).appearance(), name(b).appearance());
        }
    }

    #[test]
    fn a_numbered_name_still_fits() {
        assert_eq!(name(&"x".repeat(20)).numbered(12).as_str(), format!("{}12", "x".repeat(18)));
    }
}
