//! Builds a program in C, in C++ or in both.

use std::collections::HashSet;

use itertools::Itertools;

use super::Program;
use crate::shell::{Commands, quoted};

/// The compilers' default output file.
const BUILT: &str = if cfg!(windows) { "./a.exe" } else { "./a.out" };

pub fn commands(program: &Program) -> Commands {
    let parts = program.parts.iter().copied();
    let included: HashSet<_> = parts.clone().flat_map(|it| &it.needs).map(String::as_str).collect();
    let (headers, sources): (Vec<_>, Vec<_>) =
        parts.filter(|it| it.language.is_c_family()).partition(|it| it.is_header());
    let files = program.words(sources.into_iter().filter(|it| !included.contains(it.name())));
    let folders = headers.iter().map(|it| quoted([&*format!("-I./{}", it.folder())])).unique();
    let compiler = if program.is_cpp() { "g++" } else { "gcc" };
    let build = itertools::chain!([compiler.into()], folders, [files, "-lm".into()]).join(" ");
    Commands { build: Some(build), run: vec![BUILT.into()] }
}
