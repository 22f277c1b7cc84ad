//! A submission's commands, and quoting for the shell that runs them.

/// How a submission is built and run. Paths are relative to its folder.
#[derive(Clone, Debug, Default)]
pub struct Commands {
    pub build: Option<String>,
    pub run: Vec<String>,
}

/// These words as the shell would have them typed.
#[cfg(unix)]
pub fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::try_join(words).unwrap_or_default()
}

/// These words as the shell would have them typed.
#[cfg(windows)]
pub fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/.:_-".contains(c);
    let quote = |word: &str| match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("\"{}\"", word.replace('"', "\"\"")),
    };
    words.into_iter().map(quote).collect::<Vec<String>>().join(" ")
}
