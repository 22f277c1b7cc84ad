//! The menu, and the questions that some of its items ask. Each ends as an ordinary command.

use super::games::levels;
use crate::games::GameKind;
use crate::protocol::{Name, Refusal, RoomCode, normalize, number};
use crate::room::{MAX_ROUNDS, MAX_TEAMS};

pub struct Item {
    pub label: &'static str,
    pub about: &'static str,
    pub choice: Choice,
}

#[derive(Clone, Debug)]
pub enum Choice {
    Line(String),
    Form(Form),
    /// Returns to the current game or room, or asks for a resume code if there is none.
    Continue,
}

pub fn items() -> Vec<Item> {
    let item = |label, about, choice| Item { label, about, choice };
    let solo = |kind: GameKind| {
        let choice = match levels(kind) {
            [] => Choice::Line(format!("NEW {kind}")),
            _ => Choice::Form(Form { answers: vec![kind.to_string()], ..SOLO }),
        };
        item(kind.full_name(), "play on your own", choice)
    };
    let others = [
        item("Race", "against a stranger, a friend or a bot", Choice::Form(RACE)),
        item("Duel", "each chooses the other's code", Choice::Form(DUEL)),
        item("Join", "a room, with the code from its host", Choice::Form(JOIN)),
        item("Host", "a room for a class or friends", Choice::Form(HOST)),
        item("Continue", "your game, or one with a resume code", Choice::Continue),
        item("Rules", "with a worked example", Choice::Line("RULES".into())),
    ];
    GameKind::all().map(solo).chain(others).collect()
}

/// The item that somebody has typed the number of.
pub fn choose(typed: &str) -> Option<Choice> {
    let index = typed.parse::<usize>().ok()?.checked_sub(1)?;
    Some(items().into_iter().nth(index)?.choice)
}

const KNOCKOUT: &str = "format=knockout";
const CONTEST: &str = "format=contest";
/// This option has no value yet. The answer to the next question supplies it.
const TEAMS: &str = "teams=";

const SOLO: Form = Form::new("Play on your own", "NEW", &[FormField::Game, FormField::Level]);
const RACE: Form = Form::new(
    "Race",
    "RACE",
    &[FormField::Game, FormField::Level, FormField::Rival, FormField::Name],
);
const HOST: Form = Form::new(
    "Host a room",
    "HOST",
    &[FormField::Game, FormField::Level, FormField::Format, FormField::Teams, FormField::Rounds],
);
pub const DUEL: Form =
    Form::new("Duel", "RACE codes=players", &[FormField::Rival, FormField::Name]);
