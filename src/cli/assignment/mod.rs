//! `bullpen assignment`: take-home assignments, with or without a server running.

mod due;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Subcommand, value_parser};
use jiff::Timestamp;

use super::data::Data;
use super::read_text;
use crate::assignment::{Rules, Student, grade_sheet, transcript};
use crate::games::bulls::Length;
use crate::lms::roster;
use crate::protocol::{Table, Token, count};
use crate::store::{AssignmentKey, Database, Enrolment};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    data: Data,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Create an assignment, and write each student's token as CSV
    Create {
        name: String,
        /// The class list, as Canvas, Moodle or a spreadsheet saves it
        #[arg(long, value_name = "FILE")]
        roster: PathBuf,
        /// The header of the roster's ID column, if that is unclear
        #[arg(long, value_name = "HEADER")]
        id_column: Option<String>,
        #[command(flatten)]
        rules: RuleArgs,
    },
    /// List the assignments
    List,
    /// Write each student's best attempt as CSV
    Export { name: String },
    /// Print every move behind one student's mark
    Show { name: String, student: String },
    /// Add a student, and write their token
    Add { name: String, student: String, full_name: Option<String> },
    /// Write new tokens for students, in place of their old ones
    Reissue {
        name: String,
        #[arg(required = true)]
        students: Vec<String>,
    },
    /// Give one student a later due time or more attempts
    #[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
    Extend {
        name: String,
        student: String,
        #[arg(long, group = "change", value_name = "TIME", value_parser = due::parse)]
        due: Option<Timestamp>,
        /// Their attempts in all
        #[arg(long, group = "change", value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
        attempts: Option<u32>,
    },
    /// Delete an assignment and all its games for good
    Delete { name: String },
}

#[derive(Debug, clap::Args)]
struct RuleArgs {
    /// Games in each attempt
    #[arg(long, value_name = "N", default_value_t = Rules::DEFAULT.games)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    games: u32,
    #[arg(long, value_name = "N", default_value_t = Rules::DEFAULT.digits, value_parser = digits)]
    digits: Length,
    /// Guesses in each game
    #[arg(long, value_name = "N", default_value_t = Rules::DEFAULT.tries)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    tries: u32,
    #[arg(long, value_name = "N", default_value_t = Rules::DEFAULT.attempts)]
    #[arg(value_parser = value_parser!(u32).range(1..=100))]
    attempts: u32,
    /// Such as "2027-01-15 23:59 Europe/London"
    #[arg(long, value_name = "TIME", value_parser = due::parse)]
    due: Option<Timestamp>,
}

fn digits(text: &str) -> Result<Length, &'static str> {
    text.parse().ok().and_then(Length::new).ok_or("choose 3, 4 or 5")
}

