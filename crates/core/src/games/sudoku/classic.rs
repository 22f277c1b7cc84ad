//! The Number Puzzle menu. It does no I/O, so its caller loads and saves the puzzles and games.

use rand::Rng;

use super::drawing::GridDrawing;
use super::{Game, Move};
use crate::games::State;
use crate::games::interface::Game as _;
use crate::protocol::{Drawing, Line, Token, count};
use crate::random;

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

/// What the menu does with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Prints this, which ends in a prompt, and reads another line.
    Ask(String),
    /// Prints this, and the program ends.
    End(String),
    /// Waits for a puzzle or a kept game to be read or written.
    Storage(StorageRequest),
}

/// Where kept games go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveTarget {
    /// Beside the puzzle, as in the course.
    Files,
    /// Under a resume code, so that players cannot overwrite each other's.
    Codes,
}

/// What the menu needs from outside. [`Dialogue::finish_request`] takes the outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StorageRequest {
    Puzzle(String),
    /// The game kept under this puzzle name or resume code.
    Kept(String),
    Keep(Box<Game>, Option<Token>),
}

/// The outcome of a request: the game to play from now on, and what to tell the player.
pub struct Loaded {
    pub game: Game,
    pub token: Option<Token>,
    pub notice: String,
}

impl Loaded {
    pub fn new(game: Game, token: Option<Token>) -> Self {
        let name = game.puzzle().name().unwrap_or("the puzzle");
        let notice = format!("Loaded {name}, with {}.", count(game.tries(), "entry", "entries"));
        Self { game, token, notice }
    }
}

#[derive(Clone, Copy, Debug)]
enum Prompt {
    Choice,
    Puzzle,
    Kept,
    Entry,
}

#[derive(Clone, Debug)]
pub struct Dialogue {
    save_target: SaveTarget,
    asking: Prompt,
    game: Option<Game>,
    token: Option<Token>,
}

impl Dialogue {
    /// A new dialogue, and its first prompt.
    pub fn open(save_target: SaveTarget) -> (Self, String) {
        let dialogue = Self { save_target, asking: Prompt::Choice, game: None, token: None };
        (dialogue, format!("{MENU}{ASK_CHOICE}"))
    }

    pub fn answer(&mut self, line: &Line, rng: &mut dyn Rng) -> Turn {
        let text = line.as_deref().map_or("??", str::trim);
        match self.asking {
            Prompt::Choice => match text.chars().collect::<Vec<_>>()[..] {
                [choice] => self.choose(choice.to_ascii_uppercase(), rng),
                _ => Turn::Ask(ASK_CHOICE.into()),
            },
            Prompt::Puzzle => Turn::Storage(StorageRequest::Puzzle(text.into())),
            Prompt::Kept => Turn::Storage(StorageRequest::Kept(text.into())),
            Prompt::Entry if text.is_empty() => Turn::Ask(self.menu("")),
            Prompt::Entry => Turn::Ask(self.enter(text)),
        }
    }

    /// Takes the outcome of a [`StorageRequest`], and returns what to print. A failure leaves the
    /// game unchanged.
    pub fn finish_request(&mut self, outcome: Result<Loaded, String>) -> String {
        let notice = outcome.map(|Loaded { game, token, notice }| {
            (self.game, self.token) = (Some(game), token);
            notice
        });
        self.menu(&format!("{}\n", notice.unwrap_or_else(|why| why)))
    }

    /// The current game and its resume code, if it has been kept.
    pub fn kept_game(&self) -> Option<(&Game, Token)> {
        self.game.as_ref().zip(self.token)
    }

    pub fn move_count(&self) -> usize {
        self.game.as_ref().map_or(0, Game::move_count)
    }

    pub fn unload(&mut self) {
        (self.game, self.token) = (None, None);
    }

    fn choose(&mut self, choice: char, rng: &mut dyn Rng) -> Turn {
        let (asking, prompt) = match (choice, &mut self.game) {
            ('L', _) => (Prompt::Puzzle, ASK_NAME.into()),
            ('P', _) if self.save_target == SaveTarget::Files => (Prompt::Kept, ASK_NAME.into()),
            ('P', _) => (Prompt::Kept, ASK_CODE.into()),
            ('X', game) => {
                return Turn::End(game.as_ref().map(results).unwrap_or_default() + "Goodbye.\n");
            }
            ('S' | 'C' | 'K', None) => return self.remark(NO_PUZZLE),
            ('S', Some(game)) => (Prompt::Entry, draw(game)),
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
            ('K', Some(game)) => {
                return Turn::Storage(StorageRequest::Keep(Box::new(game.clone()), self.token));
            }
            _ => return self.remark(random::pick(&NOT_A_CHOICE, rng)),
        };
        self.asking = asking;
        Turn::Ask(prompt)
    }

    fn enter(&mut self, text: &str) -> String {
        let Some(game) = &mut self.game else { return self.menu("") };
        match text.parse().map(|entry| game.apply(Move::Write(entry))) {
            Ok(Ok(())) => draw(game),
            Ok(Err(illegal)) => format!("{illegal}\n{ASK_ENTRY}"),
            Err(_) => format!("An entry is three digits from 1 to 9, such as 257.\n{ASK_ENTRY}"),
        }
    }

    fn remark(&mut self, remark: &str) -> Turn {
        Turn::Ask(self.menu(&format!("{remark}\n")))
    }

    pub fn menu(&mut self, above: &str) -> String {
        self.asking = Prompt::Choice;
        format!("{above}{MENU}{ASK_CHOICE}")
    }
}

fn draw(game: &Game) -> String {
    format!("{}\n{ASK_ENTRY}", GridDrawing::of(game).lines(false).join("\n"))
}

fn check(game: &mut Game) -> String {
    if let Err(illegal) = game.apply(Move::Check) {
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
