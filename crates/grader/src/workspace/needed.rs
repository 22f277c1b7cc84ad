//! Works out which files a build or a command needs from the folder that `bullpen` was run in. That
//! folder may be a home folder, or hold other students' work, so it is never copied whole.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use super::entries_in;
use crate::language::Toolchain;
use crate::sandbox::Readable;

/// The extensions of data files, which are needed like sources if a needed file mentions them.
const DATA: [&str; 2] = ["txt", "dat"];
/// A larger file is unlikely to be source code, so it is not searched for names.
const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// The paths that a word may hold, as in `a.jar:lib`, `--data=words.txt` and `-Iinclude`.
pub fn paths_in(word: &str) -> Vec<String> {
    let word = word.strip_prefix("-I").or(word.strip_prefix("-L")).unwrap_or(word);
    let separators: &[char] = if cfg!(windows) { &['=', ';'] } else { &['=', ':'] };
    word.split(separators).chain([word]).filter(|it| !it.is_empty()).map(String::from).collect()
}

/// The files that a path, or a pattern such as `*.cpp`, stands for.
pub fn expand(path: &Path) -> Vec<PathBuf> {
    if path.exists() {
        return vec![path.into()];
    }
    let pattern = glob::Pattern::escape(&path.to_string_lossy()).replace("[*]", "*");
    glob::glob(&pattern).into_iter().flatten().flatten().collect()
}

/// A path without its `.` and `..`.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            Component::CurDir => {}
            other => normal.push(other),
        }
    }
    normal
}

/// The files and folders that the words name, except those that the sandbox can already read.
pub fn named(folder: &Path, words: &[String], readable: &Readable) -> Vec<PathBuf> {
    let paths = words.iter().flat_map(|word| paths_in(word));
    let found = paths.flat_map(|path| expand(&normalize(&folder.join(path))));
    // A word such as `/tmp` names a place to write, so it must not be copied.
    let shared = [env::home_dir(), Some(env::temp_dir())];
    let is_shared = |path: &Path| {
        path.starts_with("/dev") || shared.iter().flatten().any(|it| it.starts_with(path))
    };
    found.filter(|path| !readable.has(path) && !is_shared(path)).collect()
}

/// The named files, and every nearby source file that they mention, directly or indirectly.
pub fn with_mentioned(
    folder: &Path,
    named: Vec<PathBuf>,
    words: &[String],
) -> io::Result<Vec<PathBuf>> {
    let mut search = Search::default();
    search.folders.insert(folder.into());
    words.iter().for_each(|word| search.note_names(word));
    // A word such as `.` names the caller's folder, which is already being searched.
    for path in named.iter().filter(|path| !folder.starts_with(path)) {
        search
            .folders
            .extend(path.parent().filter(|_| is_needed_if_mentioned(path)).map(Path::to_owned));
        entries_in(path)?.into_iter().for_each(|file| search.add(file));
    }
    while search.add_mentioned() {}
    Ok(search.files.into_iter().collect())
}

#[derive(Default)]
struct Search {
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    /// Every word of the commands and of the needed files, and every pattern such as `*.cpp`.
    names: HashSet<String>,
}

impl Search {
    fn add(&mut self, file: PathBuf) {
        let is_small = file.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_SOURCE_BYTES);
        if let Some(Ok(bytes)) = is_small.then(|| fs::read(&file))
            && (is_needed_if_mentioned(&file) || bytes.starts_with(b"#!"))
        {
            self.note_names(&String::from_utf8_lossy(&bytes));
        }
        self.files.insert(file);
    }

    fn note_names(&mut self, text: &str) {
        for word in text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)) {
            let word = word.trim_start_matches('-');
            let implied = Toolchain::all()
                .flat_map(|it| it.implied)
                .filter(|it| it.0 == word)
                .flat_map(|it| it.1);
            self.names.extend(implied.chain([&word]).map(|&name| name.into()));
        }
        self.names
            .extend(extensions().map(|kind| format!("*.{kind}")).filter(|it| text.contains(it)));
    }

    /// Adds the files and folders that have been mentioned, and returns whether any was new.
    fn add_mentioned(&mut self) -> bool {
        let before = self.files.len() + self.folders.len();
        let entries = self.folders.iter().filter_map(|it| it.read_dir().ok()).flatten().flatten();
        for path in entries.map(|entry| entry.path()).collect::<Vec<_>>() {
            if path.is_symlink() || self.files.contains(&path) || !self.is_mentioned(&path) {
                continue;
            }
            if path.is_dir() {
                self.folders.insert(path);
            } else if is_needed_if_mentioned(&path) {
                self.add(path);
            }
        }
        self.files.len() + self.folders.len() > before
    }

    fn is_mentioned(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // `Main$1.class` belongs to `Main`.
        let stem = name.split(['.', '$']).next().filter(|stem| !stem.is_empty());
        let pattern = format!("*.{}", path.extension().unwrap_or_default().display());
        stem.is_some_and(|stem| self.names.contains(stem) || self.names.contains(&pattern))
    }
}

/// A file with no extension may be a Makefile, a script or a built program.
fn is_needed_if_mentioned(path: &Path) -> bool {
    path.extension().is_none_or(|kind| extensions().any(|it| kind == it))
}

fn extensions() -> impl Iterator<Item = &'static str> {
    Toolchain::extensions().chain(DATA)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_command_needs_what_it_mentions_and_no_more() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("Makefile", "run: game.o\n\t./game"),
            ("game.cpp", "#include \"parts/rules.h\""),
            ("parts/rules.h", ""),
            ("hw.py", "import helper; open('grades.csv')"),
            ("helper.py", "open('data/words.txt')"),
            ("data/words.txt", ""),
            ("Main.class", "Code"),
            ("Main$1.class", ""),
            ("Code.class", ""),
            ("grades.csv", ""),
            ("bob/hw.py", ""),
        ] {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let readable = Readable::new(&[], |_| None, "");
        for (command, expected) in [
            ("make run", "Makefile game.cpp parts/rules.h"),
            ("g++ *.cpp", "game.cpp parts/rules.h"),
            ("python3 hw.py", "data/words.txt helper.py hw.py"),
            ("java -cp . Main", "Code.class Main$1.class Main.class"),
        ] {
            let words: Vec<_> = command.split(' ').map(String::from).collect();
            let named = named(folder.path(), &words, &readable);
            let files = with_mentioned(folder.path(), named, &words).unwrap();
            let mut names = files.iter().map(|it| it.strip_prefix(&folder).unwrap().display());
            assert_eq!(names.join(" ").replace('\\', "/"), expected);
        }
    }
}