pub fn run(Args { action, data }: Args) -> Result<ExitCode> {
    let output = match action {
        Action::Create { name, roster, id_column, rules } => {
            let RuleArgs { games, digits, tries, attempts, due } = rules;
            let rules = Rules { games, digits, tries, attempts, due };
            create(&data, &name, &rules, &roster, id_column.as_deref())?
        }
        Action::List => {
            let line = |(name, students, started)| {
                format!("{name}: {started} of {students} have started\n")
            };
            data.open()?.assignments()?.into_iter().map(line).collect()
        }
        Action::Export { name } => return export(&data, &name),
        Action::Show { name, student } => {
            let (database, assignment) = find(&data, &name)?;
            let student = database.student(enrolment(&database, assignment, &student)?)?;
            transcript(&student).join("\n") + "\n"
        }
        Action::Add { name, student, full_name } => {
            let (database, assignment) = find(&data, &name)?;
            let (student, token) =
                with_token(roster::student(&student, &full_name.unwrap_or_default())?);
            let is_new = database.enrol(assignment, &student, token.hash())?;
            ensure!(
                is_new,
                "{} is in {name} already. `assignment reissue` gives a new token",
                student.id
            );
            tokens(vec![(student, token)])
        }
        Action::Reissue { name, students } => {
            let (database, assignment) = find(&data, &name)?;
            let mut found: Vec<_> = students
                .iter()
                .map(|it| enrolment(&database, assignment, it))
                .collect::<Result<_>>()?;
            found.sort_by(|a, b| a.student.id.cmp(&b.student.id));
            found.dedup_by(|a, b| a.student == b.student);
            let reissue = |Enrolment { key, student, .. }| {
                let (student, token) = with_token(student);
                database.set_token(key, token.hash()).map(|()| (student, token))
            };
            tokens(database.transaction(|| found.into_iter().map(reissue).collect())?)
        }
        Action::Extend { name, student, due, attempts } => {
            let (database, assignment) = find(&data, &name)?;
            database.extend(enrolment(&database, assignment, &student)?.key, attempts, due)?;
            let Rules { attempts, due, .. } = enrolment(&database, assignment, &student)?.rules;
            let due = due.map_or("no due time".into(), |due| format!("until {due}"));
            format!("{student} has {attempts} attempts in all, and {due}\n")
        }
        Action::Delete { name } => {
            let (database, assignment) = find(&data, &name)?;
            database.delete_assignment(assignment)?;
            format!("Deleted {name}\n")
        }
    };
    io::stdout().write_all(output.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// A student whose games cannot be read is named and left out, and the rest are still marked.
fn export(data: &Data, name: &str) -> Result<ExitCode> {
    let (database, assignment) = find(data, name)?;
    let mut status = ExitCode::SUCCESS;
    let students = database.class(assignment)?.into_iter().filter_map(|enrolment| {
        let id = enrolment.student.id.clone();
        let complain = |error: &_| {
            eprintln!("bullpen: the student {id} is left out, because {error}");
            status = ExitCode::FAILURE;
        };
        database.student(enrolment).inspect_err(complain).ok()
    });
    io::stdout().write_all(grade_sheet(students).csv_file().as_bytes())?;
    Ok(status)
}

fn create(
    data: &Data,
    name: &str,
    rules: &Rules,
    path: &Path,
    id_column: Option<&str>,
) -> Result<String> {
    let is_plain = (1..=100).contains(&name.chars().count()) && !name.contains(char::is_control);
    ensure!(is_plain, "an assignment's name has 1 to 100 printable characters");
    let roster = roster::read(&read_text(path)?, id_column);
    let roster = roster.with_context(|| format!("cannot use {}", path.display()))?;
    let students: Vec<_> = roster.students.into_iter().map(with_token).collect();
    let database = data.open_or_create()?;
    let is_new = database.transaction(|| {
        let Some(assignment) = database.create_assignment(name, rules)? else { return Ok(false) };
        for (student, token) in &students {
            database.enrol(assignment, student, token.hash())?;
        }
        Ok(true)
    })?;
    ensure!(
        is_new,
        "there is an assignment {name} already. Choose another name, or use `assignment add`"
    );
    eprintln!(
        "Created {name} for {}, with IDs from {:?}.",
        count(students.len(), "student", "students"),
        roster.id_column
    );
    if let Some(due) = rules.due {
        eprintln!(
            "It is due at {due}{}.",
            if due < Timestamp::now() { ", which has passed" } else { "" }
        );
    }
    Ok(tokens(students))
}

fn with_token(student: Student) -> (Student, Token) {
    (student, Token::random(&mut rand::rng()))
}

fn tokens(students: Vec<(Student, Token)>) -> String {
    let row =
        |(student, token): (Student, Token)| [student.id.into(), token.into(), student.name.into()];
    Table::new(["student", "token", "name"], students.into_iter().map(row)).csv_file()
}

fn find(data: &Data, name: &str) -> Result<(Database, AssignmentKey)> {
    let database = data.open()?;
    let missing = || format!("there is no assignment {name}. `bullpen assignment list` lists them");
    let assignment = database.assignment(name)?.with_context(missing)?;
    Ok((database, assignment))
}

fn enrolment(database: &Database, assignment: AssignmentKey, id: &str) -> Result<Enrolment> {
    database.enrolment(assignment, id)?.with_context(|| format!("no student has the ID {id}"))
}
