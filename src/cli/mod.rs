//! The command line: the subcommands' arguments and wiring.

mod assignment;
mod backup;
mod class;
mod classic;
mod data;
mod grade;
mod kept;
mod puzzles;
mod rooms;
mod serve;
mod signal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use self::serve::log_panics;

/// A Bulls & Cows and Sudoku server for a class. Run `bullpen` alone to start the server.
#[derive(Debug, Parser)]
#[command(name = "bullpen", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "To play, run `bullpen` and open the web address that it prints.")]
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
    /// Run a plain console game like the one that students write for homework
    #[command(subcommand)]
    Classic(classic::Args),
    /// Check a folder of Sudoku puzzles, or write new ones
    #[command(subcommand)]
    Puzzles(puzzles::Args),
    /// Make a class, list or delete stored rooms, or give a host a new resume code
    Rooms(rooms::Args),
    /// Count the solo games that players have kept, or delete old ones
    Kept(kept::Args),
    /// Write a room's results as CSV
    Export(rooms::ExportArgs),
    /// Grade a student's program, client or server
    #[command(subcommand)]
    Grade(Box<bullpen_grader::command::Args>),
    /// Set up a take-home assignment for a class, and collect its marks
    Assignment(assignment::Args),
    /// Copy the data file, even while the server runs
    Backup(backup::Args),
}

pub fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = bullpen_grader::spawn_if_asked() {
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
        Command::Grade(args) => Ok(grade::run(&args)),
        Command::Assignment(args) => assignment::run(args),
        Command::Backup(args) => backup::run(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("bullpen: {error:#}");
        ExitCode::FAILURE
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_and_argument_has_a_help_text() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let name = command.get_name();
            assert!(command.get_about().is_some(), "{name}");
            for argument in command.get_arguments().filter(|it| !it.is_hide_set()) {
                assert!(argument.get_help().is_some(), "{name} {}", argument.get_id());
            }
            commands.extend(command.get_subcommands().filter(|it| !it.is_hide_set()).cloned());
        }
    }
}
