//! A round gives its answer to nobody, and nothing but play decides it.

use crate::support::*;

/// A grid with its first empty cell filled in.
fn with_entry(grid: &str, digit: char) -> String {
    grid.replacen('.', &digit.to_string(), 1)
}

#[test]
fn a_running_rounds_grid_is_refused_everywhere_alike_until_it_ends() {
    for options in ["sudoku", "sudoku level=hard codes=each", "puzzle=puzzle1 codes=each"] {
        let mut server = Server::start();
        let mut host = server.connect();
        let hosting = host.ask(&format!("host {options} late=play"), "OK hosting");
        let mut ann = server.join(&hosting.field("room"), "Ann");
        host.ask("start", "OK round");
        let mut late = server.join(&hosting.field("room"), "Late");
        let grids = [&mut ann, &mut late].map(|player| player.event("* start").field("grid"));
        let refusal =
            server.connect().ask(&format!("new grid={}", grids[0]), "ERR not-allowed").line;
        server.crash_and_restart();

        let mut cheat = server.connect();
        for grid in &grids {
            let fewer = grid.replacen(|it| it != '.', ".", 1);
            for typed in
                ('1'..='9').flat_map(|digit| [with_entry(grid, digit), with_entry(&fewer, digit)])
            {
                assert_eq!(
                    cheat.ask(&format!("new sudoku grid={typed}"), "ERR not-allowed").line,
                    refusal
                );
            }
            cheat.ask(&format!("host grid={grid}"), "ERR not-allowed");
        }
        cheat.ask(&format!("new grid={PUZZLE1}"), "OK started");
        server.resume(&hosting.field("resume"), "OK resumed").ask("end", "OK ended");
        cheat.ask(&format!("new grid={}", grids[0]), "OK started");
    }
}

#[test]
fn a_puzzle_that_the_host_chose_stays_playable_elsewhere() {
    let server = Server::start();
    let (mut host, room) = server.host("puzzle=puzzle1");
    let _ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    server.connect().ask(&format!("new grid={PUZZLE1}"), "OK started");
}

#[test]
fn a_win_is_flagged_by_its_odds() {
    let server = Server::start();
    let (mut host, room) = server.host("code=2894");
    let [mut scout, mut honest] = ["Scout", "Honest"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    let odds = [(&mut scout, ["0135", "0153"]), (&mut honest, ["2849", "8294"])].map(
        |(player, guesses)| {
            guesses.iter().for_each(|guess| drop(player.ask(guess, "OK scored")));
            player.ask("2894", "OK won");
            let fits =
                |code: &&String| guesses.iter().all(|it| score(code, it) == score("2894", it));
            all_codes(4).iter().filter(fits).count()
        },
    );
    assert_eq!(odds, [360, 2]);
    for table in ["players", "export"] {
        assert_eq!(host.rows(table, "name flag odds"), "Scout lucky 360, Honest null 2");
    }
}

#[cfg(unix)]
#[test]
fn a_freeze_past_the_deadline_pauses_the_round_and_costs_no_guess() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123 seconds=3");
    let mut ann = server.join(&room, "Ann");
    // Another server's round is the line that says when this one's time has passed.
    let timer = Server::start();
    let (mut timekeeper, timer_room) = timer.host("seconds=4");
    let _idle = timer.join(&timer_room, "Idle");
    host.ask("start", "OK round");
    server.signal("STOP");
    ann.send("123");
    timekeeper.ask("start", "OK round");
    timekeeper.event("* finish");
    server.signal("CONT");
    ann.reply().like("ERR paused");
    assert_has(&host.event("* paused reason=restart").line, "CONTINUE");
    host.ask("continue", "OK continued");
    ann.ask("123", "OK won tries=1");
}

/// Players whose five-digit games take the coach a search for each try.
fn off_the_book(server: &Server, host: &mut Client, room: &str) -> Vec<Client> {
    let mut players: Vec<_> = (0..40).map(|n| server.join(room, &format!("p{n}"))).collect();
    host.ask("start code=48502", "OK round");
    for player in &mut players {
        ["01234", "01235", "01236"].iter().for_each(|guess| drop(player.ask(guess, "OK scored")));
    }
    players
}

#[test]
fn a_move_in_a_new_round_drops_a_review_of_the_last() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2");
    let mut players = off_the_book(&server, &mut host, &room);
    host.ask("end", "OK ended");
    // The others keep the coach busy for far longer than this takes.
    players.iter_mut().for_each(|player| player.send("review\n".repeat(5).trim_end()));
    let last = players.last_mut().unwrap();
    host.ask("start code=123", "OK round");
    last.event("* start round=1");
    last.event("* start round=2");
    last.send("123");
    let replies = [(); 6].map(|()| last.reply().line);
    assert!(replies[..5].iter().any(|it| it.contains("the coach has stopped")), "{replies:?}");
    assert!(replies[5].starts_with("OK won"));
}

#[test]
fn a_move_behind_a_hint_counts_at_once_and_is_answered_in_order() {
    let server = Server::start();
    let (mut host, room) = server.host("hints=on");
    let mut players = off_the_book(&server, &mut host, &room);
    let (last, others) = players.split_last_mut().unwrap();
    others.iter_mut().for_each(|player| player.send("hint"));
    last.send("hint\n48502\nping");
    host.event("* solved name=p39");
    last.socket().set_nonblocking(true).unwrap();
    assert!(last.socket().peek(&mut [0]).is_err(), "the move waited for the hint");
    last.socket().set_nonblocking(false).unwrap();
    for reply in ["OK hint", "OK won hints=1", "OK pong"] {
        last.reply().like(reply);
    }
}

#[test]
fn a_reissue_closes_the_old_device() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut old = server.join(&room, "Ann");
    host.ask("start", "OK round");
    let code = host.ask("reissue Ann", "OK reissued").field("resume");
    old.event("* bye reason=replaced");
    assert_eq!(old.rest(), "");
    server.resume(&code, "OK resumed outcome=playing");
}

#[test]
fn the_hosts_list_tells_an_offline_latecomer_from_an_offline_player() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    drop((server.join(&room, "Late"), ann));
    host.event("* waiting players=1");
    assert_eq!(host.rows("players", "name dealt"), "Ann true, Late false");
    host.ask("admit Late", "OK admitted");
}
