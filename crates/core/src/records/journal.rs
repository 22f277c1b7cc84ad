//! The records of a room's journal. A page is a list of `[millisecond, change]` pairs.

use std::num::NonZeroU32;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::abridgement::AbridgementRecord;
use super::games::{PuzzleRecord, decode_move, encode_move};
use super::settings::{MatchSettingsRecord, SettingsRecord};
use super::{damaged, word_record};
use crate::games::{GameKind, Strength};
use crate::protocol::{Name, Title};
use crate::records::{Damaged, Result};
use crate::room::{
    Change, JournalEntry, Pair, Pause, Reason, RoomKind, Scoring, SeatId, Settings, Team, Time,
    Verdict,
};

/// A stored `Change`. An unnamed `u32` is a seat's number, except in `Extended` and `Voided`. The
/// versions below are versions of the data file.
#[derive(Serialize, Deserialize, EnumCount)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum ChangeRecord {
    /// Since version 4.
    Opened(RoomKindRecord),
    /// A race with no teams and no `auto=`.
    Configured(Box<SettingsRecord>),
    HostArrived,
    HostLeft,
    Seated {
        name: String,
        host: bool,
    },
    BotSeated(String, StrengthRecord),
    Left(u32),
    Removed(u32),
    Renamed(u32, String),
    Locked(bool),
    /// How version 3 started a round, whose scoring was always `entrants_below`.
    Started(Box<PuzzleRecord>),
    /// Since version 4.
    Round {
        puzzle: Box<PuzzleRecord>,
        scoring: ScoringRecord,
    },
    Dealt(u32, Option<Box<PuzzleRecord>>),
    Moved(u32, String),
    Paused(PauseRecord),
    Continued,
    Extended(u32),
    Ended,
    /// Since version 4.
    AskedForRematch(u32),
    Closed,
    // These variants were added in version 4.
    ConfiguredMatch(Box<MatchSettingsRecord>),
    /// A seat, and its team's number, counted from 0.
    Teamed(u32, u8),
    Paired {
        first: u32,
        #[serde(deserialize_with = "Option::deserialize")]
        second: Option<u32>,
        title: bool,
        first_has_lot: bool,
    },
    ChoicesOpened(Vec<(u32, u32)>),
    Chose(u32, Box<PuzzleRecord>),
    PlayBegan,
    Decided(u32, ReasonRecord),
    KnockoutEnded(Option<u32>),
    // These variants were added in version 6.
    Restored(u32),
    JoinedTeam(u32, u8),
    LinedUp(Vec<(u32, u8)>),
    Offline(u32),
    Absent(u32),
    Returned(u32),
    Voided(u32),
    /// Settings, and the seconds of their `move=`.
    ConfiguredWithMove(Box<MatchSettingsRecord>, NonZeroU32),
    TimedOut {
        seat: u32,
        offline: bool,
    },
    Unbenched(u32),
    Titled(String),
    TopOnly(bool),
    Added,
    LessonEnded,
    Abridged(Box<AbridgementRecord>),
}

word_record!(RoomKindRecord for RoomKind { "race" => Hosted, "strangers" => Strangers, "friends" => Friends, });
word_record!(ReasonRecord for Reason {
    "solved" => Solved,
    "tries" => Tries,
    "time" => Time,
    "nearer" => Nearer,
    "lot" => Lot,
    "forfeit" => Forfeit,
    "moved" => Moved,
    "persisted" => Persisted,
    "connected" => Connected,
});
word_record!(ScoringRecord for Scoring {
    "entrants_below" => EntrantsBelow,
    "first_round_size" => FirstRoundSize,
    "pairs" => Pairs,
    "players_present" => PlayersPresent,
    "records" => Records,
    "solves" => Solves,
});
word_record!(PauseRecord for Pause { "host" => Host, "restart" => Restart, "store" => Store, });
word_record!(StrengthRecord for Strength { "easy" => Easy, "medium" => Medium, "hard" => Hard, });

