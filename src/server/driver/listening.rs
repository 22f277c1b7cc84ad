//! What reaches a player between their lines: the room's messages, the coach's answers, a screen's
//! ticks, and the news that a kept game was resumed somewhere else.

use std::future::{pending, poll_fn};
use std::sync::Arc;

use bullpen_core::games::Question;
use bullpen_core::message::{Event, Message};
use bullpen_core::protocol::{Cause, Refusal};
use bullpen_core::room::{
    Content, Deck, DeckRequest, Delivery, HostCommand, PastGameRequest, Presence, RoomRequest,
    WallCommand,
};
use bullpen_core::session::Session;
use futures::future::{BoxFuture, OptionFuture};
use futures::{FutureExt, TryFutureExt};

use super::kept_games::first_lost;
use super::{Driver, Eviction};
use crate::server::past_games;
use crate::server::rooms::RoomHandle;

/// A reply that the coach, or a search of the journal, has yet to give.
pub(super) struct PendingAnswer {
    answer: BoxFuture<'static, Result<Answer, Refusal>>,
    pub wait: Wait,
}

enum Answer {
    Reply(Message),
    /// Slides for the wall. They go to the room, which gives the reply.
    Deck(Deck),
}

/// What has to wait while the coach works on a question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// The question is a hint in a round. The next move goes to the room at once, so that the hint
    /// costs the player no time. The room's messages wait, so that the replies stay in order.
    HoldsEvents,
    /// Later lines wait, and the room's events still arrive.
    HoldsLines,
    /// Nothing waits, because a new round has started. The next line cancels the question.
    Outdated,
}

impl Driver {
    /// Waits for the next message from outside, and passes it to the session. It is safe to cancel.
    pub async fn listen(&mut self) -> Result<(), Eviction> {
        if !self.is_listening() {
            return pending().await;
        }
        let holds_events = self.coach.as_ref().is_some_and(|it| it.wait == Wait::HoldsEvents);
        let may_tick = self.is_in_room() && !self.is_busy();
        let screen = self.screen.as_mut().filter(|open| may_tick && open.screen.needs_ticks());
        let answer = OptionFuture::from(self.coach.as_mut().map(|it| &mut it.answer));
        let room = self.room.as_mut().filter(|_| !holds_events);
        tokio::select! {
            biased;
            Some(answer) = answer => {
                self.coach = None;
                if let Err(refusal) = answer.and_then(|it| self.pass_on(it)) {
                    self.session.send(&refusal.into());
                }
                Ok(())
            }
            Some(delivery) = OptionFuture::from(room.map(RoomHandle::next)) => {
                self.receive(delivery.or(Err(Eviction::TooSlow))?)
            }
            Some(code) = first_lost(&self.owned) => self.lose_kept_game(code),
            Some(_) = OptionFuture::from(screen.map(|open| poll_fn(|it| open.ticks.poll_tick(it)))) => {
                self.screen.iter_mut().for_each(|open| open.screen.tick());
                Ok(())
            }
            else => pending().await,
        }
    }

    /// Takes every message that is waiting, so that one write can carry them all.
    pub fn catch_up(&mut self) -> Result<(), Eviction> {
        while self.is_listening()
            && let Some(outcome) = self.listen().now_or_never()
        {
            outcome?;
        }
        Ok(())
    }

    /// Whether a message can arrive from a room, from the coach or about a kept game. This is false
    /// while an export is waiting to be sent, so that no later message overtakes the export.
    fn is_listening(&self) -> bool {
        let has_sender = self.is_in_room() || self.coach.is_some() || !self.owned.is_empty();
        has_sender && self.export.is_none()
    }

    fn receive(&mut self, delivery: Delivery) -> Result<(), Eviction> {
        let presence = delivery.presence;
        if presence == Presence::Outside && !self.awaits_room() {
            self.room = None;
        }
        if let Some(coach) = &mut self.coach
            && presence == Presence::Playing
            && let Some(Event::Start(_)) = delivery.event()
        {
            coach.wait = Wait::Outdated;
        }
        self.session.receive(&delivery);
        match delivery.content {
            Content::Message(_) | Content::Standings(_) => {}
            Content::Export(request) => self.queue_export(request),
            Content::PastGame(request) => self.look_up(*request),
            Content::Deck(request) => self.make_deck(request),
            Content::Question(question) => {
                let is_hint = matches!(*question, Question::Hint(_));
                self.ask_coach(
                    question,
                    if is_hint { Wait::HoldsEvents } else { Wait::HoldsLines },
                );
            }
        }
        if presence == Presence::Replaced { Err(Eviction::Replaced) } else { Ok(()) }
    }

    pub(super) fn ask_coach(&mut self, question: Box<Question>, wait: Wait) {
        let (services, origin) = (self.services.clone(), self.origin());
        let answer =
            async move { services.ask_coach(origin, question).await.map(Answer::Reply) }.boxed();
        self.coach = Some(PendingAnswer { answer, wait });
    }

    fn look_up(&mut self, request: PastGameRequest) {
        let answer = past_games::answer(request, self.services.clone(), self.address.clone());
        let answer = answer.map_ok(Answer::Reply).boxed();
        self.coach = Some(PendingAnswer { answer, wait: Wait::HoldsLines });
    }

    fn make_deck(&mut self, request: Box<DeckRequest>) {
        let deck = past_games::make_deck(request, self.services.clone(), self.address.clone());
        let answer = deck.map_ok(Answer::Deck).boxed();
        self.coach = Some(PendingAnswer { answer, wait: Wait::HoldsLines });
    }

    fn pass_on(&mut self, answer: Answer) -> Result<(), Refusal> {
        match answer {
            Answer::Reply(reply) => self.session.send(&reply),
            Answer::Deck(deck) => {
                let command = HostCommand::Wall(WallCommand::PutUp(Arc::new(deck)));
                self.ask_room(RoomRequest::Manage(command))?;
            }
        }
        Ok(())
    }

    /// Cancels a question to the coach that a new round has made out of date. Returns whether the
    /// next command may be carried out now, or must wait for the reply to an earlier one.
    pub(super) fn make_way(&mut self, may_run_during_hint: impl FnOnce(&Session) -> bool) -> bool {
        match self.coach.as_ref().map(|it| it.wait) {
            _ if self.awaits_room() || self.export.is_some() => false,
            None => true,
            Some(Wait::HoldsEvents) => self.is_in_room() && may_run_during_hint(&self.session),
            Some(Wait::HoldsLines) => false,
            Some(Wait::Outdated) => {
                self.coach = None;
                let refusal =
                    Cause::RoundStarted.because("A round has started, so the coach has stopped.");
                self.session.send(&refusal.into());
                true
            }
        }
    }

    /// Whether a line is still with the room or the coach.
    pub(super) fn is_busy(&self) -> bool {
        self.coach.is_some() || self.awaits_room()
    }

    pub(super) fn awaits_room(&self) -> bool {
        self.room.as_ref().is_some_and(RoomHandle::is_awaiting_reply)
    }
}
