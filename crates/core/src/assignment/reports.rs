//! What a teacher reads: the grade sheet, and the transcript behind one mark.

use jiff::Timestamp;

use super::{Mark, StudentRecord};
use crate::games::{Game, Move, State};
use crate::protocol::{Sheet, Value};

pub fn grade_sheet(students: impl IntoIterator<Item = StudentRecord>, now: Timestamp) -> Sheet {
    let time = |time: Option<Timestamp>| Value::from(time.map(|it| it.to_string()));
    let rows = students.into_iter().map(|student| {
        let (best, number) = student.best().unzip();
        [
            student.id.clone().into(),
            student.name.clone().into(),
            best.map_or(0, |it| it.won).into(),
            best.map(|it| Value::Decimal(it.score())).into(),
            student.rules.task.games.into(),
            best.and_then(Mark::average_tries).map(Value::Decimal).into(),
            number.into(),
            student.attempts.len().into(),
            best.and_then(Mark::marked_mean).map(Value::Decimal).into(),
            <&str>::from(student.status(now)).into(),
            time(student.last_activity()),
            time(student.rules.due),
        ]
    });
    let columns = [
        "student",
        "name",
        "won",
        "score",
        "games",
        "average_tries",
        "best_attempt",
        "attempts",
        "marked_mean",
        "status",
        "last_activity",
        "due",
    ];
    Sheet::new(columns, rows)
}

pub fn transcript(student: &StudentRecord) -> Vec<String> {
    let StudentRecord { id, name, rules, attempts, .. } = student;
    let due = rules.due.map_or("No due time".into(), |due| format!("Due {due}"));
    let mut lines = vec![
        format!("{id} {name}"),
        format!("{due}. {} of {} attempts used. Times are UTC.", attempts.len(), rules.attempts),
    ];
    let (best, games) = (student.best().map(|(_, number)| number), rules.task.games);
    for (attempt, number) in attempts.iter().zip(1..) {
        let mark = attempt.mark(rules);
        let (won, score) = (mark.won, mark.score());
        let mean =
            mark.marked_mean().map(|it| format!("a mean of {it} tries, ")).unwrap_or_default();
        let counts = if best == Some(number) { " This one counts." } else { "" };
        let unplayed = (games as usize).saturating_sub(attempt.0.len());
        lines.push(format!(
            "\nAttempt {number}: won {won} of {games}, {unplayed} never dealt, {mean}score {score}.{counts}"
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
fn events(game: &Game, number: usize) -> impl Iterator<Item = String> {
    let label = game.label().map(|label| format!("{label}, ")).unwrap_or_default();
    let outcome = match game.state() {
        State::Playing => "unfinished, so lost for now",
        state => state.into(),
    };
    let gave_up = (game.moves().last() == Some(&Move::GiveUp)).then(|| "gave up".into());
    let moves = game.transcript().into_iter().chain(gave_up).map(|line| format!("  {line}"));
    [format!("Game {number}: {label}{outcome}")].into_iter().chain(moves)
}
