//! Runs one connection's session, and connects it to the rooms, the store and the workers.

mod assignments;
mod effects;
mod kept_games;
mod listening;
mod rooms;
mod screen;

use std::sync::Arc;

use bullpen_core::limits::LIMITS;
use bullpen_core::message::Output;
use bullpen_core::protocol::Line;
use bullpen_core::session::{Effect, Protocol, Session, parse};

use self::listening::PendingAnswer;
use self::screen::OpenScreen;
use super::Services;
use super::exports::ExportJob;
use super::limits::{Address, Budget, Lease, Work};
use super::lines::{Frame, LineReader};
use super::owners::Ownership;
use super::rooms::{RoomHandle, Rooms};
use super::workers::{Asker, Origin};

const HTTP_REFUSAL: &str = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\n\
    Connection: close\r\n\r\nThis is Bullpen's game port, for netcat or telnet. \
    It is not a web page.\r\n";

/// About how many bytes a solo game takes for each move, with its lists' spare capacity.
const MOVE_SIZE: usize = 12;
/// Solo games are paid for this many moves at a time, so that most moves touch no shared counter.
const MOVES_AT_ONCE: usize = 256;

/// What the connection must do after one [`Driver::step`].
pub enum Step {
    /// Take another step. Any reply is in the output.
    Continue,
    /// Have the driver [`perform`](Driver::perform) this effect.
    Perform(Effect),
    /// Render and send the long table that is waiting in the output.
    SendBacklog,
    /// Read an export from the store, and send it.
    SendExport(Box<ExportJob>),
    /// Wait, either for more input or for the reply to an earlier line.
    Wait,
    /// Close, because the input has ended and every line has its reply.
    Close,
}

/// Why the server is closing a connection that still works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eviction {
    /// The client fell too far behind in reading its room's messages.
    TooSlow,
    /// Another connection has resumed this one's place. The output already says so.
    Replaced,
}

/// One player, apart from their socket: their [`Session`], and all that it holds in the server.
///
/// The connection loop calls [`step`](Self::step) to answer input, [`perform`](Self::perform) for
/// work that takes time, and [`listen`](Self::listen) between lines. Each of those may add to the
/// [`output`](Self::output), which the loop sends.
pub struct Driver {
    session: Session,
    pub(super) services: Arc<Services>,
    rooms: Arc<Rooms>,
    pub(super) address: Arc<Address>,
    /// Counts this connection against `--max-connections` until the driver is dropped.
    _slot: Lease,
    /// Pays for the moves of solo games beyond the connection's allowance.
    games_memory: Lease,
    room: Option<RoomHandle>,
    /// An export that the room has allowed, and that has yet to be sent.
    export: Option<Box<ExportJob>>,
    coach: Option<PendingAnswer>,
    /// Whether the transport could carry a screen. A WebSocket cannot.
    can_draw: bool,
    screen: Option<Box<OpenScreen>>,
    /// The kept games that the session holds: its solo game, and one in the classic menu.
    owned: Vec<Ownership>,
    login: Option<Box<assignments::Login>>,
}

impl Driver {
    pub(super) fn new(
        services: Arc<Services>,
        rooms: Arc<Rooms>,
        (address, slot): (Arc<Address>, Lease),
        protocol: Protocol,
        can_draw: bool,
    ) -> Self {
        Self {
            session: Session::new(protocol),
            services,
            rooms,
            games_memory: address.budgets.solo.empty_lease(),
            address,
            _slot: slot,
            room: None,
            export: None,
            coach: None,
            can_draw,
            screen: None,
            owned: Vec::new(),
            login: None,
        }
    }

