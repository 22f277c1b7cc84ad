//! Number Puzzle, solo and in races.

use crate::support::*;

fn playing(server: &Server) -> Client {
    let mut player = server.connect();
    player.ask("new sudoku puzzle=PUZZLE1", &format!("OK started game=sudoku grid={PUZZLE1}"));
    player
}

#[test]
fn a_puzzle_is_solved_with_the_courses_scoring() {
    let server = Server::start();
    let mut player = playing(&server);
    assert_has(&player.ask("results", "OK results score=0").line, "You didn't make a start");
    player.ask("check", "OK checked errors=0 score=0 empty=53");
    player.ask("122", "OK placed row=1 column=2 digit=2 empty=52");
    player.ask("put 1 4 3", "OK placed");
    player.ask("check", "OK checked errors=2 score=-2 wrong=12,14");
    assert_has(&player.ask("check", "OK checked errors=2 score=-4").body, "1 | 8 !2! 5 |!3! .");
    finish_grid(&mut player, &answers(PUZZLE1)).like("OK won score=-4 tries=55");
    player.ask("check", "OK checked errors=0 empty=0 score=-4");
    player.ask("126", "ERR no-game");
    assert!(player.rows("results", "row column digit").starts_with("1 2 2, 1 4 3, 1 2 6"));
}

#[test]
fn a_right_entry_and_a_wrong_one_get_the_same_reply() {
    let server = Server::start();
    let [right, wrong] = ["126", "123"].map(|entry| playing(&server).ask(entry, "OK placed"));
    assert_eq!(right.line.replace("digit=6", "digit=3"), wrong.line);
    assert_eq!(right.body.replace("(6)", "(3)"), wrong.body);
}

#[test]
fn notes_undo_and_erase_change_the_grid_and_refusals_do_not() {
    let server = Server::start();
    let mut player = playing(&server);
    player.ask("undo", "ERR nothing-to-undo");
    assert_has(&player.ask("note 12 731", "OK noted digits=137").body, "12:137");
    player.ask("126", "OK placed");
    player.ask("erase 12", "OK erased");
    player.ask("undo 99", &format!("OK undone moves=3 grid={PUZZLE1}"));
    player.ask("redo", "OK redone");
    for line in ["119", "erase 11", "note 11 2"] {
        player.ask(line, "ERR given-cell");
    }
    for line in ["12", "1234", "012", "120", "-126", "put x", "erase 1", "note 1", "note 12 0"] {
        player.ask(line, "ERR bad-entry");
    }
    player.ask("guess 1234", "ERR wrong-game");
    assert_has(&player.ask("new soduku", "ERR bad-option").line, "Did you mean sudoku?");
    player.ask("new sudoku level=cruel", "ERR bad-option");
    player.ask("new grid=123", "ERR bad-puzzle reason=bad-grid");
    player.ask(&format!("new grid={}", "0".repeat(81)), "ERR bad-puzzle reason=several-solutions");
    player.ask("show", &format!("OK board grid={PUZZLE1} notes=12:137 tries=1"));
    player.ask("giveup", &format!("OK lost solution={SOLUTION1}"));
}

#[test]
fn the_grid_fits_a_screen_in_ascii_until_colour_is_asked_for() {
    let server = Server::start();
    let mut player = playing(&server);
    for entry in answers(PUZZLE1) {
        let body = player.ask(&format!("note {} 123456789", &entry[..2]), "OK noted").body;
        assert!(body.lines().count() < 23 && body.lines().all(|line| line.len() <= 78), "{body}");
    }
    assert!(player.transcript.is_ascii() && !player.transcript.contains('\x1b'));
    player.ask("color on", "OK color");
    assert_has(&player.ask("126", "OK placed").body, "\x1b[36m(6)");
    assert!(!player.json("show").to_string().contains("u001b"));
}

#[test]
fn each_level_is_dealt_and_a_seed_repeats() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new sudoku", "OK started level=easy");
    for level in ["easy", "medium", "hard", "expert"] {
        let (line, reply) =
            (format!("new sudoku seed=9 level={level}"), format!("OK started level={level}"));
        let grid = player.ask(&line, &reply).field("grid");
        assert_eq!(player.ask(&line, &reply).field("grid"), grid);
        assert_eq!(player.ask(&format!("new grid={grid}"), &reply).get("solution"), None);
    }
}

#[test]
fn a_race_ranks_by_score_and_then_by_right_cells_which_stay_hidden_until_the_end() {
    let server = Server::start();
    let (mut host, room) = server.host("sudoku puzzle=puzzle1");
    let [mut ann, mut bob, mut cy, mut di] =
        ["Ann", "Bob", "Cy", "Di"].map(|it| server.join(&room, it));
    host.ask("start", "OK round");
    ann.expect(&format!("* start game=sudoku grid={PUZZLE1} seconds=1200"));
    ann.ask("122", "OK placed");
    ann.ask("check", "OK checked score=-1");
    finish_grid(&mut ann, &answers(PUZZLE1));
    finish_grid(&mut bob, &answers(PUZZLE1));
    cy.ask("122", "OK placed");
    cy.ask("143", "OK placed");
    cy.ask("check", "OK checked");
    di.ask("126", "OK placed");
    assert_eq!(di.ask("giveup", "OK lost").get("solution"), None);
    let standings = |client: &mut Client| client.rows("standings", "rank name filled right score");
    assert!(standings(&mut cy).ends_with("2 Ann 53 null -1, 3 Cy 2 null null, 3 Di 1 null null"));
    assert!(!di.transcript.contains(SOLUTION1));
    host.ask("end", "OK ended");
    di.event(&format!("* finish winner=Bob solution={SOLUTION1}"));
    assert_eq!(standings(&mut cy), "1 Bob 53 53 0, 2 Ann 53 53 -1, 3 Di 1 1 0, 4 Cy 2 0 -2");
    host.ask("start puzzle=missing", "ERR no-puzzle");
    server.connect().ask("host puzzle=missing", "ERR no-puzzle");
}
