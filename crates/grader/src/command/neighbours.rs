//! Finds the files that a student's program uses, when the student named only some of its files.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::files;
use crate::handouts::Handouts;
use crate::language::{SourceFile, is_source};
use crate::lms::download::is_clutter;
use crate::lms::roster;
use crate::prepare::listed;

const MAX_DEPTH: usize = 8;
const MAX_FILES: usize = 500;
/// A file of these kinds may hold a whole class's work or marks.
const PRIVATE_KINDS: [&str; 5] = ["zip", "db", "xls", "xlsx", "ods"];

/// The folder may hold other people's work, so a file is taken only if the code names it.
#[derive(Default)]
pub struct Neighbours {
    pub found: Vec<PathBuf>,
    /// Files that the code names, but that may be a teacher's private ones.
    withheld: Vec<PathBuf>,
    /// The named sources, and those that have been found.
    sources: Vec<SourceFile>,
}

impl Neighbours {
    pub fn of(named: &[PathBuf], handouts: &Handouts) -> Self {
        let named = named.iter().filter(|it| it.is_file()).map(|it| Path::new(".").join(it));
        let named = named.collect_vec();
        let sources = named.iter().filter_map(|it| read_source(it)).collect();
        let mut search = Self { sources, ..Self::default() };
        let folders = named.iter().filter_map(|it| it.parent()).unique().collect_vec();
        while search.found.len() < MAX_FILES {
            let is_new = |file: &PathBuf| {
                !handouts.replaces(file)
                    && ![&named, &search.found, &search.withheld].iter().any(|it| it.contains(file))
            };
            let used = folders.iter().flat_map(|it| search.used_in(it));
            let new = used.filter(is_new).unique().collect_vec();
            if new.is_empty() {
                break;
            }
            for file in new {
                search.sources.extend(read_source(&file));
                if may_be_private(&file) { &mut search.withheld } else { &mut search.found }
                    .push(file);
            }
        }
        search
    }

    /// What the student must know before handing in.
    pub fn advice(&self) -> impl Iterator<Item = String> {
        let names = |files: &[PathBuf]| {
            let names = files.iter().map(|it| it.strip_prefix(".").unwrap_or(it).display());
            let names = names.map(|it| it.to_string()).sorted().collect_vec();
            (!names.is_empty()).then(|| crate::printable(&listed(&names)))
        };
        let found = names(&self.found).map(|names| {
            format!(
                "Your program also uses these files, which were found beside it: {names}. \
                 Hand them in too, unless the course supplies them."
            )
        });
        let withheld = names(&self.withheld).map(|names| {
            format!(
                "These files were left out, because they may hold a class's data: {names}. \
                 If your program needs one, name it in the command too."
            )
        });
        found.into_iter().chain(withheld)
    }

    /// Looks into a subfolder only if the code has its name. No link is followed.
    fn used_in(&self, folder: &Path) -> Vec<PathBuf> {
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_used = |source: &SourceFile| match entry.file_type().is_dir() {
                true => source.text.contains(&*name),
                false => entry.file_type().is_file() && uses(source, &name, entry.depth()),
            };
            entry.depth() == 0 || !is_clutter(&name) && self.sources.iter().any(is_used)
        };
        let entries = WalkDir::new(folder).max_depth(MAX_DEPTH).into_iter().filter_entry(is_wanted);
        entries.flatten().filter(|it| it.file_type().is_file()).map(DirEntry::into_path).collect()
    }
}

fn read_source(file: &Path) -> Option<SourceFile> {
    SourceFile::read(file, file.file_name()?.display().to_string()).ok()?
}

/// Whether `source` uses the file called `name`, which lies `depth` folders down.
fn uses(source: &SourceFile, name: &str, depth: usize) -> bool {
    let (stem, kind) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_quoted = |quote| {
        [quote, '/', '\\'].iter().any(|it| source.text.contains(&format!("{it}{name}{quote}")))
    };
    let defines_header = source.is_header()
        && Path::new(source.name()).file_stem().is_some_and(|it| it == stem)
        && ["c", "cc", "cpp", "cxx"].contains(&kind);
    let starts_package = depth > 1 && name == "__init__.py" && source.name().ends_with(".py");
    source.needs.contains(name)
        || defines_header
        || starts_package
        || !is_source(name) && ['"', '\'', '`'].into_iter().any(is_quoted)
}

fn may_be_private(file: &Path) -> bool {
    let kind = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_roster =
        || files::read(file).is_ok_and(|it| roster::read(&files::decode(&it), None).is_ok());
    PRIVATE_KINDS.contains(&&*kind) || ["csv", "tsv"].contains(&&*kind) && is_roster()
}
