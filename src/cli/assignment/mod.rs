//! `bullpen assignment`: take-home assignments, with or without a server running.

mod export;
mod tokens;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use bullpen_core::assignment::{Rules, transcript};
use bullpen_core::protocol::count;
use bullpen_grader::TaskArgs;
use bullpen_grader::files::{Output, require_different};
use bullpen_grader::gradebook::{Gradebook, read_roster};
use bullpen_grader::lms::due;
use bullpen_grader::lms::matching::search;
use bullpen_grader::lms::roster;
use clap::{Subcommand, value_parser};
use itertools::Itertools;
use jiff::Timestamp;

use self::tokens::Issued;
use super::data::Data;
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
        /// The assignment's name
        name: String,
        /// The class list, as your LMS or a spreadsheet saves it
        #[arg(long, value_name = "FILE")]
        roster: PathBuf,
        /// The header of the roster's ID column, if that is unclear
        #[arg(long, value_name = "HEADER")]
        id_column: Option<String>,
        #[command(flatten)]
        rules: RuleArgs,
        #[command(flatten)]
        output: Output,
    },
    /// List the assignments
    List,
    /// Write each student's best attempt as CSV
    Export {
        /// The assignment's name
        name: String,
        #[command(flatten)]
        gradebook: Gradebook,
        #[command(flatten)]
        output: Output,
    },
    /// Print every move behind one student's mark
    Show {
        /// The assignment's name
        name: String,
        /// The student's ID, login or name, or a part of the name
        #[arg(required = true)]
        student: Vec<String>,
    },
    /// Add a student, and write their token
    Add {
        /// The assignment's name
        name: String,
        /// The student's ID
        student: String,
        /// The student's name, in quotes if it has a space
        full_name: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Write new tokens for students, in place of their old ones
    Reissue {
        /// The assignment's name
        name: String,
        /// Each student's ID
        #[arg(required = true)]
        students: Vec<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Give the class, or one student, another due time or number of attempts
    #[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
    Extend {
        /// The assignment's name
        name: String,
        /// The student's ID. Leave it out to change the whole class
        student: Option<String>,
        /// The new due time, such as "2027-01-15 23:59 Europe/London"
        #[arg(long, group = "change", value_name = "TIME", value_parser = due::parse)]
        due: Option<Timestamp>,
        /// The new number of attempts, including those already used
        #[arg(long, group = "change", value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
        attempts: Option<u32>,
    },
    /// Delete an assignment and all its games for good
    Delete {
        /// The assignment's name
        name: String,
    },
}

#[derive(Debug, clap::Args)]
struct RuleArgs {
    #[command(flatten)]
    task: TaskArgs,
    /// How many attempts each student has. The best one counts
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = value_parser!(u32).range(1..=100))]
    attempts: u32,
    /// The due time, such as "2027-01-15 23:59 Europe/London"
    #[arg(long, value_name = "TIME", value_parser = due::parse)]
    due: Option<Timestamp>,
}

pub fn run(Args { action, data }: Args) -> Result<ExitCode> {
    let output = match action {
        Action::Create { name, roster, id_column, rules, output } => {
            let rules =
                Rules { task: rules.task.task()?, attempts: rules.attempts, due: rules.due };
            create(&data, &name, &rules, &roster, id_column.as_deref(), &output)?;
            String::new()
        }
        Action::List => {
            let line = |(name, students, started)| {
                format!("{name}: {started} of {students} have started\n")
            };
            data.open()?.assignments()?.into_iter().map(line).collect()
        }
        Action::Export { name, gradebook, output } => {
            require_different([
                Some(&data.path()?),
                gradebook.roster.as_ref(),
                gradebook.upload.as_ref(),
                output.output.as_ref(),
            ])?;
            let (database, assignment) = find(&data, &name)?;
            return export::run(&database, assignment, &name, &gradebook, &output);
        }
        Action::Show { name, student } => {
            let (database, assignment) = find(&data, &name)?;
            let student = database.student(look_up(&database, assignment, &student.join(" "))?)?;
            transcript(&student).join("\n") + "\n"
        }
        Action::Add { name, student, full_name, output } => {
            let (database, assignment) = find(&data, &name)?;
            let issued = Issued::to(roster::student(&student, &full_name.unwrap_or_default())?);
            issue(&database, &[issued], &output, |Issued { student, token, .. }| {
                let is_new = database.enrol(assignment, student, &[], token.hash())?;
                ensure!(
                    is_new,
                    "{} is in {name} already. `assignment reissue` gives a new token",
                    student.id
                );
                Ok(())
            })?;
            String::new()
        }
        Action::Reissue { name, students, output } => {
            let (database, assignment) = find(&data, &name)?;
            let found: Vec<_> =
                students.iter().map(|it| enrolment(&database, assignment, it)).try_collect()?;
            let found =
                found.into_iter().map(|it| it.student).sorted_by(|a, b| a.id.cmp(&b.id)).dedup();
            issue(
                &database,
                &found.map(Issued::to).collect_vec(),
                &output,
                |Issued { student, token, .. }| {
                    Ok(database.set_token(
                        enrolment(&database, assignment, &student.id)?.key,
                        token.hash(),
                    )?)
                },
            )?;
            String::new()
        }
        Action::Extend { name, student, due, attempts } => {
            let (database, assignment) = find(&data, &name)?;
            extend(&database, assignment, student.as_deref(), attempts, due)?
        }
        Action::Delete { name } => {
            let (database, assignment) = find(&data, &name)?;
            database.delete_assignment(assignment)?;
            format!("Deleted {name}\n")
        }
    };
    bullpen_grader::files::print(&output)?;
    Ok(ExitCode::SUCCESS)
}

