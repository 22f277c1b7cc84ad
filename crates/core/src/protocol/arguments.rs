//! Reads a command's arguments: bare words, `key=value` options, numbers and choices.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantNames;

use super::{ErrorCode, Refusal, normalize, quote};

/// Declares the values of an option, as they are typed. The first is the default.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $value:ident,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
        pub enum $name {
            #[default]
            $($(#[$about])* $value,)+
        }
    };
}
pub(crate) use choices;

choices! {
    Switch {
        Off,
        On,
    }
}

choices! {
    /// How a connection's replies and events are written.
    Mode {
        Text,
        Json,
    }
}

/// The arguments of one command. Each is taken once, so that what is left over can be refused.
pub struct Arguments {
    command: &'static str,
    words: Vec<String>,
    pairs: Vec<(String, String)>,
}

impl Arguments {
    pub fn parse(command: &'static str, text: &str) -> Result<Self, Refusal> {
        let mut arguments = Self { command, words: Vec::new(), pairs: Vec::new() };
        let tight = normalize(text).split('=').map(str::trim).collect::<Vec<_>>().join("=");
        for word in tight.split_whitespace() {
            let Some((key, value)) = word.split_once('=') else {
                arguments.words.push(word.to_owned());
                continue;
            };
            let key = key.to_lowercase();
            if arguments.pairs.iter().any(|(seen, _)| *seen == key) {
                return Err(ErrorCode::BadOption.because(format!("Give {} once.", quote(&key))));
            }
            arguments.pairs.push((key, value.to_owned()));
        }
        Ok(arguments)
    }

    pub fn text(&mut self, key: &str) -> Option<String> {
        let index = self.pairs.iter().position(|(name, _)| name == key)?;
        Some(self.pairs.remove(index).1)
    }

    pub fn number<T>(&mut self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.text(key).map(|text| number(&format!("{key}="), &text, range)).transpose()
    }

    /// A number, or `none` for an option that can be switched off.
    pub fn number_or_none<T>(
        &mut self,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<Option<T>>, Refusal>
    where
        T: FromStr + PartialOrd + Display,
    {
        let read =
            |text: String| match ["none", "off"].iter().any(|it| it.eq_ignore_ascii_case(&text)) {
                true => Ok(None),
                false => number(&format!("{key}="), &text, range).map(Some),
            };
        self.text(key).map(read).transpose()
    }

    pub fn choice<T: FromStr + VariantNames>(&mut self, key: &str) -> Result<Option<T>, Refusal> {
        self.text(key).map(|text| choice(&format!("{key}="), &text)).transpose()
    }

    pub fn command(&self) -> &'static str {
        self.command
    }

    pub fn has(&self, key: &str) -> bool {
        self.pairs.iter().any(|(name, _)| name == key)
    }

    /// Takes the first bare word, if it is a `T`.
    pub fn leading<T: FromStr>(&mut self) -> Option<T> {
        let value = self.words.first()?.parse().ok()?;
        self.words.remove(0);
        Some(value)
    }

    /// A word or a key that has not been taken.
    pub fn leftover(&self) -> Option<&str> {
        self.words.first().or(self.pairs.first().map(|(key, _)| key)).map(String::as_str)
    }
}

/// Splits a text into its first word and the rest.
///
/// ```
/// use bullpen_core::protocol::first_word;
///
/// assert_eq!(first_word("JOIN  KM4PX7RT3 Ada"), ("JOIN", "KM4PX7RT3 Ada"));
/// assert_eq!(first_word("PING"), ("PING", ""));
/// ```
#[inline]
pub fn first_word(text: &str) -> (&str, &str) {
    // Visible ASCII is never a space, and can be skipped without decoding any UTF-8.
    let visible = text.bytes().take_while(u8::is_ascii_graphic).count();
    let Some(more) = text[visible..].find(char::is_whitespace) else { return (text, "") };
    let (word, rest) = text.split_at(visible + more);
    (word, trim(rest))
}

/// Does what [`str::trim`] does, and is quicker for text that begins and ends in visible ASCII.
#[inline]
pub fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim(),
    }
}

/// Reads an argument that may be left out.
pub fn optional<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    (!text.is_empty()).then(|| read(text)).transpose()
}

pub fn number<T>(what: &str, text: &str, range: RangeInclusive<T>) -> Result<T, Refusal>
where
    T: FromStr + PartialOrd + Display,
{
    normalize(text).trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (range.start(), range.end());
        ErrorCode::BadOption.because(format!("{what} takes a whole number from {least} to {most}."))
    })
}

pub fn choice<T: FromStr + VariantNames>(what: &str, text: &str) -> Result<T, Refusal> {
    let refuse =
        |_| ErrorCode::BadOption.because(format!("{what} takes {}.", T::VARIANTS.join(" or ")));
    normalize(text).trim().parse().map_err(refuse)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_kind_of_space_ends_a_word(text in "[aé \t\u{0}\u{b}\u{85}\u{3000}]{0,6}") {
            let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
            prop_assert_eq!(first_word(&text), (word, rest.trim()));
            prop_assert_eq!(trim(&text), text.trim());
        }
    }
}
