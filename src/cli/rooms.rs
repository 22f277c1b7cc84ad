//! `bullpen rooms` and `bullpen export`: the stored rooms, with or without a server running.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use jiff::tz::TimeZone;

use super::data::Data;
use crate::play::Secrecy;
use crate::protocol::{Pass, RoomCode};
use crate::race::{Holder, Results, Sheet};
use crate::store::{self, Bookmark, Database};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    data: Data,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// List the rooms, which is the default
    List,
    /// Give a room's host a new resume code, in place of the old one
    Reissue { room: String },
    /// Delete rooms and their results for good
    Delete {
        #[arg(required = true)]
        rooms: Vec<String>,
    },
}

#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    room: String,
    /// Write JSON with every move, in place of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (database, mut stdout) = (args.data.open()?, io::stdout().lock());
    match args.action.unwrap_or(Action::List) {
        Action::List => {
            writeln!(stdout, "room    opened            state    rounds  players")?;
            for room in database.rooms()? {
                let opened = room.opened_at.to_zoned_datetime(TimeZone::system()).strftime("%F %R");
                let store::RoomSummary { code, state, rounds, players, .. } = room;
                writeln!(stdout, "{code}  {opened}  {state:7}  {rounds:<6}  {players}")?;
            }
        }
        Action::Reissue { room } => {
            let (code, bookmark, sheet) = find(&database, &room)?;
            ensure!(sheet.is_hosted(), "{code} is a race between strangers, which has no host");
            ensure!(
                !sheet.is_closed(),
                "{code} is closed. `bullpen export {code}` has its results"
            );
            let pass = Pass::random(&mut rand::rng());
            database.set_ticket(bookmark, Holder::Host, Some(pass.ticket()))?;
            writeln!(stdout, "The host of {code} types: RESUME {pass}")?;
        }
        Action::Delete { rooms } => {
            let found =
                rooms.iter().map(|room| find(&database, room)).collect::<Result<Vec<_>>>()?;
            for (code, bookmark, _) in found {
                database.delete_room(bookmark)?;
                writeln!(stdout, "Deleted {code}")?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

pub fn export(args: ExportArgs) -> Result<ExitCode> {
    let (code, _, sheet) = find(&args.data.open()?, &args.room)?;
    let results = Results::new(&sheet, Secrecy::Open);
    let text =
        if args.json { results.json(code).join("\n") + "\n" } else { results.table().csv_file() };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn find(database: &Database, typed: &str) -> Result<(RoomCode, Bookmark, Sheet)> {
    let missing = || format!("there is no room {typed}. `bullpen rooms` lists them");
    let code = typed.parse().ok().with_context(missing)?;
    let stored = database.room(code)?.with_context(missing)?;
    let sheet = Sheet::replay(&stored.journal()?).map_err(store::Error::from)?;
    Ok((code, stored.bookmark, sheet))
}
