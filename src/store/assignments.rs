//! Assignments, their students, and every graded game.

use jiff::Timestamp;

use super::{Database, Error, Result};
use crate::course::roster::Enrolled;
use crate::course::{Attempt, Progress, Rules, Student};
use crate::game::bulls::Length;
use crate::protocol::Ticket;

#[derive(Clone, Copy, Debug)]
pub struct AssignmentKey(i64);

#[derive(Clone, Copy, Debug)]
pub struct StudentKey(i64);

/// A student in an assignment.
pub struct Enrolment {
    pub key: StudentKey,
    pub assignment: String,
    pub student: Enrolled,
    /// With any extension.
    pub rules: Rules,
    opened: u32,
}

fn from_seconds(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap_or_default()
}

impl Database {
    /// Returns `None` if the name is taken.
    pub fn create_assignment(&self, name: &str, rules: &Rules) -> Result<Option<AssignmentKey>> {
        let Rules { games, digits, tries, attempts, due } = *rules;
        let id = self.value(
            "INSERT OR IGNORE INTO assignments VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
            (name, games, digits as u8, tries, attempts, due.map(Timestamp::as_second)),
        )?;
        Ok(id.map(AssignmentKey))
    }

    pub fn assignment(&self, name: &str) -> Result<Option<AssignmentKey>> {
        Ok(self.value("SELECT id FROM assignments WHERE name = ?", [name])?.map(AssignmentKey))
    }

    /// Each one's name, and how many students it has and how many of them have started.
    pub fn assignments(&self) -> Result<Vec<(String, u32, u32)>> {
        self.rows(
            "SELECT a.name, count(s.id), count(nullif(opened, 0)) FROM assignments a
             LEFT JOIN students s ON assignment = a.id GROUP BY a.id",
            [],
        )
    }

    pub fn delete_assignment(&self, assignment: AssignmentKey) -> Result<()> {
        self.run("DELETE FROM assignments WHERE id = ?", [assignment.0]).map(drop)
    }

    /// Returns `false` if the assignment has that student already.
    pub fn enrol(
        &self,
        assignment: AssignmentKey,
        student: &Enrolled,
        ticket: Ticket,
    ) -> Result<bool> {
        let sql = "INSERT OR IGNORE INTO students (assignment, student, name, ticket) VALUES (?, ?, ?, ?)";
        Ok(self.run(sql, (assignment.0, &student.id, &student.name, ticket.0))? > 0)
    }

    pub fn set_token(&self, student: StudentKey, ticket: Ticket) -> Result<()> {
        self.run("UPDATE students SET ticket = ? WHERE id = ?", (ticket.0, student.0)).map(drop)
    }

    /// Changes whichever is given.
    pub fn extend(
        &self,
        student: StudentKey,
        attempts: Option<u32>,
        due: Option<Timestamp>,
    ) -> Result<()> {
        let sql =
            "UPDATE students SET attempts = ifnull(?, attempts), due = ifnull(?, due) WHERE id = ?";
        self.run(sql, (attempts, due.map(Timestamp::as_second), student.0)).map(drop)
    }

    pub fn login(&self, ticket: Ticket) -> Result<Option<Enrolment>> {
        Ok(self.enrolments("ticket = ?", [ticket.0])?.pop())
    }

    pub fn enrolment(&self, assignment: AssignmentKey, id: &str) -> Result<Option<Enrolment>> {
        Ok(self.enrolments("assignment = ? AND student = ?", (assignment.0, id))?.pop())
    }

    /// In the roster's order.
    pub fn class(&self, assignment: AssignmentKey) -> Result<Vec<Enrolment>> {
        self.enrolments("assignment = ?", [assignment.0])
    }

    fn enrolments(
        &self,
        condition: &'static str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<Enrolment>> {
        let sql = format!(
            "SELECT s.id, a.name, student, s.name, opened, games, digits, tries,
                    ifnull(s.attempts, a.attempts), ifnull(s.due, a.due)
             FROM students s JOIN assignments a ON a.id = assignment WHERE {condition} ORDER BY s.id"
        );
        let rows = self.rows(&sql, values)?.into_iter();
        rows.map(|(key, assignment, id, name, opened, games, digits, tries, attempts, due)| {
            let digits =
                Length::new(u8::into(digits)).ok_or(Error::Damaged("bad digits".into()))?;
            let rules =
                Rules { games, digits, tries, attempts, due: Option::map(due, from_seconds) };
            Ok(Enrolment {
                key: StudentKey(key),
                assignment,
                student: Enrolled { id, name },
                rules,
                opened,
            })
        })
        .collect()
    }

    pub fn progress(&self, enrolment: &Enrolment) -> Result<Progress> {
        let sql = "SELECT number, game FROM graded_games WHERE student = ? AND attempt = ?
                   ORDER BY number DESC LIMIT 1";
        let last: Option<(u32, String)> =
            self.rows(sql, (enrolment.key.0, enrolment.opened))?.pop();
        let (dealt, game) = last.unzip();
        let game = game.as_deref().map(serde_json::from_str).transpose()?;
        Ok(Progress { attempt: enrolment.opened, dealt: dealt.unwrap_or(0), game })
    }

    /// Stores one step: a new attempt, a deal or a move.
    pub fn save_progress(
        &self,
        student: StudentKey,
        progress: &Progress,
        now: Timestamp,
    ) -> Result<()> {
        match &progress.game {
            None => self
                .run("UPDATE students SET opened = ? WHERE id = ?", (progress.attempt, student.0)),
            Some(game) => self.run(
                "INSERT INTO graded_games VALUES (?, ?, ?, ?, ?) ON CONFLICT
                 DO UPDATE SET game = excluded.game, times = times || ' ' || excluded.times",
                (
                    student.0,
                    progress.attempt,
                    progress.dealt,
                    serde_json::to_string(game)?,
                    now.as_second().to_string(),
                ),
            ),
        }
        .map(drop)
    }

    /// All that a student has played.
    pub fn student(&self, enrolment: Enrolment) -> Result<Student> {
        let mut attempts: Vec<_> = (0..enrolment.opened).map(|_| Attempt::default()).collect();
        let sql = "SELECT attempt, game, times FROM graded_games WHERE student = ? ORDER BY attempt, number";
        for (number, game, times) in self.rows::<(u32, String, String)>(sql, [enrolment.key.0])? {
            let times = times.split(' ').flat_map(str::parse).map(from_seconds).collect();
            // An attempt that was opened since the enrolment was read is left for the next look.
            if let Some(attempt) = attempts.get_mut(number.saturating_sub(1) as usize) {
                attempt.0.push((serde_json::from_str(&game)?, times));
            }
        }
        let Enrolled { id, name } = enrolment.student;
        Ok(Student { id, name, rules: enrolment.rules, attempts })
    }
}
