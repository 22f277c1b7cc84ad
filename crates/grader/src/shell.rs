//! Quoting for the shell that runs a build, and that a report's commands are pasted into.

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
