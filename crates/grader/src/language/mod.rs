//! What the grader needs to know about a language. The languages themselves are in [`table`].

mod c;
mod code;
pub mod java;
mod source_file;
mod table;

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use self::code::{Syntax, code};
pub use self::source_file::{SourceFile, is_source, usual_extension};
pub use self::table::{C, CPP, JAVA, LANGUAGES, PYTHON};
use crate::shell::{Commands, quoted};

/// A language that the grader builds and runs with no command from the teacher.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// The extensions of files that are only ever included in others.
    headers: &'static [&'static str],
    syntax: Syntax,
    /// Matches the code that a program starts in. With `None`, any file that is not empty can start.
    main: Option<&'static LazyLock<Regex>>,
    /// The names of the files that a source may need, without their folders.
    pub needs: fn(&str) -> Vec<String>,
    pub commands: fn(&Program) -> Commands,
    pub toolchain: Toolchain,
}

/// The programs that build and run a language, and what they need from the machine.
#[derive(Debug)]
pub struct Toolchain {
    /// Each program, with arguments on which it succeeds if it can be used for grading.
    pub tools: &'static [(&'static str, &'static [&'static str])],
    /// The extensions of further files that its programs read.
    pub reads: &'static [&'static str],
    /// Pairs of a word in a command or a source, and the files that it implies without naming them.
    pub implied: &'static [(&'static str, &'static [&'static str])],
    /// A folder with one of these files in it is where a build starts.
    pub build_files: &'static [&'static str],
    /// For an interpreter, the files that let it run a whole folder.
    pub folder_entries: Option<&'static [&'static str]>,
    /// Variables that every run gets.
    pub variables: &'static [(&'static str, &'static str)],
    /// The teacher's variables that choose a version, and are passed on.
    pub inherited: &'static [&'static str],
    /// The teacher's variables that name an installation. They are passed on, and it can be read.
    pub homes: &'static [&'static str],
    /// What a submission may read of an installation that is not laid out like `/usr`. The first
    /// path tells that a folder is such an installation.
    pub installation: &'static [&'static str],
    /// Commands that never work in the sandbox.
    pub unconfinable: &'static [&'static str],
    /// The lines that install it in an autograder's `setup.sh`.
    pub setup: &'static str,
}

/// The files that a language is asked to build and run.
pub struct Program<'a> {
    pub main: &'a SourceFile,
    /// Every source of the program, in any language. `main` is among them.
    pub parts: Vec<&'a SourceFile>,
    /// Whether the submission is a single file.
    pub is_lone: bool,
}

impl Program<'_> {
    /// The commands for a program that an interpreter runs with no build.
    fn run_by(&self, interpreter: &str) -> Commands {
        Commands { build: None, run: vec![interpreter.into(), self.word(self.main)] }
    }

    /// A single-file submission is written as `{}`, so that identical submissions with different
    /// names get the same commands.
    fn word(&self, file: &SourceFile) -> String {
        if self.is_lone && !file.is_handout { "{}".into() } else { format!("./{}", file.path) }
    }

    /// The files, as they are written in a build's shell command.
    fn words<'f>(&self, files: impl Iterator<Item = &'f SourceFile>) -> String {
        let typed = |word: String| if word == "{}" { word } else { quoted([&*word]) };
        files.map(|it| typed(self.word(it))).join(" ")
    }

    pub fn is_cpp(&self) -> bool {
        self.parts.iter().any(|it| *it.language == CPP)
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Language {
    /// The language of a file, by its extension in any letter case.
    pub fn of(name: &str) -> Option<&'static Self> {
        let is_own = |it: &&Self| has_extension(name, it.extensions) || it.is_header(name);
        LANGUAGES.iter().copied().find(is_own)
    }

    /// As in "C, Java or Python".
    pub fn names() -> String {
        let names = LANGUAGES.iter().map(|it| it.name).collect_vec();
        let Some((last, others)) = names.split_last() else { return String::new() };
        format!("{} or {last}", others.join(", "))
    }

    pub fn is_header(&self, name: &str) -> bool {
        has_extension(name, self.headers)
    }

    pub fn is_c_family(&self) -> bool {
        *self == C || *self == CPP
    }

    /// Whether a program could start in this source.
    pub fn has_start(&self, text: &str) -> bool {
        self.main.map_or(!text.trim().is_empty(), |main| main.is_match(&code(self.syntax, text)))
    }
}

impl Toolchain {
    const EMPTY: Self = Self {
        tools: &[],
        reads: &[],
        implied: &[],
        build_files: &[],
        folder_entries: None,
        variables: &[],
        inherited: &[],
        homes: &[],
        installation: &[],
        unconfinable: &[],
        setup: "",
    };

    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        LANGUAGES.iter().map(|it| &it.toolchain).chain(table::OTHER_TOOLCHAINS)
    }

    /// The toolchain that a word of a command names, and the arguments that check its program. The
    /// word may have a folder and a version, as in `/usr/bin/python3.12`.
    pub fn of(word: &str) -> Option<(&'static Self, &'static [&'static str])> {
        let name = Path::new(word).file_name()?.to_str()?.trim_end_matches(".exe");
        let plain = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
        Self::all().find_map(|toolchain| {
            let (_, check) = toolchain.tools.iter().find(|it| it.0 == name || it.0 == plain)?;
            Some((toolchain, *check))
        })
    }

    /// The extensions of every kind of file that some toolchain reads.
    pub fn extensions() -> impl Iterator<Item = &'static str> {
        let sources = LANGUAGES.iter().flat_map(|it| it.extensions.iter().chain(it.headers));
        sources.chain(Self::all().flat_map(|it| it.reads)).copied()
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let own = name.rsplit_once('.').map(|it| it.1);
    own.is_some_and(|own| extensions.iter().any(|it| it.eq_ignore_ascii_case(own)))
}

/// The first group of each match, without any folder before it.
fn named_files<'a>(pattern: &Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    pattern.captures_iter(text).filter_map(|it| it.get(1)?.as_str().rsplit(['/', '\\']).next())
}
