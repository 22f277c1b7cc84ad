//! `bullpen rooms create`: a locked room with a seat for each student in a roster.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use bullpen_core::limits::LIMITS;
use bullpen_core::protocol::{Refusal, Sheet, Title, Token, count, tidy};
use bullpen_core::records::encode_class_list;
use bullpen_core::room::{
    Change, JournalEntry, Listed, Pupil, Role, Room, RoomKind, RoomState, Saved, SeatId, Settings,
    Time,
};
use bullpen_grader::files::{Output, require_different};
use bullpen_grader::gradebook::read_roster;
use bullpen_grader::lms::roster::RosterEntry;
use itertools::Itertools;
use jiff::Timestamp;

use super::data::Data;
use crate::store::RoomUpdate;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The class's name, such as 9B
    #[arg(long, allow_hyphen_values = true, value_parser = |it: &str| it.parse::<Title>().map_err(Refusal::into_prose))]
    title: Title,
    /// The class list, as your LMS or a spreadsheet saves it
    #[arg(long, value_name = "FILE")]
    roster: PathBuf,
    /// The heading of the column that holds the IDs. Give it if Bullpen cannot tell which that is
    #[arg(long, value_name = "HEADER")]
    id_column: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn create(Args { title, roster, id_column, output }: Args, data: &Data) -> Result<()> {
    require_different([Some(&data.path()?), Some(&roster), output.output.as_ref()])?;
    let people =
        read_roster(&roster, id_column.as_deref())?.entries.iter().map(listed).collect_vec();
    ensure!(
        people.len() <= LIMITS.pupils,
        "a class can have at most {} pupils, but the roster has {}. Split it into smaller classes",
        LIMITS.pupils,
        people.len()
    );
    let (rng, empty) = (&mut rand::rng(), RoomState::default());
    let (host, pupils) =
        (Token::random(rng), empty.seats().new_pupils(&people.iter().collect_vec(), rng));
    let journal = opening(title.clone(), &pupils);
    let state = RoomState::replay(&journal).map_err(|it| anyhow!(it.into_prose()))?;
    let card = |it: &Pupil| {
        [
            it.student.clone().into(),
            it.name.to_string().into(),
            host.for_card(it.salt).to_string().into(),
            it.full_name().into(),
        ]
    };
    let cards = Sheet::new(["student", "name", "resume", "full_name"], pupils.iter().map(card));

    let database = data.open_or_create()?;
    // The room is not made unless the codes can be written.
    let code = database.transaction(|| {
        let code = database.open_room(&journal, Timestamp::now())?;
        let end = database.room(code)?.context("the room was not stored")?.cursor;
        database.save_class_list(end, &encode_class_list(&state)?)?;
        database.set_room_token(end, Role::Host, Some(host.hash()))?;
        for (&seat, pupil) in state.seats().pupils() {
            database.set_room_token(
                end,
                Role::Seat(seat),
                Some(host.for_card(pupil.salt).hash()),
            )?;
        }
        let saved = Saved { state, tokens: Default::default(), at: Time::ZERO };
        database.save_room(end, &RoomUpdate::of(&Room::restore(code, saved, Time::ZERO)))?;
        output.write_secret(&cards.csv_file()).map(|()| code)
    })?;
    eprintln!("Made room {code} for {title}, with {}.", count(pupils.len(), "pupil", "pupils"));
    eprintln!("To run the class, enter this code on the host page, or type: RESUME {host}");
    Ok(())
}

fn listed(entry: &RosterEntry) -> Listed {
    let mut listed = Listed::new(&entry.first_name, &entry.last_name);
    (listed.full_name, listed.student) =
        (tidy(&entry.student.name), Some(entry.student.id.clone()));
    listed
}

fn opening(title: Title, pupils: &[Pupil]) -> Vec<JournalEntry> {
    let seats = (0..).zip(pupils).flat_map(|(seat, it)| Change::seating(SeatId(seat), it.clone()));
    let changes =
        [Change::HostArrived, Change::Titled(title), Change::Locked(true)].into_iter().chain(seats);
    let entries = changes.map(|change| JournalEntry { at: Time::ZERO, change });
    JournalEntry::opening(RoomKind::Hosted, Settings::default())
        .into_iter()
        .chain(entries)
        .collect()
}
