//! What a game implements. The rest of the server knows a game only through these traits.
//!
//! [`Options`] deal a [`Puzzle`], and a [`Game`] is that puzzle plus the moves made on it.
//! [`Commands`] joins the game to the protocol, [`Coach`] gives its hints, reviews and bots, and
//! [`Homework`] lets it be set as an assignment.

use std::fmt::Display;
use std::time::Duration;

use rand::Rng;

use super::bot::Strength;
use super::rules::{Illegal, State};
use super::slides::{Mistake, Slide};
use crate::protocol::{Arguments, CommandSpec, Envelope, Refusal, Table};

/// Looks a puzzle up by name in the server's puzzle folder.
pub type FindPuzzle<'a, P> = &'a dyn Fn(&str) -> Result<P, Refusal>;

/// What somebody asked for in `NEW`, `HOST` or `START`. In the default, no option is set.
pub trait Options: Clone + Default {
    type Puzzle;
    /// What a room's watchers may know of the game.
    type Setup;

    /// The option keys that imply this game when no game is named. No two games share a key.
    const KEYS: &[&str];
    /// How long a round lasts, unless the host says.
    const ROUND_TIME: Duration;
    /// Whether dealing may search or read a file, and so needs a worker.
    const IS_SLOW_TO_DEAL: bool;

    /// Takes this game's options out of `arguments`, and leaves the rest.
    fn parse(arguments: &mut Arguments) -> Result<Self, Refusal>;

    /// The key for a value that was typed without one, such as `level` for `hard`.
    fn key_for(value: &str) -> Option<&'static str>;

    /// The defaults for a room, which apply to any option that the host leaves out.
    fn for_rooms() -> Self;

    /// The options that deal another puzzle like this one.
    fn like(puzzle: &Self::Puzzle) -> Self;

    /// Fills in the options that are not set from `earlier`.
    fn with_defaults(self, earlier: &Self) -> Self;

    /// The same options, without any particular code or puzzle.
    fn without_puzzle(&self) -> Self;

    /// Whether whoever gave these options knows the answer.
    fn reveals_answer(&self) -> bool;

    /// Whether these options spell out a puzzle, which could have been copied from a round.
    fn spells_out_puzzle(&self) -> bool;

    /// The name of the puzzle, if these options ask for one from the puzzle folder.
    fn puzzle_name(&self) -> Option<&str> {
        None
    }

    /// Whether the puzzle that these options spell out was copied from the puzzle with this
    /// [`Puzzle::fingerprint`].
    fn is_copy_of(&self, fingerprint: &str) -> bool;

    fn deal(
        &self,
        rng: &mut dyn Rng,
        find: FindPuzzle<'_, Self::Puzzle>,
    ) -> Result<Self::Puzzle, Refusal>;

    /// Describes these options, and the puzzle once it is dealt.
    fn setup(&self, dealt: Option<&Self::Puzzle>) -> Self::Setup;
}

/// What a player is dealt, answer included.
pub trait Puzzle: Clone {
    /// What a player may know at the start.
    type Intro;
    type Answer;
    /// All of the puzzle's fields, for a JSON export.
    type Export;

    /// The prose of `* start`, which must fit one line.
    const ANNOUNCEMENT: &str;

    /// An equally hard puzzle with an unrelated answer, for `codes=each`.
    fn equivalent(&self, rng: &mut dyn Rng) -> Self;

    /// Whether a player can choose the answer, for `codes=players`.
    const CAN_BE_CHOSEN: bool = false;

    /// The same puzzle with an answer that a player has typed. The text is parsed like a move.
    fn with_answer(&self, _text: &str) -> Result<Self, Refusal> {
        Err(Illegal::WrongGame.into())
    }

    fn introduce(&self) -> Envelope<Self::Intro>;

    /// The rules in brief, for somebody's first game.
    fn instructions(&self) -> Vec<String>;

    fn answer(&self) -> Self::Answer;

    /// Text that identifies the puzzle, if a player could type the puzzle into a solo game to have
    /// it solved. Fingerprints are stored, so their format must not change.
    fn fingerprint(&self) -> Option<String>;

    fn export(&self) -> Self::Export;
}

/// A puzzle in play. A game must refuse every move once it is over, and must allow at most
/// `MAX_MOVES`. A method that returns an error must change nothing.
pub trait Game: Clone {
    type Options: Options<Puzzle = Self::Puzzle>;
    type Puzzle: Puzzle;
    /// Any move but a hint or giving up. It is displayed in exports.
    type Move: Copy + Display;
    /// The replies to its moves, its own commands, `HINT` and `REVIEW`.
    type Reply;

    fn new(puzzle: Self::Puzzle) -> Self;

    fn puzzle(&self) -> &Self::Puzzle;

    fn play(&mut self, made: Self::Move) -> Result<(), Refusal>;

    fn take_hint(&mut self) -> Result<(), Refusal>;

    fn give_up(&mut self) -> Result<(), Refusal>;

    /// The moves that rebuild this game from its puzzle.
    fn moves(&self) -> Moves<Self::Move>;

    /// How many moves have been made, including hints and giving up.
    fn move_count(&self) -> usize;

    /// This is asked after every move, so it must be quick.
    fn summary(&self) -> Summary;

    /// How much of the puzzle is solved. `None` for a game that is not solved a piece at a time.
    fn progress(&self) -> Option<Progress>;
}

