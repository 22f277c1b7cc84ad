//! Java's classes, which decide what its files are called and how a program is started.

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use regex::Regex;

use super::Program;
use super::code::{Syntax, code};
use crate::shell::Commands;

/// On Linux, `LANG` makes Java use UTF-8. Elsewhere it takes options. They cannot be put in
/// `JAVA_TOOL_OPTIONS`, because Java would then print them at every start.
const NEEDS_ENCODING: bool = !cfg!(target_os = "linux");
const UTF_8: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];

pub const SYNTAX: Syntax = Syntax { quotes: &["\"\"\"", "\"", "'"], ..Syntax::USUAL };

pub static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bvoid\s+main\s*\("));
static TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(public\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+(\w+)|[{}]")
});
static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bpackage\s+(\w+(?:\.\w+)*)\s*;"));
static CAPITALISED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b\p{Lu}\w*"));

pub fn needs(text: &str) -> Vec<String> {
    CAPITALISED.find_iter(&code(SYNTAX, text)).map(|it| format!("{}.java", it.as_str())).collect()
}

pub fn commands(program: &Program) -> Commands {
    let parts = program.parts.iter().copied();
    let files =
        parts.filter(|it| it.language == program.main.language && it.name() != "module-info.java");
    let class =
        main_class(&program.main.text).unwrap_or_else(|| program.main.name().replace(".java", ""));
    let (encoding, options) =
        if NEEDS_ENCODING { (" -encoding UTF-8", &UTF_8[..]) } else { ("", &[][..]) };
    Commands {
        build: Some(format!("javac{encoding} -d . {}", program.words(files))),
        run: [&["java"], options, &["-cp", ".", &class]]
            .concat()
            .into_iter()
            .map(String::from)
            .collect(),
    }
}

/// The class that a Java file must be named after.
pub fn public_class(text: &str) -> Option<String> {
    outer_types(&code(SYNTAX, text)).find(|it| it.1).map(|it| it.0.into())
}

/// The class that holds `main`, with its package.
fn main_class(text: &str) -> Option<String> {
    let code = code(SYNTAX, text);
    let (class, _) = outer_types(&code[..MAIN.find(&code)?.start()]).last()?;
    Some(PACKAGE.captures(&code).map_or(class.into(), |it| format!("{}.{class}", &it[1])))
}

/// Each top-level type, and whether it is public.
fn outer_types(code: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut depth = 0;
    TYPE.captures_iter(code).filter_map(move |found| {
        depth += i64::from(&found[0] == "{") - i64::from(&found[0] == "}");
        Some((found.get(2).filter(|_| depth == 0)?.as_str(), found.get(1).is_some()))
    })
}
