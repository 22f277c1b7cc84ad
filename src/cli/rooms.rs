//! `bullpen rooms` and `bullpen export`: the stored rooms, with or without a server running.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use jiff::tz::TimeZone;

use super::data::Data;
use super::files::{Output, require_different};
use crate::games::Visibility;
use crate::protocol::{RoomCode, Token};
use crate::room::{Export, ExportTable, Role, RoomState};
use crate::store::{Database, JournalCursor, RoomSummary};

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
    /// Write a row for each player in each match, in place of each round
    #[arg(long)]
    totals: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (database, mut stdout) = (args.data.open()?, io::stdout().lock());
    match args.action.unwrap_or(Action::List) {
        Action::List => {
            writeln!(stdout, "room    opened            state    rounds  players")?;
            for room in database.rooms()? {
                let RoomSummary { code, opened_at, state, rounds, players } = room;
                let opened = opened_at.map_or(format!("{:16}", "damaged"), |time| {
                    time.to_zoned_datetime(TimeZone::system()).strftime("%F %R").to_string()
                });
                writeln!(stdout, "{code}  {opened}  {state:7}  {rounds:<6}  {players}")?;
            }
        }
        Action::Reissue { room } => {
            let (code, cursor, state) = find(&database, &room)?;
            ensure!(
                state.rules().has_host(),
                "{code} is a race between strangers, which has no host"
            );
            let token = Token::random(&mut rand::rng());
            database.set_room_token(cursor, Role::Host, Some(token.hash()))?;
            writeln!(stdout, "The host of {code} types: RESUME {token}")?;
        }
        Action::Delete { rooms } => {
            for room in &rooms {
                ensure!(database.has_room(room)?, missing(room));
            }
            for room in rooms {
                database.delete_room(&room)?;
                writeln!(stdout, "Deleted {}", room.to_uppercase())?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

pub fn export(args: ExportArgs) -> Result<ExitCode> {
    require_different([Some(&args.data.path()?), args.output.output.as_ref()])?;
    let (code, _, state) = find(&args.data.open()?, &args.room)?;
    let results = Export::new(&state, Visibility::Revealed);
    let which = if args.totals { ExportTable::Totals } else { ExportTable::Rounds };
    let text = if args.json {
        results.json(code, which).join("\n") + "\n"
    } else {
        results.table(which).csv_file()
    };
    args.output.write(&text)?;
    Ok(ExitCode::SUCCESS)
}

fn find(database: &Database, typed: &str) -> Result<(RoomCode, JournalCursor, RoomState)> {
    let code = typed.parse().ok().with_context(|| missing(typed))?;
    let unreadable = || format!("cannot read the room {code}");
    let stored = database.room(code).with_context(unreadable)?.with_context(|| missing(typed))?;
    Ok((code, stored.cursor, stored.replay().with_context(unreadable)?.state))
}

fn missing(typed: &str) -> String {
    format!("there is no room {typed}. `bullpen rooms` lists them")
}