pub fn encode_page(entries: &[JournalEntry]) -> Result<String> {
    let record =
        |it: &JournalEntry| Some((it.at.as_millis() as u64, ChangeRecord::encode(&it.change)?));
    Ok(serde_json::to_string(&entries.iter().filter_map(record).collect::<Vec<_>>())?)
}

/// Decodes a journal one page at a time, because a decoded journal takes several times as much
/// memory as a stored one.
pub fn read_journal<E: From<Damaged>, I: Iterator<Item = Result<Arc<[u8]>, E>> + Clone>(
    pages: I,
) -> Result<impl Iterator<Item = Result<JournalEntry, E>> + use<E, I>, E> {
    let first: Vec<_> = read_entries(pages.clone()).take(2).map_ok(|it| it.change).try_collect()?;
    let opening = match first[..] {
        [Change::Opened(_), Change::Configured(_)] => None,
        [Change::Configured(_), ..] => Some(Ok(opening_in_version_3(read_entries(pages.clone())))),
        _ => return Err(damaged("its beginning is missing").into()),
    };
    Ok(opening.into_iter().chain(read_entries(pages)))
}

#[cfg(test)]
pub fn decode_journal(pages: [&[u8]; 1]) -> Result<Vec<JournalEntry>> {
    read_journal(pages.into_iter().map(|page| Ok(page.into())))?.collect()
}

/// Decodes some pages of a journal, the first of which must begin between two rounds.
pub fn read_entries<E: From<Damaged>>(
    pages: impl Iterator<Item = Result<Arc<[u8]>, E>>,
) -> impl Iterator<Item = Result<JournalEntry, E>> {
    let mut playing = None;
    let mut decode = move |page: &[u8]| -> Result<Vec<_>> {
        let records = serde_json::from_slice::<Vec<(u64, ChangeRecord)>>(page)?;
        if records.is_empty() {
            return Err(damaged("a page of it is empty"));
        }
        let entry = |(millis, record): (u64, ChangeRecord)| {
            Ok(JournalEntry { at: Time::from_millis(millis), change: record.decode(&mut playing)? })
        };
        records.into_iter().map(entry).collect()
    };
    pages.map(move |page| Ok(decode(&page?)?)).flatten_ok()
}

/// Makes the `Opened` entry that version 3 did not store. A room was hosted if a host ever arrived,
/// and was otherwise for strangers.
fn opening_in_version_3<E>(journal: impl Iterator<Item = Result<JournalEntry, E>>) -> JournalEntry {
    let has_host = journal.flatten().any(|entry| entry.change == Change::HostArrived);
    let format = if has_host { RoomKind::Hosted } else { RoomKind::Strangers };
    JournalEntry { at: Time::ZERO, change: Change::Opened(format) }
}

