//! Headers for the `#include` lines that GCC on Linux cannot follow.

use std::path::{Component, Path};
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

use super::{Means, Supply};
use crate::language::SourceFile;

/// Visual Studio writes one of these for each project, and students seldom hand it in.
pub const PRECOMPILED: [&str; 2] = ["stdafx.h", "pch.h"];
/// A stand-in has only what a console game uses, so a program that needs more still fails to build.
const STAND_INS: [(&str, &str); 8] = [
    ("stdafx.h", concat!("#include <stdio.h>\n", include_str!("stand_ins/tchar.h"))),
    ("pch.h", ""),
    ("targetver.h", ""),
    ("sdkddkver.h", ""),
    ("tchar.h", include_str!("stand_ins/tchar.h")),
    ("conio.h", include_str!("stand_ins/conio.h")),
    ("process.h", include_str!("stand_ins/process.h")),
    ("windows.h", include_str!("stand_ins/windows.h")),
];
const STANDARD: &str = "algorithm array assert.h bits/stdc++.h bitset cassert cctype cfloat chrono \
    climits cmath cstddef cstdint cstdio cstdlib cstring ctime ctype.h deque errno.h exception \
    float.h fstream functional iomanip ios iostream istream iterator limits limits.h list locale \
    locale.h malloc.h map math.h memory memory.h numeric ostream queue random regex set sstream \
    stack stdarg.h stdbool.h stddef.h stdexcept stdint.h stdio.h stdlib.h string string.h \
    sys/time.h sys/types.h thread time.h tuple unistd.h unordered_map unordered_set utility vector";

static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\x00]{1,200})[">]"#));

/// The headers that a file includes, as it spells them.
pub fn included(file: &SourceFile) -> impl Iterator<Item = &str> {
    INCLUDE.captures_iter(&file.text).filter_map(|it| Some(it.get(1)?.as_str()))
}

pub fn supplies(files: &[&SourceFile]) -> impl Iterator<Item = Supply> {
    let names = files.iter().flat_map(|it| included(it)).unique();
    names.filter(|it| stays_in_its_folder(it)).filter_map(|name| {
        let (description, text) = replacement(name, files)?;
        Some(Supply { description, means: Means::Header { name: name.into(), text } })
    })
}

/// The name comes from a student and is used as a file's path, so it must not escape the folder.
fn stays_in_its_folder(name: &str) -> bool {
    Path::new(name).components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
}

/// The description and the text of the header to supply under this name, if one is needed.
fn replacement(name: &str, files: &[&SourceFile]) -> Option<(String, String)> {
    let is_at = |path: &str, end: &str| Path::new(path).ends_with(end);
    if files.iter().any(|it| is_at(&it.path, name.trim_start_matches("./"))) {
        return None;
    }
    // Windows and macOS ignore letter case, and Windows takes either slash.
    let parts = name.split(['/', '\\']).filter(|it| !["", ".", ".."].contains(it));
    let usual = Some(parts.format("/").to_string().to_lowercase()).filter(|it| !it.is_empty())?;
    if let Some(own) = files.iter().find(|it| is_at(&it.path.to_lowercase(), &usual)) {
        let is_standard = STANDARD.split(' ').contains(&name);
        let text = format!("#include \"./{}\"\n", own.path);
        return (!is_standard).then(|| (format!("{} for {name}", own.path), text));
    }
    if let Some((_, text)) = STAND_INS.iter().find(|it| it.0 == usual) {
        return Some((format!("a stand-in for {name}"), (*text).into()));
    }
    (usual != name && STANDARD.split(' ').contains(&&*usual))
        .then(|| (format!("<{usual}> for {name}"), format!("#include <{usual}>\n")))
}
