//! `WALL`: going over a round, and keeping all but the top five off the wall.

use crate::support::*;

fn watch(server: &Server, room: &str) -> Client {
    let mut wall = server.connect();
    wall.ask(&format!("watch {room}"), "OK watching");
    wall
}

fn play(player: &mut Client, guesses: &str) {
    for guess in guesses.split(' ') {
        player.send(guess);
        assert!(player.reply().line.starts_with("OK"));
    }
}

/// A round with the code 2894. Ann plays well, Bob and Cy use a digit that cannot be in the code,
/// and Di makes no move.
fn played_round(server: &Server, options: &str) -> (Client, String, String, [Client; 4]) {
    let mut host = server.connect();
    let hosting = host.ask(&format!("host code=2894 {options}"), "OK hosting");
    let room = hosting.field("room");
    let mut players = ["Ann", "Bob", "Cy", "Di"].map(|name| server.join(&room, name));
    host.ask("bot", "OK bot");
    host.ask("wall summary", "ERR no-game");
    host.ask("start", "OK round");
    play(&mut players[0], "1356 2894");
    play(&mut players[1], "1356 1357 2894");
    play(&mut players[2], "1356 2890 1350");
    host.ask("wall summary", "ERR round-running");
    host.ask("end", "OK ended");
    (host, room, hosting.field("resume"), players)
}

#[test]
fn a_game_is_stepped_through_with_a_pause_before_each_clue() {
    let server = Server::start();
    let (mut host, room, _, mut players) = played_round(&server, "");
    let mut wall = watch(&server, &room);
    players[0].ask("wall summary", "ERR not-host");
    host.ask("wall next", "ERR no-game");
    host.ask("wall nonsense", "ERR bad-option");
    host.ask("wall summary round=2", "ERR no-game");
    host.ask("wall summary", "OK wall round=1 view=summary has_best=true has_mistake=true");
    wall.event("* wall round=1");
    let summary = wall.ask("wall", "OK wall view=summary").body;
    assert_has(&summary, "2 of you solved it, out of 4 players.");
    assert_has(&summary, "2 of you made a guess that an earlier clue had ruled out.");
    assert_has(&summary, "2 of you used a digit that could not be in the code.");

    host.ask("wall best", "OK wall view=best step=1 steps=4 name=Ann");
    let columns = "guess bulls cows after verdict";
    assert_eq!(wall.rows("wall", columns), "1356 null null null null");
    host.ask("wall back", "OK wall step=1");
    host.ask("wall next", "OK wall step=2");
    assert_eq!(wall.rows("wall", columns), "1356 0 0 360 best");
    host.ask("wall next", "OK wall step=3");
    let mut late = server.connect();
    let watching = late.ask(&format!("watch {room}"), "OK watching going_over=1");
    assert_eq!((watching.get("code"), watching.body.as_str()), (None, ""));
    let paused = late.ask("wall", "OK wall step=3");
    assert!(paused.get("steps").is_none() && !paused.body.contains("won"));
    host.ask("wall step=99", "OK wall step=4");
    assert_has(&late.ask("wall", "OK wall step=4").body, "2894 is the code.");

    host.ask("wall game Di", "ERR no-game");
    host.ask("wall game Nobody", "ERR no-player reason=unknown-name");
    wall.ask("wall", "OK wall step=4");
    host.ask("wall off", "OK wall round=-");
    wall.ask("standings", "OK standings code=2894");
}

#[test]
fn a_mistake_has_no_name_until_the_host_gives_it() {
    let server = Server::start();
    let (mut host, room, _, mut players) = played_round(&server, "");
    let mut wall = watch(&server, &room);
    host.ask("wall mistake", "OK wall view=mistake step=3 name=- player=Bob");
    host.ask("wall next", "OK wall step=4");
    for reader in [&mut wall, &mut players[0]] {
        let slide = reader.json("wall").to_string();
        assert_has(&slide, "Try 1 had ruled it out.");
        assert!(!slide.contains("Bob"), "{slide}");
    }
    host.ask("wall name=on", "OK wall name=Bob");
    assert_eq!(wall.json("wall")["name"], "Bob");
    host.ask("wall game cy", "OK wall view=game step=1 name=- player=Cy");
    host.ask("kick Cy", "OK kicked");
    host.ask("wall", "OK wall round=-");
    assert_has(&host.ask("wall summary", "OK wall").body, "One of you made a guess");
}

