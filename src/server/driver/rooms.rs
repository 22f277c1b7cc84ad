//! The effects that take a connection into a room and out of it.

use super::Driver;
use crate::protocol::{ErrorCode, Name, Refusal, RoomCode};
use crate::room::{HostOptions, RoomRequest, Settings};
use crate::server::rooms::Admission;

/// The most rooms that one connection may ask to enter, so that it can neither use them up nor go
/// through every code.
const MAX_ROOMS_ASKED: u16 = 1000;

impl Driver {
    pub(super) async fn host(&mut self, options: HostOptions) -> Result<(), Refusal> {
        let settings = Settings::default().with(options)?;
        // A bad puzzle is better found now than with the class waiting.
        self.services.deal(settings.game.clone()).await?;
        self.count_request()?;
        let admission = self.rooms.host(settings).await?;
        self.move_to(admission).await;
        Ok(())
    }

    pub(super) async fn enter(
        &mut self,
        code: RoomCode,
        request: RoomRequest,
    ) -> Result<(), Refusal> {
        self.count_request()?;
        if let Some(room) = self.room.as_mut().filter(|room| room.code() == code) {
            room.send(request);
            return Ok(());
        }
        self.session.require_free_to_leave()?;
        let admission = self.rooms.request_entry(code, request).await?;
        self.move_to(admission).await;
        Ok(())
    }

    pub(super) async fn race(&mut self, name: Option<Name>) -> Result<(), Refusal> {
        self.count_request()?;
        if name.as_ref().is_some_and(Name::is_offensive) {
            return Err(Name::refuse_offensive());
        }
        let admission = self.rooms.pair(name).await?;
        self.move_to(admission).await;
        Ok(())
    }

    /// The present room is left only once another has let the connection in.
    async fn move_to(&mut self, (room, reply): Admission) {
        self.leave_room().await;
        self.room = Some(room);
        self.session.receive(reply);
    }

    /// Gives up every role in the present room, passing on the events that came before.
    pub(super) async fn leave_room(&mut self) {
        let Some(mut room) = self.room.take() else { return };
        room.send(RoomRequest::Quit);
        while let Ok(delivery) = room.next().await
            && delivery.is_event()
        {
            self.session.receive(delivery);
        }
    }

    fn count_request(&mut self) -> Result<(), Refusal> {
        if self.rooms_asked >= MAX_ROOMS_ASKED {
            let prose =
                format!("One connection may ask for {MAX_ROOMS_ASKED} rooms. Connect again.");
            return Err(ErrorCode::LimitReached.because(prose));
        }
        self.rooms_asked += 1;
        Ok(())
    }
}