pub const JOIN: Form = Form::new("Join a room", "JOIN", &[FormField::Room, FormField::Name]);
pub const RESUME: Form = Form::new("Continue", "RESUME", &[FormField::ResumeCode]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormField {
    Game,
    Level,
    Format,
    Teams,
    Rival,
    Name,
    Room,
    Rounds,
    ResumeCode,
}

impl FormField {
    pub fn text(self) -> &'static str {
        match self {
            Self::Game => "Which game?",
            Self::Level => "Which level?",
            Self::Format => "Who plays whom?",
            Self::Teams => "How many teams?",
            Self::Rival => "Against whom?",
            Self::Name => "What is your name?",
            Self::Room => "What is the room's code?",
            Self::Rounds => "How many rounds?",
            Self::ResumeCode => "What is your resume code?",
        }
    }

    pub fn instructions(self) -> &'static str {
        match self {
            Self::Game | Self::Level | Self::Format | Self::Rival => {
                "Type its number, and press Enter."
            }
            Self::Teams => "Type a number from 2 to 12.",
            Self::Name => "Type it, or just press Enter to be given one.",
            Self::Room => "Type the code that the host shows, such as KM4-PX7-RT3.",
            Self::Rounds => "Type a number, or just press Enter for one.",
            Self::ResumeCode => "Type the code that was at the top of your screen.",
        }
    }

    /// The answers to choose from, if there is a list: each as it is shown, and as an argument.
    fn choices(self, answers: &[String]) -> Vec<(&'static str, &'static str)> {
        let chosen_games = || GameKind::all().filter(|kind| answers.contains(&kind.to_string()));
        match self {
            Self::Game => GameKind::all().map(|kind| (kind.full_name(), kind.into())).collect(),
            Self::Level => chosen_games().flat_map(levels).copied().collect(),
            Self::Format => {
                let has_contests = |kind: GameKind| kind.for_rooms().try_limit().is_some();
                let contest = chosen_games().any(has_contests);
                let formats = [
                    ("A race: everybody at once", "format=race"),
                    ("A knockout: in pairs, until one is unbeaten", KNOCKOUT),
                    ("Teams", TEAMS),
                ];
                formats
                    .into_iter()
                    .chain(contest.then_some(("A contest between students' programs", CONTEST)))
                    .collect()
            }
            Self::Rival => vec![
                ("Whoever asks next", "with=stranger"),
                ("A friend, who gets a code from you", "with=friend"),
                ("A bot", "with=bot"),
            ],
            _ => Vec::new(),
        }
    }

    /// Whether this question should be asked, given the earlier answers.
    fn follows(self, answers: &[String]) -> bool {
        let has = |argument| answers.iter().any(|it| it == argument);
        match self {
            Self::Level => !self.choices(answers).is_empty(),
            Self::Teams => has(TEAMS),
            Self::Rounds => !has(KNOCKOUT) && !has(CONTEST),
            _ => true,
        }
    }

    /// The argument that an answer stands for.
    fn read(self, typed: &str, answers: &[String]) -> Result<String, Refusal> {
        match (self, typed) {
            (Self::Name | Self::Rounds, "") => Ok(String::new()),
            (Self::Game | Self::Level | Self::Format | Self::Rival, _) => {
                let (choices, word) = (self.choices(answers), normalize(typed).to_lowercase());
                let is_named = |(label, _): &(&str, _)| {
                    label.to_lowercase().contains(&word) && word.parse::<u8>().is_err()
                };
                let index = choices.iter().position(is_named).map_or_else(
                    || number("That", typed, 1..=choices.len()).map(|it| it - 1),
                    Ok,
                )?;
                Ok(choices.get(index).map_or("", |it| it.1).into())
            }
            (Self::Teams, _) => number("That", typed, 2..=MAX_TEAMS).map(|it| it.to_string()),
            (Self::Name, _) => typed.parse().map(|name: Name| name.to_string()),
            // A slip is named now, so that nobody types their name and then has to start again.
            (Self::Room, _) => match RoomCode::slip_in(typed) {
                Some(slip) => Err(slip),
                None => typed.parse().map(|room: RoomCode| room.to_string()),
            },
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
    questions: &'static [FormField],
    answers: Vec<String>,
}

impl Form {
    const fn new(
        title: &'static str,
        command: &'static str,
        questions: &'static [FormField],
    ) -> Self {
        Self { title, command, questions, answers: Vec::new() }
    }

    /// The question to answer now.
    pub fn question(&self) -> Option<FormField> {
        self.questions().nth(self.answers.len())
    }

    /// The labels of the answers that the present question lists.
    pub fn labels(&self) -> impl Iterator<Item = &'static str> {
        self.question().into_iter().flat_map(|it| it.choices(&self.answers)).map(|it| it.0)
    }

    fn questions(&self) -> impl Iterator<Item = FormField> {
        self.questions.iter().copied().filter(|it| it.follows(&self.answers))
    }

    /// The answers so far, as people read them.
    pub fn answered(&self) -> impl Iterator<Item = (FormField, &str)> {
        self.questions().zip(&self.answers).map(|(question, answer)| {
            let chosen = question.choices(&self.answers).into_iter().find(|it| it.1 == answer);
            (question, chosen.map_or(answer.as_str(), |it| it.0))
        })
    }

    /// Takes an answer. After the last answer, it returns the finished command line.
    pub fn answer(&mut self, typed: &str) -> Result<Option<String>, Refusal> {
        self.answers.extend(self.question().map(|it| it.read(typed, &self.answers)).transpose()?);
        Ok(self
            .question()
            .is_none()
            .then(|| format!("{} {}", self.command, self.answers.join(" "))))
    }

    /// After a refusal, goes back to the name if that was at fault, and otherwise to the first
    /// question.
    pub fn retry(&mut self, is_about_name: bool) {
        let name = self.questions().position(|it| it == FormField::Name);
        self.answers.truncate(name.filter(|_| is_about_name).unwrap_or(0));
    }
}
