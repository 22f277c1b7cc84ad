//! Runs one connection's session: performs its effects, and passes its room's messages back to it.

mod assignments;
mod kept_games;
mod rooms;
mod screen;

use std::future::{pending, poll_fn};
use std::net::IpAddr;
use std::sync::Arc;

use bullpen_core::games::Question;
use bullpen_core::message::{Event, Message, Output, Reply};
use bullpen_core::protocol::{Cause, ErrorCode, Line, Refusal, Token};
use bullpen_core::room::{Content, Delivery, LargeExport, Presence, RoomRequest};
use bullpen_core::session::{Effect, Protocol, Session, parse};
use futures::future::{BoxFuture, OptionFuture};

use self::kept_games::first_lost;
use self::screen::OpenScreen;
use super::Services;
use super::owners::Ownership;
use super::peers::{Peer, PeerTurns};
use super::rooms::{RoomHandle, Rooms};

/// Whether a connection goes on after an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Close,
}

/// Why the server is closing a connection that is still sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eviction {
    TooSlow,
    /// The player has been told.
    Replaced,
}

/// A reply that the coach has yet to give.
struct PendingAnswer {
    answer: BoxFuture<'static, Result<Message, Refusal>>,
    wait: Wait,
}

/// What happens around a question while the coach works on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    /// A hint in a round. The next move goes to the room at once, so that it is timed when it was
    /// typed, and all that the room sends is held back until the hint has been given.
    HoldsEvents,
    /// Events arrive, and later lines wait.
    HoldsLines,
    /// A round has started since. The next line drops the question, and does not wait.
    Outdated,
}

/// All that a connection loop knows of a player. It owns their [`Session`] and their handle on a room.
///
/// The loop gives it each line with [`handle`](Self::handle), once it [`accepts`](Self::accepts) that,
/// and has it [`perform`](Self::perform) any effect. Between lines it awaits
/// [`listen`](Self::listen). After any of those, it sends the [`output`](Self::output).
pub struct Driver {
    session: Session,
    services: Arc<Services>,
    rooms: Arc<Rooms>,
    peer: Peer,
    room: Option<RoomHandle>,
    /// A reply that the connection has yet to make from the store.
    export: Option<Box<LargeExport>>,
    coach: Option<PendingAnswer>,
    screen: Option<Box<OpenScreen>>,
    /// The kept games that the session holds: its solo game, and one in the classic menu.
    owned: Vec<Ownership>,
    login: Option<Token>,
    rooms_asked: u16,
    games_kept: u16,
    wrong_codes: u8,
}

impl Driver {
    pub(super) fn new(
        services: Arc<Services>,
        rooms: Arc<Rooms>,
        peer: Peer,
        protocol: Protocol,
    ) -> Self {
        Self {
            session: Session::new(protocol),
            services,
            rooms,
            peer,
            room: None,
            export: None,
            coach: None,
            screen: None,
            owned: Vec::new(),
            login: None,
            rooms_asked: 0,
            games_kept: 0,
            wrong_codes: 0,
        }
    }

    /// Answers a line, or sends it to the room, or returns the effect that it needs.
    #[inline]
    pub fn handle(&mut self, line: Line) -> Option<Effect> {
        if let Some(open) = &mut self.screen {
            open.screen.type_line(line, self.session.output());
            return None;
        }
        if self.session.is_short_of_memory {
            self.count_memory(0);
        }
        let effect = self.session.handle(line, &mut rand::rng());
        self.send_room_request();
        effect
    }

    #[inline]
    fn send_room_request(&mut self) {
        self.release_kept_games();
        match (self.session.take_room_request(), &mut self.room) {
            (Some(request), Some(room)) => room.send(request),
            (Some(_), None) => {
                let refusal =
                    ErrorCode::NoRoom.because("You are not in a room. Type JOIN, HOST or RACE.");
                self.session.send(&refusal.into());
            }
            (None, _) => {}
        }
    }

