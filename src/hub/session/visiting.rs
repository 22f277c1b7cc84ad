//! The errands that take a connection into a room and out of it.

use super::Session;
use crate::hub::link::Link;
use crate::hub::outbox::Overflow;
use crate::protocol::{Fault, Message, Name, Refusal, RoomCode};
use crate::race::{Ask, Delivery, Settings};

/// The most rooms that one connection may ask to enter, so that it can neither use them up nor go
/// through every code.
const MAX_VISITS: u16 = 1000;

impl Session {
    pub(super) async fn host(&mut self, settings: Settings) -> Result<(), Refusal> {
        self.count_visit()?;
        let granted = knock(self.hub.open_room(settings).await?, Ask::Host).await?;
        self.enter(granted).await;
        Ok(())
    }

    pub(super) async fn visit(&mut self, code: RoomCode, ask: Ask) -> Result<(), Refusal> {
        self.count_visit()?;
        if let Some(link) = self.link.as_mut().filter(|link| link.code() == code) {
            link.ask(ask);
            return Ok(());
        }
        self.player.require_freedom()?;
        let granted = knock(self.hub.link(code)?, ask).await?;
        self.enter(granted).await;
        Ok(())
    }

    pub(super) async fn race(&mut self, name: Option<Name>) -> Result<(), Refusal> {
        self.count_visit()?;
        if name.as_ref().is_some_and(Name::is_offensive) {
            return Err(Name::refuse_offensive());
        }
        let (hub, ask) = (self.hub.clone(), Ask::Pair(name));
        let mut open_race = hub.open_race.lock().await;
        let granted = if let Some(link) = open_race.and_then(|code| hub.link(code).ok())
            && let Ok(granted) = knock(link, ask.clone()).await
        {
            granted
        } else {
            knock(hub.open_room(Settings::default()).await?, ask).await?
        };
        *open_race = Some(granted.0.code());
        drop(open_race);
        self.enter(granted).await;
        Ok(())
    }

    /// The present room is left only once another has granted a place.
    async fn enter(&mut self, (link, reply): (Link, Delivery)) {
        self.leave().await;
        self.link = Some(link);
        self.player.receive(reply);
    }

    /// Gives up every role in the present room, passing on the events that came before.
    pub(super) async fn leave(&mut self) {
        let Some(mut link) = self.link.take() else { return };
        link.ask(Ask::Quit);
        while let Ok(delivery) = link.next().await
            && delivery.is_event()
        {
            self.player.receive(delivery);
        }
    }

    fn count_visit(&mut self) -> Result<(), Refusal> {
        if self.visits >= MAX_VISITS {
            let prose = format!("One connection may ask for {MAX_VISITS} rooms. Connect again.");
            return Err(Fault::LimitReached.because(prose));
        }
        self.visits += 1;
        Ok(())
    }
}

/// Asks a room for a place, and returns its reply if it grants one.
async fn knock(mut link: Link, ask: Ask) -> Result<(Link, Delivery), Refusal> {
    link.ask(ask);
    let too_busy =
        |Overflow| Fault::LimitReached.because("The room is too busy to follow. Try again.");
    let reply = link.next().await.map_err(too_busy)?;
    reply.message().and_then(Message::as_refusal).map_or(Ok((link, reply)), Err)
}
