//! Finds the game of an old round by replaying its room's journal.

use std::sync::Arc;

use bullpen_core::games::Response;
use bullpen_core::message::Message;
use bullpen_core::protocol::{Refusal, RoomCode};
use bullpen_core::room::{PastGameRequest, Round};

use super::Services;
use super::limits::{Address, Work};
use super::workers::{Asker, Origin};
use crate::store::ReadFailure;

/// The reply to `HISTORY round=` or `REVIEW round=`.
pub async fn answer(
    request: PastGameRequest,
    services: Arc<Services>,
    address: Arc<Address>,
) -> Result<Message, Refusal> {
    let (room, origin) = (request.room, (address.ip, Asker::SmallRoom));
    let _permits = address.wait_for(Work::SmallExport, Some(room)).await;
    let round = replay_round(&services, origin, room, request.round).await?;
    match request.answer(&round)? {
        Response::Now(reply) => Ok(reply),
        Response::Later(question) => services.ask_coach(origin, question).await,
    }
}

/// A round with all its games.
pub async fn replay_round(
    services: &Services,
    origin: Origin,
    room: RoomCode,
    number: u32,
) -> Result<Round, Refusal> {
    let missing = move || RoomCode::missing(&room.to_string());
    let stored = services.store.read(move |it| it.room(room)).await?.ok_or_else(missing)?;
    let read = services.store.page_reader();
    let replay = move || {
        let failure = ReadFailure::default();
        let round = stored.rounds(&read, &failure)?.find(|it| it.number == number);
        failure.check()?;
        round.ok_or_else(missing)
    };
    services.journal_worker.run(origin, replay).await
}
