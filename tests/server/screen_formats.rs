//! Duels, knockouts and teams on the drawn screen, with scripts in the same rooms.

use crate::support::*;

#[test]
fn a_duel_with_a_friend_is_chosen_followed_and_won() {
    let server = Server::start();
    let mut ada = Screen::open(&server);
    ada.enter("4", "Against whom?");
    ada.enter("2", "What is your name?");
    ada.enter("Ada", "Give your friend the room code");
    let mut bob = server.join(&ada.word_after("PLAY  and  "), "Bob");
    ada.sees("Choose a code for Bob to crack.");
    ada.enter("1123", "Each number must be different");
    ada.enter("2894", "Bob must crack 2894.");
    bob.ask("secret 7051", "OK secret");
    bob.ask("4698", "OK scored");
    assert_has(&ada.sees("4698  1 bull, 2 cows"), "Guesses at your 2894");
    ada.enter("7051", "You found 7051");
    bob.ask("2894", "OK won");
    assert_has(&ada.sees("Ada wins!"), "The code was 7051.");
}

#[test]
fn a_code_that_is_typed_but_not_entered_is_used_when_time_runs_out() {
    let server = Server::start();
    let (mut host, room) = server.host("codes=players");
    let (mut ada, mut bob) = (Screen::with_keys(&server, "play"), server.join(&room, "Bob"));
    ada.enter(&format!("join {room} Ada"), "You are in");
    host.ask("start", "OK round");
    bob.ask("secret 7051", "OK secret");
    ada.sees("Choose a code for Bob");
    ada.send("2894");
    bob.event("* start");
    bob.ask("2894", "OK won");
}

#[test]
fn a_contest_is_hosted_from_the_menu_and_drawn_as_a_live_table() {
    let server = Server::start();
    let mut host = Screen::open(&server);
    host.enter("6", "Which game?");
    host.enter("1", "A contest between");
    host.enter("4", "· room ");
    let room = host.word_after("· room ");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| server.join(&room, name));
    host.enter("start", "round 1 of 100");
    ada.event("* start");
    let tries = solve(&mut ada, 4).field("tries");
    bob.ask("1123", "ERR repeated-digit");
    bob.ask("giveup", "OK lost");
    assert_has(&host.sees(&format!("Ada leads, with a mean of {tries}.00 tries.")), "1 refused");
}

#[test]
fn a_knockout_is_drawn_as_a_bracket_and_its_final_as_two_boards() {
    let server = Server::start();
    let mut host = Screen::open(&server);
    host.enter("6", "Which game?");
    host.enter("1", "Who plays whom?");
    host.enter("2", "a knockout");
    let room = host.word_after("· room ");
    let mut ada = Screen::open(&server);
    ada.enter(&format!("join {room} Ada"), "You are in");
    let mut scripts = ["Bob", "Cy", "Di"].map(|name| server.join(&room, name));
    host.enter("start codes=players", "choosing each other's codes");
    ada.sees("Choose a code for");
    ada.enter("2894", "must crack 2894");
    scripts.iter_mut().for_each(|it| _ = it.ask("secret 2894", "OK secret"));
    ada.sees("20 tries left");
    ada.enter("2894", "You found 2894");
    host.sees("Semi-finals");
    scripts.iter_mut().for_each(|it| _ = it.ask("giveup", "OK lost"));
    assert_has(&ada.sees("* Ada"), "you solved it in 1 try, and they did not.");

    host.enter("start", "choosing each other's codes");
    ada.sees("Choose a code for");
    scripts.iter_mut().for_each(|it| _ = it.ask("secret 2894", "OK secret"));
    ada.enter("2894", "20 tries left");
    ada.enter("4698", "19 tries left");
    let text = host.sees("1 bull, 2 cows");
    assert!(text.contains("The final") && !text.contains("4698"), "{text}");
    ada.enter("2894", "You found 2894");
    host.enter("end", "Ada wins the match.");
}

#[test]
fn teams_are_named_in_the_lobby_the_lanes_and_on_the_podium() {
    let server = Server::start();
    let mut host = Screen::open(&server);
    for (answer, next) in [
        ("6", "Which game?"),
        ("1", "Who plays"),
        ("3", "How many teams?"),
        ("2", "How many rounds?"),
    ] {
        host.enter(answer, next);
    }
    host.enter("", "To return as host");
    let room = host.word_after("· room ");
    let mut players = ["Ada", "Bob"].map(|name| server.join(&room, name));
    host.sees("WHALES");
    host.enter("start code=2894 codes=same", "Whales: Bob");
    players[1].ask("2894", "OK won");
    players[0].ask("giveup", "OK lost");
    host.sees("The Whales win. Bob has the most points.");
    host.sees("2 points");
}

#[test]
fn the_whole_bracket_is_drawn_from_the_start_and_a_round_can_be_taken_back() {
    let server = Server::start();
    let mut host = Screen::open(&server);
    host.enter("host format=knockout digits=3", "a knockout");
    let room = host.word_after("· room ");
    let mut players: Vec<_> = (1..=13).map(|n| server.join(&room, &format!("Pupil {n}"))).collect();
    let text = host.enter("start", "Final");
    assert!(text.contains("Semi-finals") && text.contains("└─") && text.contains("┌─"), "{text}");
    players.iter_mut().for_each(|player| _ = solve(player, 3));
    host.sees("Type START for the next round");
    host.sees(", faster");
    host.enter("start", "Type PAUSE");
    players.iter_mut().for_each(|player| _ = solve(player, 3));
    host.sees("Type START for the next round");
    host.enter("void round=2", "Take back round 2?");
    host.enter("y", "Type START to play it again");
    host.sees("round 1 of 4");
}

#[test]
fn new_teams_are_drawn_before_their_match() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut ada = Screen::open(&server);
    ada.enter(&format!("join {room} Ada"), "You are in");
    for line in ["start", "end", "settings teams=2"] {
        host.json(line);
    }
    assert_has(&ada.sees("The teams for the next match"), "FOXES");
}
