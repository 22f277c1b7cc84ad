//! The effects that take a connection into a room and out of it.

use bullpen_core::games::classic::StorageRequest;
use bullpen_core::protocol::{ErrorCode, Name, Refusal, RoomCode, Token};
use bullpen_core::room::{
    Challenger, Content, ExportOptions, ExportRequest, HostOptions, Role, RoomRequest, Settings,
};
use bullpen_core::session::{Effect, RoomEntry};

use super::Driver;
use crate::server::exports::ExportJob;
use crate::server::rooms::Admission;

impl Driver {
    /// Counts an effect against the rates of the connection's address, and returns whether it must
    /// be slowed.
    pub(in crate::server) fn charge_address_for(&self, effect: &Effect) -> bool {
        let enter = |&code, takes_seat| {
            self.address.count_entry(code, self.rooms.is_loaded(code), takes_seat)
        };
        match effect {
            Effect::Watch(code) | Effect::WatchClosed(code, _) => enter(code, false),
            Effect::Enter(RoomEntry::Join(code, _), _) => enter(code, true),
            Effect::Enter(..) => self.address.count_new_room(),
            Effect::Keep(_, None) | Effect::ClassicStorage(StorageRequest::Keep(_, None)) => {
                self.address.count_kept_game()
            }
            _ => false,
        }
    }

    /// Sends a request to the room that the player is in. The reply comes through `listen`.
    pub(super) fn ask_room(&mut self, request: RoomRequest) -> Result<(), Refusal> {
        let no_room =
            || ErrorCode::NoRoom.because("You are not in a room. Type JOIN, HOST or RACE.");
        self.room.as_mut().ok_or_else(no_room)?.send(request);
        Ok(())
    }

    pub(super) async fn take_place(
        &mut self,
        entry: RoomEntry,
        token: Option<Token>,
    ) -> Result<(), Refusal> {
        match entry {
            RoomEntry::Host(options) => self.host(*options, token).await,
            RoomEntry::Join(code, name) => self.enter(code, RoomRequest::Join(name, token)).await,
            RoomEntry::Race(options, rival, name) => {
                let wants_countdown = self.screen.is_some();
                self.race(*options, Challenger { name, token, rival, wants_countdown }).await
            }
        }
    }

    /// Returns to the place that has this code, if an earlier copy of the command took one.
    pub(super) async fn take_place_once(
        &mut self,
        entry: RoomEntry,
        token: Token,
    ) -> Result<(), Refusal> {
        let _permit = self.rooms.wait_for_copies(token).await;
        let found = self.find_room(Some(token)).await?;
        let (token, found) = match (&entry, found) {
            // Before 0.3.0 a seat's code came from the key alone, and such a seat is still found.
            (RoomEntry::Join(wanted, _), Some((room, Role::Seat(_)))) if room == *wanted => {
                (token, found)
            }
            (&RoomEntry::Join(room, _), _) => {
                (token.in_room(room), self.find_room(Some(token.in_room(room))).await?)
            }
            _ => (token, found),
        };
        match found {
            Some((room, role)) => self.enter(room, RoomRequest::Reenter(role, token)).await,
            None => self.take_place(entry, Some(token)).await,
        }
    }

    /// The room and the role that a code is for.
    pub(super) async fn find_room(
        &mut self,
        code: Option<Token>,
    ) -> Result<Option<(RoomCode, Role)>, Refusal> {
        let Some(code) = code else { return Ok(None) };
        Ok(self.services.store.read(move |it| it.find_room_token(code.hash())).await?)
    }

    pub(super) async fn export(
        &mut self,
        code: Option<Token>,
        options: ExportOptions,
    ) -> Result<(), Refusal> {
        let Some((room, Role::Host)) = self.find_room(code).await? else {
            self.delay_after_wrong_code().await;
            return Err(ErrorCode::BadResume
                .because("No room has that host code. Check it, and try again."));
        };
        self.ask_from_outside(room, RoomRequest::Export(options)).await
    }

    pub(super) fn queue_export(&mut self, request: ExportRequest) {
        let (services, address) = (self.services.clone(), self.address.clone());
        self.export = Some(Box::new(ExportJob { request, services, address }));
    }

    /// Asks a room one question without entering it, and passes on the reply.
    pub(super) async fn ask_from_outside(
        &mut self,
        code: RoomCode,
        request: RoomRequest,
    ) -> Result<(), Refusal> {
        let (_, reply) = self.rooms.request_entry(code, request, &self.address).await?;
        match reply.content {
            Content::Export(request) => self.queue_export(request),
            _ => reply.message().into_iter().for_each(|reply| self.session.send(reply)),
        }
        Ok(())
    }

    async fn host(&mut self, options: HostOptions, token: Option<Token>) -> Result<(), Refusal> {
        self.session.require_free_to_leave()?;
        let title = options.title.clone();
        let settings = Settings::default().with(options)?;
        if settings.game != settings.game.without_puzzle() {
            // A bad puzzle is better found now than with the class waiting.
            self.services.deal(self.origin(), settings.game.clone()).await?;
        }
        let admission = self.rooms.host(settings, title, token, &self.address).await?;
        self.move_to(admission).await;
        Ok(())
    }

    pub(super) async fn enter(
        &mut self,
        code: RoomCode,
        request: RoomRequest,
    ) -> Result<(), Refusal> {
        if let Some(room) = self.room.as_mut().filter(|room| room.code() == code) {
            room.send(request);
            return Ok(());
        }
        self.session.require_free_to_leave()?;
        let admission = self.rooms.request_entry(code, request, &self.address).await?;
        self.move_to(admission).await;
        Ok(())
    }

    async fn race(&mut self, options: HostOptions, challenger: Challenger) -> Result<(), Refusal> {
        self.session.require_free_to_leave()?;
        if challenger.name.as_ref().is_some_and(Name::is_offensive) {
            return Err(Name::refuse_offensive());
        }
        let settings = Settings::default().with(options)?;
        let admission = self.rooms.pair(settings, challenger, &self.address).await?;
        self.move_to(admission).await;
        Ok(())
    }

    /// The present room is left only once another has let the connection in.
    async fn move_to(&mut self, (room, reply): Admission) {
        self.leave_room().await;
        self.address.remember(room.code());
        self.room = Some(room);
        self.session.receive(&reply);
    }

    /// Gives up every role in the present room, passing on the events that came before.
    pub(super) async fn leave_room(&mut self) {
        let Some(mut room) = self.room.take() else { return };
        room.send(RoomRequest::Quit);
        while let Ok(delivery) = room.next().await
            && delivery.is_event()
        {
            self.session.receive(&delivery);
        }
    }
}
