//! The source files in a submission's folder, under the names that their tools need.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;
use walkdir::WalkDir;

use crate::language::java::public_class;
use crate::language::{JAVA, PYTHON, SourceFile, usual_extension};
use crate::lms::download::is_clutter;

/// No homework has nearly so many sources, but a bundled library may.
const MAX_SOURCES: usize = 500;

/// Matches the `-1` or ` (1)` that an LMS or a browser adds to a name that it has seen before.
static COPY_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:-[0-9]+| ?\([0-9]+\))+(\.[^.]+)$"));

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
