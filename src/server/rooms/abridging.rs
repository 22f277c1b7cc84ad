//! Abridges a kept room's journal after each match, so that the room loads quickly all year.

use std::sync::Arc;

use bullpen_core::protocol::{Refusal, RoomCode};
use bullpen_core::room::Room;
use tokio::task::JoinHandle;

use crate::server::Services;
use crate::server::workers::Origin;
use crate::store::JournalCursor;

#[derive(Default)]
pub struct Abridging {
    /// The latest job, and how many rounds the room had when it began.
    latest: Option<(JoinHandle<()>, usize)>,
}

impl Abridging {
    /// Starts a job if a match has ended since the last. `end` is the end of the saved journal.
    pub fn follow(
        &mut self,
        room: &Room,
        end: JournalCursor,
        services: &Arc<Services>,
        origin: Origin,
    ) {
        let (state, rounds) = (room.state(), room.state().rounds().len());
        let is_due = state.is_kept()
            && state.is_large()
            && state.finished_match().is_some()
            && room.unsaved().is_empty()
            && self.latest.as_ref().is_none_or(|(job, then)| job.is_finished() && *then < rounds);
        if is_due {
            let (code, services) = (room.code(), services.clone());
            let job = tokio::spawn(async move {
                // The journal itself is whole, and the next job covers these pages too.
                if let Err(error) = abridge(&services, origin, code, end).await {
                    tracing::warn!(room = %code, ?error, "a journal cannot be abridged");
                }
            });
            self.latest = Some((job, rounds));
        }
    }
}

async fn abridge(
    services: &Services,
    origin: Origin,
    code: RoomCode,
    end: JournalCursor,
) -> Result<(), Refusal> {
    let Some(mut stored) = services.store.read(move |it| it.room(code)).await? else {
        return Ok(());
    };
    stored.cursor = end;
    let read = services.store.page_reader();
    if let Some(part) =
        services.journal_worker.run(origin, move || Ok(stored.abridge(&read)?)).await?
    {
        services.write(origin, move |it| it.save_abridged(&part)).await?;
    }
    Ok(())
}