impl ChangeRecord {
    /// Returns `None` for a change that belongs to the class list.
    fn encode(change: &Change) -> Option<Self> {
        let puzzle = |puzzle| Box::new(PuzzleRecord::encode(puzzle));
        Some(match change {
            Change::Opened(format) => Self::Opened((*format).into()),
            Change::Configured(settings) => {
                let of_match = || Box::new(MatchSettingsRecord::encode(settings));
                match settings.move_seconds.and_then(NonZeroU32::new) {
                    Some(seconds) => Self::ConfiguredWithMove(of_match(), seconds),
                    None if MatchSettingsRecord::is_needed_for(settings) => {
                        Self::ConfiguredMatch(of_match())
                    }
                    None => Self::Configured(Box::new(SettingsRecord::encode(settings))),
                }
            }
            Change::HostArrived => Self::HostArrived,
            Change::HostLeft => Self::HostLeft,
            Change::Seated { name, host } => {
                Self::Seated { name: name.as_str().into(), host: *host }
            }
            Change::BotSeated(name, strength) => {
                Self::BotSeated(name.as_str().into(), (*strength).into())
            }
            Change::Left(seat) => Self::Left(seat.0),
            Change::Removed(seat) => Self::Removed(seat.0),
            Change::Renamed(seat, name) => Self::Renamed(seat.0, name.as_str().into()),
            Change::Locked(locked) => Self::Locked(*locked),
            Change::Started(shared, scoring) => {
                Self::Round { puzzle: puzzle(shared), scoring: (*scoring).into() }
            }
            Change::Dealt(seat, own) => Self::Dealt(seat.0, own.as_deref().map(puzzle)),
            Change::Moved(seat, made) => Self::Moved(seat.0, encode_move(*made)),
            Change::Paused(pause) => Self::Paused((*pause).into()),
            Change::Continued => Self::Continued,
            Change::Extended(seconds) => Self::Extended(*seconds),
            Change::Ended => Self::Ended,
            Change::AskedForRematch(seat) => Self::AskedForRematch(seat.0),
            Change::Closed => Self::Closed,
            Change::Teamed(seat, team) => Self::Teamed(seat.0, team.index() as u8),
            &Change::Paired(Pair { first, second, is_title, first_has_lot }) => Self::Paired {
                first: first.0,
                second: second.map(|it| it.0),
                title: is_title,
                first_has_lot,
            },
            Change::ChoicesOpened(targets) => {
                Self::ChoicesOpened(targets.iter().map(|(a, b)| (a.0, b.0)).collect())
            }
            Change::Chose(seat, chosen) => Self::Chose(seat.0, puzzle(chosen)),
            Change::PlayBegan => Self::PlayBegan,
            Change::Decided(verdict) => Self::Decided(verdict.winner.0, verdict.reason.into()),
            Change::KnockoutEnded(champion) => Self::KnockoutEnded(champion.map(|it| it.0)),
            Change::Restored(seat) => Self::Restored(seat.0),
            Change::JoinedTeam(seat, team) => Self::JoinedTeam(seat.0, team.index() as u8),
            Change::LinedUp(players) => Self::LinedUp(
                players.iter().map(|(seat, team)| (seat.0, team.index() as u8)).collect(),
            ),
            Change::Offline(seat) => Self::Offline(seat.0),
            Change::Absent(seat) => Self::Absent(seat.0),
            Change::Returned(seat) => Self::Returned(seat.0),
            Change::Voided(round) => Self::Voided(*round),
            &Change::TimedOut { seat, is_offline } => {
                Self::TimedOut { seat: seat.0, offline: is_offline }
            }
            Change::Unbenched(seat) => Self::Unbenched(seat.0),
            Change::Titled(title) => Self::Titled(title.to_string()),
            Change::TopOnly(is_on) => Self::TopOnly(*is_on),
            Change::Added => Self::Added,
            Change::Identified(..) => return None,
            Change::LessonEnded => Self::LessonEnded,
            Change::Abridged(it) => Self::Abridged(Box::new(AbridgementRecord::encode(it))),
        })
    }

