//! `bullpen kept`: the solo games that players have kept.

use std::process::ExitCode;

use anyhow::Result;
use bullpen_core::protocol::count;
use bullpen_grader::files::print_line;
use clap::Subcommand;

use super::data::Data;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    data: Data,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Count the kept games (the default)
    Count,
    /// Delete old games for good
    Delete {
        /// Delete the games that were last saved more than this many days ago
        #[arg(long, value_name = "DAYS")]
        older_than: u32,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    let database = args.data.open()?;
    let games = |number| count(number, "kept game", "kept games");
    match args.action.unwrap_or(Action::Count) {
        Action::Count => print_line(games(database.count_kept_games()? as usize))?,
        Action::Delete { older_than } => {
            print_line(format!("Deleted {}", games(database.delete_kept_games(older_than)?)))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
