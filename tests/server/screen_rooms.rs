//! `PLAY` in a room: playing, hosting and watching.

use crate::support::*;

fn join(server: &Server, room: &str, name: &str) -> Screen {
    let mut screen = Screen::open(server);
    screen.enter(&room.to_lowercase(), "What is your name?");
    screen.enter(name, "You are in");
    screen
}

#[test]
fn a_class_is_hosted_played_and_watched_on_screens() {
    let server = Server::start();
    let mut host = Screen::open(&server);
    host.enter("6", "Which game?");
    host.enter("1", "Who plays whom?");
    host.enter("1", "How many rounds?");
    host.enter("2", "To return as host");
    let room = host.word_after("· room ");
    let mut wall = Screen::connect(&server, (160, 50));
    wall.enter("play 160x50", "Type a number");
    wall.enter(
        &format!("watch {room}"),
        &format!("nc 127.0.0.1 {}  then type  PLAY  and  {room}", server.port()),
    );
    let (mut ada, mut bob) = (join(&server, &room, "Ada Lovelace"), server.join(&room, "Bob"));
    wall.sees("Ada Lovelace");

    assert!(!host.enter("start code=2894", "Get ready").contains("RESUME"));
    ada.sees("Get ready: the round starts in");
    bob.event("* start seconds=300");
    ada.sees("20 tries left");
    bob.ask("1234", "OK scored");
    bob.ask("2894", "OK won");
    for screen in [&mut ada, &mut wall, &mut host] {
        let text = screen.sees("solved in 2");
        assert!(text.contains("1 of 2 solved it") && !text.contains("2894"), "{text}");
    }
    ada.sees("Your place: 2nd");
    assert_has(&ada.enter("2894", "You came 1st of 2 (1 try, 0:"), "for 2 points.");
    ada.sees("The host will start round 2: Bulls & Cows, 4 digits.");
    wall.sees("Ada Lovelace wins round 1.");

    host.enter("start code=1356", "Get ready");
    bob.event("* start");
    bob.ask("1356", "OK won");
    ada.sees("round 2 of 2");
    ada.enter("1356", "In the match you are joint 1st, with 3 points");
    assert_has(&wall.sees("Ada Lovelace and Bob tie on 3 points."), " =1st █");
    ada.enter("review", "won");
    ada.enter("", "tie on 3 points");
    host.enter("close", "This room is closed");
    let table = host.enter("export", &format!("bullpen export {}", room.replace('-', "")));
    assert_has(&table, "round  rank  name          solved  tries");
    assert_has(&table, "1      1     Ada Lovelace  yes     1");
    assert_has(&wall.sees("These results are final."), "tie on 3 points");
}

#[test]
fn a_room_that_closes_in_its_last_round_leaves_a_podium_and_each_players_ending() {
    let server = Server::start();
    let (mut host, room) = server.host("code=2894 tries=1");
    let [mut ada, mut bob, mut cy, mut di] =
        ["Ada", "Bob", "Cy", "Di"].map(|name| join(&server, &room, name));
    host.ask("start", "OK round");
    for (screen, line) in [(&mut ada, "2894"), (&mut bob, "1234"), (&mut cy, "giveup")] {
        screen.sees("The round is on. The fewest tries win.");
        screen.enter(line, "Others are still playing.");
    }
    host.ask("close", "OK closed");
    assert_has(&ada.sees("These results are final."), " 1st █");
    bob.sees("You ran out of tries.");
    cy.sees("You gave up.");
    di.sees("The round ended before you solved it.");
}

#[test]
fn the_clock_and_the_rivals_are_redrawn_around_a_half_typed_line() {
    let server = Server::start();
    let (mut host, room) = server.host("code=2894");
    let (mut ada, mut bob) = (join(&server, &room, "Ada"), server.join(&room, "Bob"));
    host.ask("start", "OK round");
    ada.sees("20 tries left");
    ada.hold("46");
    bob.ask("1234", "OK scored");
    ada.sees("1 try");
    ada.sees("4:5");
    host.ask("pause", "OK paused");
    assert_has(&ada.sees("The round is paused."), "\n> 46\n");
    assert_eq!(ada.state().cursor_position(), (22, 4));
}

