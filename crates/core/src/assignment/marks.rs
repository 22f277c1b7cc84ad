//! The grade sheet, and the transcript behind one mark.

use std::cmp::Reverse;

use jiff::Timestamp;

use super::Rules;
use crate::games::bulls::messages::Reply as BullsReply;
use crate::games::{Game, GameReply, State};
use crate::message::{Message, Payload, Reply};
use crate::protocol::{ErrorCode, Refusal, Sheet, Value, count, two_places};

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

/// What one attempt earns. A game given up, unfinished or never dealt counts as lost.
#[derive(Clone, Copy)]
pub struct Mark {
    won: usize,
    /// The total tries in the games that were won.
    tries: usize,
    games: u32,
}

impl Mark {
    /// Marks an attempt, given each game's state and tries.
    pub fn of(games: impl Iterator<Item = (State, usize)>, rules: &Rules) -> Self {
        let wins = games.filter(|&(state, _)| state == State::Won);
        let (won, tries) = wins.fold((0, 0), |(won, all), (_, tries)| (won + 1, all + tries));
        Self { won, tries, games: rules.games }
    }

    /// The percentage of the games that were won.
    pub fn score(self) -> f64 {
        two_places(100.0 * self.won as f64 / f64::from(self.games))
    }

    fn average_tries(self) -> Option<f64> {
        (self.won > 0).then(|| two_places(self.tries as f64 / self.won as f64))
    }

    /// The reply to `SCORE`.
    pub fn reply(best: Option<Self>, rules: &Rules) -> Message {
        let prose =
            best.map_or("You have no mark yet. Type ATTEMPT to begin.".into(), Self::describe);
        Reply::Score {
            score: best.map(Self::score),
            won: best.map_or(0, |it| it.won),
            games: rules.games,
            average_tries: best.and_then(Self::average_tries),
        }
        .with_prose(prose)
    }

    fn describe(self) -> String {
        format!(
            "Your mark is {} out of 100: your best attempt won {} of {}.",
            self.score(),
            self.won,
            self.games
        )
    }
}

impl Attempt {
    fn mark(&self, rules: &Rules) -> Mark {
        Mark::of(self.0.iter().map(|(game, _)| (game.state(), game.tries())), rules)
    }
}

impl StudentRecord {
    /// The best attempt's mark and number. The best has the most wins, and then the fewest tries.
    fn best(&self) -> Option<(Mark, usize)> {
        let marks = self.attempts.iter().map(|it| it.mark(&self.rules));
        marks.zip(1..).min_by_key(|(mark, _)| (Reverse(mark.won), mark.tries))
    }

    pub fn mark(&self) -> Option<Mark> {
        self.best().map(|(mark, _)| mark)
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
            best.describe()
        );
        if let Payload::Ok(Reply::Game(GameReply::Bulls(ending))) = &mut reply.payload
            && let BullsReply::Won { score, .. } | BullsReply::Lost { score, .. } = ending
        {
            *score = Some(best.score());
        }
        reply.with_prose(prose)
    }

    /// Adds the mark to the refusal of a further game.
    pub fn remind(&self, refusal: Refusal) -> Refusal {
        let Some(best) = self.mark() else { return refusal };
        let prose = format!("{} {}", best.describe(), refusal.into_prose());
        ErrorCode::NoAttempts.because(prose).with_score(best.score())
    }
}

pub fn grade_sheet(students: impl IntoIterator<Item = StudentRecord>) -> Sheet {
    let rows = students.into_iter().map(|student| {
        let (best, number) = student.best().unzip();
        [
            student.id.into(),
            student.name.into(),
            best.map_or(0, |it| it.won).into(),
            best.map(|it| Value::Decimal(it.score())).into(),
            student.rules.games.into(),
            best.and_then(Mark::average_tries).map(Value::Decimal).into(),
            number.into(),
            student.attempts.len().into(),
        ]
    });
    let columns =
        ["student", "name", "won", "score", "games", "average_tries", "best_attempt", "attempts"];
    Sheet::new(columns, rows)
}

pub fn transcript(student: &StudentRecord) -> Vec<String> {
    let StudentRecord { id, name, rules, attempts } = student;
    let due = rules.due.map_or("No due time".into(), |due| format!("Due {due}"));
    let mut lines = vec![
        format!("{id} {name}"),
        format!("{due}. {} of {} attempts used. Times are UTC.", attempts.len(), rules.attempts),
    ];
    for (attempt, number) in attempts.iter().zip(1..) {
        let mark = attempt.mark(rules);
        let (won, score) = (mark.won, mark.score());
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
    // Hide the code of an unfinished game, since the student may be sent this transcript.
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
