//! Assignments, their students, and every graded game.

use bullpen_core::assignment::{
    Attempt, Rules, Student, StudentProgress, StudentRecord, Target, Task,
};
use bullpen_core::games::Game;
use bullpen_core::protocol::TokenHash;
use bullpen_core::records::{decode_game, decode_options, encode_game, encode_options};
use jiff::Timestamp;

use super::{Database, Error, Result};

#[derive(Clone, Copy, Debug)]
pub struct AssignmentKey(i64);

#[derive(Clone, Copy, Debug)]
pub struct StudentKey(i64);

/// A student in an assignment.
pub struct Enrolment {
    pub key: StudentKey,
    pub assignment: String,
    pub student: Student,
    /// The student's logins and email address in the roster.
    pub logins: Vec<String>,
    /// The assignment's rules, with any extension for this student applied.
    pub rules: Rules,
    opened: u32,
    opened_at: Option<Timestamp>,
}

fn from_seconds(seconds: i64) -> Result<Timestamp> {
    Timestamp::from_second(seconds).map_err(|_| Error::Damaged("it holds a bad time".into()))
}

/// The time of a game's deal, and of each of its moves.
fn decode_times(text: &str, game: &Game) -> Result<Vec<Timestamp>> {
    let seconds = text.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
    let seconds = seconds.filter(|it| it.len() == 1 + game.move_count());
    let seconds = seconds.ok_or_else(|| Error::Damaged("its times do not fit its moves".into()))?;
    seconds.into_iter().map(from_seconds).collect()
}

/// The query for the enrolments that meet a condition.
macro_rules! enrolments_where {
    ($condition:literal) => {
        concat!(
            "SELECT s.id, a.name, student, s.name, logins, opened, opened_at,
                    game, games, mean_tries, mean_percent,
                    ifnull(s.attempts, a.attempts), ifnull(s.due, a.due)
             FROM students s JOIN assignments a ON a.id = assignment WHERE ",
            $condition
        )
    };
}

/// Reads a row of `enrolments_where!`.
fn read_enrolment(row: &rusqlite::Row) -> Result<Enrolment> {
    let time = |column| row.get::<_, Option<i64>>(column)?.map(from_seconds).transpose();
    let target = Option::zip(row.get(9)?, row.get(10)?);
    let task = Task {
        game: decode_options(&row.get::<_, String>(7)?)?,
        games: row.get(8)?,
        target: target.map(|(mean, percent)| Target { mean, percent }),
    };
    Ok(Enrolment {
        key: StudentKey(row.get(0)?),
        assignment: row.get(1)?,
        student: Student { id: row.get(2)?, name: row.get(3)? },
        logins: row.get::<_, String>(4)?.lines().map(String::from).collect(),
        opened: row.get(5)?,
        opened_at: time(6)?,
        rules: Rules { task, attempts: row.get(11)?, due: time(12)? },
    })
}

impl Database {
    /// Returns `None` if the name is taken.
    pub fn create_assignment(&self, name: &str, rules: &Rules) -> Result<Option<AssignmentKey>> {
        let Rules { task: Task { game, games, target }, attempts, due } = rules;
        let (mean, percent) = target.map(|it| (it.mean, it.percent)).unzip();
        let id = self.value(
            "INSERT OR IGNORE INTO assignments (name, game, games, mean_tries, mean_percent, attempts, due)
             VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (name, encode_options(game)?, games, mean, percent, attempts, due.map(Timestamp::as_second)),
        )?;
        Ok(id.map(AssignmentKey))
    }

    pub fn assignment(&self, name: &str) -> Result<Option<AssignmentKey>> {
        Ok(self.value("SELECT id FROM assignments WHERE name = ?", [name])?.map(AssignmentKey))
    }

