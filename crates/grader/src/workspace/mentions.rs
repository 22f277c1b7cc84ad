//! Tells whether a program's files mention another file.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::language::{SourceFile, Toolchain, is_source};

/// The extensions of data files, which are needed like sources if a needed file mentions them.
const DATA: [&str; 2] = ["txt", "dat"];
/// A larger file is unlikely to be source code, so it is not searched for words.
const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// What has been read so far. How closely a file must match depends on who builds the program.
pub enum Mentions {
    /// Every word, and every pattern such as `*.cpp`. The user's own commands may run any tool, and
    /// they ignore a spare source, so a name without its extension is enough.
    Words(HashSet<String>),
    /// The grader would build a spare source as part of the program. So a file must be included,
    /// imported, or named in quotes.
    Sources(Vec<SourceFile>),
}

impl Mentions {
    pub fn of_words(texts: &[String]) -> Self {
        Self::Words(texts.iter().flat_map(|it| words_in(it)).collect())
    }

    pub fn read(&mut self, file: &Path) {
        match self {
            Self::Words(words) => words.extend(code_in(file).iter().flat_map(|it| words_in(it))),
            Self::Sources(sources) => {
                sources.extend(SourceFile::read(file, name_of(file)).ok().flatten())
            }
        }
    }

    pub fn has_folder(&self, folder: &Path) -> bool {
        let name = name_of(folder);
        match self {
            Self::Words(words) => words.contains(stem_of(&name)),
            Self::Sources(sources) => sources.iter().any(|it| it.text.contains(&name)),
        }
    }

    pub fn has_file(&self, file: &Path, is_in_subfolder: bool) -> bool {
        let name = name_of(file);
        match self {
            Self::Words(words) => {
                let pattern = format!("*.{}", file.extension().unwrap_or_default().display());
                is_code_or_text(file)
                    && (words.contains(stem_of(&name)) || words.contains(&pattern))
            }
            Self::Sources(sources) => sources.iter().any(|it| uses(it, &name, is_in_subfolder)),
        }
    }
}

/// A file with no extension may be a Makefile, a script or a built program.
pub fn is_code_or_text(path: &Path) -> bool {
    path.extension().is_none_or(|kind| extensions().any(|it| kind == it))
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// `Main$1.class` belongs to `Main`.
fn stem_of(name: &str) -> &str {
    name.split(['.', '$']).next().filter(|it| !it.is_empty()).unwrap_or(name)
}

fn extensions() -> impl Iterator<Item = &'static str> {
    Toolchain::extensions().chain(DATA)
}

fn code_in(file: &Path) -> Option<String> {
    file.metadata().ok().filter(|it| it.is_file() && it.len() <= MAX_SOURCE_BYTES)?;
    let bytes = fs::read(file).ok().filter(|it| is_code_or_text(file) || it.starts_with(b"#!"))?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// Includes the words that a tool implies, such as `Makefile` for `make`.
fn words_in(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
    let words = words.map(|it| it.trim_start_matches('-')).flat_map(|word| {
        let implied = Toolchain::all().flat_map(|it| it.implied).filter(move |it| it.0 == word);
        implied.flat_map(|it| it.1).map(|it| it.to_string()).chain([word.to_owned()])
    });
    words.chain(extensions().map(|kind| format!("*.{kind}")).filter(|it| text.contains(it)))
}

/// Whether `source` uses the file called `name`.
fn uses(source: &SourceFile, name: &str, is_in_subfolder: bool) -> bool {
    let (stem, kind) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_quoted = |quote| {
        [quote, '/', '\\'].iter().any(|it| source.text.contains(&format!("{it}{name}{quote}")))
    };
    let defines_header = source.is_header()
        && Path::new(source.name()).file_stem().is_some_and(|it| it == stem)
        && ["c", "cc", "cpp", "cxx"].contains(&kind);
    let starts_package = is_in_subfolder && name == "__init__.py" && source.name().ends_with(".py");
    source.needs.contains(name)
        || defines_header
        || starts_package
        || !is_source(name) && ['"', '\'', '`'].into_iter().any(is_quoted)
}
