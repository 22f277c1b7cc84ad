//! `PLAY` on one's own, read through a terminal emulator.

use bullpen_core::session::command_names;

use crate::support::*;

#[test]
fn a_newcomer_goes_from_the_menu_to_a_reviewed_win() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    screen.enter("rules", "you get 1 bull (the 9)");
    screen.enter("", "Type a number");
    screen.enter("1", "The code has 4 different digits");
    screen.enter("1123", "Each number must be different");
    screen.enter("hint", "Every first guess is as good");
    screen.enter("new code=2894 tries=9", "9 tries left");
    assert_has(&screen.enter("4698", "8 tries left"), "4698   ● ○ ○ ·    1 bull, 2 cows");
    screen.enter("1235", "7 tries left");
    screen.enter("2894", "You found 2894 in 3 tries");
    assert_has(&screen.sees("mistake try 1 had ruled it out"), "best");
    screen.sees("The REVIEW of your guesses is above.");
    screen.enter("again", "9 tries left");
}

#[test]
fn help_lists_and_explains_the_words_that_only_the_screen_has() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    assert!(!screen.text().contains('…'), "{}", screen.text());
    screen.enter("help", "Press Enter for more");
    screen.enter("", "Screen  MENU BACK CODE MORE");
    screen.enter("help menu", "Shows the main menu.");
    screen.enter("HELP BACK", "Closes a page");
    screen.enter("? Code", "Shows your resume code");
    screen.enter("help more", "the latest hint");
    screen.enter("help nonsense", "is not a command");
}

#[test]
fn a_short_guess_costs_no_try_on_the_screen_and_is_padded_in_plain_lines() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    screen.enter("new code=28946 tries=9", "9 tries left");
    screen.enter("1234", "The code has 5 digits, and you typed 4.");
    screen.enter("guess 1, 2, 3", "you typed 3.");
    screen.enter("menu", "Type a number");
    screen.enter("12", "you typed 2.");
    assert_has(&screen.enter("0 1 2 3 4", "8 tries left"), "1  01234");
    screen.enter("mode text", "OK mode");
    screen.enter("1235", "guess=01235");
}

#[test]
fn a_race_refuses_a_short_guess_and_gives_one_piece_of_advice_at_its_end() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    screen.enter("race with=bot", "Type a guess");
    screen.enter("123", "The code has 4 digits, and you typed 3.");
    screen.enter("giveup", "Type AGAIN for a rematch");
    screen.enter("menu", "You are still in a room");
    let text = screen.enter("1234", "Type AGAIN for a rematch");
    assert!(!text.contains("STANDINGS"), "{text}");
}

#[test]
fn each_kind_of_sudoku_cell_has_its_own_mark_and_a_clash_tells_no_secret() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    screen.enter("new puzzle=puzzle1", "53 empty");
    // The 3 is wrong, and breaks no rule that can be seen.
    screen.enter("153", "(3)");
    screen.enter("148", "*8*  (3)");
    screen.enter("126", "(6)");
    assert_has(&screen.enter("note 16 13", "Notes: 16:13"), "│  8   (6)   5  │ *8*  (3)  ·¹³ │");
    screen.enter("check", "cost a point for each wrong cell. Go on?");
    assert_has(&screen.enter("y", "score -2"), "│  8   (6)   5  │ !8!  !3!  ·¹³ │");
    screen.enter("hint", "The 2 cells marked with ! would");
    assert_has(&screen.enter("n", "Nothing has changed"), "score -2");
    screen.enter("undo 3", "52 empty");
    screen.enter("giveup", "│  8   <6>   5  │ <1>  <9>  <2> │");
}

#[test]
fn an_unfinished_game_is_kept_and_never_discarded_unasked() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    screen.enter("new code=2894", "Try 1");
    screen.enter("4698", "Try 2");
    let code = screen.word_after("RESUME ");
    screen.enter("sudoku", &format!("To return to it later, type RESUME {code}"));
    assert_has(&screen.enter("n", "Nothing has changed"), "1 bull, 2 cows");
    screen.enter("sudoku", "Type Y for yes");
    screen.enter("sudoku", "empty");
    drop(screen);

    let mut screen = Screen::open(&server);
    screen.enter("7", "What is your resume code?");
    screen.enter(&code, "1 bull, 2 cows");
}

