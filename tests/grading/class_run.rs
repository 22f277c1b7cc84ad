//! A folder in which a download is graded, and can be graded again.

use std::fs::{self, File};

use bullpen_grader::lms::zip_of;
use itertools::Itertools;
use tempfile::TempDir;

use crate::support::*;
use crate::{grade_in, read};

const OPTIONS: &str = "--roster roster.csv --upload upload.csv --feedback feedback.zip --output sheet.csv \
    --case chosen-code --case win";

pub struct Run {
    pub work: TempDir,
    pub said: String,
}

pub fn right() -> Vec<u8> {
    read("program.py").into()
}

pub fn half() -> Vec<u8> {
    read("program.py").replace("{len(code)} bulls -", "9 bulls -").into()
}

/// Grades a download as a zip and as a folder, which must agree.
pub fn grade(roster: &str, files: &[(&str, Vec<u8>)], options: &str) -> Run {
    let work = folder_of(&[("roster.csv", roster)]);
    fs::write(work.path().join("download.zip"), zip_of(files, 0o644).unwrap()).unwrap();
    let mut run = Run { work, said: String::new() };
    zip::ZipArchive::new(File::open(run.path("download.zip")).unwrap())
        .unwrap()
        .extract(run.path("folder"))
        .unwrap();
    run.again(&format!("--each folder {options}"));
    let unzipped = ["upload.csv", "sheet.csv"].map(|it| run.text(it));
    run.again(&format!("--each download.zip {options}"));
    assert_eq!(["upload.csv", "sheet.csv"].map(|it| run.text(it)), unzipped);
    run
}

impl Run {
    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.work.path().join(name)
    }

    pub fn again(&mut self, options: &str) {
        self.said = grade_in(self.work.path(), &format!("program {OPTIONS} {options}")).report;
        assert!(self.path("upload.csv").exists(), "{}", self.said);
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Changes a file as a person would in an editor.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        assert_has(&text, old);
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap().replace("\r\n", "\n")
    }

    pub fn sheet(&self, columns: &[&str]) -> String {
        let rows = csv_rows(&self.text("sheet.csv"));
        rows.iter().map(|row| columns.iter().map(|&it| &row[it]).join(" ")).join(" | ")
    }

    /// Each file's name and the start of its report.
    pub fn feedback(&self) -> String {
        let mut zip = zip::ZipArchive::new(File::open(self.path("feedback.zip")).unwrap()).unwrap();
        let indexes = 0..zip.len();
        let file = |index| {
            let file = zip.by_index(index).unwrap();
            let name = file.name().unwrap().into_owned();
            format!("{name} {}", std::io::read_to_string(file).unwrap().split(' ').nth(1).unwrap())
        };
        indexes.map(file).join(" | ")
    }
}
