//! One connection's state machine: a line in, and either its reply or an errand out.

mod errand;

use rand::Rng;

pub use self::errand::Errand;
use crate::classic::sudoku::{Keeping, Supplied};
use crate::classic::{Dialogue, Turn};
use crate::course::Graded;
use crate::game::{Game, Kind, Puzzle, Recipe};
use crate::play::{self, Question, Reply};
use crate::protocol::{
    self, Action, Command, Fault, Format, Line, Message, Output, Pass, Refusal, RoomCommand,
};
use crate::race::{Ask, Content, Delivery, Presence};

enum Step {
    Reply(Message),
    Errand(Errand),
    Done,
}

/// What a port speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Commands,
    ClassicBulls,
}

#[derive(Debug, Default)]
pub struct Player {
    pub output: Output,
    language: Language,
    /// The solo game, which outlasts a visit to a room.
    game: Option<Game>,
    /// The code that the solo game is kept under.
    pass: Option<Pass>,
    dialogue: Option<Dialogue>,
    /// A dialogue that a round broke into, which `CLASSIC` takes up again.
    interrupted: Option<Dialogue>,
    presence: Presence,
    /// Moves go to the room, because a race is more recent than the solo game.
    facing_room: bool,
    /// Every game is one of an assignment's.
    enrolled: bool,
}

impl Player {
    /// A player who has been greeted.
    pub fn new(language: Language) -> Self {
        let mut player = Self { language, ..Self::default() };
        match language {
            Language::Commands => player.output.send(
                &Message::event("hello")
                    .with("proto", protocol::VERSION)
                    .saying("Welcome to Bullpen. Type NEW to play, or HELP."),
            ),
            Language::ClassicBulls => player.open_dialogue(Kind::Bulls),
        }
        player
    }

    pub fn handle(&mut self, line: Line, rng: &mut dyn Rng) -> Option<Errand> {
        if self.dialogue.is_some() {
            return self.converse(&line, rng);
        }
        let command = match line {
            Ok(text) => Command::parse(text)?,
            Err(bad) => Err(bad.into()),
        };
        match command.and_then(|command| self.obey(command, rng)) {
            Ok(Step::Errand(errand)) => return Some(errand),
            Ok(Step::Reply(reply)) => self.output.send(&reply),
            Ok(Step::Done) => {}
            Err(refusal) => self.output.send(&refusal.into()),
        }
        None
    }

    /// Takes a reply or an event from the room. A reply may be left to the coach.
    pub fn receive(&mut self, delivery: Delivery) -> Option<Box<Question>> {
        self.presence = delivery.presence;
        match self.presence {
            Presence::Racing => {
                self.facing_room = true;
                self.interrupted = self.dialogue.take().or(self.interrupted.take());
            }
            Presence::Resting => self.facing_room |= delivery.grants_place,
            _ => self.facing_room = false,
        }
        match delivery.content {
            Content::Message(message) | Content::Standings(message) => self.output.send(&message),
            Content::Question(question) => return Some(question),
        }
        None
    }

    /// Puts the connection under an assignment's rules for good.
    pub fn enrol(&mut self) {
        (self.enrolled, self.presence) = (true, Presence::Outside);
    }

    /// Answers Ctrl-C.
    pub fn interrupt(&mut self) {
        let prose = match self.dialogue {
            Some(_) => "To quit, press Ctrl-D on an empty line.",
            None => "To quit, type QUIT and press Enter.",
        };
        self.output.send(&Message::event("notice").saying(prose));
    }

    fn obey(&mut self, command: Command, rng: &mut dyn Rng) -> Result<Step, Refusal> {
        Ok(match command {
            Command::Act(action) if self.enrolled => {
                Step::Errand(Errand::Graded(Graded::Act(action)))
            }
            Command::New(recipe) if self.enrolled => {
                Step::Errand(Errand::Graded(Graded::New(recipe)))
            }
            Command::Attempt => Step::Errand(Errand::Graded(Graded::Attempt)),
            Command::Login(token) => self.elsewhere(Errand::Login(token))?,
            Command::Keep
            | Command::Resume(_)
            | Command::Classic(_)
            | Command::Host(_)
            | Command::Join(..)
            | Command::Race(_)
                if self.enrolled =>
            {
                return Err(
                    Fault::NotAllowed.because("Not in an assignment. Connect again for that.")
                );
            }
            Command::Act(action) => return self.act(action),
            Command::Help(topic) => Step::Reply(protocol::help(topic.as_deref())?),
            Command::Ping => Step::Reply(Message::ok("pong")),
            Command::Mode(format) => {
                self.output.format = format.unwrap_or(self.output.format);
                Step::Reply(Message::ok("mode").with("mode", <&str>::from(self.output.format)))
            }
            Command::Quit => Step::Errand(Errand::Quit),
            Command::Color(color) => {
                self.output.color = color;
                Step::Reply(Message::ok("color").with("color", if color { "on" } else { "off" }))
            }
            Command::New(recipe) => {
                self.require_no_race()?;
                match recipe.deal_at_once(rng) {
                    Some(puzzle) => Step::Reply(self.begin(puzzle, &recipe)),
                    None => Step::Errand(Errand::Deal(recipe)),
                }
            }
            Command::Puzzles(page) => Step::Errand(Errand::Puzzles(page)),
            Command::Keep => {
                self.require_no_race()?;
                let game = self.game.as_ref().ok_or_else(no_game)?;
                game.state().require_playing()?;
                Step::Errand(Errand::Keep(Box::new(game.clone()), self.pass))
            }
            Command::Resume(pass) => Step::Errand(Errand::Resume(pass)),
            Command::Watch(room) => Step::Errand(Errand::Watch(room)),
            Command::Classic(kind) => self.classic(kind)?,
            Command::Host(setup) => self.elsewhere(Errand::Host(setup))?,
            Command::Race(name) => self.elsewhere(Errand::Race(name))?,
            Command::Join(room, name) => Step::Errand(Errand::Join(room, name)),
            Command::Room(command) => self.tell_room(command)?,
        })
    }

