//! The source files in a submission's folder, under the names that their tools need.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;
use walkdir::WalkDir;

use super::language::java::public_class;
use super::language::{JAVA, Language, PYTHON, code};
use crate::lms::download::is_clutter;

/// Limits on the sources that are read. No homework comes near them, but a bundled library may.
const MAX_SOURCES: usize = 500;
const READ_BYTES: u64 = 1 << 20;

/// Matches the `-1` or ` (1)` that an LMS or a browser adds to a name that it has seen before.
static COPY_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:-[0-9]+| ?\([0-9]+\))+(\.[^.]+)$"));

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
    must_be_saved_again: bool,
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
        code(self.language, &self.text)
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

/// The sources in a folder, or the one that `place` itself is.
pub fn read(place: &Path) -> io::Result<Vec<SourceFile>> {
    let is_wanted = |it: &walkdir::DirEntry| {
        let name = it.file_name().to_string_lossy();
        it.depth() == 0 || name != "node_modules" && !is_clutter(&name)
    };
    let folder = place.parent().filter(|_| place.is_file()).unwrap_or(place);
    let mut sources = Vec::new();
    for file in WalkDir::new(place).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let file = file?;
        if file.file_type().is_file() || file.depth() == 0 && place.is_file() {
            let parts = file.path().strip_prefix(folder).unwrap_or(file.path()).iter();
            let path = parts.map(|it| it.to_string_lossy()).join("/");
            sources.extend(SourceFile::read(file.path(), path)?);
        }
        if sources.len() > MAX_SOURCES {
            return Err(io::Error::other(format!("it holds over {MAX_SOURCES} source files")));
        }
    }
    Ok(sources)
}

/// Renames each file to the name that its compiler, another file or a command's `words` expect, and
/// converts it to UTF-8 if necessary. Returns a sentence about each rename.
pub fn rename(
    folder: &Path,
    sources: &mut [SourceFile],
    words: &[String],
) -> io::Result<Vec<String>> {
    let mut renamed = Vec::new();
    let classes = sources.iter().filter_map(public_file).counts();
    for place in 0..sources.len() {
        let others = sources.iter().enumerate().filter(|it| it.0 != place);
        let wanted = others.flat_map(|(_, it)| &it.needs).chain(words).sorted().collect_vec();
        let source = &sources[place];
        // If two files declare the same public class, each gets a folder of its own.
        let is_contested = public_file(source).is_some_and(|it| classes.get(&it) > Some(&1));
        let own_folder =
            if is_contested { source.name().replace(".java", "") + "/" } else { String::new() };
        let path = format!("{}{own_folder}{}", source.folder(), expected_name(source, &wanted));
        if source.must_be_saved_again {
            fs::write(folder.join(&source.path), &source.text)?;
        }
        fs::create_dir_all(folder.join(source.folder()).join(own_folder))?;
        // On Windows and macOS, a name that differs only in case already exists, and needs no
        // rename.
        if !folder.join(&path).exists() {
            fs::rename(folder.join(&source.path), folder.join(&path))?;
            renamed.push(format!("{} is used as {path}.", source.path));
            sources[place].path = path;
        }
    }
    Ok(renamed)
}

fn public_file(source: &SourceFile) -> Option<String> {
    let class = (*source.language == JAVA).then(|| public_class(&source.text))??;
    Some(format!("{}{class}", source.folder()))
}

fn expected_name(source: &SourceFile, wanted: &[&String]) -> String {
    let usual = usual_extension(source.name());
    let original = COPY_NUMBER.replace(&usual, "$1");
    let is_alike = |name: &&&String| match *source.language == PYTHON {
        // Match Python's names by exact case, or `Random.py` would be renamed to shadow `random`.
        true => ***name == original,
        false => name.eq_ignore_ascii_case(&original) || name.eq_ignore_ascii_case(&usual),
    };
    match (*source.language == JAVA).then(|| public_class(&source.text)).flatten() {
        Some(class) => format!("{class}.java"),
        _ if wanted.iter().any(|it| *it == source.name()) => source.name().into(),
        _ => wanted.iter().find(is_alike).map_or_else(|| usual.clone(), |it| it.to_string()),
    }
}

/// A name without any `.txt` that an editor added, and with its extension in lower case.
fn usual_extension(name: &str) -> String {
    let name =
        name.rsplit_once('.').filter(|it| it.1.eq_ignore_ascii_case("txt")).map_or(name, |it| it.0);
    name.rsplit_once('.')
        .map_or(name.into(), |(stem, kind)| format!("{stem}.{}", kind.to_lowercase()))
}