#[test]
fn going_over_holds_auto_and_the_next_round_takes_it_off() {
    let server = Server::start();
    let (mut host, _, _, _players) = played_round(&server, "rounds=3 auto=600");
    host.ask("wall best", "OK wall");
    let held = host.ask("standings", "OK standings situation=held going_over=1");
    assert_eq!(held.get("starts_in"), None);
    host.ask("wall off", "OK wall");
    host.ask("standings", "OK standings situation=starting");

    host.ask("wall best", "OK wall");
    host.ask("settings code=2894 tries=9", "OK settings");
    host.ask("wall", "OK wall round=-");
    host.ask("wall best", "ERR not-allowed reason=puzzle-in-race");
    host.ask("settings code=1234", "OK settings");
    host.ask("wall best", "OK wall round=1");
    host.ask("countdown", "OK countdown");
    host.ask("wall", "OK wall round=-");
    host.ask("wall best", "ERR round-running");
    host.ask("start", "OK round");
    host.ask("wall best round=1", "ERR round-running");
}

#[test]
fn an_old_or_void_round_is_gone_over_even_after_a_restart() {
    let mut server = Server::start();
    let (mut host, _, code, _players) = played_round(&server, "rounds=9");
    for _ in 0..4 {
        host.ask("start", "OK round");
        host.ask("end", "OK ended");
    }
    let summary = host.ask("wall summary", "OK wall round=5 has_best=false has_mistake=false");
    assert_has(&summary.body, "None of you made a guess");
    host.ask("wall best", "ERR no-game");
    host.ask("void round=5", "OK voided");
    host.ask("wall", "OK wall round=-");
    assert_has(&host.ask("wall round=5", "OK wall round=5").line, "taken back");
    host.ask("wall summary round=1", "OK wall round=1");
    host.ask("wall mistake", "OK wall round=1 player=Bob");

    server.crash_and_restart();
    let mut host = server.resume(&code, "OK resumed");
    host.ask("wall", "OK wall round=-");
    host.ask("wall best round=1", "OK wall name=Ann");
}

#[test]
fn each_players_own_code_is_gone_over_in_a_knockout_of_duels() {
    let server = Server::start();
    let (mut host, room) = server.host("format=knockout codes=players");
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    ann.ask("secret 1234", "OK secret");
    bob.ask("secret 5678", "OK secret");
    play(&mut bob, "1243 1243");
    play(&mut ann, "5678");
    bob.send("giveup");
    host.event("* finish");
    host.ask("wall best", "OK wall name=Ann steps=2");
    host.ask("wall mistake", "OK wall player=Bob");
    assert_eq!(host.rows("wall next", "guess bulls cows"), "1243 2 2, 1243 2 2");
}

