//! One connection's state machine, and the commands that it takes.

mod classic;
mod commands;
mod effect;
mod kept;
mod memory;
mod solo;

use rand::Rng;

use self::commands::is_plain_move;
pub use self::commands::{Command, RoomEntry, ScreenOptions, command_names, parse};
pub use self::effect::{Effect, UnsavedMove};
pub use self::memory::{memory_of, short_of_memory};
use crate::assignment::GradedCommand;
use crate::games::classic::{Dialogue, Program};
use crate::games::{Action, Game, GameOptions, Question};
use crate::message::{Event, Message, Output, Reply};
use crate::protocol::{self, Cause, ErrorCode, Line, Refusal, Switch, Token};
use crate::room::{Content, Delivery, Presence, RoomRequest, no_choice};

/// What a port speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Commands,
    /// Only a course's console program.
    Classic(Program),
}

/// What one connection has: its solo game, its place in a room, and its unsent output.
///
/// Its owner gives it each line with [`handle`](Self::handle), and then one of three things holds:
///
/// - The reply is in the [`output`](Self::output).
/// - An [`Effect`] was returned. The owner performs it, and gives the session the reply.
/// - [`take_room_request`](Self::take_room_request) has a request. The owner sends it to the room,
///   and passes all that comes back to [`receive`](Self::receive).
///
/// The next line must wait until this one has its reply.
#[derive(Debug, Default)]
pub struct Session {
    output: Output,
    protocol: Protocol,
    /// The solo game, which is still there after a visit to a room.
    game: Option<Game>,
    /// The code that the solo game is kept under.
    resume_code: Option<Token>,
    dialogue: Option<Dialogue>,
    /// A dialogue that a round broke into, which `CLASSIC` takes up again.
    interrupted: Option<Dialogue>,
    presence: Presence,
    /// It hosts its room, with or without a seat.
    is_host: bool,
    /// The code of its place in the room, for a screen to show.
    pub room_code: Option<Token>,
    room_request: Option<RoomRequest>,
    /// Moves go to the room, because a race is more recent than the solo game.
    plays_in_room: bool,
    /// Every game is one of an assignment's.
    is_enrolled: bool,
    pub is_short_of_memory: bool,
}

impl Session {
    /// A session with its greeting in the output.
    pub fn new(protocol: Protocol) -> Self {
        let mut session = Self { protocol, ..Self::default() };
        match protocol {
            Protocol::Commands => session.send(
                &Event::Hello { proto: protocol::VERSION }
                    .with_prose("Welcome to Bullpen. Type PLAY and press Enter, or HELP."),
            ),
            Protocol::Classic(program) => session.open_dialogue(program),
        }
        session
    }

    #[inline]
    pub fn handle(&mut self, line: Line, rng: &mut dyn Rng) -> Option<Effect> {
        if self.dialogue.is_some() {
            return self.answer_dialogue(&line, rng);
        }
        let command = match line {
            // Scripts send little else, and this spares each move the search for a command.
            Ok(text) if is_plain_move(&text) => {
                let outcome = self.play(Action::Bare(text));
                return self.effect_of(outcome);
            }
            Ok(text) => parse(text)?,
            Err(bad) => Err(bad.into()),
        };
        self.answer(command, rng)
    }

    /// Like [`handle`](Self::handle), for a line that has been parsed.
    pub fn answer(
        &mut self,
        command: Result<Command, Refusal>,
        rng: &mut dyn Rng,
    ) -> Option<Effect> {
        let outcome = command.and_then(|command| self.execute(command, rng));
        self.effect_of(outcome)
    }

    #[inline]
    fn effect_of(&mut self, outcome: Result<Option<Effect>, Refusal>) -> Option<Effect> {
        outcome.unwrap_or_else(|refusal| {
            self.send(&refusal.into());
            None
        })
    }

