//! The source stays as `docs/architecture.md` describes it.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use bullpen::games::GameKind;
use source::{ItemPath, Source};

/// From the top down. Each may import only those after it.
const LAYERS: [&str; 12] = [
    "cli",
    "grader",
    "lms",
    "server",
    "store",
    "screen",
    "session",
    "room",
    "assignment",
    "games",
    "protocol",
    "random",
];
const FIRST_PURE_LAYER: &str = "screen";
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
/// The modules outside a game's folder that may name it, and why.
const MAY_NAME_A_GAME: [(&str, &str); 11] = [
    ("screen::games", "draws each game"),
    ("games::classic", "lists the courses' programs"),
    ("store::records::games", "has each game's stored form"),
    ("assignment", "is homework in Bulls & Cows"),
    ("store::assignments", "stores that homework's code length"),
    ("cli::assignment", "sets that length"),
    ("grader", "marks Bulls & Cows"),
    ("server::puzzle_source", "reads the Sudoku folder"),
    ("server::driver::kept_games", "serves the classic Sudoku menu"),
    ("cli::classic", "serves that menu on a console"),
    ("cli::puzzles", "checks and writes Sudoku files"),
];

fn layer(module: &[String]) -> Option<usize> {
    let name = module.get(1)?;
    Some(
        LAYERS
            .iter()
            .position(|layer| layer == name)
            .unwrap_or_else(|| panic!("{name} has no layer")),
    )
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
    let imports = imports(&Source::read());
    assert!(imports.len() > 500);
    for (from, to) in imports {
        assert!(layer(&from) <= layer(&to), "{} imports {}", from.join("::"), to.join("::"));
    }
}

#[test]
fn no_modules_in_one_folder_import_each_other() {
    let mut edges = BTreeMap::<ItemPath, BTreeSet<ItemPath>>::new();
    for (from, to) in imports(&Source::read()) {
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
    let first_pure = LAYERS.iter().position(|&it| it == FIRST_PURE_LAYER);
    for (name, module) in Source::read().0.iter().filter(|(name, _)| name[1..] != ["main"]) {
        for path in module.paths.iter().filter(|_| layer(name) >= first_pure) {
            let path = format!("::{}::", path.join("::"));
            let used = IMPURE.iter().find(|impure| path.contains(&format!("::{impure}::")));
            assert_eq!(used, None, "in {}", name.join("::"));
        }
        let prints = module.macros.iter().any(|it| it.contains("print") || it == "dbg");
        assert!(!prints || layer(name) < first_pure, "{} prints", name.join("::"));
    }
}

#[test]
fn nothing_else_asks_which_game_it_has() {
    for (name, module) in Source::read().0 {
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
