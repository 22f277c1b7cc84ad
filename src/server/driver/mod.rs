//! Runs one connection's session, and connects it to the rooms, the store and the workers.

mod assignments;
mod effects;
mod kept_games;
mod listening;
mod rooms;
mod screen;

use std::sync::Arc;

use bullpen_core::message::Output;
use bullpen_core::protocol::{Line, Token};
use bullpen_core::session::{Effect, Protocol, Session, parse};

use self::listening::PendingAnswer;
use self::screen::OpenScreen;
use super::Services;
use super::exports::ExportJob;
use super::lines::{Frame, LineReader};
use super::owners::Ownership;
use super::peers::Peer;
use super::rooms::{RoomHandle, Rooms};

const HTTP_REFUSAL: &str = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\n\
    Connection: close\r\n\r\nThis is Bullpen's game port, for netcat or telnet. \
    It is not a web page.\r\n";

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
    services: Arc<Services>,
    rooms: Arc<Rooms>,
    peer: Peer,
    room: Option<RoomHandle>,
    /// An export that the room has allowed, and that has yet to be sent.
    export: Option<Box<ExportJob>>,
    coach: Option<PendingAnswer>,
    /// Whether the transport could carry a screen. A WebSocket cannot.
    can_draw: bool,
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
        can_draw: bool,
    ) -> Self {
        Self {
            session: Session::new(protocol),
            services,
            rooms,
            peer,
            room: None,
            export: None,
            coach: None,
            can_draw,
            screen: None,
            owned: Vec::new(),
            login: None,
            rooms_asked: 0,
            games_kept: 0,
            wrong_codes: 0,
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
        let Some(frame) = reader.next_frame_if(|frame| self.accepts(frame)) else {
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

    /// Whether a frame may be handled now, or must wait for the reply to an earlier line.
    #[inline]
    fn accepts(&mut self, frame: &Frame) -> bool {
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
            self.count_memory(0);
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

    /// Counts the session, the screen and `extra` bytes against the memory limits of the player's
    /// address. Returns whether they fit. Until they do, a long solo game takes no move.
    pub(super) fn count_memory(&mut self, extra: usize) -> bool {
        let screen = self.screen.as_ref().map_or(0, |open| open.screen.memory());
        let fits = self.peer.memory.hold(self.session.memory() + screen + extra, 1);
        self.session.is_short_of_memory = !fits;
        fits
    }

    pub(super) fn is_in_room(&self) -> bool {
        self.room.is_some()
    }
}
