//! One source file of a submission.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{JAVA, Language, code};

/// How much of a source is read. No homework comes near this, but a bundled library may.
const READ_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path relative to the submission's folder, with `/` between its parts.
    pub path: String,
    pub language: &'static Language,
    pub text: String,
    /// The names of the files that this one may need.
    pub needs: HashSet<String>,
    /// Whether the course supplied it, and not the student.
    pub is_handout: bool,
    /// Whether the file must be converted to UTF-8, because its compiler would refuse its encoding.
    /// Java's compiler is the strictest.
    pub must_be_saved_again: bool,
}

impl SourceFile {
    /// Reads `file`, unless its `path` in the submission is not that of a source.
    pub fn read(file: &Path, path: String) -> io::Result<Option<Self>> {
        let Some(language) = Language::of(&usual_extension(&path)) else { return Ok(None) };
        let mut bytes = Vec::new();
        File::open(file)?.take(READ_BYTES).read_to_end(&mut bytes)?;
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        let must_be_saved_again = (bytes.len() as u64) < READ_BYTES
            && (encoding != encoding_rs::UTF_8 || *language == JAVA && text.as_bytes() != bytes);
        let (needs, text) = ((language.needs)(&text).into_iter().collect(), text.into_owned());
        Ok(Some(Self { path, language, text, needs, is_handout: false, must_be_saved_again }))
    }

    pub fn into_handout(self) -> Self {
        Self { is_handout: true, ..self }
    }

    /// The text without its comments and strings.
    pub fn code(&self) -> String {
        code(self.language.syntax, &self.text)
    }

    pub fn is_header(&self) -> bool {
        self.language.is_header(&self.path)
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or("")
    }

    /// The file's folder, which is either empty or ends in `/`.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }
}

/// Whether a file is a source, even if it was saved as `hw4.cpp.txt`.
pub fn is_source(name: &str) -> bool {
    Language::of(&usual_extension(name)).is_some()
}

/// A name without any `.txt` that an editor added, and with its extension in lower case.
pub fn usual_extension(name: &str) -> String {
    let name =
        name.rsplit_once('.').filter(|it| it.1.eq_ignore_ascii_case("txt")).map_or(name, |it| it.0);
    name.rsplit_once('.')
        .map_or(name.into(), |(stem, kind)| format!("{stem}.{}", kind.to_lowercase()))
}
