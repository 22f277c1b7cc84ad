//! The screen: the full-terminal view that `PLAY` opens. It is a client of a session's messages,
//! and has no rules of its own.
//!
//! `input` turns lines and keys into the commands that any client could give. `messages` and
//! `events` turn what comes back into a `model`, `views` draws the model, and `terminal` sends what
//! has changed.

mod events;
mod games;
mod head_to_head;
mod help;
mod input;
mod menu;
mod messages;
mod model;
mod pager;
mod prompt;
mod requests;
mod safeguards;
mod slide;
mod standings;
mod terminal;
mod views;
mod wording;

use std::sync::Arc;

pub use self::model::Directions;
use self::model::{Model, ShownRoom};
use self::prompt::Prompt;
use self::requests::Requests;
use self::standings::Standings;
use self::terminal::Terminal;
use crate::games::Action;
use crate::message::{Event, Message, Output, Reply};
use crate::protocol::Size;
use crate::room::{Presence, RoomRequest, Stage};
use crate::session::{Command, ScreenOptions, Session};

/// One connection's screen. While it is open, the session's messages come here instead of being
/// sent to the client.
///
/// The owner passes on what is typed, and calls [`tick`](Self::tick) once a second. After each of
/// those, and after anything else that may have given the session a message, the owner must:
///
/// 1. Call [`read_messages`](Self::read_messages).
/// 2. Give the session each command from [`take_command`](Self::take_command). If
///    [`ends_screen`](Self::ends_screen) is true of a command, call [`close`](Self::close) first.
/// 3. Call [`draw`](Self::draw), once no reply is about to come.
pub struct Screen {
    terminal: Terminal,
    model: Model,
    requests: Requests,
    prompt: Prompt,
    staleness: Staleness,
}

/// How much of what is drawn is out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    Fresh,
    /// Only the clock has changed. This is the usual case each second, so it redraws just the
    /// header.
    Clock,
    All,
}

impl Screen {
    /// Replies to `PLAY`, and takes over the session's output.
    pub fn open(
        options: ScreenOptions,
        directions: Arc<Directions>,
        session: &mut Session,
    ) -> Self {
        session.send(&Reply::Play.into());
        session.output().draw(terminal::OPEN);
        session.output().captured = Some(Vec::new());
        let mut screen = Self {
            terminal: Terminal::default(),
            model: Model {
                directions,
                is_graded: session.is_enrolled(),
                solo_code: session.resume_code().map(|code| code.to_string()),
                ..Model::default()
            },
            requests: Requests::default(),
            prompt: Prompt::default(),
            staleness: Staleness::All,
        };
        if session.presence() != Presence::Outside {
            let code =
                session.room_resume_code.filter(|_| session.presence() != Presence::Watching);
            let (code, is_host) = (code.map(|it| it.to_string()), session.is_host());
            let (host_code, seat_code) = if is_host { (code, None) } else { (None, code) };
            screen.model.room =
                Some(ShownRoom { is_host, host_code, seat_code, ..ShownRoom::default() });
            screen.model.show(model::Focus::Room);
            screen.refresh();
        }
        screen.requests.ask(Command::Act(Action::Describe));
        screen.configure(options);
        screen
    }

    /// Restores the terminal, and prints the resume code of any unfinished game, seat or room.
    pub fn close(mut self, session: &mut Session, keeps_seat: bool) {
        let is_goodbye = |message: &&Message| matches!(message.event(), Some(Event::Bye { .. }));
        let unread = session.output().captured.take().unwrap_or_default();
        let has_moved = unread.iter().any(|message| is_goodbye(&message));
        let output = session.output();
        output.draw(terminal::CLOSE);
        let room = self.model.room.take().unwrap_or_default();
        let solo =
            self.model.solo.as_ref().filter(|game| game.is_playing()).and(self.model.solo_code);
        let seat = room.seat_code.filter(|_| keeps_seat && room.host_code.is_none());
        for (what, code) in [("game", solo), ("seat", seat), ("room", room.host_code)] {
            if let Some(code) = code.filter(|_| !has_moved) {
                let prose = format!("To return to your {what}, type PLAY and then RESUME {code}");
                output.send(&Event::Notice.with_prose(prose));
            }
        }
        unread.iter().filter(is_goodbye).for_each(|message| output.send(message));
    }

    pub fn resize(&mut self, size: Size) {
        self.terminal.resize(size);
        self.refresh();
        self.staleness = Staleness::All;
    }

    /// About how many bytes its frame, tables and pages take.
    pub fn memory(&self) -> usize {
        self.terminal.memory() + self.model.memory() + self.prompt.memory()
    }

    /// Whether the screen shows something that changes by itself.
    pub fn needs_ticks(&self) -> bool {
        let is_closed = |(_, standings): (_, &Standings)| standings.stage == Stage::Closed;
        self.model.room.is_some() && !self.model.shown_room().is_some_and(is_closed)
    }

    /// Asks the room for its clock and its players. The screen keeps no time of its own.
    pub fn tick(&mut self) {
        self.confirm_choice_in_time();
        self.refresh();
    }

    /// The command that [`take_command`](Self::take_command) would return.
    pub fn next_command(&self) -> Option<&Command> {
        self.requests.peek()
    }

    pub fn take_command(&mut self) -> Option<Command> {
        self.requests.take()
    }

    /// Whether the screen must close before this command, so that the reply goes to the plain
    /// terminal.
    pub fn ends_screen(command: &Command, session: &Session) -> bool {
        match command {
            Command::Quit | Command::Mode(Some(_)) => true,
            Command::Classic(_) => session.require_no_race().is_ok() && !session.is_enrolled(),
            _ => false,
        }
    }

    /// Adds whatever has changed to the output.
    pub fn draw(&mut self, has_keys: bool, output: &mut Output) {
        if std::mem::replace(&mut self.model.has_keys, has_keys) != has_keys {
            self.terminal.forget();
            self.staleness = Staleness::All;
        }
        let codes = match std::mem::replace(&mut self.staleness, Staleness::Fresh) {
            Staleness::Fresh => return,
            Staleness::Clock => {
                self.terminal.show_top(views::HEADER_ROWS, |it| views::draw_header(&self.model, it))
            }
            Staleness::All => None,
        };
        let typed = has_keys.then(|| self.prompt.halves());
        output.draw(
            &codes.unwrap_or_else(|| self.terminal.show(typed, |it| views::draw(&self.model, it))),
        );
    }

    fn configure(&mut self, ScreenOptions { size, is_ascii, game }: ScreenOptions) {
        self.resize(size.unwrap_or(self.terminal.size()));
        match game {
            Some(game) => self.submit(Command::New(game)),
            None => self.terminal.set_ascii(is_ascii),
        }
    }

    fn refresh(&mut self) {
        if self.needs_ticks() {
            self.requests.ask(Command::Room(RoomRequest::Standings(Some(self.rows_wanted()))));
        }
    }

    /// How many rows of a table could be drawn. A player's view has only a short list of rivals.
    fn rows_wanted(&self) -> usize {
        let (width, height) = views::body_size(self.terminal.size());
        let standings = self.model.room.as_ref().and_then(|room| room.standings.as_ref());
        match standings {
            Some(it) if it.own().is_some() && it.stage != Stage::Lobby => height,
            _ => height * (width / views::NARROWEST_COLUMN),
        }
    }
}
