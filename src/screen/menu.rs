//! The menu, and the questions that some of its items ask. Each ends as an ordinary command.

use crate::games::GameKind;
use crate::protocol::{Name, Refusal, RoomCode, normalize, number};
use crate::room::MAX_ROUNDS;

pub struct Item {
    pub label: &'static str,
    pub about: &'static str,
    pub choice: Choice,
}

#[derive(Clone, Debug)]
pub enum Choice {
    Line(String),
    Form(Form),
    /// Back to the game or room in hand, or else a resume code.
    Continue,
}

pub fn items() -> Vec<Item> {
    let item = |label, about, choice| Item { label, about, choice };
    let solo = |kind: GameKind| {
        item(kind.full_name(), "play on your own", Choice::Line(format!("NEW {kind}")))
    };
    let others = [
        item("Race", "against whoever asks next, or a bot", Choice::Form(RACE)),
        item("Join", "a room, with the code from its host", Choice::Form(JOIN)),
        item("Host", "a room for your class or friends", Choice::Form(HOST)),
        item("Continue", "a game, a seat or a room that you had", Choice::Continue),
        item("Rules", "with a worked example", Choice::Line("RULES".into())),
    ];
    GameKind::all().map(solo).chain(others).collect()
}

/// The item that somebody has typed the number of.
pub fn choose(typed: &str) -> Option<Choice> {
    let index = typed.parse::<usize>().ok()?.checked_sub(1)?;
    Some(items().into_iter().nth(index)?.choice)
}

const RACE: Form = Form::new("Race", "RACE", &[Question::Game, Question::Name]);
const HOST: Form = Form::new("Host a room", "HOST", &[Question::Game, Question::Rounds]);
pub const JOIN: Form = Form::new("Join a room", "JOIN", &[Question::Room, Question::Name]);
pub const RESUME: Form = Form::new("Continue", "RESUME", &[Question::ResumeCode]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Game,
    Name,
    Room,
    Rounds,
    ResumeCode,
}

impl Question {
    pub fn text(self) -> &'static str {
        match self {
            Self::Game => "Which game?",
            Self::Name => "What is your name?",
            Self::Room => "What is the room's code?",
            Self::Rounds => "How many rounds?",
            Self::ResumeCode => "What is your resume code?",
        }
    }

    pub fn instructions(self) -> &'static str {
        match self {
            Self::Game => "Type its number, and press Enter.",
            Self::Name => "Type it, or just press Enter to be given one.",
            Self::Room => "Type the code that the host shows, such as KM47PX.",
            Self::Rounds => "Type a number, or just press Enter for one.",
            Self::ResumeCode => "Type the code that was at the top of your screen.",
        }
    }

    /// The argument that an answer stands for.
    fn read(self, typed: &str) -> Result<String, Refusal> {
        match (self, typed) {
            (Self::Game | Self::Name | Self::Rounds, "") => Ok(String::new()),
            (Self::Game, _) if GameKind::split_off(&normalize(typed)).is_some() => Ok(typed.into()),
            (Self::Game, _) => {
                let index = number("The game", typed, 1..=GameKind::all().count())? - 1;
                Ok(GameKind::all().nth(index).unwrap_or_default().to_string())
            }
            (Self::Name, _) => typed.parse().map(|name: Name| name.to_string()),
            (Self::Room, _) => {
                typed.replace(' ', "").parse().map(|room: RoomCode| room.to_string())
            }
            (Self::Rounds, _) => {
                number("That", typed, 1..=MAX_ROUNDS).map(|it| format!("rounds={it}"))
            }
            (Self::ResumeCode, _) => Ok(typed.into()),
        }
    }
}

/// Questions whose answers are a command's arguments.
#[derive(Clone, Debug)]
pub struct Form {
    pub title: &'static str,
    command: &'static str,
    questions: &'static [Question],
    answers: Vec<String>,
}

impl Form {
    const fn new(
        title: &'static str,
        command: &'static str,
        questions: &'static [Question],
    ) -> Self {
        Self { title, command, questions, answers: Vec::new() }
    }

    /// The question to answer now.
    pub fn question(&self) -> Option<Question> {
        self.questions.get(self.answers.len()).copied()
    }

    pub fn answered(&self) -> impl Iterator<Item = (Question, &str)> {
        self.questions.iter().copied().zip(self.answers.iter().map(String::as_str))
    }

    /// Takes an answer. After the last, it returns the command.
    pub fn answer(&mut self, typed: &str) -> Result<Option<String>, Refusal> {
        self.answers.extend(self.question().map(|it| it.read(typed)).transpose()?);
        Ok(self
            .question()
            .is_none()
            .then(|| format!("{} {}", self.command, self.answers.join(" "))))
    }

    /// Goes back to the question that the command was refused for.
    pub fn retry(&mut self, refusal: &str) {
        let is_about_name = matches!(refusal, "name-taken" | "bad-name");
        let name = self.questions.iter().position(|&it| it == Question::Name);
        self.answers.truncate(name.filter(|_| is_about_name).unwrap_or(0));
    }
}
