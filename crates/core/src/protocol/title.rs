//! The title that a host gives a room.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::{Cause, Refusal, pattern, tidy};

const MAX_CHARACTERS: usize = 60;

static OPTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)(?:^|\s)title\s*=\s*(?:"((?:[^"]|"")*)"|(\S*))"#));

/// One to sixty visible characters, which may include spaces.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Title(Arc<str>);

impl Title {
    /// Reads a title from the store, which still loads if the rules for new titles have changed.
    pub fn stored(text: &str) -> Self {
        Self(text.into())
    }

    /// Takes `title=` out of a command's options, and returns it with the other options. A title
    /// with spaces stands in quotes, inside which a quote is written twice.
    pub fn split_off(options: &str) -> Result<(Option<Self>, String), Refusal> {
        let Some(found) = OPTION.captures(options) else { return Ok((None, options.into())) };
        let bare = || found.get(2).map_or("", |it| it.as_str()).to_owned();
        let text = found.get(1).map_or_else(bare, |it| it.as_str().replace("\"\"", "\""));
        Ok((Some(text.parse()?), OPTION.replace(options, " ").into_owned()))
    }
}

impl FromStr for Title {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = tidy(text);
        match text.chars().count() {
            1..=MAX_CHARACTERS => Ok(Self(text.into())),
            _ => {
                Err(Cause::Title.because(format!("A title has 1 to {MAX_CHARACTERS} characters.")))
            }
        }
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
