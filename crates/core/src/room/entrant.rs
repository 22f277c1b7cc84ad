//! One seat's part in a round.

use std::sync::OnceLock;
use std::time::Duration;

use super::pairs::Figure;
use crate::games::{Game, Move, State};
use crate::message::{Rank, Reason, Team};
use crate::protocol::Refusal;

/// When a player solved the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// How many solved it earlier. This orders finishes in the same millisecond.
    pub order: u32,
    pub time: Duration,
}

/// Whether an entrant has been connected at any time in the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    Present,
    /// They dropped shortly before the round began, and it waits for them.
    Offline,
    /// They were absent when the round began, and it does not wait for them.
    Absent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub game: Game,
    pub finish: Option<Finish>,
    pub attendance: Attendance,
    /// The team that they were in when they were dealt in.
    pub team: Option<Team>,
    pub gave_up: bool,
    /// They made no move within the time of `move=`, and so have lost.
    pub timed_out: bool,
    /// The time on the round's clock when the game was dealt, or when a player who had been offline
    /// from the start came back to it. `times` has the same for each move.
    pub dealt_at: Duration,
    /// The same for each move, in milliseconds. A `Duration` would double the size of a game.
    times: Vec<u32>,
    odds: CachedOdds,
}

/// Caches the odds, because counting them scans every code and the host's page asks often.
#[derive(Clone, Debug, Default)]
struct CachedOdds(OnceLock<Option<u32>>);

impl PartialEq for CachedOdds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for CachedOdds {}

impl Entrant {
    pub fn new(game: Game, team: Option<Team>, dealt_at: Duration) -> Self {
        Self {
            game,
            finish: None,
            attendance: Attendance::Present,
            team,
            gave_up: false,
            timed_out: false,
            dealt_at,
            times: Vec::new(),
            odds: CachedOdds::default(),
        }
    }

    /// Makes a move. `if_solved` has the time of the move, and is the finish if the move wins.
    pub fn play(&mut self, made: Move, if_solved: Finish) -> Result<(), Refusal> {
        self.game.play(made)?;
        self.times.push(if_solved.time.as_millis() as u32);
        self.gave_up = made == Move::GiveUp;
        self.finish = (self.game.state() == State::Won).then_some(if_solved);
        Ok(())
    }

    pub fn is_playing(&self) -> bool {
        self.game.state() == State::Playing && !self.timed_out
    }

    /// Whether they gave up or timed out.
    pub fn has_stopped(&self) -> bool {
        self.gave_up || self.timed_out
    }

    pub fn is_present(&self) -> bool {
        self.attendance == Attendance::Present
    }

    /// Whether they have made any move other than giving up.
    pub fn has_moved(&self) -> bool {
        self.times.len() > usize::from(self.gave_up)
    }

    /// For a win, how many answers still fitted the player's clues before the winning move.
    pub fn odds(&self) -> Option<u32> {
        self.finish.and_then(|_| *self.odds.0.get_or_init(|| self.game.odds()))
    }

    /// The time on the round's clock at each move.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = Duration> {
        self.times.iter().map(|&time| Duration::from_millis(time.into()))
    }

    pub fn last_active(&self) -> Duration {
        self.times().next_back().unwrap_or(self.dealt_at)
    }

    /// Their figure in a pair that was decided for this reason, if the reason has figures.
    pub fn figure(&self, reason: Reason, rank: Rank) -> Option<Figure> {
        Some(match (reason, self.game.progress()) {
            (Reason::Time, _) if rank == Rank::Time => {
                Figure::Milliseconds(self.finish?.time.as_millis() as u32)
            }
            (Reason::Solved | Reason::Tries | Reason::Time, progress) => progress
                .map_or(Figure::Tries(self.game.tries() as u32), |it| {
                    Figure::Score(it.score as i32)
                }),
            (Reason::Nearer, Some(it)) => {
                Figure::Entries { right: it.right as u16, wrong: (it.filled - it.right) as u16 }
            }
            (Reason::Nearer, None) => Figure::Answers(self.game.distance() as u32),
            _ => return None,
        })
    }
}
