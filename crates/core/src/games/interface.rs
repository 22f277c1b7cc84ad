//! What a game implements. The rest of the server knows a game only through these traits.
//!
//! [`Options`] deal a [`Puzzle`], and a [`Game`] is that puzzle plus the moves made on it.
//! [`Commands`] joins the game to the protocol, and [`Coach`] gives its hints, reviews and bots.

use std::fmt::Display;
use std::time::Duration;

use rand::Rng;

use super::bot::Strength;
use super::rules::{Illegal, State};
use crate::protocol::{Arguments, CommandSpec, Envelope, Refusal, Table};

/// Looks a puzzle up by name in the server's puzzle folder.
pub type FindPuzzle<'a, P> = &'a dyn Fn(&str) -> Result<P, Refusal>;

/// What somebody asked for in `NEW`, `HOST` or `START`. The default leaves everything open.
pub trait Options: Clone + Default {
    type Puzzle;
    /// What a room's watchers may know of the game.
    type Setup;

    /// The options that mean this game when none is named. No two games share one.
    const KEYS: &[&str];
    /// How long a round lasts, unless the host says.
    const ROUND_TIME: Duration;
    /// Whether dealing may search or read a file, and so needs a worker.
    const IS_SLOW_TO_DEAL: bool;

    /// Takes this game's options, and leaves the rest.
    fn parse(arguments: &mut Arguments) -> Result<Self, Refusal>;

    /// The key that somebody left out when they typed only this value.
    fn key_for(value: &str) -> Option<&'static str>;

    /// What a room plays where its host has left an option open.
    fn for_rooms() -> Self;

    /// The options that deal another puzzle like this one.
    fn like(puzzle: &Self::Puzzle) -> Self;

    /// Fills what these options leave open from earlier ones.
    fn with_defaults(self, earlier: &Self) -> Self;

    /// The same options, without any particular code or puzzle.
    fn without_puzzle(&self) -> Self;

    /// Whether whoever gave these options knows the answer.
    fn reveals_answer(&self) -> bool;

    /// Whether these options spell out a puzzle, which could have been copied from a round.
    fn spells_out_puzzle(&self) -> bool;

    /// Whether they name a puzzle, which must be found among files.
    fn names_puzzle(&self) -> bool {
        false
    }

    /// Whether that puzzle was copied from the one with this [`Puzzle::fingerprint`].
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
    /// Everything about it, for a JSON export.
    type Export;

    /// The prose of `* start`, which must fit one line.
    const ANNOUNCEMENT: &str;

    /// An equally hard puzzle with an unrelated answer, for `codes=each`.
    fn equivalent(&self, rng: &mut dyn Rng) -> Self;

    /// Whether a player can choose the answer, for `codes=players`.
    const CAN_BE_CHOSEN: bool = false;

    /// The same puzzle with an answer that a player has typed, which is read as a move is.
    fn with_answer(&self, _text: &str) -> Result<Self, Refusal> {
        Err(Illegal::WrongGame.into())
    }

    fn introduce(&self) -> Envelope<Self::Intro>;

    /// The rules in brief, for somebody's first game.
    fn instructions(&self) -> Vec<String>;

    fn answer(&self) -> Self::Answer;

    /// What a player could type in elsewhere to have the server solve it, if anything. It is stored.
    fn fingerprint(&self) -> Option<String>;

    fn export(&self) -> Self::Export;
}

/// A puzzle in play. It refuses every move once it is over, and bounds its moves by `MAX_MOVES`.
/// A method that returns an error has changed nothing.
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

    /// All that it takes to make this game again from its puzzle.
    fn moves(&self) -> Moves<Self::Move>;

    /// How many moves those are, hints and giving up included.
    fn move_count(&self) -> usize;

    /// This is asked after every move, so it must be quick.
    fn summary(&self) -> Summary;

    /// `None` for a game that is all or nothing.
    fn progress(&self) -> Option<Progress>;
}

/// A game's own commands and replies.
pub trait Commands: Game {
    /// What a player needs to go on with a game that they had left.
    type Description;
    type HistoryRow;

    /// What people call it. The first is for headings.
    const NAMES: &[&str];
    /// The rules with a worked example, in at most seven lines of 76 columns.
    const RULES: &[&str];
    /// Their parsers only validate, and `read_move` parses the text later. No two games share a name.
    const COMMANDS: &[CommandSpec<()>];
    /// What this game adds to the help of commands that all games share, by their names.
    const HELP: &[(&str, &str)];

    /// The reply to one of its commands, if that only looks at the game.
    fn view(&self, command: &str) -> Option<Envelope<Self::Reply>>;

    /// Reads one of its commands as a move. With no command, the line started with a digit.
    fn read_move(&self, command: Option<&str>, text: &str) -> Result<Self::Move, Refusal>;

    /// Refuses a move that the rules accept from a stored game, but that a player may not make.
    fn check_move(&self, _: Self::Move) -> Result<(), Refusal> {
        Ok(())
    }

    /// The reply to a move that has just been made. `None` is giving up.
    fn report(&self, made: Option<Self::Move>, answer: Visibility) -> Envelope<Self::Reply>;

    /// The moves so far, for `HISTORY`.
    fn history(&self) -> Table<Self::HistoryRow>;

    /// How the game is going, in a form that helps nobody to play it, for a projector.
    fn outline(&self) -> String;

    fn describe(&self) -> Envelope<Self::Description>;
}

/// Advice on a game, and the bots that play it.
pub trait Coach: Game {
    /// The reply to `HINT`, if it needs no search.
    fn quick_hint(&self) -> Option<Envelope<Self::Reply>>;

    /// The reply to `HINT`. It runs on a worker.
    fn hint(&self) -> Envelope<Self::Reply>;

    /// The reply to `REVIEW`, which says what each move was worth. It runs on a worker.
    fn review(&self) -> Envelope<Self::Reply>;

    /// For a game that is won by one right guess, how many answers still fitted before the last.
    fn odds(&self) -> Option<u32>;

    /// How far an unsolved game is from its answer, which decides a pair. Less is nearer.
    fn distance(&self) -> usize;

    /// How long a bot thinks about a move, on average.
    fn bot_pace(strength: Strength) -> Duration;

    /// A bot's next move, from what a player can see. `None` is giving up.
    fn bot_move(&self, strength: Strength, rng: &mut dyn Rng) -> Option<Self::Move>;
}

/// What has been played in a game.
pub struct Moves<M> {
    pub played: Vec<M>,
    /// For each hint, how many of those came before it.
    pub hints: Vec<usize>,
    pub gave_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub state: State,
    /// The guesses or entries made so far.
    pub tries: usize,
    pub hints: usize,
    /// What a solver is ranked by before time. Less is better.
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
    /// What those who have not solved it are ranked by. It is a secret until the round ends.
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
