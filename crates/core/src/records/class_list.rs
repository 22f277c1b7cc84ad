//! The record of a room's class list, which is stored beside its journal.

use serde::{Deserialize, Serialize};

use super::{Result, damaged};
use crate::protocol::Name;
use crate::room::{Change, Pupil, RoomState, SeatId, Time};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PupilRecord {
    seat: u32,
    name: String,
    #[serde(deserialize_with = "Option::deserialize")]
    full_name: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    student: Option<String>,
    salt: u64,
}

pub fn encode_class_list(state: &RoomState) -> Result<String> {
    let record = |(seat, pupil): (&SeatId, &Pupil)| {
        let Pupil { name, full_name, student, salt } = pupil.clone();
        PupilRecord { seat: seat.0, name: name.to_string(), full_name, student, salt }
    };
    Ok(serde_json::to_string(&state.seats().pupils().iter().map(record).collect::<Vec<_>>())?)
}

/// Gives the pupils of a replayed journal their names.
pub fn apply_class_list(json: &str, state: &mut RoomState) -> Result<()> {
    for PupilRecord { seat, name, full_name, student, salt } in
        serde_json::from_str::<Vec<_>>(json)?
    {
        let name = Name::stored(name).ok_or_else(|| damaged("it holds a bad name"))?;
        let pupil = Box::new(Pupil { name, full_name, student, salt });
        let change = Change::Identified(SeatId(seat), Some(pupil));
        state.apply(&change, Time::ZERO).or(Err(damaged("a pupil has no seat")))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_list_is_written_as_it_was_read() {
        let list = r#"[{"seat":0,"name":"Zoë","full_name":"Lee, Zoë","student":null,"salt":7}]"#;
        let mut state = RoomState::default();
        assert!(apply_class_list(list, &mut state).is_err());
        state.apply(&Change::Added, Time::ZERO).unwrap();
        apply_class_list(list, &mut state).unwrap();
        assert_eq!(encode_class_list(&state).unwrap(), list);
    }
}
