//! Works out which files a program needs from the folder that it lies in. That folder may be a home
//! folder, or hold other students' work, so it is never copied whole.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{env, io};

use itertools::Itertools;

use super::entries_in;
use super::mentions::{Mentions, is_code_or_text, name_of};
use crate::files;
use crate::lms::download::is_clutter;
use crate::lms::roster;
use crate::sandbox::Readable;

/// A file of these kinds may hold a whole class's work or marks.
const PRIVATE_KINDS: [&str; 5] = ["zip", "db", "xls", "xlsx", "ods"];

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

/// The files that a program needs, apart from those that were named.
#[derive(Default)]
pub struct Needed {
    pub found: BTreeSet<PathBuf>,
    /// Files that the code mentions, but that may be a teacher's private ones.
    pub withheld: BTreeSet<PathBuf>,
}

impl Needed {
    /// For sources that the grader builds. A file that the course supplies is left out.
    pub fn by_sources(named: &[PathBuf], is_supplied: impl Fn(&Path) -> bool) -> Self {
        let named = named.iter().filter(|it| it.is_file()).map(|it| Path::new(".").join(it));
        let named: BTreeSet<_> = named.collect();
        let folders = named.iter().filter_map(|it| it.parent()).collect();
        Self::search(&named, &folders, Mentions::Sources(Vec::new()), is_supplied)
    }

    /// Follows each mention from file to file. It looks into a subfolder only if that is mentioned
    /// too, and it follows no link.
    fn search(
        named: &BTreeSet<PathBuf>,
        folders: &BTreeSet<&Path>,
        mut mentions: Mentions,
        is_supplied: impl Fn(&Path) -> bool,
    ) -> Self {
        named.iter().for_each(|it| mentions.read(it));
        let (mut needed, mut subfolders) = (Self::default(), BTreeSet::<PathBuf>::new());
        loop {
            let before = needed.found.len() + subfolders.len();
            let all = folders.iter().copied().chain(subfolders.iter().map(PathBuf::as_path));
            let entries = all.unique().filter_map(|it| it.read_dir().ok()).flatten().flatten();
            let entries = entries.filter_map(|it| Some((it.path(), it.file_type().ok()?)));
            for (path, kind) in entries.collect_vec() {
                let is_known =
                    [named, &needed.found, &needed.withheld].iter().any(|it| it.contains(&path));
                if is_known || is_clutter(&name_of(&path)) {
                    continue;
                }
                let is_in_subfolder = path.parent().is_some_and(|it| subfolders.contains(it));
                if kind.is_dir() && mentions.has_folder(&path) {
                    subfolders.insert(path);
                } else if kind.is_file()
                    && mentions.has_file(&path, is_in_subfolder)
                    && !is_supplied(&path)
                {
                    if may_be_private(&path) {
                        needed.withheld.insert(path);
                    } else {
                        mentions.read(&path);
                        needed.found.insert(path);
                    }
                }
            }
            if needed.found.len() + subfolders.len() == before {
                return needed;
            }
        }
    }
}

/// For the user's own commands: the named files, and the files that they or the words mention.
pub fn with_mentioned(
    folder: &Path,
    named: Vec<PathBuf>,
    words: &[String],
) -> io::Result<Vec<PathBuf>> {
    // A word such as `.` names the caller's folder, which is searched in any case.
    let named = named.iter().filter(|path| !folder.starts_with(path));
    let parents = named.clone().filter(|it| is_code_or_text(it)).filter_map(|it| it.parent());
    let folders = parents.chain([folder]).collect();
    let files: BTreeSet<_> = named.map(|it| entries_in(it)).flatten_ok().try_collect()?;
    let needed = Needed::search(&files, &folders, Mentions::of_words(words), |_| false);
    Ok(files.union(&needed.found).cloned().collect())
}

fn may_be_private(file: &Path) -> bool {
    let kind = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_roster =
        || files::read(file).is_ok_and(|it| roster::read(&files::decode(&it), None).is_ok());
    PRIVATE_KINDS.contains(&&*kind) || ["csv", "tsv"].contains(&&*kind) && is_roster()
}

#[cfg(test)]
mod tests {
    use std::fs;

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

    #[test]
    #[cfg(unix)]
    fn a_source_gets_no_private_file_and_no_other_students_work() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (name, text) in [
            ("hw.py", "import game.rules\nmain('.key', 'link.txt', 'class.zip', 'map.csv')"),
            ("game/__init__.py", ""),
            ("game/rules.py", ""),
            ("map.csv", "1,2"),
            ("class.zip", ""),
            (".key", ""),
            ("main.py", ""),
            ("bob/rules.py", ""),
        ] {
            files::write(&path(name), text).unwrap();
        }
        std::os::unix::fs::symlink(path(".key"), path("link.txt")).unwrap();
        let needed = Needed::by_sources(&[path("hw.py")], |_| false);
        assert_eq!(needed.found, ["game/__init__.py", "game/rules.py", "map.csv"].map(path).into());
        assert_eq!(needed.withheld, [path("class.zip")].into());
    }
}
