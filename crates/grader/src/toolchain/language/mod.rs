//! The languages that the grader can build and run by itself, and what it reads in their sources.

mod code;

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use regex::Regex;

pub use self::code::code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    /// A header of either C or C++.
    Header,
    Java,
    Python,
    JavaScript,
}

static C_MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:_t)?main\s*\([^;{]*\{"));
static JAVA_MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bvoid\s+main\s*\("));
static JAVA_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(public\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+(\w+)|[{}]")
});
static JAVA_PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\bpackage\s+(\w+(?:\.\w+)*)\s*;"));
static CAPITALISED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b\p{Lu}\w*"));
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)^\s*#\s*include\s*"([^"\n]+)""#));
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t]*(?:from|import)[ \t]([^#\n]+)"));
static REQUIRE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:require|from|import)\s*\(?\s*['"](\.[^'"\n]+)['"]"#));

impl Language {
    /// The language of a file, by its extension in any letter case.
    pub fn of(name: &str) -> Option<Self> {
        Some(match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "h" | "hpp" | "hh" | "hxx" => Self::Header,
            "java" => Self::Java,
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    pub fn is_c_family(self) -> bool {
        self.is_c_or_cpp() || self == Self::Header
    }

    /// Whether a program could start in this source: it has a `main`, or is a script that is not
    /// empty.
    pub fn has_start(self, text: &str) -> bool {
        match self {
            Self::C | Self::Cpp | Self::Header => C_MAIN.is_match(&code(self, text)),
            Self::Java => JAVA_MAIN.is_match(&code(self, text)),
            Self::Python | Self::JavaScript => !text.trim().is_empty(),
        }
    }

    /// The names of the files that a source may need, without their folders.
    pub fn needs(self, text: &str) -> Vec<String> {
        let all = |pattern: &Regex| {
            pattern.captures_iter(text).map(|it| it[1].to_owned()).collect::<Vec<_>>()
        };
        let last_part = |path: String| path.rsplit(['/', '\\']).next().unwrap_or("").to_owned();
        match self {
            Self::C | Self::Cpp | Self::Header => {
                all(&INCLUDE).into_iter().map(last_part).collect()
            }
            Self::Java => CAPITALISED
                .find_iter(&code(self, text))
                .map(|it| format!("{}.java", it.as_str()))
                .collect(),
            Self::Python => {
                let lines = all(&IMPORT);
                let words = lines.iter().flat_map(|it| it.split([' ', '.', ',', '\r', '(', ')']));
                words.map(|word| format!("{word}.py")).collect()
            }
            Self::JavaScript => {
                let complete =
                    |name: String| if Self::of(&name).is_some() { name } else { name + ".js" };
                all(&REQUIRE).into_iter().map(last_part).map(complete).collect()
            }
        }
    }
}

/// The class that a Java file must be named after.
pub fn public_class(text: &str) -> Option<String> {
    outer_types(&code(Language::Java, text)).find(|it| it.1).map(|it| it.0.into())
}

/// The class that holds `main`, with its package.
pub fn main_class(text: &str) -> Option<String> {
    let code = code(Language::Java, text);
    let (class, _) = outer_types(&code[..JAVA_MAIN.find(&code)?.start()]).last()?;
    Some(JAVA_PACKAGE.captures(&code).map_or(class.into(), |it| format!("{}.{class}", &it[1])))
}

/// Each top-level type, and whether it is public.
fn outer_types(code: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut depth = 0;
    JAVA_TYPE.captures_iter(code).filter_map(move |found| {
        depth += i64::from(&found[0] == "{") - i64::from(&found[0] == "}");
        Some((found.get(2).filter(|_| depth == 0)?.as_str(), found.get(1).is_some()))
    })
}