    /// `playing` tracks the kind of game in the latest round, which is needed to decode a move.
    fn decode(self, playing: &mut Option<GameKind>) -> Result<Change> {
        let name = |text| Name::stored(text).ok_or_else(|| damaged("it holds a bad name"));
        let team = |index| Team::new(index).ok_or_else(|| damaged("it names no team"));
        Ok(match self {
            Self::Opened(format) => Change::Opened(format.into()),
            Self::Configured(settings) => Change::Configured(Box::new(settings.decode()?)),
            Self::HostArrived => Change::HostArrived,
            Self::HostLeft => Change::HostLeft,
            Self::Seated { name: text, host } => Change::Seated { name: name(text)?, host },
            Self::BotSeated(text, strength) => Change::BotSeated(name(text)?, strength.into()),
            Self::Left(seat) => Change::Left(SeatId(seat)),
            Self::Removed(seat) => Change::Removed(SeatId(seat)),
            Self::Renamed(seat, text) => Change::Renamed(SeatId(seat), name(text)?),
            Self::Locked(locked) => Change::Locked(locked),
            Self::Started(puzzle) => {
                Self::Round { puzzle, scoring: ScoringRecord::EntrantsBelow }.decode(playing)?
            }
            Self::Round { puzzle, scoring } => {
                let puzzle = puzzle.decode()?;
                *playing = Some(puzzle.kind());
                Change::Started(Box::new(puzzle), scoring.into())
            }
            Self::Dealt(seat, own) => {
                Change::Dealt(SeatId(seat), own.map(|it| it.decode().map(Box::new)).transpose()?)
            }
            Self::Moved(seat, text) => {
                let kind = playing.ok_or_else(|| damaged("a move comes before any round"))?;
                Change::Moved(SeatId(seat), decode_move(kind, &text)?)
            }
            Self::Paused(pause) => Change::Paused(pause.into()),
            Self::Continued => Change::Continued,
            Self::Extended(seconds) => Change::Extended(seconds),
            Self::Ended => Change::Ended,
            Self::AskedForRematch(seat) => Change::AskedForRematch(SeatId(seat)),
            Self::Closed => Change::Closed,
            Self::ConfiguredMatch(settings) => Change::Configured(Box::new(settings.decode()?)),
            Self::Teamed(seat, index) => Change::Teamed(SeatId(seat), team(index)?),
            Self::Paired { first, second, title, first_has_lot } => Change::Paired(Pair {
                first: SeatId(first),
                second: second.map(SeatId),
                is_title: title,
                first_has_lot,
            }),
            Self::ChoicesOpened(targets) => Change::ChoicesOpened(
                targets.into_iter().map(|(a, b)| (SeatId(a), SeatId(b))).collect(),
            ),
            Self::Chose(seat, puzzle) => Change::Chose(SeatId(seat), Box::new(puzzle.decode()?)),
            Self::PlayBegan => Change::PlayBegan,
            Self::Decided(winner, reason) => {
                Change::Decided(Verdict { winner: SeatId(winner), reason: reason.into() })
            }
            Self::KnockoutEnded(champion) => Change::KnockoutEnded(champion.map(SeatId)),
            Self::Restored(seat) => Change::Restored(SeatId(seat)),
            Self::JoinedTeam(seat, index) => Change::JoinedTeam(SeatId(seat), team(index)?),
            Self::LinedUp(players) => {
                let player = |(seat, index)| team(index).map(|team| (SeatId(seat), team));
                Change::LinedUp(players.into_iter().map(player).try_collect()?)
            }
            Self::Offline(seat) => Change::Offline(SeatId(seat)),
            Self::Absent(seat) => Change::Absent(SeatId(seat)),
            Self::Returned(seat) => Change::Returned(SeatId(seat)),
            Self::Voided(round) => Change::Voided(round),
            Self::ConfiguredWithMove(settings, seconds) => {
                let move_seconds = Some(seconds.get());
                Change::Configured(Box::new(Settings { move_seconds, ..settings.decode()? }))
            }
            Self::TimedOut { seat, offline } => {
                Change::TimedOut { seat: SeatId(seat), is_offline: offline }
            }
            Self::Unbenched(seat) => Change::Unbenched(SeatId(seat)),
            Self::Titled(title) => Change::Titled(Title::stored(&title)),
            Self::TopOnly(is_on) => Change::TopOnly(is_on),
            Self::Added => Change::Added,
            Self::LessonEnded => Change::LessonEnded,
            Self::Abridged(it) => Change::Abridged(Box::new(it.decode()?)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::examples::{pin, pin_words};

    const EXAMPLES: &[&str] = &[
        r#"{"opened":"race"}"#,
        concat!(
            r#"{"configured":{"recipe":{"bulls":{"length":"four","source":"random","tries":20}},"#,
            r#""rounds":2,"seconds":null,"rank":"tries","late":"wait","codes":"same","#,
            r#""names":"checked","hints":"off"}}"#
        ),
        r#""host_arrived""#,
        r#"{"seated":{"name":"Zoë","host":false}}"#,
        r#"{"bot_seated":["hard_bot","hard"]}"#,
        r#"{"renamed":[0,"Zoe"]}"#,
        r#"{"locked":true}"#,
        r#"{"round":{"puzzle":{"game":"bulls","code":"0937","limit":20},"scoring":"first_round_size"}}"#,
        r#"{"dealt":[0,null]}"#,
        r#"{"dealt":[1,{"game":"bulls","code":"1234","limit":20}]}"#,
        r#"{"moved":[0,"0123"]}"#,
        r#"{"paused":"host"}"#,
        r#""continued""#,
        r#"{"extended":60}"#,
        r#"{"left":0}"#,
        r#"{"removed":1}"#,
        r#""ended""#,
        r#"{"asked_for_rematch":2}"#,
        r#""host_left""#,
        r#""closed""#,
        concat!(
            r#"{"configured_match":{"rounds":{"recipe":{"bulls":{"length":null,"source":"random","tries":20}},"#,
            r#""rounds":1,"seconds":null,"rank":"tries","late":"wait","codes":"players","#,
            r#""names":"checked","hints":"off"},"format":"knockout","teams":null,"auto":5}}"#
        ),
        r#"{"teamed":[2,11]}"#,
        r#"{"paired":{"first":2,"second":null,"title":true,"first_has_lot":false}}"#,
        r#"{"choices_opened":[[0,1],[1,0]]}"#,
        r#"{"chose":[0,{"game":"bulls","code":"1234","limit":20}]}"#,
        r#""play_began""#,
        r#"{"decided":[1,"nearer"]}"#,
        r#"{"knockout_ended":1}"#,
        r#"{"restored":1}"#,
        r#"{"joined_team":[3,1]}"#,
        r#"{"lined_up":[[0,0],[1,11]]}"#,
        r#"{"offline":0}"#,
        r#"{"absent":1}"#,
        r#"{"returned":1}"#,
        r#"{"voided":2}"#,
        concat!(
            r#"{"configured_with_move":[{"rounds":{"recipe":{"bulls":{"length":null,"source":"random","tries":20}},"#,
            r#""rounds":100,"seconds":null,"rank":"tries","late":"wait","codes":"each","#,
            r#""names":"checked","hints":"off"},"format":"contest","teams":null,"auto":0},10]}"#
        ),
        r#"{"timed_out":{"seat":1,"offline":false}}"#,
        r#"{"unbenched":1}"#,
        r#"{"titled":"Year 9"}"#,
        r#"{"top_only":true}"#,
        r#""added""#,
        r#""lesson_ended""#,
        r#"{"abridged":{"rounds":[[[[0,[4,0],null,4,1,true,false],[1,null,7,9,null,true,true]],2]],"movers":[0],"size":900}}"#,
    ];

    const STARTED_IN_VERSION_3: &str = r#"{"started":{"game":"bulls","code":"0937","limit":20}}"#;

    fn page(changes: &[&str]) -> String {
        let entries: Vec<_> = changes.iter().map(|change| format!("[5,{change}]")).collect();
        format!("[{}]", entries.join(","))
    }

    #[test]
    fn every_variant_is_pinned() {
        pin::<ChangeRecord>(&[EXAMPLES, &[STARTED_IN_VERSION_3]].concat());
        pin_words::<ScoringRecord>(
            "entrants_below first_round_size pairs players_present records solves",
        );
        pin_words::<RoomKindRecord>("race strangers friends");
        pin_words::<ReasonRecord>("solved tries time nearer lot forfeit moved persisted connected");
        pin_words::<PauseRecord>("host restart store");
        pin_words::<StrengthRecord>("easy medium hard");
    }

    #[test]
    fn every_change_is_written_as_it_was_read() {
        let journal = decode_journal([page(EXAMPLES).as_bytes()]).unwrap();
        assert_eq!(encode_page(&journal).unwrap(), page(EXAMPLES));
    }

    #[test]
    fn a_room_from_version_3_gets_its_format() {
        let format =
            |changes| decode_journal([page(changes).as_bytes()]).map(|it| it[0].change.clone());
        assert_eq!(format(&EXAMPLES[1..4]).unwrap(), Change::Opened(RoomKind::Hosted));
        assert_eq!(format(&EXAMPLES[1..2]).unwrap(), Change::Opened(RoomKind::Strangers));
        assert!(format(&EXAMPLES[2..]).is_err() && format(&[]).is_err());
    }
}