fn create(
    data: &Data,
    name: &str,
    rules: &Rules,
    path: &Path,
    id_column: Option<&str>,
    output: &Output,
) -> Result<()> {
    let is_plain = (1..=100).contains(&name.chars().count()) && !name.contains(char::is_control);
    ensure!(is_plain, "an assignment's name has 1 to 100 printable characters");
    let roster = read_roster(path, id_column)?;
    let issued = roster.entries.iter().map(Issued::to_entry).collect_vec();
    let database = data.open_or_create()?;
    tokens::store(&database, &issued, output, || {
        let taken = || {
            format!(
                "there is an assignment {name} already. Choose another name, or use `assignment add`"
            )
        };
        let assignment = database.create_assignment(name, rules)?.with_context(taken)?;
        for (Issued { student, token, .. }, entry) in issued.iter().zip(&roster.entries) {
            database.enrol(assignment, student, &roster.logins(entry), token.hash())?;
        }
        Ok(())
    })?;
    eprintln!(
        "Created {name} for {}, with IDs from {:?}.",
        count(issued.len(), "student", "students"),
        roster.id_column()
    );
    if let Some(due) = rules.due {
        eprintln!(
            "It is due at {due}{}.",
            if due < Timestamp::now() { ", which has passed" } else { "" }
        );
    }
    Ok(())
}

fn issue(
    database: &Database,
    all: &[Issued],
    output: &Output,
    store: impl Fn(&Issued) -> Result<()>,
) -> Result<()> {
    tokens::store(database, all, output, || all.iter().try_for_each(&store))
}

/// Applies an extension, and returns the text to print: the new attempts and due time of the
/// student, or of the class and of each student who differs from it.
fn extend(
    database: &Database,
    assignment: AssignmentKey,
    student: Option<&str>,
    attempts: Option<u32>,
    due: Option<Timestamp>,
) -> Result<String> {
    let describe = |it: &Enrolment| {
        let due = it.rules.due.map_or("no due time".into(), |due| match due < Timestamp::now() {
            true => format!("NO MORE MOVES, since {due} has passed"),
            false => format!("until {due}"),
        });
        format!("{} in all, and {due}\n", count(it.rules.attempts as usize, "attempt", "attempts"))
    };
    if let Some(student) = student {
        database.extend(enrolment(database, assignment, student)?.key, attempts, due)?;
        return Ok(format!(
            "{student} has {}",
            describe(&enrolment(database, assignment, student)?)
        ));
    }
    database.transaction(|| database.extend_class(assignment, attempts, due))?;
    let groups = database.class(assignment)?.into_iter().into_group_map_by(describe);
    let groups =
        groups.into_iter().sorted_by_key(|(terms, group)| (Reverse(group.len()), terms.clone()));
    let line = |(place, (terms, group)): (usize, (String, Vec<Enrolment>))| match place {
        0 => format!("{}: {terms}", count(group.len(), "student", "students")),
        _ => format!("{}: {terms}", group.iter().map(|it| &it.student.id).join(", ")),
    };
    Ok(groups.enumerate().map(line).collect())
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

/// The one student who has this ID, login or name.
fn look_up(database: &Database, assignment: AssignmentKey, text: &str) -> Result<Enrolment> {
    let mut class = database.class(assignment)?;
    match search(text, &class.iter().map(|it| (&it.student, &*it.logins)).collect_vec())[..] {
        [] => bail!("no student has the ID, login or name {text}"),
        [place] => Ok(class.swap_remove(place)),
        ref several => {
            let student = |&place: &usize| &class[place].student;
            let list = several.iter().map(student).map(|it| format!("{} {}", it.id, it.name));
            bail!(
                "{text} matches several students. Give the ID of one of them:\n{}",
                list.format("\n")
            )
        }
    }
}