    /// Whether this command would go straight to the room, as a move or a look at the game.
    pub fn is_for_game_in_room(&self, command: &Command) -> bool {
        let is_quick = matches!(
            command,
            Command::Play(action) | Command::Room(RoomRequest::PlayIn(_, action)) if matches!(action, Action::Bare(_) | Action::Named(..) | Action::Move(_) | Action::GiveUp)
        );
        is_quick && self.plays_in_room && self.dialogue.is_none() && !self.is_enrolled
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    pub fn is_host(&self) -> bool {
        self.is_host
    }

    /// Whether moves go to a room, and not to the solo game.
    pub fn plays_in_room(&self) -> bool {
        self.plays_in_room
    }

    pub fn resume_code(&self) -> Option<Token> {
        self.resume_code
    }

    pub fn is_enrolled(&self) -> bool {
        self.is_enrolled
    }

    pub fn take_room_request(&mut self) -> Option<RoomRequest> {
        self.room_request.take()
    }

    /// Takes a reply or an event from the room. Returns any question whose answer is the reply.
    pub fn receive(&mut self, delivery: Delivery) -> Option<Box<Question>> {
        let was_hosting =
            std::mem::replace(&mut self.presence, delivery.presence) == Presence::Hosting;
        self.is_host = delivery.is_host;
        let given = delivery.message().and_then(Message::reply).and_then(Reply::resume_code);
        // A host's code is for their seat too.
        if !(was_hosting && delivery.gives_seat) {
            self.room_code = given.or(self.room_code);
        }
        match self.presence {
            Presence::Playing => {
                self.plays_in_room = true;
                self.interrupted = self.dialogue.take().or(self.interrupted.take());
            }
            Presence::Finished => self.plays_in_room |= delivery.gives_seat,
            _ => self.plays_in_room = false,
        }
        match delivery.content {
            Content::Message(message) | Content::Standings(message) => self.send(&message),
            Content::Question(question) => return Some(question),
            Content::LargeExport(_) => {}
        }
        None
    }

    /// Adds a reply or an event to the output.
    pub fn send(&mut self, message: &Message) {
        self.output.send(message);
    }

    pub fn output(&mut self) -> &mut Output {
        &mut self.output
    }

    /// Puts the connection under an assignment's rules for good.
    pub fn enrol(&mut self) {
        (self.is_enrolled, self.presence) = (true, Presence::Outside);
    }

    /// Answers Ctrl-C.
    pub fn interrupt(&mut self) {
        let prose = match self.dialogue {
            Some(_) => "To quit, press Ctrl-D on an empty line.",
            None => "To quit, type QUIT and press Enter.",
        };
        self.send(&Event::Notice.with_prose(prose));
    }

    fn execute(&mut self, command: Command, rng: &mut dyn Rng) -> Result<Option<Effect>, Refusal> {
        Ok(Some(match command {
            Command::New(options) if self.is_enrolled => {
                Effect::Graded(GradedCommand::New(options))
            }
            Command::Again if self.is_enrolled => {
                Effect::Graded(GradedCommand::New(GameOptions::default()))
            }
            Command::Keep | Command::Resume(_) | Command::Classic(_) | Command::Enter(..)
                if self.is_enrolled =>
            {
                return Err(Cause::Graded.because("Not in an assignment. Connect again for that."));
            }
            Command::Play(action) => return self.play(action),
            Command::Room(request) => return self.ask_room(request),
            Command::New(options) => return self.new_game(options, rng),
            Command::Classic(program) => return self.start_classic(program).map(|()| None),
            Command::Help(topic) => return self.reply(&commands::help(topic.as_deref())?),
            Command::Rules(game) => return self.reply(&commands::rules(game)),
            Command::Again => return self.again(rng),
            Command::Screen(options) => Effect::OpenScreen(options),
            Command::Ping => return self.reply(&Reply::Pong.into()),
            Command::Mode(mode) => {
                self.output.mode = mode.unwrap_or(self.output.mode);
                return self.reply(&Reply::Mode { mode: self.output.mode }.into());
            }
            Command::Color(color) => {
                self.output.color = color;
                let color = if color { Switch::On } else { Switch::Off };
                return self.reply(&Reply::Color { color }.into());
            }
            Command::Quit => Effect::Quit,
            Command::Puzzles(page) => Effect::ListPuzzles(page),
            Command::Keep => self.keep()?,
            Command::Resume(code) => Effect::Resume(code),
            Command::Attempt => Effect::Graded(GradedCommand::Attempt),
            Command::Score => Effect::Score,
            Command::Watch(room) => Effect::Watch(room),
            Command::Peek(code) => Effect::Peek(code),
            Command::Enter(entry, token) => Effect::Enter(entry, token),
            Command::Export(code, table, format) => Effect::Export(code, table, format),
            Command::Login(token) => self.require_free_to_leave().map(|()| Effect::Login(token))?,
        }))
    }

    #[inline]
    fn play(&mut self, action: Action) -> Result<Option<Effect>, Refusal> {
        match (self.is_enrolled, self.plays_in_room) {
            (true, _) => Ok(Some(Effect::Graded(GradedCommand::Play(action)))),
            (_, true) => self.ask_room(RoomRequest::Play(action)),
            _ => self.play_solo(&action),
        }
    }

    fn reply(&mut self, reply: &Message) -> Result<Option<Effect>, Refusal> {
        self.send(reply);
        Ok(None)
    }

    fn ask_room(&mut self, request: RoomRequest) -> Result<Option<Effect>, Refusal> {
        match (self.presence, request) {
            (Presence::Outside, RoomRequest::Manage(_)) => {
                Err(ErrorCode::NotHost
                    .because("Only a host can do that. Type HOST to open a room."))
            }
            (Presence::Outside, RoomRequest::Secret(_)) => Err(no_choice()),
            (_, request) => {
                self.room_request = Some(request);
                Ok(None)
            }
        }
    }

    /// Refuses to leave for another room while a match here needs this connection.
    pub fn require_free_to_leave(&self) -> Result<(), Refusal> {
        match self.presence {
            Presence::Hosting => {
                Err(ErrorCode::InRoom.because("You are hosting. Type LEAVE first."))
            }
            _ => self.require_no_race(),
        }
    }

    pub fn require_no_race(&self) -> Result<(), Refusal> {
        match self.presence {
            Presence::Playing => {
                Err(ErrorCode::InRoom.because("You are in a race. Type LEAVE first."))
            }
            _ => Ok(()),
        }
    }
}
