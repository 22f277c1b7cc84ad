//! Right marks: classes made by small changes to a right program.

use std::collections::BTreeSet;
use std::{env, fs};

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::support::*;
use crate::{grade_in, lost, read};

/// Faults that keep others from ever showing, and the faults that they hide. Each is given by a part
/// of the text that makes it.
const HIDDEN: [(&[&str], &[&str]); 9] = [
    // No game with a random code can be played.
    (
        &["if (!chosen) return 0;", "if (!chosen) draw();"],
        &["else if (chosen) cows", "if (chosen) bulls", "(chosen || typed", "!chosen && guess[0]"],
    ),
    // A tester's code has four digits, or a random one has.
    (&["n = 4; split"], &["n == 5 && i == 3", "bulls - \", 4", "n != 3"]),
    (&["n = 4; draw"], &["n == 5 && code[4]"]),
    // The line that notes a repeat is gone.
    (&["return; continue;", "for (;;); continue;"], &["typed >= limit && refused != 2"]),
    // A code that starts with zero never wins, or is never drawn.
    (&["split(typed * 10", "|| typed < limit / 10)"], &["|| !tries)"]),
    (&["1 + rand() % 9", "|| code[0] == 0", "srand(7)"], &["|| chosen || tries)"]),
    // A code that is drawn again is the same, and one that counts up repeats no digit.
    (&["srand(7)", "(code[i - 1] + 1)"], &["if (!chosen) draw();", "while (0);"]),
    // Too few cows never add up to a win.
    (&["else if (i < j)"], &["bulls + cows == n"]),
    // Cows that pile up are wrong late in a game anyway.
    (&["bulls = 0;"], &["tries > 45"]),
];

/// A row of a table.
#[derive(Debug)]
struct Change {
    lost: BTreeSet<String>,
    old: String,
    new: String,
}

impl Change {
    /// Nothing unless the program has the old text in just one place.
    fn apply(&self, program: &str) -> Option<String> {
        (program.matches(&self.old).count() == 1).then(|| program.replace(&self.old, &self.new))
    }
}

fn changes(table: &str) -> Vec<Change> {
    let change = |row: &str| {
        let (lost, old, new) = row.split('\t').collect_tuple().unwrap();
        let lost = lost.split(' ').filter(|&it| it != "nothing").map(String::from).collect();
        Change { lost, old: old.replace("\\n ", "\n "), new: new.into() }
    };
    read(table).lines().skip(1).map(change).collect()
}

/// Grades the programs as one class.
fn reports(programs: &[String]) -> Vec<String> {
    let work = folder_of(&[]);
    fs::create_dir(work.path().join("class")).unwrap();
    for (number, program) in programs.iter().enumerate() {
        fs::write(work.path().join(format!("class/{number}.c")), program).unwrap();
    }
    let graded =
        grade_in(work.path(), "program --seed 1 --each class --build 'cc -w -o hw {}' -- ./hw");
    let report = |number| fs::read_to_string(work.path().join(format!("reports/{number}.txt")));
    let reports = (0..programs.len()).map(|it| report(it).expect(&graded.report)).collect_vec();
    assert_eq!(reports.iter().find(|it| it.contains("Could not grade")), None);
    reports
}

fn summary(report: &str) -> String {
    report.split("\n--- ").next().unwrap().lines().take(8).join("\n")
}

/// Asserts that the program of each row loses just what the row says.
fn assert_marks(table: &str, at_least: usize, is_flagged: bool) {
    let (right, changes) = (read("homework.c"), changes(table));
    assert!(changes.len() >= at_least);
    let programs = changes.iter().map(|it| it.apply(&right).expect(&it.old)).collect_vec();
    let wrong = changes.iter().zip(reports(&programs)).filter(|(change, report)| {
        !lost(report).iter().eq(&change.lost) || report.contains("should review") != is_flagged
    });
    let wrong =
        wrong.map(|(change, report)| format!("{change:?}\n{}\n", summary(&report))).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_fault_loses_the_case_that_names_it_and_no_other() {
    assert_marks("faults.tsv", 60, false);
}

#[test]
fn a_program_that_never_pads_loses_only_the_cases_about_padding() {
    let unpadded = "for (int i = 0; i < n - 1 && !guess[i]; i++) guess[i] = 10 + i; if (typed >=";
    let report = reports(&[read("homework.c").replace("if (typed >=", unpadded)]).remove(0);
    assert_eq!(lost(&report), ["repeats-after-padding", "short-guesses"].into(), "{report}");
}

#[test]
fn a_right_program_loses_nothing_but_wording() {
    assert_marks("habits.tsv", 25, false);
}

#[test]
fn an_unfinished_program_loses_all_that_it_never_showed_and_is_flagged() {
    assert_marks("unfinished.tsv", 10, true);
}

/// No case is worth less than nothing, so a second fault then never raises the mark either.
/// `BULLPEN_PAIRS=4000` tries every pair, which takes about 20 minutes on two cores.
#[test]
fn a_second_fault_never_turns_a_failed_case_into_a_pass() {
    let (right, faults) = (read("homework.c"), changes("faults.tsv"));
    let hides = |a: &Change, b: &Change| {
        let is_among = |parts: &[&str], it: &Change| parts.iter().any(|part| it.new.contains(part));
        // A message that is left out altogether cannot drop a zero.
        a.new.is_empty() && b.new.contains("|| !tries)")
            || HIDDEN.iter().any(|it| is_among(it.0, a) && is_among(it.1, b))
    };
    let overlaps = |a: &Change, b: &Change| a.old.contains(&b.old) || hides(a, b);
    let pairs =
        faults.iter().array_combinations().filter(|[a, b]| !overlaps(a, b) && !overlaps(b, a));
    let mut pairs =
        pairs.filter_map(|[a, b]| Some(([a, b], b.apply(&a.apply(&right)?)?))).collect_vec();
    assert!(pairs.len() > 2900);
    pairs.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    pairs.truncate(env::var("BULLPEN_PAIRS").map_or(80, |it| it.parse().unwrap()));
    let (pairs, programs): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let wrong = pairs.iter().zip(reports(&programs)).filter(|(pair, report)| {
        !pair.iter().flat_map(|it| &it.lost).all(|case| lost(report).contains(&**case))
    });
    let wrong = wrong.map(|(pair, report)| format!("{pair:?}\n{}\n", summary(&report))).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_lost_case_has_its_own_reason_and_every_slip_is_listed() {
    let program = read("homework.c")
        .replace("(3, 4 or 5)", "(3, 4, or 5)")
        .replace("Each number", "Every number")
        .replace("is Correct!", "is correct!")
        .replace(
            "printf(\"Number to guess: \"); show();",
            "if (chosen) printf(\"Number to guess: \"), show();",
        );
    let report = reports(&[program]).remove(0);
    let reasons = report.lines().filter(|it| it.starts_with("Lost 5 for random-")).collect_vec();
    assert_eq!(reasons.len(), 4, "{report}");
    assert!(reasons.iter().all(|it| it.contains("It should print a code of")), "{report}");
    for slip in
        ["one of 3 mistakes in the wording", "4, or 5", "printed \"Every number", "is correct!"]
    {
        assert_has(&report, slip);
    }
}

#[test]
fn samples_that_are_lost_for_two_faults_name_both() {
    let program = read("homework.c")
        .replace("else cows++;", "cows++;")
        .replace("if (typed >= limit)", "if (0)");
    let report = reports(&[program]).remove(0);
    let reason = report.lines().find(|it| it.contains(" for samples: ")).unwrap();
    assert_has(reason, "the faults of several cases: bulls-and-cows, ");
}
