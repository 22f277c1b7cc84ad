//! The homework dialogue, in all three places.

use crate::support::*;

const TYPED: &str = "7\nfour\n0\n11\n3\n123\n6\n1234\n3\n";
const SHOWN: &str = "\
Enter number of digits in code (3, 4 or 5): \
Enter number of digits in code (3, 4 or 5): \
Enter number of digits in code (3, 4 or 5): \
Enter code: Enter number of digits in code: Each number must be different.
Enter code: Enter number of digits in code: A code has 3, 4 or 5 digits.
Enter code: Enter number of digits in code: You can only enter 3 digits.
Enter code: ";

const GAME_TYPED: &str = "0\n71\n3\n5\n1171\nabc\n17\n71\n";
const GAME_SHOWN: &str = "\
Enter number of digits in code (3, 4 or 5): Enter code: Enter number of digits in code: \
Number to guess: 071
Enter guess: Each number must be different.
Enter guess: You can only enter 3 digits.
Enter guess: Please enter digits only.
Enter guess: 1 bulls
2 cows
Enter guess: 3 bulls - 071 is Correct!
";

fn console(options: &[&str], typed: &str) -> String {
    stdout(run(bullpen().args(["classic", "bulls"]).args(options), typed))
}

#[test]
fn the_console_plays_the_homework() {
    assert_eq!(console(&[], GAME_TYPED), GAME_SHOWN);
    assert_eq!(console(&[], GAME_TYPED.replace('\n', "\r\n").trim_end()), GAME_SHOWN);
}

#[test]
fn bad_answers_are_asked_again_and_the_end_of_input_is_quiet() {
    assert_eq!(console(&[], TYPED), SHOWN);
}

#[test]
fn a_seed_gives_the_code_that_new_gives() {
    let code = Server::start().connect().ask("new seed=5 digits=5", "OK started").field("code");
    assert_has(&console(&["--seed", "5"], "5\n"), &format!("Number to guess: {code}\n"));
}

#[test]
fn the_command_plays_it_and_returns_to_commands() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("classic bulls", "OK classic");
    player.write(GAME_TYPED);
    player.expect_bytes(GAME_SHOWN.replace('\n', "\r\n"));
    player.ask("ping", "OK pong");
}

#[test]
fn the_classic_port_speaks_nothing_else() {
    let server = Server::with(&["--classic-bulls", "127.0.0.1:0"]);
    let mut student = Client::connect(server.address_of("Classic Bulls & Cows on "));
    student.write(GAME_TYPED);
    assert_eq!(student.rest(), GAME_SHOWN.replace('\n', "\r\n"));
}