#[test]
fn strangers_count_down_know_each_other_and_both_ask_for_a_rematch() {
    let server = Server::start();
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| {
        let mut screen = Screen::open(&server);
        screen.enter("3", "Which game?");
        screen.enter("sudoku", "Which level?");
        screen.enter("", "Against whom?");
        screen.enter("1", "What is your name?");
        screen
            .enter(name, if name == "Ada" { "Looking for an opponent" } else { "Ada against Bob" });
        screen
    });
    ada.sees("Go! You play Bob.");
    bob.sees("Go! You play Ada.");
    bob.enter("leave", "give up your seat for good");
    bob.enter("no", "Nothing has changed");
    ada.enter("giveup", "Others are still playing.");
    bob.enter("giveup", "Nobody solved it");
    ada.sees("Type AGAIN");
    ada.enter("again", "You have asked for a rematch");
    bob.sees("Your opponent wants a rematch");
    bob.enter("again", "Get ready");
    ada.sees("Type row, column and digit");
}

#[test]
fn a_refused_name_is_asked_for_again_and_a_seat_is_resumed_with_its_game() {
    let server = Server::start();
    let (mut host, room) = server.host("code=2894");
    let _first = server.join(&room, "Ada");
    let mut screen = Screen::open(&server);
    screen.enter("5", "What is the room's code?");
    screen.enter(&room, "What is your name?");
    screen.enter("ada", "That name is taken. Try ada2");
    screen.enter("Ada B", "You are in, Ada B.");
    let code = screen.word_after("RESUME ");
    host.ask("start", "OK round");
    screen.sees("20 tries left");
    screen.enter("4698", "19 tries left");

    let mut second = Screen::open(&server);
    assert_has(&second.enter(&code, "19 tries left"), "1 bull, 2 cows");
    screen.sees("* bye reason=replaced");
    assert!(!screen.state().alternate_screen());
    host.ask("kick Ada_B", "OK kicked");
    assert_has(&second.sees("The host has removed you"), "Type a number");
}

#[test]
fn wide_and_right_to_left_names_keep_the_columns_straight() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let names = ["Al", "李小龍", "گل\u{200c}ناز", "👩🏽\u{200d}💻", &"語".repeat(20)];
    let _players = names.map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    let mut wall = Screen::open(&server);
    wall.enter(&format!("watch {room}"), "0 of 5 solved it");
    let starts_count = |row, column| wall.state().cell(row, column).unwrap().contents() == "0";
    let column =
        (0..80).find(|&column| (2..20).filter(|&row| starts_count(row, column)).count() == 5);
    assert_eq!(column, Some(72), "{}", wall.text());
    assert_has(&wall.text(), "ز\u{200e}");
}

#[test]
fn a_friend_is_raced_at_a_chosen_level() {
    let server = Server::start();
    let mut ada = Screen::open(&server);
    for (answer, next) in
        [("3", "Which game?"), ("2", "Which level?"), ("medium", "Against whom?"), ("2", "name?")]
    {
        ada.enter(answer, next);
    }
    ada.enter("Ada", "Give your friend the room code");
    let mut bob = server.connect();
    bob.ask(&format!("join {} Bob", ada.word_after("PLAY  and  ")), "OK joined");
    bob.event("* start game=sudoku level=medium");
}

#[test]
fn a_slip_in_a_rooms_code_is_named_and_its_groups_may_be_typed_apart() {
    let server = Server::start();
    let (_host, room) = server.host("");
    let mut screen = Screen::open(&server);
    screen.enter(&room[..8], "you typed 8");
    screen.enter(&format!("O{}", &room[1..]), "never has O, 0, I or 1");
    screen.enter(&format!("{} {} {}", &room[..3], &room[3..6], &room[6..]), "What is your name?");
    screen.enter("Ada", "You are in, Ada.");
    let line = format!("join {}.{} {} Bo", &room[..3], &room[3..6], &room[6..]);
    server.connect().ask(&line, &format!("OK joined room={room} name=Bo"));
}

#[test]
fn settings_are_in_words_and_a_table_follows_the_room() {
    let server = Server::start();
    let mut host = Screen::open(&server);
    host.enter("host rounds=2 seconds=90", "To return as host");
    let mut ada = server.join(&host.word_after("· room "), "Ada");
    assert_has(&host.enter("settings", "1:30 for each round"), "starts when you say");
    host.enter("start code=2894", "Get ready");
    ada.event("* start");
    host.enter("totals", "Ada   0");
    ada.ask("2894", "OK won");
    host.sees("Ada   1");
}
