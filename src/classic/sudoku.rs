//! The Number Puzzle menu. Puzzles and kept games are fetched by whoever drives it.

use rand::Rng;

use super::Turn;
use crate::game::sudoku::{Game, Move};
use crate::game::{State, dice};
use crate::protocol::{Line, Pass, Picture, count};

const MENU: &str = "
Number Puzzle
  L  Load a new puzzle
  P  Load a partly solved puzzle
  S  Solve the puzzle
  C  Check the solution
  K  Keep the partly solved puzzle
  X  Exit
";
const ASK_CHOICE: &str = "Choice: ";
const ASK_NAME: &str = "Puzzle name: ";
const ASK_CODE: &str = "Resume code: ";
const ASK_ENTRY: &str = "Row, column and digit (Enter to stop): ";
const NO_PUZZLE: &str = "No puzzle is loaded. Choose L first.";
const NOT_A_CHOICE: [&str; 6] = [
    "That is not on the menu.",
    "No such choice. Have another look.",
    "Choose L, P, S, C, K or X.",
    "That key does nothing here.",
    "Try one of the six letters.",
    "Nice try, but the menu does not have that.",
];

/// Where kept games go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// Beside the puzzle, as in the course.
    Files,
    /// Under a resume code, so that players cannot overwrite each other's.
    Codes,
}

/// What the menu needs from outside. [`Dialogue::supply`] takes the outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    Puzzle(String),
    /// The game kept under this puzzle name or resume code.
    Kept(String),
    Keep(Box<Game>, Option<Pass>),
}

/// A need that was met: the game in hand from now on, and what to tell the player.
pub struct Supplied {
    pub game: Game,
    pub pass: Option<Pass>,
    pub news: String,
}

impl Supplied {
    pub fn loaded(game: Game, pass: Option<Pass>) -> Self {
        let name = game.puzzle().name().unwrap_or("the puzzle");
        let news = format!("Loaded {name}, with {}.", count(game.tries(), "entry", "entries"));
        Self { game, pass, news }
    }
}

#[derive(Clone, Copy, Debug)]
enum Question {
    Choice,
    Puzzle,
    Kept,
    Entry,
}

#[derive(Clone, Debug)]
pub struct Dialogue {
    keeping: Keeping,
    asking: Question,
    game: Option<Game>,
    pass: Option<Pass>,
}

impl Dialogue {
    /// A new dialogue, and its first prompt.
    pub fn open(keeping: Keeping) -> (Self, String) {
        let dialogue = Self { keeping, asking: Question::Choice, game: None, pass: None };
        (dialogue, format!("{MENU}{ASK_CHOICE}"))
    }

    pub fn answer(&mut self, line: &Line, rng: &mut dyn Rng) -> Turn {
        let text = line.as_deref().map_or("??", str::trim);
        match self.asking {
            Question::Choice => match text.chars().collect::<Vec<_>>()[..] {
                [choice] => self.choose(choice.to_ascii_uppercase(), rng),
                _ => Turn::Ask(ASK_CHOICE.into()),
            },
            Question::Puzzle => Turn::Need(Need::Puzzle(text.into())),
            Question::Kept => Turn::Need(Need::Kept(text.into())),
            Question::Entry if text.is_empty() => Turn::Ask(self.menu("")),
            Question::Entry => Turn::Ask(self.enter(text)),
        }
    }

    /// Takes what came of a [`Need`], and returns what to print. A failure leaves the game as it was.
    pub fn supply(&mut self, outcome: Result<Supplied, String>) -> String {
        let news = outcome.map(|Supplied { game, pass, news }| {
            (self.game, self.pass) = (Some(game), pass);
            news
        });
        self.menu(&format!("{}\n", news.unwrap_or_else(|why| why)))
    }

    fn choose(&mut self, choice: char, rng: &mut dyn Rng) -> Turn {
        let (asking, prompt) = match (choice, &mut self.game) {
            ('L', _) => (Question::Puzzle, ASK_NAME.into()),
            ('P', _) if self.keeping == Keeping::Files => (Question::Kept, ASK_NAME.into()),
            ('P', _) => (Question::Kept, ASK_CODE.into()),
            ('X', game) => {
                return Turn::End(game.as_ref().map(results).unwrap_or_default() + "Goodbye.\n");
            }
            ('S' | 'C' | 'K', None) => return self.remark(NO_PUZZLE),
            ('S', Some(game)) => (Question::Entry, draw(game)),
            ('C', Some(game)) => {
                let verdict = check(game);
                return match game.state() {
                    State::Won => Turn::End(format!("{verdict}\n{}", results(game))),
                    _ => self.remark(&verdict),
                };
            }
            ('K', Some(game)) if game.tries() == 0 => {
                return self.remark("There is nothing to keep yet. Choose S and make an entry.");
            }
            ('K', Some(game)) => return Turn::Need(Need::Keep(Box::new(game.clone()), self.pass)),
            _ => return self.remark(dice::pick(&NOT_A_CHOICE, rng)),
        };
        self.asking = asking;
        Turn::Ask(prompt)
    }

    fn enter(&mut self, text: &str) -> String {
        let Some(game) = &mut self.game else { return self.menu("") };
        match text.parse().map(|entry| game.play(Move::Write(entry))) {
            Ok(Ok(())) => draw(game),
            Ok(Err(illegal)) => format!("{illegal}\n{ASK_ENTRY}"),
            Err(_) => format!("An entry is three digits from 1 to 9, such as 257.\n{ASK_ENTRY}"),
        }
    }

    fn remark(&mut self, remark: &str) -> Turn {
        Turn::Ask(self.menu(&format!("{remark}\n")))
    }

    pub(super) fn menu(&mut self, above: &str) -> String {
        self.asking = Question::Choice;
        format!("{above}{MENU}{ASK_CHOICE}")
    }
}

fn draw(game: &Game) -> String {
    format!("{}\n{ASK_ENTRY}", Picture::of(game).lines(false).join("\n"))
}

fn check(game: &mut Game) -> String {
    if let Err(illegal) = game.play(Move::Check) {
        return illegal.to_string();
    }
    let errors: String =
        game.wrong().iter().map(|cell| format!("Wrong digit at {cell}.\n")).collect();
    let verdict = match game.wrong().len() {
        _ if game.state() == State::Won => return "You have solved the puzzle!".into(),
        0 => "Right so far.".into(),
        wrong => format!("You have made {}.", count(wrong, "error", "errors")),
    };
    format!("{errors}{verdict}\nYour score is {}", game.score())
}

fn results(game: &Game) -> String {
    if game.tries() == 0 {
        return "You didn't make a start\n".into();
    }
    let name = game.puzzle().name().unwrap_or("this puzzle");
    let entries: String = game.entries().map(|entry| format!("{entry}\n")).collect();
    format!("Your score is {}\nYour entries for {name}:\n{entries}", game.score())
}
