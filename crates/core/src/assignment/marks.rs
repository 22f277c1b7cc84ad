//! What a student has played, and the mark that it earns.

use jiff::Timestamp;
use strum::IntoStaticStr;

use super::{Rules, Task};
use crate::games::{Game, State};
use crate::message::{Message, Payload, Reply};
use crate::protocol::{ErrorCode, Refusal, count, two_places};

/// A student as the roster gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    pub id: String,
    pub name: String,
}

/// All that a student has played.
pub struct StudentRecord {
    pub id: String,
    pub name: String,
    pub rules: Rules,
    pub attempts: Vec<Attempt>,
    /// When the latest attempt was opened. Releases before 0.3.0 did not store that.
    pub opened_at: Option<Timestamp>,
}

/// Each game that was dealt, with the time of its deal and then of each move.
#[derive(Default)]
pub struct Attempt(pub Vec<(Game, Vec<Timestamp>)>);

/// How far a student has got with their latest attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    NotStarted,
    InProgress,
    /// The due time passed in the middle of the attempt.
    Unfinished,
    Finished,
}

/// What one attempt earns. A game given up, unfinished or never dealt counts as lost.
#[derive(Clone, Copy)]
pub struct Mark {
    pub(super) won: usize,
    /// The total tries in the games that were won.
    tries: usize,
    games: u32,
    marked_mean: Option<f64>,
    score: f64,
}

impl Mark {
    /// Marks the games of an attempt.
    pub fn of<'a>(games: impl Iterator<Item = &'a Game>, task: &Task) -> Self {
        let wins = games.filter(|game| game.state() == State::Won);
        let (won, tries) = wins.fold((0, 0), |(won, all), game| (won + 1, all + game.tries()));
        let all = f64::from(task.games);
        let marked_mean = task.target.and(task.tries_if_lost()).map(|if_lost| {
            two_places((tries as f64 + (all - won as f64) * f64::from(if_lost)) / all)
        });
        let (percent, credit) = (task.target.zip(marked_mean))
            .map_or((0.0, 0.0), |(target, mean)| (target.percent.into(), target.credit(mean)));
        let score = two_places((100.0 - percent) * won as f64 / all + percent * credit);
        Self { won, tries, games: task.games, marked_mean, score }
    }

    /// The mark, from 0 to 100.
    pub fn score(self) -> f64 {
        self.score
    }

    /// The mean tries over every game, won or lost, if that earns marks.
    pub fn marked_mean(self) -> Option<f64> {
        self.marked_mean
    }

    pub(super) fn average_tries(self) -> Option<f64> {
        (self.won > 0).then(|| two_places(self.tries as f64 / self.won as f64))
    }

    /// The reply to `SCORE`.
    pub fn reply(best: Option<Self>, task: &Task) -> Message {
        let prose = best
            .map_or("You have no mark yet. Type ATTEMPT to begin.".into(), |it| it.describe(task));
        Reply::Score {
            score: best.map(Self::score),
            won: best.map_or(0, |it| it.won),
            games: task.games,
            average_tries: best.and_then(Self::average_tries),
        }
        .with_prose(prose)
    }

    fn describe(self, task: &Task) -> String {
        let Self { score, won, games, .. } = self;
        let mean = self.marked_mean.zip(task.target).map(|(mean, target)| {
            format!(" It averaged {mean} tries a game. Full marks need {} or fewer.", target.mean)
        });
        let mean = mean.unwrap_or_default();
        format!("Your mark is {score} out of 100: your best attempt won {won} of {games}.{mean}")
    }
}

impl Attempt {
    pub(super) fn mark(&self, rules: &Rules) -> Mark {
        Mark::of(self.0.iter().map(|(game, _)| game), &rules.task)
    }
}

impl StudentRecord {
    /// The best attempt's mark and number. The best has the highest score, and then the fewest
    /// tries.
    pub(super) fn best(&self) -> Option<(Mark, usize)> {
        let marks = self.attempts.iter().map(|it| it.mark(&self.rules)).zip(1..);
        marks.min_by(|(a, _), (b, _)| b.score.total_cmp(&a.score).then(a.tries.cmp(&b.tries)))
    }

    pub fn mark(&self) -> Option<Mark> {
        self.best().map(|(mark, _)| mark)
    }

    pub fn status(&self, now: Timestamp) -> Status {
        let Some(Attempt(games)) = self.attempts.last() else { return Status::NotStarted };
        let ended = games.iter().filter(|(game, _)| game.state() != State::Playing).count();
        match self.rules.due {
            _ if ended >= self.rules.task.games as usize => Status::Finished,
            Some(due) if now > due => Status::Unfinished,
            _ => Status::InProgress,
        }
    }

    /// When the student last opened an attempt, was dealt a game or moved.
    pub(super) fn last_activity(&self) -> Option<Timestamp> {
        let games = self.attempts.iter().flat_map(|it| &it.0);
        games.filter_map(|(_, times)| times.last().copied()).chain(self.opened_at).max()
    }

    /// Adds the mark to the reply that ends an attempt.
    pub fn conclude(&self, mut reply: Message) -> Message {
        let (Some(last), Some(best)) = (self.attempts.last(), self.mark()) else { return reply };
        let (number, last) = (self.attempts.len(), last.mark(&self.rules));
        let next = match (self.rules.attempts as usize).saturating_sub(number) {
            0 => "That was your last attempt.".into(),
            left => format!("You have {} left: type ATTEMPT.", count(left, "attempt", "attempts")),
        };
        let prose = format!(
            "{} Attempt {number} is over, with {} won. {} {next}",
            reply.prose(),
            last.won,
            best.describe(&self.rules.task)
        );
        if let Payload::Ok(Reply::Game(ending)) = &mut reply.payload {
            ending.add_mark(best.score());
        }
        reply.with_prose(prose)
    }

    /// Adds the mark to the refusal of a further game.
    pub fn remind(&self, refusal: Refusal) -> Refusal {
        let Some(best) = self.mark() else { return refusal };
        let prose = format!("{} {}", best.describe(&self.rules.task), refusal.into_prose());
        ErrorCode::NoAttempts.because(prose).with_score(best.score())
    }
}
