//! Folders of puzzles, on the server and on the command line.

use std::fs;

use tempfile::TempDir;

use crate::support::*;

fn course_folder() -> TempDir {
    folder_of(&[
        ("Puzzle1.TXT", &format!("\u{feff}{}", givens_file().replace('\n', "\r\n").trim_end())),
        ("puzzle1S.txt", &solution_file()),
        ("stray.txt", &(givens_file() + "125B\n")),
        ("set.txt", &format!("{PUZZLE1}\n{PUZZLE1} {SOLUTION1}\n")),
    ])
}

#[test]
fn a_folder_is_served_by_name_and_a_bad_file_hides_nothing() {
    let folder = course_folder();
    let server = Server::with(&["--puzzles", text_of(folder.path())]);
    let mut player = server.connect();
    assert_eq!(player.rows("puzzles", "name"), "Puzzle1, set-1, set-2");
    player.ask("new puzzle=PUZZLE1", &format!("OK started grid={PUZZLE1}"));
    let refusal = player.ask("new puzzle=stray", "ERR bad-puzzle reason=bad-line");
    assert_has(&refusal.line, "stray.txt, line 29");
    let path = folder.path().join("Puzzle1.TXT");
    for name in ["puzzle1S", "puzzle1S.txt", "./Puzzle1", text_of(&path), "easy1"] {
        player.ask(&format!("new puzzle={name}"), "ERR no-puzzle");
    }
    player.ask("126", "OK placed");
    assert!(!player.transcript.contains(&SOLUTION1[..9]));
    fs::write(folder.path().join("stray.txt"), givens_file()).unwrap();
    player.ask("new puzzle=stray", "OK started");
}

#[test]
fn check_gives_each_level_or_fault() {
    let folder = course_folder();
    let output = run(bullpen().args(["puzzles", "check"]).arg(folder.path()), "");
    assert_eq!(output.status.code(), Some(1));
    let report = String::from_utf8(output.stdout).unwrap();
    for part in ["Puzzle1  easy", "FAULT stray.txt, line 29", "4 puzzles, 1 with a fault"] {
        assert_has(&report, part);
    }
}

#[test]
fn new_writes_puzzles_that_check_and_overwrites_nothing() {
    let folder = folder_of(&[("hard1.txt", PUZZLE1)]);
    let puzzles =
        |args: &[&str]| stdout(run(bullpen().arg("puzzles").args(args).arg(folder.path()), ""));
    puzzles(&["new", "--level", "hard", "--count", "2"]);
    assert_eq!(
        puzzles(&["check"]),
        "hard1  easy\nhard2  hard\nhard3  hard\n3 puzzles, 0 with a fault\n"
    );
    assert_eq!(fs::read_to_string(folder.path().join("hard3S.txt")).unwrap().len(), 90);
}

#[test]
fn check_names_every_file_that_it_skips() {
    let folder = folder_of(&[("a.ss", PUZZLE1), ("b.xlsx", ""), ("week2/c.txt", PUZZLE1)]);
    let report = stdout(run(bullpen().args(["puzzles", "check"]).arg(folder.path()), ""));
    for part in ["SKIPPED b.xlsx", "SKIPPED week2", "1 puzzle, 0 with a fault, 2 files skipped"] {
        assert_has(&report, part);
    }
}

#[test]
fn the_classic_menu_offers_the_built_in_puzzles_in_an_empty_folder_and_keeps_their_games() {
    let folder = TempDir::new().unwrap();
    let menu = |keys| stdout(run(bullpen().args(["classic", "sudoku"]).current_dir(&folder), keys));
    let first = menu("L\npuzzle1\nS\n126\n\nK\nX\n");
    assert_has(&first, "puzzle1, easy1");
    assert_has(&first, "Kept in puzzle1P.txt");
    assert_has(&menu("P\npuzzle1\nX\n"), "126");
}
