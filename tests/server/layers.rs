//! The source stays as `docs/architecture.md` describes it.

use std::fs;
use std::path::Path;

use crate::support::*;

const FIRST_PURE_MODULE: &str = "player";
const IMPURE: [&str; 7] =
    ["tokio", "std::fs", "std::net", "Instant", "SystemTime", "::now()", "rand::rng()"];

/// All the Rust of a module, which is a file or a folder.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn imports_point_down_and_the_rules_know_nothing_of_the_outside() {
    let root = source(&project_file("src/lib.rs"));
    let modules: Vec<_> =
        root.lines().filter_map(|it| it.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    let first_pure = modules.iter().position(|&it| it == FIRST_PURE_MODULE).unwrap();
    for (place, module) in modules.iter().enumerate() {
        let text = source(&project_file("src").join(module));
        assert!(!text.is_empty() && !text.contains("crate::{"), "{module} cannot be checked");
        for above in &modules[..place] {
            assert!(!text.contains(&format!("crate::{above}::")), "{module} imports {above}");
        }
        for word in IMPURE.iter().filter(|_| place >= first_pure) {
            assert!(!text.contains(word), "{module} uses {word}");
        }
    }
}