    /// Answers Ctrl-C.
    pub fn interrupt(&mut self) {
        self.screen.iter_mut().for_each(|open| open.screen.interrupt());
        self.session.interrupt();
    }

    pub fn output(&mut self) -> &mut Output {
        self.session.output()
    }

    pub fn services(&self) -> Arc<Services> {
        self.services.clone()
    }

    pub fn address(&self) -> IpAddr {
        self.peer.address
    }

    pub fn turns(&self) -> &PeerTurns {
        &self.peer.turns
    }

    /// Whether a reply must be rendered in parts before the next line is handled.
    pub fn has_backlog(&mut self) -> bool {
        self.export.is_some() || self.output().has_backlog()
    }

    pub fn take_export(&mut self) -> Option<LargeExport> {
        self.export.take().map(|export| *export)
    }

    /// Ends the session, keeping any seat, and returns what has yet to be sent.
    pub fn into_output(mut self) -> Output {
        self.close_screen(true);
        std::mem::take(self.output())
    }

    /// Counts what the connection holds against its address, and returns whether that is within
    /// the limits. Until it is, a long solo game takes no move.
    pub fn count_memory(&mut self, besides: usize) -> bool {
        let screen = self.screen.as_ref().map_or(0, |open| open.screen.memory());
        let fits = self.peer.memory.hold(self.session.memory() + screen + besides, 1);
        self.session.is_short_of_memory = !fits;
        fits
    }

    pub fn is_in_room(&self) -> bool {
        self.room.is_some()
    }

    /// Whether [`listen`](Self::listen) could ever return.
    pub fn is_listening(&self) -> bool {
        self.is_in_room() || self.coach.is_some() || !self.owned.is_empty()
    }

    /// Whether this line may be handled now, or must wait for the reply to an earlier one.
    pub fn accepts(&mut self, line: &Line) -> bool {
        if self.has_screen() {
            return self.accepts_key();
        }
        self.is_ready(|session| {
            let command = line.clone().ok().and_then(parse).and_then(Result::ok);
            command.is_some_and(|command| session.is_for_game_in_room(&command))
        })
    }