/// A game's own commands and replies.
pub trait Commands: Game {
    /// What a player needs to go on with a game that they had left.
    type Description;
    type HistoryRow;

    /// The names that people use for the game. The first is used in headings.
    const NAMES: &[&str];
    /// The rules with a worked example, in at most seven lines of 76 columns.
    const RULES: &[&str];
    /// The game's own commands. Their parsers only validate, and `read_move` parses the text later.
    /// No two games may have a command with the same name.
    const COMMANDS: &[CommandSpec<()>];
    /// Extra help for commands that all games share, as pairs of a command's name and its text.
    const HELP: &[(&str, &str)];

    /// The reply to one of the game's own commands, or `None` if that command changes the game.
    fn view(&self, command: &str) -> Option<Envelope<Self::Reply>>;

    /// Parses one of the game's own commands as a move. `command` is `None` for a line that starts
    /// with a digit.
    fn read_move(&self, command: Option<&str>, text: &str) -> Result<Self::Move, Refusal>;

    /// Refuses a move that the rules accept from a stored game, but that a player may not make.
    fn check_move(&self, _: Self::Move) -> Result<(), Refusal> {
        Ok(())
    }

    /// The reply to a move that has just been made. `None` is giving up.
    fn report(&self, made: Option<Self::Move>, answer: Visibility) -> Envelope<Self::Reply>;

    /// The moves so far, for `HISTORY`.
    fn history(&self) -> Table<Self::HistoryRow>;

    /// A sketch of the game's progress, for a projector. It must not help anybody who is playing.
    fn outline(&self) -> String;

    fn describe(&self) -> Envelope<Self::Description>;
}

/// Advice on a game, and the bots that play it.
pub trait Coach: Game {
    /// The picture on one of its slides.
    type Figure;

    /// Whether a game can be gone over step by step, with [`slides`](Self::slides).
    const HAS_SLIDES: bool = false;

    /// The reply to `HINT`, if it needs no search.
    fn quick_hint(&self) -> Option<Envelope<Self::Reply>>;

    /// The reply to `HINT`. It runs on a worker.
    fn hint(&self) -> Envelope<Self::Reply>;

    /// The reply to `REVIEW`, which says what each move was worth. It runs on a worker.
    fn review(&self) -> Envelope<Self::Reply>;

    /// The review as slides, for a class to step through. A slide holds nothing that gives a later
    /// one away. It runs on a worker.
    fn slides(&self) -> Vec<Slide<Self::Figure>> {
        Vec::new()
    }

    /// What went wrong in a class's games. `puzzle` is the round's, from which each player's own may
    /// have been made. It runs on a worker.
    fn summarize(puzzle: &Self::Puzzle, games: &[&Self]) -> (Slide<Self::Figure>, Option<Mistake>);

    /// For a game that is won by one right guess: how many answers still fitted before the last
    /// guess.
    fn odds(&self) -> Option<u32>;

    /// How far an unsolved game is from its answer. If neither player of a knockout pair solves
    /// their puzzle, the one with the smaller distance wins.
    fn distance(&self) -> usize;

    /// How long a bot thinks about a move, on average.
    fn bot_pace(strength: Strength) -> Duration;

    /// A bot's next move, from what a player can see. `None` is giving up.
    fn bot_move(&self, strength: Strength, rng: &mut dyn Rng) -> Option<Self::Move>;
}

/// What an assignment, and the grader of a student's bot, need to know of a game.
pub trait Homework: Game {
    /// The options of an assignment whose teacher gives none. Every option has a value.
    fn for_assignments() -> Self::Options;

    /// How many tries these options allow. `None` for a game that is not marked by its tries.
    fn try_limit(options: &Self::Options) -> Option<u32>;

    /// Whether a move has the server do the student's work. A graded game refuses such a move.
    fn is_help(made: Self::Move) -> bool;

    /// Whether the game was lost although the player made no mistake.
    fn is_unlucky(&self) -> bool;

    /// Names the puzzle in a transcript. `None` while that would give away the answer.
    fn label(&self) -> Option<String>;

    /// A line of the transcript for each move, apart from giving up.
    fn transcript(&self) -> Vec<String>;

    /// Adds the student's mark to the reply that ends a game.
    fn add_mark(ending: &mut Self::Reply, mark: f64);
}

/// What has been played in a game.
pub struct Moves<M> {
    pub played: Vec<M>,
    /// For each hint, how many of the moves in `played` came before it.
    pub hints: Vec<usize>,
    pub gave_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub state: State,
    /// The guesses or entries made so far.
    pub tries: usize,
    pub hints: usize,
    /// The number that ranks solvers, before their times are compared. Lower is better.
    pub cost: usize,
}

impl Summary {
    /// The `hints=` of the reply that ends a game, which is left out if there were none.
    pub fn hints_at_end(self) -> Option<usize> {
        (self.state != State::Playing && self.hints > 0).then_some(self.hints)
    }
}

/// How far a player has got in a game that is solved a piece at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub filled: usize,
    /// How many pieces are right. This ranks the players who did not solve the puzzle, and is
    /// secret until the round ends.
    pub right: usize,
    /// Zero is the best.
    pub score: i64,
}

/// Whether a reply may show the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Revealed,
    /// Others are still working on the same answer.
    Hidden,
}
