//! The command line: the subcommands' arguments and wiring.

mod assignment;
mod backup;
mod classic;
mod data;
mod grade;
mod kept;
mod puzzles;
mod rooms;
mod serve;
mod signal;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

pub use self::serve::log_panics;

/// Bulls & Cows and Sudoku for a class, over TCP. With no command, this runs `serve`.
#[derive(Debug, Parser)]
#[command(name = "bullpen", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run the game server
    Serve(serve::Args),
    /// Play a course's console program on standard input and output
    #[command(subcommand)]
    Classic(classic::Args),
    /// Check a folder of Sudoku puzzles, or write new ones
    #[command(subcommand)]
    Puzzles(puzzles::Args),
    /// List or delete stored rooms, or give a host a new resume code
    Rooms(rooms::Args),
    /// Count the solo games that players have kept, or delete old ones
    Kept(kept::Args),
    /// Write a room's results as CSV
    Export(rooms::ExportArgs),
    /// Grade a student's program, client or server
    #[command(subcommand)]
    Grade(grade::Args),
    /// Run a take-home assignment for a roster
    Assignment(assignment::Args),
    /// Copy the data file, even while the server runs
    Backup(backup::Args),
}

pub fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = crate::grader::spawn_if_asked() {
        return status;
    }
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Classic(args) => classic::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Rooms(args) => rooms::run(args),
        Command::Kept(args) => kept::run(args),
        Command::Export(args) => rooms::export(args),
        Command::Grade(args) => Ok(grade::run(args)),
        Command::Assignment(args) => assignment::run(args),
        Command::Backup(args) => backup::run(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("bullpen: {error:#}");
        ExitCode::FAILURE
    })
}

/// The text of a roster or a rubric.
fn read_text(path: &Path) -> Result<String> {
    const MAX_BYTES: u64 = 64 << 20;
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let size = size.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(size as u64 <= MAX_BYTES, "{} is over {} MiB", path.display(), MAX_BYTES >> 20);
    ensure!(!bytes.starts_with(b"PK\x03"), "{} is a workbook. Save it as CSV", path.display());
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
