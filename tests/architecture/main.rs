//! The source stays as `docs/architecture.md` describes it.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use bullpen_core::games::GameKind;
use source::{ItemPath, Source};

const CORE: &str = "crates/core";
/// The compiler keeps the crates apart. Within each, these modules may import only those after them.
const LAYERS: [(&str, &[&str]); 2] = [
    (".", &["cli", "server", "store"]),
    (
        CORE,
        &[
            "records",
            "screen",
            "session",
            "room",
            "assignment",
            "message",
            "games",
            "protocol",
            "limits",
            "random",
        ],
    ),
];
const CRATES: [&str; 3] = [".", CORE, "crates/grader"];
/// A path that holds one of these runs of segments does I/O, reads a clock or draws globally.
const IMPURE: [&str; 17] = [
    "tokio",
    "tokio_util",
    "std::fs",
    "std::io",
    "std::net",
    "std::env",
    "std::process",
    "std::thread",
    "Instant",
    "SystemTime",
    "now",
    "std::path",
    "tracing",
    "rand::rng",
    "rand::random",
    "rand::random_range",
    "rand::make_rng",
];
/// The modules outside a game's folder that may name it, and why. The graders all do.
const MAY_NAME_A_GAME: [(&str, &str); 8] = [
    ("screen::games", "draws each game"),
    ("server::web::pasted_grid", "reads a pasted Sudoku"),
    ("games::classic", "lists the courses' programs"),
    ("records::games", "has each game's stored form"),
    ("server::puzzle_source", "reads the Sudoku folder"),
    ("server::driver::kept_games", "serves the classic Sudoku menu"),
    ("cli::classic", "serves that menu on a console"),
    ("cli::puzzles", "checks and writes Sudoku files"),
];

fn layer(layers: &[&str], module: &[String]) -> Option<usize> {
    let name = module.get(1)?;
    Some(layers.iter().position(|it| it == name).unwrap_or_else(|| panic!("{name} has no layer")))
}

/// Each module, with each module that it imports from.
fn imports(source: &Source) -> BTreeSet<(ItemPath, ItemPath)> {
    let all =
        source.0.iter().filter(|(name, _)| name[1..] != ["main"]).flat_map(|(name, module)| {
            module.paths.iter().filter_map(|path| Some((name.clone(), source.definer(path)?)))
        });
    all.collect()
}

#[test]
fn imports_point_down() {
    for (folder, layers) in LAYERS {
        let imports = imports(&Source::read(folder));
        assert!(imports.len() > 100);
        for (from, to) in imports {
            let is_down = layer(layers, &from) <= layer(layers, &to);
            assert!(is_down, "{} imports {}", from.join("::"), to.join("::"));
        }
    }
}

#[test]
fn no_modules_in_one_folder_import_each_other() {
    CRATES.into_iter().for_each(assert_no_cycle);
}

fn assert_no_cycle(folder: &str) {
    let mut edges = BTreeMap::<ItemPath, BTreeSet<ItemPath>>::new();
    for (from, to) in imports(&Source::read(folder)) {
        // An import counts between the two siblings that hold its ends.
        if let Some(depth) = from.iter().zip(&to).position(|(a, b)| a != b) {
            edges.entry(from[..=depth].to_vec()).or_default().insert(to[..=depth].to_vec());
        }
    }
    // Whatever is neither imported by, nor imports, one of those left cannot be in a cycle.
    while let Some(outside) = edges.iter().find_map(|(from, to)| {
        let is_imported = edges.values().any(|to| to.contains(from));
        (!is_imported || to.iter().all(|it| !edges.contains_key(it))).then(|| from.clone())
    }) {
        edges.remove(&outside);
    }
    let cycle: Vec<_> = edges.keys().map(|module| module.join("::")).collect();
    assert!(cycle.is_empty(), "these import each other: {cycle:?}");
}

#[test]
fn the_rules_know_nothing_of_the_outside() {
    for (name, module) in Source::read(CORE).0 {
        for path in &module.paths {
            let path = format!("::{}::", path.join("::"));
            let used = IMPURE.iter().find(|impure| path.contains(&format!("::{impure}::")));
            assert_eq!(used, None, "in {}", name.join("::"));
        }
        let prints = module.macros.iter().any(|it| it.contains("print") || it == "dbg");
        assert!(!prints, "{} prints", name.join("::"));
    }
}

#[test]
fn nothing_else_asks_which_game_it_has() {
    for (name, module) in [".", CORE].into_iter().flat_map(|it| Source::read(it).0) {
        let place = name[1..].join("::");
        let is_allowed =
            place == "games" || MAY_NAME_A_GAME.iter().any(|(it, _)| place.starts_with(it));
        for game in GameKind::all()
            .filter(|game| !is_allowed && !place.starts_with(&format!("games::{game}")))
        {
            let names_it = |path: &&ItemPath| {
                path[0] != "Program" && path.iter().any(|it| it.eq_ignore_ascii_case(game.into()))
            };
            assert_eq!(module.paths.iter().find(names_it), None, "in {place}");
        }
    }
}