    fn act(&mut self, action: Action) -> Result<Step, Refusal> {
        if self.facing_room {
            return Ok(Step::Errand(Errand::Ask(Ask::Act(action))));
        }
        Ok(match play::solo(self.game.as_mut().ok_or_else(no_game)?, &action)? {
            Reply::Now(reply) => Step::Reply(reply),
            Reply::Later(question) => Step::Errand(Errand::Coach(question)),
        })
    }

    /// Starts a solo game, and returns the reply to `NEW`.
    pub fn begin(&mut self, puzzle: Puzzle, recipe: &Recipe) -> Message {
        let reply = play::introduce(Message::ok("started"), &puzzle);
        let is_new_kind = self.game.as_ref().map(Game::kind) != Some(recipe.kind());
        let reply = if recipe.tells_secret() {
            play::reveal(reply, &puzzle)
        } else if is_new_kind && self.output.format == Format::Text {
            reply.with_lines(play::primer(&puzzle))
        } else {
            reply
        };
        (self.game, self.pass, self.facing_room) = (Some(Game::new(puzzle)), None, false);
        reply
    }

    /// Notes that the solo game is on disk, and returns the reply to `KEEP`.
    pub fn kept(&mut self, pass: Pass) -> Message {
        self.pass = Some(pass);
        Message::ok("kept").with("resume", pass).saying("Later, type RESUME and this code.")
    }

    /// Takes up a kept game, and returns the reply to `RESUME`.
    pub fn resume(&mut self, game: Game, pass: Pass) -> Result<Message, Refusal> {
        self.require_no_race()?;
        let reply = play::describe(Message::ok("resumed"), &game);
        (self.game, self.pass, self.facing_room) = (Some(game), Some(pass), false);
        Ok(reply)
    }

    /// Passes on what came of an [`Errand::Supply`].
    pub fn supply(&mut self, outcome: Result<Supplied, Refusal>) {
        if let Some(dialogue) = &mut self.dialogue {
            self.output.print(&dialogue.supply(outcome.map_err(Refusal::into_prose)));
        }
    }

    fn classic(&mut self, kind: Kind) -> Result<Step, Refusal> {
        self.require_no_race()?;
        if self.output.format == Format::Json {
            return Err(Fault::NotAllowed.because("The dialogue is plain text. Type MODE text."));
        }
        self.output.send(&Message::ok("classic").with("game", <&str>::from(kind)));
        self.open_dialogue(kind);
        Ok(Step::Done)
    }

    fn open_dialogue(&mut self, kind: Kind) {
        let earlier = self.interrupted.take().and_then(|dialogue| dialogue.reopen(kind));
        let (dialogue, prompt) = earlier.unwrap_or_else(|| Dialogue::open(kind, Keeping::Codes));
        self.dialogue = Some(dialogue);
        self.output.print(&prompt);
    }

    fn converse(&mut self, line: &Line, rng: &mut dyn Rng) -> Option<Errand> {
        match self.dialogue.as_mut()?.answer(line, rng) {
            Turn::Ask(text) => self.output.print(&text),
            Turn::Need(need) => return Some(Errand::Supply(need)),
            Turn::End(text) => {
                self.output.print(&text);
                self.dialogue = None;
                return (self.language != Language::Commands).then_some(Errand::HangUp);
            }
        }
        None
    }

    fn tell_room(&self, command: RoomCommand) -> Result<Step, Refusal> {
        match (self.presence, command) {
            (Presence::Outside, RoomCommand::Control(_)) => {
                Err(Fault::NotHost.because("Only a host can do that. Type HOST to open a room."))
            }
            (_, command) => Ok(Step::Errand(Errand::Ask(Ask::Command(command)))),
        }
    }

    fn elsewhere(&self, errand: Errand) -> Result<Step, Refusal> {
        self.require_freedom().map(|()| Step::Errand(errand))
    }

    /// Refuses to leave for another room while a match here needs this connection.
    pub fn require_freedom(&self) -> Result<(), Refusal> {
        match self.presence {
            Presence::Hosting => Err(Fault::InRoom.because("You are hosting. Type LEAVE first.")),
            _ => self.require_no_race(),
        }
    }

    fn require_no_race(&self) -> Result<(), Refusal> {
        match self.presence {
            Presence::Racing => Err(Fault::InRoom.because("You are in a race. Type LEAVE first.")),
            _ => Ok(()),
        }
    }
}

fn no_game() -> Refusal {
    Fault::NoGame.because("You have no game yet. Type NEW to start one.")
}