    /// Deals with the next line or key, after any work that earlier ones have left.
    #[inline]
    pub(super) fn step(&mut self, reader: &mut LineReader) -> Step {
        if self.has_screen()
            && let Some(effect) = self.run_screen(reader.options())
        {
            return Step::Perform(effect);
        }
        if self.output().has_backlog() {
            return Step::SendBacklog;
        }
        if let Some(job) = self.export.take() {
            return Step::SendExport(job);
        }
        let Some(frame) = reader.next_frame_if(|frame| self.prepare_for(frame)) else {
            self.draw(reader.options().sends_keys());
            return if reader.has_ended() && !self.is_busy() { Step::Close } else { Step::Wait };
        };
        match frame {
            Frame::Line(line) => {
                if let Some(effect) = self.handle_line(line) {
                    return Step::Perform(effect);
                }
            }
            Frame::Key(key) => self.press(key),
            Frame::Size(size) => self.resize(size),
            Frame::Interrupt => self.interrupt(),
            Frame::Telnet(bytes) => self.output().unsent().extend(bytes),
            Frame::EndOfInput => {}
            Frame::Http => {
                self.output().unsent().extend(HTTP_REFUSAL.as_bytes());
                return Step::Close;
            }
        }
        Step::Continue
    }

    /// Returns whether a frame may be handled now, or must wait for the reply to an earlier line. This
    /// also cancels a question to the coach that a new round has made out of date.
    #[inline]
    fn prepare_for(&mut self, frame: &Frame) -> bool {
        match frame {
            Frame::Line(line) if !self.has_screen() => self.make_way(|session| {
                let command = line.as_deref().ok().and_then(parse).and_then(Result::ok);
                command.is_some_and(|command| session.may_run_during_hint(&command))
            }),
            Frame::Line(_) | Frame::Key(_) => self.accepts_key(),
            _ => true,
        }
    }

    /// Answers a line, or returns the effect that it needs.
    #[inline]
    fn handle_line(&mut self, line: Line) -> Option<Effect> {
        if let Some(open) = &mut self.screen {
            open.screen.type_line(line, self.session.output());
            return None;
        }
        if self.session.is_short_of_memory {
            // Memory may have been freed since the last count.
            self.pay_for_games(0);
        }
        let effect = self.session.handle(line, &mut rand::rng());
        self.release_kept_games();
        effect
    }

    /// Answers Ctrl-C.
    fn interrupt(&mut self) {
        self.screen.iter_mut().for_each(|open| open.screen.interrupt());
        self.session.interrupt();
    }

    pub fn output(&mut self) -> &mut Output {
        self.session.output()
    }

    /// Ends the session, and returns what has yet to be sent. The player keeps any seat.
    pub fn into_output(mut self) -> Output {
        self.close_screen(true);
        std::mem::take(self.output())
    }

    /// Leases memory for the moves that the session's games hold, and for `more` moves. The first
    /// `LIMITS.solo_moves` need no lease. If the budget refuses, this returns `false`, and a long
    /// game takes no move until a later call succeeds.
    #[inline]
    pub(super) fn pay_for_games(&mut self, more: usize) -> bool {
        let extra = (self.session.move_count() + more).saturating_sub(LIMITS.solo_moves);
        let is_paid = self.games_memory.resize(MOVE_SIZE * extra.next_multiple_of(MOVES_AT_ONCE));
        self.session.is_short_of_memory = !is_paid;
        is_paid
    }

    /// The budget that pays for this connection's unread replies.
    pub(super) fn budget(&self) -> &Arc<Budget> {
        if self.is_in_room() { &self.address.budgets.class } else { &self.address.budgets.solo }
    }

    /// Waits in one of the address's queues, and returns the permits.
    pub(super) fn wait_for(&self, work: Work) -> impl Future<Output = impl Sized + use<>> + use<> {
        let (address, room) = (self.address.clone(), self.room.as_ref().map(RoomHandle::code));
        Box::pin(async move { address.wait_for(work, room).await })
    }

    fn origin(&self) -> Origin {
        (self.address.ip, if self.session.plays_in_room() { Asker::SmallRoom } else { Asker::Solo })
    }

    pub(super) fn is_in_room(&self) -> bool {
        self.room.is_some()
    }
}