    /// Each assignment's name, its number of students, and how many of them have started.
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
        student: &Student,
        logins: &[String],
        token: TokenHash,
    ) -> Result<bool> {
        let sql = "INSERT OR IGNORE INTO students (assignment, student, name, logins, ticket) VALUES (?, ?, ?, ?, ?)";
        Ok(self.run(sql, (assignment.0, &student.id, &student.name, logins.join("\n"), token.0))?
            > 0)
    }

    pub fn set_token(&self, student: StudentKey, token: TokenHash) -> Result<()> {
        self.run("UPDATE students SET ticket = ? WHERE id = ?", (token.0, student.0)).map(drop)
    }

    /// Sets one student's attempts or due time. `None` leaves that value as it is.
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

    /// Sets the whole class's attempts or due time. `None` leaves that value as it is. A student
    /// whose own extension gives more keeps it.
    pub fn extend_class(
        &self,
        assignment: AssignmentKey,
        attempts: Option<u32>,
        due: Option<Timestamp>,
    ) -> Result<()> {
        let values = (attempts, due.map(Timestamp::as_second), assignment.0);
        self.run("UPDATE assignments SET attempts = ifnull(?1, attempts), due = ifnull(?2, due) WHERE id = ?3", values)?;
        let sql = "UPDATE students SET attempts = iif(attempts < ?1, NULL, attempts), due = iif(due < ?2, NULL, due)
                   WHERE assignment = ?3";
        self.run(sql, values).map(drop)
    }

    pub fn login(&self, token: TokenHash) -> Result<Option<Enrolment>> {
        Ok(self.enrolments(enrolments_where!("ticket = ?"), [token.0])?.pop())
    }

    pub fn enrolment(&self, assignment: AssignmentKey, id: &str) -> Result<Option<Enrolment>> {
        let sql = enrolments_where!("assignment = ? AND student = ?");
        Ok(self.enrolments(sql, (assignment.0, id))?.pop())
    }

    /// Every student in an assignment, in the roster's order.
    pub fn class(&self, assignment: AssignmentKey) -> Result<Vec<Enrolment>> {
        self.enrolments(enrolments_where!("assignment = ? ORDER BY s.id"), [assignment.0])
    }

    fn enrolments(&self, sql: &str, values: impl rusqlite::Params) -> Result<Vec<Enrolment>> {
        let mut query = self.0.prepare_cached(sql)?;
        query.query_and_then(values, read_enrolment)?.collect()
    }

    pub fn progress(&self, enrolment: &Enrolment) -> Result<StudentProgress> {
        let sql = "SELECT number, game FROM latest_graded_games WHERE student = ? AND attempt = ?";
        let last: Option<(u32, String)> =
            self.rows(sql, (enrolment.key.0, enrolment.opened))?.pop();
        let (dealt, game) = last.unzip();
        let game = game.as_deref().map(decode_game).transpose()?;
        Ok(StudentProgress { attempt: enrolment.opened, dealt: dealt.unwrap_or(0), game })
    }

    /// Stores one step: a new attempt, a deal or a move.
    pub fn save_progress(
        &self,
        student: StudentKey,
        progress: &StudentProgress,
        now: Timestamp,
    ) -> Result<()> {
        let (StudentKey(student), StudentProgress { attempt, dealt, game }) = (student, progress);
        let Some(game) = game else {
            return self
                .run(
                    "UPDATE students SET opened = ?, opened_at = ? WHERE id = ?",
                    (attempt, now.as_second(), student),
                )
                .map(drop);
        };
        let is_open = progress.open_game().is_some();
        if (game.move_count() == 0 || !is_open)
            && let Some(fingerprint) = game.puzzle().fingerprint()
        {
            let sql = "UPDATE students SET live_puzzle = ? WHERE id = ?";
            self.run(sql, (is_open.then_some(fingerprint), student))?;
        }
        let (json, time) = (encode_game(game)?, now.as_second().to_string());
        if game.move_count() > 0 {
            let sql = "UPDATE latest_graded_games SET game = ?, times = times || ' ' || ? WHERE student = ?";
            return self.run(sql, (json, time, student)).map(drop);
        }
        let sql = "INSERT INTO graded_games SELECT * FROM latest_graded_games WHERE student = ?";
        self.run(sql, [student])?;
        let sql = "INSERT OR REPLACE INTO latest_graded_games VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (student, attempt, dealt, json, time)).map(drop)
    }

    /// All that a student has played.
    pub fn student(&self, enrolment: Enrolment) -> Result<StudentRecord> {
        let mut attempts: Vec<_> = (0..enrolment.opened).map(|_| Attempt::default()).collect();
        let sql = "SELECT attempt, game, times
                   FROM (SELECT * FROM graded_games UNION ALL SELECT * FROM latest_graded_games)
                   WHERE student = ? ORDER BY attempt, number";
        for (number, game, times) in self.rows::<(u32, String, String)>(sql, [enrolment.key.0])? {
            let game = decode_game(&game)?;
            let times = decode_times(&times, &game)?;
            // Skip an attempt that was opened after the enrolment was read.
            if let Some(attempt) = attempts.get_mut(number.saturating_sub(1) as usize) {
                attempt.0.push((game, times));
            }
        }
        let Enrolment { student: Student { id, name }, rules, opened_at, .. } = enrolment;
        Ok(StudentRecord { id, name, rules, attempts, opened_at })
    }
}
