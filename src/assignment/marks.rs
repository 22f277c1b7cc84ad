//! The grade sheet, and the transcript behind one mark.

use std::cmp::Reverse;

use jiff::Timestamp;

use super::Rules;
use crate::games::{Game, State};
use crate::protocol::{Table, Value};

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
}

/// Each game that was dealt, with the time of its deal and then of each move.
#[derive(Default)]
pub struct Attempt(pub Vec<(Game, Vec<Timestamp>)>);

impl Attempt {
    fn wins(&self) -> impl Iterator<Item = &Game> {
        self.0.iter().map(|(game, _)| game).filter(|game| game.state() == State::Won)
    }

    fn won(&self) -> usize {
        self.wins().count()
    }

    /// In the games that were won.
    fn tries(&self) -> usize {
        self.wins().map(Game::tries).sum()
    }

    /// A game given up, unfinished or never dealt counts as lost.
    fn score(&self, rules: &Rules) -> Value {
        Value::rounded(100.0 * self.won() as f64 / f64::from(rules.games))
    }
}

impl StudentRecord {
    /// The attempt with the most wins and then the fewest tries, and its number.
    fn best(&self) -> Option<(&Attempt, usize)> {
        self.attempts
            .iter()
            .zip(1..)
            .min_by_key(|(attempt, _)| (Reverse(attempt.won()), attempt.tries()))
    }
}

pub fn grade_sheet(students: impl IntoIterator<Item = StudentRecord>) -> Table {
    let rows = students.into_iter().map(|student| {
        let (best, number) = student.best().unzip();
        let average = |best: &Attempt| Value::rounded(best.tries() as f64 / best.won() as f64);
        [
            student.id.clone().into(),
            student.name.clone().into(),
            best.map_or(0, Attempt::won).into(),
            best.map(|best| best.score(&student.rules)).into(),
            student.rules.games.into(),
            best.filter(|best| best.won() > 0).map(average).into(),
            number.into(),
            student.attempts.len().into(),
        ]
    });
    let columns =
        ["student", "name", "won", "score", "games", "average_tries", "best_attempt", "attempts"];
    Table::new(columns, rows)
}

pub fn transcript(student: &StudentRecord) -> Vec<String> {
    let StudentRecord { id, name, rules, attempts } = student;
    let due = rules.due.map_or("No due time".into(), |due| format!("Due {due}"));
    let mut lines = vec![
        format!("{id} {name}"),
        format!("{due}. {} of {} attempts used. Times are UTC.", attempts.len(), rules.attempts),
    ];
    for (attempt, number) in attempts.iter().zip(1..) {
        let (won, score) = (attempt.won(), attempt.score(rules));
        let counts = student.best().is_some_and(|(_, best)| best == number);
        let counts = if counts { " This one counts." } else { "" };
        let unplayed = (rules.games as usize).saturating_sub(attempt.0.len());
        lines.push(format!(
            "\nAttempt {number}: won {won} of {}, {unplayed} never dealt, score {score}.{counts}",
            rules.games
        ));
        for ((game, times), number) in attempt.0.iter().zip(1..) {
            let events = times.iter().zip(events(game, number));
            lines
                .extend(events.map(|(time, event)| format!("{}  {event}", time.strftime("%F %T"))));
        }
    }
    lines
}

/// The deal, and then each move.
fn events(game: &Game, number: usize) -> Vec<String> {
    let Game::Bulls(game) = game else { return Vec::new() };
    // The transcript may be sent to a student who can still play this game.
    let outcome = match game.state() {
        State::Playing => "unfinished, so lost for now".into(),
        state => format!("code {}, {}", game.code(), <&str>::from(state)),
    };
    let guesses = game.clues().iter().map(|clue| {
        format!("  {}  bulls {}, cows {}", clue.guess, clue.score.bulls, clue.score.cows)
    });
    let gave_up = game.has_given_up().then(|| "  gave up".into());
    [format!("Game {number}: {outcome}")].into_iter().chain(guesses).chain(gave_up).collect()
}
