//! `bullpen rooms` and `bullpen export`: the stored rooms, with or without a server running.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use bullpen_core::games::Visibility;
use bullpen_core::protocol::{RoomCode, Token, count};
use bullpen_core::room::{Export, ExportFormat, ExportTable, Role, RoomState};
use bullpen_grader::files::print_line;
use bullpen_grader::files::{Output, require_different};
use clap::Subcommand;
use jiff::tz::TimeZone;

use super::class;
use super::data::Data;
use crate::server::PublicUrl;
use crate::store::{Database, ReadFailure, ReadPages, RoomSummary, ServerLock, StoredRoom};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    data: Data,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// List the rooms (the default)
    List,
    /// Make a class: a locked room with a seat for each pupil. Their resume codes are written as
    /// CSV
    Create(class::Args),
    /// Replace a lost host code. Prints each room's new code, and a link to the host page
    Reissue {
        /// The rooms' codes, as `bullpen rooms` lists them
        #[arg(required = true)]
        rooms: Vec<String>,
        /// The address of the server's web pages, which the link starts with
        #[arg(long, env = "BULLPEN_PUBLIC_URL", value_name = "URL")]
        #[arg(default_value = "http://127.0.0.1:2895")]
        public_url: PublicUrl,
        /// Replace a class's host code too. Its cards still work, but they cannot be printed again
        /// until the pupils have new codes
        #[arg(long)]
        force: bool,
    },
    /// Delete rooms and their results for good
    Delete {
        /// The rooms' codes, as `bullpen rooms` lists them
        #[arg(required_unless_present = "older_than")]
        rooms: Vec<String>,
        /// Delete every room that nobody has used for this many days. This includes classes and
        /// other rooms with a title
        #[arg(long, value_name = "DAYS", conflicts_with = "rooms")]
        older_than: Option<u32>,
        /// Delete the named rooms even if they are in use
        #[arg(long, conflicts_with = "older_than")]
        force: bool,
    },
}

