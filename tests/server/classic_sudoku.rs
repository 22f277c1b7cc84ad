//! The Number Puzzle menu, on a console and on a connection.

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use crate::support::*;

fn course_folder() -> TempDir {
    folder_of(&[("puzzle1.txt", &givens_file()), ("puzzle1S.txt", &solution_file())])
}

fn menu(folder: &TempDir, typed: &str) -> String {
    stdout(run(bullpen().args(["classic", "sudoku"]).current_dir(folder), typed))
}

#[test]
fn a_game_is_kept_in_the_courses_format_and_finished_later() {
    let folder = course_folder();
    let shown = menu(&folder, "l\nPUZZLE1\nk\ns\n122\n119\n012\n12\n\nc\nK\nx\n");
    for part in ["nothing to keep", "is a given", "three digits", "Wrong digit at row 1, column 2"]
    {
        assert_has(&shown, part);
    }
    let kept = fs::read_to_string(folder.path().join("puzzle1P.txt")).unwrap();
    assert_eq!(kept, "puzzle1\n-1\n1\n122\n");
    let shown = menu(&folder, &format!("p\npuzzle1\ns\n{}\n\nc\nl\n", answers(PUZZLE1).join("\n")));
    assert_has(
        &shown,
        "You have solved the puzzle!\nYour score is -1\nYour entries for puzzle1:\n122\n126\n",
    );
    assert!(!shown.ends_with("name: "));
}

#[test]
fn a_failed_load_leaves_the_game_in_progress() {
    let folder = course_folder();
    fs::write(folder.path().join("puzzle1P.txt"), "puzzle1\n-3\n2\n141\n").unwrap();
    let shown = menu(&folder, "l\npuzzle1\ns\n126\n\nl\nnope\np\npuzzle1\nx\n");
    for part in
        ["no puzzle \"nope\"", "should hold 2", "score is 0\nYour entries for puzzle1:\n126\nG"]
    {
        assert_has(&shown, part);
    }
}

#[test]
fn entries_on_givens_are_skipped_and_counted() {
    let folder = course_folder();
    fs::write(folder.path().join("puzzle1P.txt"), "Puzzle1\n-16\n3\n111\n126\n035").unwrap();
    let shown = menu(&folder, "p\npuzzle1\nx\n");
    assert_has(&shown, "with 1 entry. Skipped 2 entries");
    assert_has(&shown, "Your score is -16");
}

#[test]
fn the_menu_takes_one_character_and_survives_anything_else() {
    let folder = course_folder();
    assert!(menu(&folder, "ll\n\n").ends_with("Choice: Choice: Choice: "));
    assert_eq!(menu(&folder, "s\nc\nk\n").matches("No puzzle is loaded").count(), 3);
    assert_has(&menu(&folder, "l\npuzzle1\nx\n"), "You didn't make a start");
    let shown = menu(&folder, &"q\n".repeat(200));
    let remarks: HashSet<_> = shown.lines().filter(|line| line.starts_with("Choice: ")).collect();
    assert_eq!(remarks.len(), 6 + 1);
}

#[test]
fn on_a_connection_a_kept_game_has_a_code() {
    let mut server = Server::start();
    let mut player = server.connect();
    player.ask("classic sudoku", "OK classic");
    player.send("l\npuzzle1\ns\n122\n\nc\nk");
    player.read_through("resume code is ");
    let code = player.line();
    server.crash_and_restart();
    let mut player = server.connect();
    player.ask("classic sudoku", "OK classic");
    player.send(&format!("p\n{code}\ns\n126\n\nk\nx"));
    let shown = player.read_through("Goodbye.\r\n");
    assert_has(&shown, &format!("resume code is {code}"));
    assert_has(&shown, "Your score is -1\r\n");
    player.ask(&format!("resume {code}"), "OK resumed score=-1 tries=2");
}

#[test]
fn a_menu_that_a_rematch_breaks_into_is_taken_up_where_it_was() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    ann.ask("giveup", "OK lost");
    ann.send("classic sudoku\nl\npuzzle1\ns\n126\n\nc");
    ann.read_through("Your score is");
    host.ask("start", "OK round");
    ann.read_through("* start");
    ann.send("giveup\nclassic sudoku\nx");
    ann.read_through("Your entries for puzzle1:\r\n126");
}
