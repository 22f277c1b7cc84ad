//! Right marks: classes made by one small change each to a right program.

use std::fs;

use crate::support::*;
use crate::{grade_in, read};

/// Grades a program for each row of a table, and asserts that it loses just what the row says.
fn assert_marks(table: &str, at_least: usize) {
    let (right, table) = (read("homework.c"), read(table));
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() >= at_least);
    let work = folder_of(&[]);
    fs::create_dir(work.path().join("class")).unwrap();
    for (number, row) in rows.iter().enumerate() {
        assert_eq!(right.matches(row[1]).count(), 1, "{row:?}");
        let file = work.path().join(format!("class/{number}.c"));
        fs::write(file, right.replace(row[1], row[2])).unwrap();
    }
    let graded =
        grade_in(work.path(), "program --seed 1 --each class --build 'cc -w -o hw {}' -- ./hw");
    let wrong = rows.iter().enumerate().filter_map(|(number, row)| {
        let report = fs::read_to_string(work.path().join(format!("reports/{number}.txt")));
        let report = report.expect(&graded.report);
        let is_right =
            crate::lost(&report) == row[0].split(' ').filter(|&it| it != "nothing").collect();
        let summary =
            report.split("\n--- ").next().unwrap().lines().take(8).collect::<Vec<_>>().join("\n");
        (!is_right || report.contains("Could not grade")).then(|| format!("{row:?}\n{summary}\n"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_fault_loses_the_case_that_names_it_and_no_other() {
    assert_marks("faults.tsv", 60);
}

#[test]
fn a_right_program_loses_nothing_but_wording() {
    assert_marks("habits.tsv", 25);
}
