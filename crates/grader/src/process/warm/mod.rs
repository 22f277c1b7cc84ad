//! Warm starts: a Python program's runs are forked from an interpreter that has already started.
//! Starting Python takes about ten times as long as a game.
//!
//! The interpreter is the warm parent. It lives in a spawner's sandbox and runs `parent.py`.

#[cfg(target_os = "linux")]
mod parent;

use std::path::Path;

#[cfg(target_os = "linux")]
pub use self::parent::Parent;

/// A parent's forks share its hash seed, which decides the order of a set of strings. The runs of a
/// whole grading therefore come from at least ten parents. A fault that shows under half of all
/// seeds then escapes less than once in 1,000.
#[cfg(unix)]
pub const RUNS_FOR_A_PARENT: u32 = 23;

/// Whether a command is a plain `python3 FILE.py`. Python's options and most of its variables change
/// how it starts or ends.
pub fn suits<'a>(
    program: &Path,
    arguments: &[String],
    mut variables: impl Iterator<Item = &'a String>,
) -> bool {
    let version = program.file_name().and_then(|it| it.to_str()?.strip_prefix("python"));
    version.is_some_and(|it| it.chars().all(|c| c.is_ascii_digit() || c == '.'))
        && arguments.first().is_some_and(|it| it.ends_with(".py") && !it.starts_with('-'))
        && variables.all(|it| !it.starts_with("PYTHON") || it == "PYTHONUTF8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_python_command_starts_warm() {
        let is_warm = |command: &str, variable: &str| {
            let words: Vec<_> = command.split(' ').map(String::from).collect();
            suits(words[0].as_ref(), &words[1..], [variable.into()].iter())
        };
        assert!(is_warm("/bin/python3.12 hw.py -x", "PYTHONUTF8"));
        assert!(!is_warm("python3 hw.py", "PYTHONHASHSEED"));
        for command in ["python3 -i hw.py", "python3 -mhw.py", "python3 hw", "pypy3 hw.py"] {
            assert!(!is_warm(command, "LANG"), "{command}");
        }
    }
}
