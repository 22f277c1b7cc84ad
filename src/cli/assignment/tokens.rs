//! New tokens, and the file that hands them out.

use anyhow::Result;
use bullpen_core::assignment::Student;
use bullpen_core::protocol::{Sheet, Token};
use bullpen_grader::files::Output;
use bullpen_grader::lms::roster::RosterEntry;

use crate::store::Database;

pub struct Issued<'a> {
    pub student: Student,
    pub token: Token,
    /// The student's row of the roster. It has the email and names for a mail merge, which the
    /// store does not keep.
    entry: Option<&'a RosterEntry>,
}

impl<'a> Issued<'a> {
    pub fn to(student: Student) -> Self {
        Self { student, token: Token::random(&mut rand::rng()), entry: None }
    }

    pub fn to_entry(entry: &'a RosterEntry) -> Self {
        Self { entry: Some(entry), ..Self::to(entry.student.clone()) }
    }
}

/// Runs `change` and writes out the tokens, in one transaction. The store keeps only the tokens'
/// hashes, so the change is rolled back if the tokens cannot be written.
pub fn store(
    database: &Database,
    all: &[Issued],
    output: &Output,
    change: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let row = |Issued { student, token, entry }: &Issued| {
        let [email, first, last] = entry
            .map(|it| [&it.email, &it.first_name, &it.last_name].map(String::clone))
            .unwrap_or_default();
        [
            student.id.clone().into(),
            (*token).to_string().into(),
            student.name.clone().into(),
            email.into(),
            first.into(),
            last.into(),
        ]
    };
    let table = Sheet::new(
        ["student", "token", "name", "email", "first_name", "last_name"],
        all.iter().map(row),
    );
    database.transaction(|| change().and_then(|()| output.write_secret(&table.csv_file())))
}