#[test]
fn the_terminal_is_left_as_it_was_found() {
    for ending in ["quit", "mode text", "classic bulls", "end of input", "shutdown"] {
        let server = Server::start();
        let mut screen = Screen::open(&server);
        screen.enter("new code=2894", "Try 1");
        screen.enter("4698", "To return: RESUME");
        assert!(screen.state().alternate_screen() && !screen.state().hide_cursor());
        match ending {
            "end of input" => screen.half_close(),
            "shutdown" if cfg!(unix) => server.signal("TERM"),
            "shutdown" => continue,
            line => screen.send(format!("{line}\n")),
        }
        let text = screen.sees("To return to your game, type PLAY and then RESUME");
        assert!(text.starts_with("* hello") && !text.contains("BULLPEN"), "{text}");
        assert!(!screen.state().alternate_screen());
    }
}

#[test]
fn play_takes_up_the_game_in_hand_and_mode_goes_back_to_it() {
    let server = Server::start();
    let mut screen = Screen::connect(&server, (100, 30));
    screen.enter("new code=2894", "OK started");
    screen.enter("4698", "OK scored");
    screen.enter("play 3x3", "ERR bad-option");
    screen.enter("play 100x30 ascii", "4698   B c c .");
    assert!(screen.text().is_ascii());
    assert_eq!(screen.state().cursor_position(), (28, 2));
    screen.enter("mode json", r#""word":"mode""#);
    screen.enter("2894", r#""word":"won""#);
}

#[test]
fn a_move_sends_only_what_changed() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    screen.enter("new puzzle=puzzle1", "53 empty");
    screen.enter("126", "To return");
    let before = screen.received.len();
    screen.enter("141", "51 empty");
    assert!(screen.received.len() - before < 200, "{}", screen.received[before..].escape_ascii());
}

#[test]
fn every_command_is_answered_at_the_prompt_at_every_size() {
    let server = Server::start();
    for (columns, rows) in [(40, 20), (80, 24), (400, 120)] {
        let mut screen = Screen::connect(&server, (columns, rows));
        screen.enter(&format!("play {columns}x{rows}"), "Type a number");
        for game in ["new", "new sudoku", "host", "bot", "start", "join"] {
            screen.send(format!("{game}\ny\n"));
            for name in command_names().filter(|name| !["QUIT", "LEAVE", "CLOSE"].contains(name)) {
                // The notice about this bad line stays until the command has been answered.
                screen.send(b"back\n\xff\n");
                screen.sees("UTF-8");
                screen.send(format!("{name}\n"));
                screen.waits_for(name, |it| {
                    !it.text().contains("UTF-8") && it.text().contains("\n>")
                });
                assert!(!screen.text().contains("is not a command"), "{}", screen.text());
            }
        }
        screen.enter("help ping", "Example: PING");
    }
}

#[test]
fn a_guess_is_edited_at_the_cursor_and_up_brings_it_back() {
    let server = Server::start();
    let mut screen = Screen::with_keys(&server, "play");
    screen.enter("new code=2894", "Try 1");
    screen.send("568\x1b[D");
    screen.waits_for("the cursor before the 8", |it| {
        it.text().contains("> 568") && it.state().cursor_position() == (22, 4)
    });
    screen.enter("7", "1  5678");
    screen.enter("\x1b[A\x1b[H\x1b[3~1", "2  1678");
}

#[test]
fn a_hint_takes_the_cursor_to_its_cell_and_names_the_key_to_press() {
    let server = Server::start();
    let mut screen = Screen::with_keys(&server, "play");
    screen.enter("new puzzle=puzzle1", "Use the arrow keys");
    screen.send("\x1b[B\x1b[A\t");
    screen.enter("hint", "[ ? ]");
    let digit = screen.word_after("on that cell. Press ");
    screen.send(&digit);
    screen.sees(&format!("[({digit})]"));
    screen.enter("check", "Go on?");
    assert_has(&screen.enter("y", "Right so far"), "52 empty");
}

#[test]
fn the_menu_asks_for_a_sudokus_level() {
    let server = Server::start();
    let mut screen = Screen::open(&server);
    screen.enter("2", "Which level?");
    screen.enter("3", "score 0 · hard");
}

#[test]
fn ascii_erases_with_spaces() {
    let server = Server::start();
    let mut screen = Screen::with_keys(&server, "play ascii");
    screen.enter("new puzzle=puzzle1", "53 empty");
    screen.enter("menu", "Type a number");
    screen.waits_for("no grid", |it| !it.text().contains("empty") && !it.text().contains('|'));
    let erases = regex::bytes::Regex::new(r"\x1b\[\d*X").unwrap();
    assert!(!erases.is_match(&screen.received));
}