    fn is_ready(&mut self, is_for_game_in_room: impl FnOnce(&Session) -> bool) -> bool {
        match self.coach.as_ref().map(|it| it.wait) {
            _ if self.awaits_room() => false,
            None => true,
            Some(Wait::HoldsEvents) => self.is_in_room() && is_for_game_in_room(&self.session),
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
    pub fn is_busy(&self) -> bool {
        self.coach.is_some() || self.awaits_room()
    }

    fn awaits_room(&self) -> bool {
        self.room.as_ref().is_some_and(RoomHandle::is_awaiting_reply)
    }

    /// Passes the next message from the room or the coach to the session. It is safe to cancel.
    pub async fn listen(&mut self) -> Result<(), Eviction> {
        let holds_events = self.coach.as_ref().is_some_and(|it| it.wait == Wait::HoldsEvents);
        let may_tick = self.is_in_room() && !self.is_busy();
        let screen = self.screen.as_mut().filter(|open| may_tick && open.screen.needs_ticks());
        let answer = OptionFuture::from(self.coach.as_mut().map(|it| &mut it.answer));
        let room = self.room.as_mut().filter(|_| !holds_events);
        tokio::select! {
            biased;
            Some(answer) = answer => {
                self.coach = None;
                self.session.send(&answer.unwrap_or_else(Message::from));
                Ok(())
            }
            Some(delivery) = OptionFuture::from(room.map(RoomHandle::next)) => {
                self.receive(delivery.or(Err(Eviction::TooSlow))?)
            }
            Some(code) = OptionFuture::from(first_lost(&self.owned)) => self.lose_kept_game(code),
            Some(_) = OptionFuture::from(screen.map(|open| poll_fn(|it| open.ticks.poll_tick(it)))) => {
                self.screen.iter_mut().for_each(|open| open.screen.tick());
                Ok(())
            }
            else => pending().await,
        }
    }

    fn receive(&mut self, delivery: Delivery) -> Result<(), Eviction> {
        let presence = delivery.presence;
        if self
            .room
            .take_if(|room| presence == Presence::Outside && !room.is_awaiting_reply())
            .is_some()
        {
            self.peer.leave();
        }
        match &delivery.content {
            Content::LargeExport(export) => self.export = Some(Box::new(*export)),
            Content::Message(message) if matches!(message.event(), Some(Event::Finish(_))) => {
                self.peer.use_place()
            }
            _ => {}
        }
        if let Some(coach) = &mut self.coach
            && presence == Presence::Playing
            && matches!(delivery.event(), Some(Event::Start(_)))
        {
            coach.wait = Wait::Outdated;
        }
        if let Some(question) = self.session.receive(delivery) {
            let is_hint = matches!(*question, Question::Hint(_));
            self.ask_coach(question, if is_hint { Wait::HoldsEvents } else { Wait::HoldsLines });
        }
        if presence == Presence::Replaced { Err(Eviction::Replaced) } else { Ok(()) }
    }

    fn ask_coach(&mut self, question: Box<Question>, wait: Wait) {
        let (services, address) = (self.services.clone(), self.peer.address);
        let answer = Box::pin(async move { services.ask_coach(address, question).await });
        self.coach = Some(PendingAnswer { answer, wait });
    }

    /// Performs an effect. Its reply is then in the output, or will come from [`listen`](Self::listen).
    pub async fn perform(&mut self, effect: Effect) -> Flow {
        let closes = matches!(effect, Effect::Quit | Effect::HangUp);
        if let Err(refusal) = self.try_perform(effect).await {
            self.session.send(&refusal.into());
        }
        self.release_kept_games();
        if closes { Flow::Close } else { Flow::Continue }
    }

    async fn try_perform(&mut self, effect: Effect) -> Result<(), Refusal> {
        match effect {
            Effect::Quit => {
                self.leave_room().await;
                self.session.send(&Reply::Bye.into());
            }
            Effect::HangUp => {}
            // A connection that can carry a screen opens it itself.
            Effect::OpenScreen(_) => {
                return Err(
                    ErrorCode::NotAllowed.because("PLAY is for a terminal, on the line port.")
                );
            }
            Effect::Deal(options) => {
                let puzzle = self.services.deal(self.peer.address, options.clone()).await?;
                self.session.begin(puzzle, &options);
            }
            Effect::ListPuzzles(page) => {
                let list = self
                    .services
                    .with_puzzles(self.peer.address, move |it| Ok(it.open()?.list(page)))
                    .await?;
                self.session.send(&list.into());
            }
            Effect::AskCoach(question) => self.ask_coach(question, Wait::HoldsLines),
            Effect::SaveMove(unsaved) => {
                let outcome = self.save_move(&unsaved).await;
                if let Some(question) = self.session.finish_move(*unsaved, outcome) {
                    self.ask_coach(question, Wait::HoldsLines);
                }
            }
            Effect::Keep(game, code) => {
                let code = self.keep(game, code).await?;
                self.session.kept(code);
            }
            Effect::Resume(code) => self.resume(code).await?,
            Effect::ClassicStorage(request) => {
                let outcome = self.serve_classic(request).await;
                self.session.finish_request(outcome);
            }
            Effect::Login(token) => self.log_in(token).await?,
            Effect::Score => self.score().await?,
            Effect::Graded(command) => self.graded(command).await?,
            Effect::Peek(code) => self.peek(code).await?,
            Effect::Enter(entry, None) => self.take_place(entry, None).await?,
            Effect::Enter(entry, Some(token)) => self.take_place_once(entry, token).await?,
            Effect::Export(code, table, format) => self.export(code, table, format).await?,
            Effect::Watch(code) => self.enter(code, RoomRequest::Watch).await?,
        }
        Ok(())
    }
}