#[test]
fn the_wrong_cells_of_shuffled_grids_are_marked_on_one_solution() {
    let server = Server::start();
    let (mut host, room) = server.host("sudoku codes=each");
    let mut players = ["Ann", "Bob", "Cy"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    let mut blanks = 0;
    // Ann and Bob get every cell wrong, so each cell counts twice only if both grids are mapped back.
    for player in &mut players[..2] {
        let entries = answers(&player.event("* start").field("grid"));
        for entry in &entries {
            let wrong = entry[2..].parse::<u8>().unwrap() % 9 + 1;
            player.ask(&format!("{}{wrong}", &entry[..2]), "OK placed");
        }
        blanks = entries.len();
    }
    host.ask("end", "OK ended");
    let slide = host.json("wall summary");
    assert_has(&slide["lines"].to_string(), "2 of you entered a wrong digit.");
    let [grid, solution] = ["grid", "solution"].map(|it| slide[it].as_str().unwrap().as_bytes());
    assert_eq!(grid.iter().filter(|&&it| it == b'.').count(), blanks);
    assert_eq!(slide["rows"].as_array().unwrap().len(), 5);
    for row in slide["rows"].as_array().unwrap() {
        let [y, x, digit] = ["row", "column", "digit"].map(|it| row[it].as_u64().unwrap() as u8);
        let cell = usize::from(9 * (y - 1) + x - 1);
        assert_eq!((grid[cell], solution[cell] - b'0', &row["players"]), (b'.', digit, &2.into()));
        assert_ne!(row["entered"], row["digit"]);
    }
    assert_eq!(host.json("wall best")["word"], "no-game");
}

#[test]
fn all_but_the_top_five_are_kept_off_the_wall() {
    let mut server = Server::start();
    let (mut host, room) = server.host("rounds=3");
    let mut players = ["A", "B", "C", "D", "E", "F", "G"].map(|name| server.join(&room, name));
    let mut wall = watch(&server, &room);
    players[0].ask("wall top", "ERR not-host");
    host.ask("wall top", "OK top top=5");
    assert_eq!(wall.rows("standings", "name"), "A, B, C, D, E, F, G");
    let mut round = |host: &mut Client, order: [usize; 7]| {
        host.ask("start code=123", "OK round");
        order.into_iter().for_each(|it| play(&mut players[it], "123"));
        host.event("* finish");
    };
    round(&mut host, [0, 1, 2, 3, 4, 5, 6]);
    for table in ["standings", "totals", "totals 7"] {
        assert_eq!(wall.rows(table, "name"), "A, B, C, D, E");
        assert_eq!(host.rows(table, "name"), "A, B, C, D, E, F, G");
    }
    round(&mut host, [0, 1, 2, 3, 5, 4, 6]);
    assert_eq!(wall.rows("totals", "name place"), "A 1, B 2, C 3, D 4, E 5, F 5");
    assert_eq!(players[6].rows("standings", "name rank"), "A 1, B 2, C 3, D 4, F 5, G 7");
    assert_has(&players[6].rows("totals", "name place"), "G 7");
    assert_eq!(wall.json("export")["word"], "not-host");

    host.ask("start code=123", "OK round");
    play(&mut players[6], "123");
    assert_eq!(wall.rows("standings", "name place"), "G null");
    host.ask("wall all", "OK top top=-");
    assert_has(&wall.rows("standings", "name"), "G, A, B, C, D, E, F");
    host.ask("wall top", "OK top");
    server.crash_and_restart();
    assert_eq!(watch(&server, &room).rows("standings", "name"), "G");
}

#[test]
fn a_knockout_names_no_loser_on_a_wall_that_shows_the_top_five() {
    let server = Server::start();
    let (mut host, room) = server.host("format=knockout digits=3");
    let mut players: Vec<_> = (0..8).map(|it| server.join(&room, &format!("P{it}"))).collect();
    host.ask("wall top", "OK top");
    host.ask("start", "OK round");
    solve(&mut players[0], 3);
    let mut wall = watch(&server, &room);
    assert_eq!(wall.rows("bracket", "first"), "");
    assert_eq!(wall.rows("standings", "name opponent"), "P0 null");
    assert_eq!(players[1].rows("bracket", "you"), "true");
}

#[test]
fn a_terminal_host_drives_a_terminal_wall() {
    let server = Server::start();
    let (_, room, code, _players) = played_round(&server, "");
    let [mut host, mut wall] = [(); 2].map(|()| Screen::open(&server));
    wall.enter(&format!("watch {room}"), "Ann");
    host.enter(&code, "WALL summary");
    host.enter("wall summary", "Type WALL best");
    wall.sees("2 of you made a guess that an earlier clue had ruled out.");
    host.enter("wall mistake", "Press Enter for the next step");
    assert_has(&wall.sees("Could 1357 be the code?"), "1357   ?      ?");
    host.enter("", "Try 1 had ruled it out");
    let text = wall.sees("The coach would have played");
    assert!(text.contains("1357   0      0") && !text.contains("Bob"), "{text}");
    host.enter("back", "Could 1357 be the code?");
    host.enter("wall off", "No round is on the wall.");
    wall.sees("Ann");
}
