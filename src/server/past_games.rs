//! Answers questions about the rounds that have ended. A room keeps only its latest games in
//! memory, so the rest come from a replay of its journal.

use std::sync::Arc;

use bullpen_core::games::Response;
use bullpen_core::message::Message;
use bullpen_core::protocol::{Refusal, RoomCode};
use bullpen_core::room::{Deck, DeckRequest, PastGameRequest, Round};

use super::Services;
use super::limits::{Address, Work};
use super::workers::{Asker, Origin, Workers};
use crate::store::{ReadFailure, ReadPages, StoredRoom};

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

/// The slides that a host has asked for with `WALL`.
pub async fn make_deck(
    mut request: Box<DeckRequest>,
    services: Arc<Services>,
    address: Arc<Address>,
) -> Result<Deck, Refusal> {
    // An address has few of these jobs waiting for a worker, so they can share a class's queue.
    let (room, origin) = (request.room, (address.ip, Asker::Class));
    let _permits = address.wait_for(Work::SmallExport, Some(room)).await;
    let round = match request.games.take() {
        Some(round) => round,
        None => replay_round(&services, origin, room, request.round).await?,
    };
    services.slow_workers.run(origin, move || request.make(&round)).await
}

/// A round with all its games.
pub async fn replay_round(
    services: &Services,
    origin: Origin,
    room: RoomCode,
    number: u32,
) -> Result<Round, Refusal> {
    replay(services, &services.journal_worker, origin, room, move |stored, read| {
        let failure = ReadFailure::default();
        let round = stored.rounds(read, &failure)?.find(|it| it.number == number);
        failure.check()?;
        round.ok_or_else(|| RoomCode::missing(&room.to_string()))
    })
    .await
}

/// Finds a room in the store, and has one of `workers` do `work` on its journal.
pub async fn replay<T: Send + 'static>(
    services: &Services,
    workers: &Workers,
    origin: Origin,
    room: RoomCode,
    work: impl FnOnce(&StoredRoom, &ReadPages) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let stored = services.store.read(move |it| it.room(room)).await?;
    let stored = stored.ok_or_else(|| RoomCode::missing(&room.to_string()))?;
    let read = services.store.page_reader();
    workers.run(origin, move || work(&stored, &read)).await
}
