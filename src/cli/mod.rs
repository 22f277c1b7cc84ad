//! The command line: arguments and wiring, with a file for each subcommand.

mod classic;
mod data;
mod puzzles;
mod rooms;
mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    /// Write a room's results as CSV
    Export(rooms::ExportArgs),
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Classic(args) => classic::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Rooms(args) => rooms::run(args),
        Command::Export(args) => rooms::export(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("bullpen: {error:#}");
        ExitCode::FAILURE
    })
}