#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    /// The room's code, as `bullpen rooms` lists it
    room: String,
    /// Write JSON with every move, in place of CSV
    #[arg(long)]
    json: bool,
    /// Write one row for each player in each match. The default is one for each player in each
    /// round
    #[arg(long)]
    totals: bool,
    /// Write one row for each pupil, with their points in each match and their total
    #[arg(long, conflicts_with = "totals")]
    term: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.action.unwrap_or(Action::List) {
        Action::Create(class) => class::create(class, &args.data)?,
        Action::List => {
            let rooms = args.data.open()?.rooms()?;
            let titles = if rooms.iter().any(|it| !it.title.is_empty()) { "  title" } else { "" };
            let width = rooms.iter().map(|it| it.code.len()).max().unwrap_or(0);
            print_line(format!(
                "{:width$}  opened            state    rounds  players{titles}",
                "room"
            ))?;
            for room in rooms {
                let RoomSummary { code, opened_at, state, rounds, players, title } = room;
                let opened = opened_at.map_or(format!("{:16}", "damaged"), |time| {
                    time.to_zoned_datetime(TimeZone::system()).strftime("%F %R").to_string()
                });
                let line = format!(
                    "{code:width$}  {opened}  {state:7}  {rounds:<6}  {players:<7}  {title}"
                );
                print_line(line.trim_end())?;
            }
        }
        Action::Reissue { rooms, public_url, force } => {
            reissue(&args.data, &rooms, &public_url, force)?
        }
        Action::Delete { older_than: Some(days), .. } => {
            let database = open_to_delete(&args.data)?;
            let (deleted, spared) = database.delete_old_rooms(days)?;
            print_line(format!("Deleted {}", count(deleted, "room", "rooms")))?;
            if spared > 0 {
                let spared = count(spared, "room that is", "rooms that are");
                eprintln!("Kept {spared} in use. To delete one, name it and add --force");
            }
        }
        Action::Delete { rooms, force, .. } => {
            let database = open_to_delete(&args.data)?;
            for room in &rooms {
                ensure!(database.has_room(room)?, missing(room));
                ensure!(
                    force || !database.is_room_in_use(room)?,
                    "{room} is in use, so nothing was deleted. Add --force to delete it anyway"
                );
            }
            for room in rooms {
                database.delete_room(&room)?;
                print_line(format!("Deleted {}", room.to_uppercase()))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Only a hash of a host's code is stored, so the way to get a room back is to give it a new code.
fn reissue(data: &Data, rooms: &[String], pages: &PublicUrl, force: bool) -> Result<()> {
    // Every room is checked first, so that a mistyped name leaves every old code working.
    let mut found = BTreeMap::new();
    for room in rooms {
        let Found { code, stored, state, .. } = find(data.open()?, room)?;
        ensure!(state.rules().has_host(), "{code} is a race between strangers, which has no host");
        ensure!(
            force || !state.is_class(),
            "{code} is a class, so no code was replaced.\n\
             If you saved its host code, type that under \"I have a host code\" on the host page.\n\
             With a new host code, the pupils' cards still work, but you cannot print them again \
             until you give the pupils new codes.\n\
             To replace the host code anyway, add --force"
        );
        found.insert(code.to_string(), (stored.cursor, state.is_class()));
    }
    let (database, mut tokens) = (data.open()?, Vec::new());
    for (code, &(cursor, is_class)) in &found {
        let token = Token::random(&mut rand::rng());
        database.set_room_token(cursor, Role::Host, Some(token.hash()))?;
        print_line(format!("The host of {code} types: RESUME {token}"))?;
        tokens.push(token.to_string());
        if is_class {
            eprintln!(
                "The pupils' cards still work. To print a card again, give that pupil a new code."
            );
        }
    }
    eprintln!("Or open this in a browser: {}/host#rooms={}", pages.origin, tokens.join(","));
    Ok(())
}

/// If no server is running, nobody is in any room, whatever the last server left in the file.
fn open_to_delete(data: &Data) -> Result<Database> {
    let database = data.open()?;
    if let Ok(_lock) = ServerLock::take(&data.path()?) {
        database.note_restart()?;
    }
    Ok(database)
}

pub fn export(args: ExportArgs) -> Result<ExitCode> {
    require_different([Some(&args.data.path()?), args.output.output.as_ref()])?;
    let Found { code, stored, state, read } = find(args.data.open()?, &args.room)?;
    let failure = ReadFailure::default();
    let which = match (args.term, args.totals) {
        (true, _) => ExportTable::Term,
        (_, true) => ExportTable::Totals,
        _ => ExportTable::Rounds,
    };
    let opened = stored.opened_at.to_zoned_datetime(TimeZone::system());
    // Excel needs the byte-order mark to read UTF-8.
    let (format, start, end) = if args.json {
        (ExportFormat::Json, "", "\n")
    } else {
        (ExportFormat::Csv, "\u{feff}", "\r\n")
    };
    let lines = Export::new(state, Visibility::Revealed, opened).lines(
        code,
        which,
        format,
        stored.rounds(&read, &failure)?,
    );
    args.output.write_parts([start.to_owned()].into_iter().chain(lines.map(|line| line + end)))?;
    failure.check().context("the export is cut short")?;
    Ok(ExitCode::SUCCESS)
}

struct Found {
    code: RoomCode,
    stored: StoredRoom,
    state: RoomState,
    read: ReadPages,
}

fn find(database: Database, typed: &str) -> Result<Found> {
    let code = typed.parse().ok().with_context(|| missing(typed))?;
    let unreadable = || format!("cannot read the room {code}");
    let stored = database.room(code).with_context(unreadable)?.with_context(|| missing(typed))?;
    let database = Mutex::new(database);
    let read: ReadPages = Arc::new(move |from| lock(&database).journal_pages(from));
    let state = stored.replay(&read).with_context(unreadable)?.state;
    Ok(Found { code, stored, state, read })
}

fn lock(database: &Mutex<Database>) -> MutexGuard<'_, Database> {
    database.lock().unwrap_or_else(PoisonError::into_inner)
}

fn missing(typed: &str) -> String {
    format!("there is no room {typed}. `bullpen rooms` lists them")
}
