//! Finds the program among a submission's files, and how to build and run it.

mod repair;
pub mod sources;
mod starts;
#[cfg(all(test, unix))]
mod tests;

use std::cmp::Reverse;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

pub use self::repair::Repair;
use crate::language::{Program, SourceFile};
use crate::shell::Commands;

/// Matches tests and configuration files, which are chosen as the program only as a last resort.
static SUPPORTING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^|/)(?:[Tt]ests?[/._A-Z]|conftest\.|setup\.py|__init__)|(?:[_.]test|Test|\.config)s?\.\w+$",
    )
});

static DRAFT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)(?:^|\P{L})(?:old|backup|bak|draft|starter|template|skeleton)\P{L}")
});

/// Words in a file's path that tell which homework it is for.
#[derive(Clone, Copy)]
pub struct Hints {
    pub own: &'static [&'static str],
    pub other: &'static [&'static str],
}

pub struct Choice<'a> {
    /// The file that the program starts in.
    pub main: &'a SourceFile,
    /// Other files that are just as likely to be the program.
    pub rivals: Vec<&'a SourceFile>,
    /// The candidates that differ from `main` and are not for another homework. This includes the
    /// `rivals`, and files that were ruled out only by their names.
    pub passed_over: Vec<&'a SourceFile>,
    /// Every file that a program could start in, and that no other file needs.
    programs: Vec<&'a SourceFile>,
    sources: &'a [SourceFile],
    hints: Hints,
}

impl Hints {
    /// Whether a file is for this homework, going by the innermost part of its path that has a
    /// hint. `None` if no part has one.
    pub fn is_own(self, path: &str) -> Option<bool> {
        path.rsplit('/').find_map(|part| {
            let part = part.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            let has = |hints: &[&str]| hints.iter().any(|hint| part.contains(hint));
            (has(self.own) || has(self.other)).then(|| has(self.own))
        })
    }
}

/// A handout is the program only if none of the student's own sources can start.
pub fn choose(sources: &[SourceFile], hints: Hints) -> Option<Choice<'_>> {
    let is_needed = |file: &SourceFile| {
        let mut others = sources.iter().filter(|it| it.path != file.path && !is_supporting(it));
        others
            .any(|it| !it.is_handout && it.needs.contains(file.name()) && it.name() != file.name())
    };
    if sources.iter().all(|it| it.is_handout) {
        return None;
    }
    let starts = starts::find(sources);
    let candidates = narrow(narrow(starts.clone(), |it| !it.is_handout), |it| !is_needed(it));
    let handed_out = starts.into_iter().filter(|it| it.is_handout && !is_needed(it));
    let programs = candidates.iter().copied().chain(handed_out).collect();
    let possible = narrow(candidates, |it| !is_supporting(it));
    let possible = narrow(possible, |it| hints.is_own(&it.path) != Some(false));
    let likely = narrow(possible.clone(), |it| !DRAFT.is_match(&it.path));
    let likely = narrow(likely, |it| hints.is_own(&it.path) == Some(true));
    let by_likelihood =
        |it: &&SourceFile| Reverse((it.name().to_lowercase().starts_with("main."), it.text.len()));
    let mut likely = likely.into_iter().sorted_by_key(by_likelihood).unique_by(|it| &it.text);
    let main = likely.next()?;
    let passed_over = possible.into_iter().filter(|it| it.text != main.text).collect();
    Some(Choice { main, rivals: likely.collect(), passed_over, programs, sources, hints })
}

fn is_supporting(file: &SourceFile) -> bool {
    SUPPORTING.is_match(&file.path)
}

/// The files that pass a test, or all of them if none passes.
fn narrow(files: Vec<&SourceFile>, passes: impl Fn(&SourceFile) -> bool) -> Vec<&SourceFile> {
    if files.iter().any(|it| passes(it)) {
        files.into_iter().filter(|it| passes(it)).collect()
    } else {
        files
    }
}

impl Choice<'_> {
    /// The commands that build and run the program. `is_lone` means a single-file submission.
    pub fn commands(&self, is_lone: bool) -> Commands {
        (self.main.language.commands)(&self.program(is_lone))
    }

    /// What to supply if the build fails, for a program that may need another compiler's headers.
    pub fn repair(&self) -> Option<Repair> {
        let files = self.parts().filter(|it| it.language.is_c_family()).collect_vec();
        let is_cpp = self.program(false).is_cpp();
        self.main.language.is_c_family().then(|| Repair::new(&files, is_cpp))?
    }

    fn program(&self, is_lone: bool) -> Program<'_> {
        Program { main: self.main, parts: self.parts().collect(), is_lone }
    }

    /// The sources to build with the main file. This leaves out other programs, and any file whose
    /// folder is nearer to another program than to this one.
    pub fn parts(&self) -> impl Iterator<Item = &SourceFile> {
        let shared = |a: &SourceFile, b: &SourceFile| {
            a.folder()
                .split_inclusive('/')
                .zip(b.folder().split_inclusive('/'))
                .take_while(|(a, b)| a == b)
                .count()
        };
        let is_part = move |file: &&SourceFile| {
            let mut others = self.programs.iter().filter(|it| it.path != self.main.path);
            (!is_supporting(file)
                || is_supporting(self.main)
                || self.main.needs.contains(file.name()))
                && others
                    .all(|it| it.path != file.path && shared(it, file) <= shared(self.main, file))
        };
        // Link a file from another homework only if the main file refers to it.
        let is_left_over = |file: &&SourceFile| {
            let stem = |name: &str| name.split('.').next().map(String::from);
            self.hints.is_own(&self.main.path) == Some(true)
                && self.hints.is_own(&file.path) == Some(false)
                && !self.main.needs.iter().any(|it| stem(it) == stem(file.name()))
        };
        self.sources.iter().filter(is_part).filter(move |it| !is_left_over(it))
    }
}
