//! `bullpen puzzles`: checking a folder of puzzles, and writing new ones.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bullpen_core::games::sudoku::files::{Library, Skipped, write_givens, write_solution};
use bullpen_core::games::sudoku::{Level, Puzzle};
use bullpen_core::protocol::count;
use bullpen_grader::files::print_line;
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressIterator};

use crate::server::PuzzleSource;

#[derive(Debug, Subcommand)]
pub enum Args {
    /// Check every puzzle in a folder, and print its level or what is wrong with it
    Check {
        /// The folder that holds the puzzle files
        dir: PathBuf,
    },
    /// Write new puzzles and their solutions, as files that Number Puzzle can load
    New {
        /// The folder to write the files to
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// How hard the puzzles are: easy, medium, hard or expert
        #[arg(long, default_value_t, value_parser = level)]
        level: Level,
        /// How many puzzles to write
        #[arg(long, value_name = "N", default_value_t = 1)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
        count: u32,
        /// Write the same puzzles every time. The first is the puzzle of `NEW sudoku seed=N`, and
        /// the next uses N + 1
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
}

fn level(text: &str) -> Result<Level, &'static str> {
    text.parse().or(Err("choose easy, medium, hard or expert"))
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args {
        Args::Check { dir } => check(&dir),
        Args::New { dir, level, count, seed } => write(&dir, level, count, seed),
    }
}

pub fn read(source: &PuzzleSource, dir: &Path) -> Result<std::sync::Arc<Library>> {
    source.library().with_context(|| format!("cannot read the folder {}", dir.display()))
}

fn check(dir: &Path) -> Result<ExitCode> {
    let library = read(&PuzzleSource::new(Some(dir.into())), dir)?;
    let items = library.items();
    let mut faults = 0;
    for Skipped { file, reason } in library.skipped() {
        print_line(format!("SKIPPED {file}: {reason}."))?;
    }
    ensure!(!items.is_empty(), "{} holds no puzzle file, such as puzzle1.txt", dir.display());
    let width = items.iter().map(|item| item.name.chars().count()).max().unwrap_or(0);
    for item in items {
        let verdict = item.puzzle().inspect_err(|_| faults += 1);
        let verdict =
            verdict.map_or_else(|bad| format!("FAULT {bad}"), |it| it.level().to_string());
        print_line(format!("{:width$}  {verdict}", item.name))?;
    }
    let summary = format!("{}, {faults} with a fault", count(items.len(), "puzzle", "puzzles"));
    match library.skipped().len() {
        0 => print_line(summary)?,
        files => print_line(format!("{summary}, {} skipped", count(files, "file", "files")))?,
    }
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn write(dir: &Path, level: Level, count: u32, seed: Option<u64>) -> Result<ExitCode> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    let library = read(&PuzzleSource::new(Some(dir.into())), dir)?;
    let path = |name: &str, suffix| dir.join(format!("{name}{suffix}.txt"));
    let is_free = |name: &String| {
        library.find(name).is_err() && ["S", "P"].iter().all(|&it| !path(name, it).exists())
    };
    let names = (1u64..).map(|number| format!("{level}{number}")).filter(is_free);
    let bar = ProgressBar::new(count.into());
    for (offset, name) in (0..count).progress_with(bar.clone()).zip(names) {
        let puzzle = match seed {
            Some(seed) => Puzzle::seeded(level, seed.wrapping_add(offset.into())),
            None => Puzzle::generate(level, &mut rand::rng()),
        };
        for (path, text) in [
            (path(&name, ""), write_givens(puzzle.givens())),
            (path(&name, "S"), write_solution(puzzle.solution())),
        ] {
            let written = File::create_new(&path).and_then(|mut it| it.write_all(text.as_bytes()));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        bar.suspend(|| print_line(path(&name, "").display()))?;
    }
    bar.finish_and_clear();
    Ok(ExitCode::SUCCESS)
}
