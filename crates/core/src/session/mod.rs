//! One connection's state machine, and the commands that it takes.

mod classic;
mod commands;
mod effect;
mod kept;
mod memory;
mod solo;

use rand::Rng;

pub use self::commands::{Command, RoomEntry, ScreenOptions, command_names, parse};
pub use self::effect::{Effect, UnsavedMove};
pub use self::memory::short_of_memory;
use crate::assignment::GradedCommand;
use crate::games::classic::{Dialogue, Program};
use crate::games::{Action, Game, GameOptions};
use crate::limits::LIMITS;
use crate::message::{Event, Message, Output, Reply};
use crate::protocol::{self, Cause, ErrorCode, Line, Refusal, Switch, Token};
use crate::room::{Delivery, HostCommand, Presence, RoomRequest, no_choice};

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
/// Its owner gives it each line with [`handle`](Self::handle). The session either writes the reply
/// to its [`output`](Self::output), or returns an [`Effect`] for the owner to perform. The next line
/// must wait until this one has its reply, unless it
/// [`may_run_during_hint`](Self::may_run_during_hint).
///
/// ```
/// use bullpen_core::random;
/// use bullpen_core::session::{Effect, Protocol, Session};
///
/// let (mut session, mut rng) = (Session::new(Protocol::Commands), random::seeded(1));
/// session.handle(Ok("NEW code=2894".into()), &mut rng);
/// session.output().take_text();
///
/// // The session answers a guess by itself.
/// assert!(session.handle(Ok("4698".into()), &mut rng).is_none());
/// assert_eq!(session.output().take_text(), "OK scored guess=4698 bulls=1 cows=2 tries=1\r\n");
///
/// // Keeping the game needs a disk, so the session asks its owner.
/// let effect = session.handle(Ok("KEEP".into()), &mut rng);
/// assert!(matches!(effect, Some(Effect::Keep(..))));
/// ```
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
    /// The lines that `PASTE` has collected for `ENROL`.
    pasted: String,
    /// The resume code of the player's place in a room, for a screen to show.
    pub room_resume_code: Option<Token>,
    /// Whether moves go to the room, and not to the solo game. It is set when the player takes a seat,
    /// and stays set until they leave, or start or resume a solo game.
    plays_in_room: bool,
    /// The player has logged in to an assignment, so every game is graded.
    is_enrolled: bool,
    /// While the owner has this set, a long game takes no more moves.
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

    /// Answers a line, or returns the outside work that it needs.
    #[inline]
    pub fn handle(&mut self, line: Line, rng: &mut dyn Rng) -> Option<Effect> {
        if self.dialogue.is_some() {
            return self.answer_dialogue(&line, rng);
        }
        match line {
            Ok(text) => match parse(&text)? {
                Ok(command) => self.handle_command(command, rng),
                Err(refusal) => self.refuse(refusal),
            },
            Err(bad) => self.refuse(bad.into()),
        }
    }

    /// Like [`handle`](Self::handle), for a line that has been parsed.
    #[inline]
    pub fn handle_command(&mut self, command: Command, rng: &mut dyn Rng) -> Option<Effect> {
        self.execute(command, rng).unwrap_or_else(|refusal| self.refuse(refusal))
    }

    /// In a match the refusal goes by way of the room, which shows the host why a program fails.
    #[cold]
    fn refuse(&mut self, refusal: Refusal) -> Option<Effect> {
        if self.presence == Presence::Playing {
            return Some(Effect::Room(RoomRequest::Refuse(refusal)));
        }
        self.send(&refusal.into());
        None
    }

    /// Whether this command would go straight to the room, as a move or a look at the game.
    pub fn may_run_during_hint(&self, command: &Command) -> bool {
        let (Command::Act(action) | Command::Room(RoomRequest::PlayIn(_, action))) = command else {
            return false;
        };
        let is_quick = matches!(
            action,
            Action::Bare(_) | Action::Named(..) | Action::Move(_) | Action::GiveUp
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

    /// Notes where the room says that the player stands, and adds any message to the output.
    pub fn receive(&mut self, delivery: &Delivery) {
        let was_hosting =
            std::mem::replace(&mut self.presence, delivery.presence) == Presence::Hosting;
        self.is_host = delivery.is_host;
        let given = delivery.message().and_then(Message::reply).and_then(Reply::resume_code);
        // A host who takes a seat keeps the host's code, which resumes both places.
        if !(was_hosting && delivery.gives_seat) {
            self.room_resume_code = given.or(self.room_resume_code);
        }
        match self.presence {
            Presence::Playing => {
                self.plays_in_room = true;
                // A round interrupts a classic dialogue, which `CLASSIC` later resumes.
                self.interrupted = self.dialogue.take().or(self.interrupted.take());
            }
            Presence::Finished => self.plays_in_room |= delivery.gives_seat,
            _ => self.plays_in_room = false,
        }
        if let Some(message) = delivery.message() {
            self.send(message);
        }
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
                return Err(Cause::Graded.because(
                    "You cannot do that during an assignment. Use a new connection for it.",
                ));
            }
            Command::Act(ref action) => return self.play(action),
            Command::Room(request) => return self.ask_room(request),
            Command::New(options) => return self.new_game(options, rng),
            Command::Classic(program) => return self.start_classic(program).map(|()| None),
            Command::Help(topic) => return self.reply(&commands::help(topic.as_deref())?),
            Command::Rules(game) => return self.reply(&commands::rules(game)),
            Command::Again => return self.again(rng),
            Command::OpenScreen(options) => Effect::OpenScreen(options),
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
            Command::WatchClosed(room, code) => Effect::WatchClosed(room, code),
            Command::Peek(code) => Effect::Peek(code),
            Command::Enter(entry, token) => Effect::Enter(entry, token),
            Command::Export(code, options) => Effect::Export(code, options),
            Command::Paste(_) | Command::Qr(_) if !self.is_host => return Err(not_a_host()),
            Command::Paste(line) => return self.paste(line.as_deref()),
            Command::Enrol(mut list) => {
                list.lines = std::mem::take(&mut self.pasted).lines().map(String::from).collect();
                return self.ask_room(RoomRequest::Manage(HostCommand::Enrol(list)));
            }
            Command::Qr(link) => Effect::Qr(link),
            Command::Login(token) => self.require_free_to_leave().map(|()| Effect::Login(token))?,
        }))
    }

    /// Passes an action to the game in hand: a graded game, a round in a room, or the solo game.
    #[inline]
    fn play(&mut self, action: &Action) -> Result<Option<Effect>, Refusal> {
        match (self.is_enrolled, self.plays_in_room) {
            (true, _) => Ok(Some(Effect::Graded(GradedCommand::Play(action.clone())))),
            (_, true) => self.ask_room(RoomRequest::Play(action.clone())),
            _ => self.play_solo(action),
        }
    }

    fn paste(&mut self, line: Option<&str>) -> Result<Option<Effect>, Refusal> {
        match line {
            None => self.pasted = String::new(),
            Some(line) if self.pasted.len() + line.len() >= LIMITS.pasted_list => {
                let most = LIMITS.pasted_list;
                return Err(Cause::Pupils
                    .because(format!("A list has at most {most} bytes. Add it in parts.")));
            }
            Some(line) => self.pasted.extend([line, "\n"]),
        }
        self.reply(&Reply::Pasted { lines: self.pasted.lines().count() }.into())
    }

    fn reply(&mut self, reply: &Message) -> Result<Option<Effect>, Refusal> {
        self.send(reply);
        Ok(None)
    }

    fn ask_room(&self, request: RoomRequest) -> Result<Option<Effect>, Refusal> {
        match (self.presence, request) {
            (Presence::Outside, RoomRequest::Manage(_)) => Err(not_a_host()),
            (Presence::Outside, RoomRequest::Secret(_)) => Err(no_choice()),
            (_, request) => Ok(Some(Effect::Room(request))),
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

fn not_a_host() -> Refusal {
    ErrorCode::NotHost.because("Only a host can do that. Type HOST to open a room.")
}
