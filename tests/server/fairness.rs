//! A round gives its answer to nobody, and nothing but play decides it.

use std::time::Duration;

use bullpen::server::Capacity;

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

/// A server that the test controls, with a host and Ann, whose round has started.
fn controlled_round(options: &str) -> (InProcess, Client, Client) {
    let server = InProcess::start(Capacity { connections: 2, rate: 0 });
    let [mut host, mut ann] = [(); 2].map(|()| server.connect());
    let room = host.ask(&format!("host {options}"), "OK hosting").field("room");
    ann.ask(&format!("join {room} Ann"), "OK joined");
    host.ask("start", "OK round");
    (server, host, ann)
}

#[test]
fn a_freeze_past_the_deadline_pauses_the_round_and_costs_no_guess() {
    let (server, mut host, mut ann) = controlled_round("code=123 seconds=60");
    server.freeze(Duration::from_secs(90), || ann.send("123"));
    ann.reply().like("ERR paused");
    assert_has(&host.event("* paused reason=restart").line, "CONTINUE");
    host.ask("continue", "OK continued");
    ann.ask("123", "OK won tries=1");
}

#[test]
fn a_move_in_a_new_round_drops_a_review_of_the_last() {
    let (server, mut host, mut ann) = controlled_round("code=48502 rounds=2");
    ann.ask("01234", "OK scored");
    host.ask("end", "OK ended");
    let _busy = server.occupy_workers();
    // The pong shows that the server has read the review, which was sent with it.
    ann.write("ping\nreview\n");
    ann.reply().like("OK pong");
    host.ask("start code=123", "OK round");
    ann.event("* start round=1");
    ann.event("* start round=2");
    ann.send("123");
    assert_has(&ann.reply().line, "the coach has stopped");
    ann.reply().like("OK won");
}

#[test]
fn a_move_behind_a_hint_counts_at_once_and_is_answered_in_order() {
    let (server, mut host, mut ann) = controlled_round("code=48502 hints=on");
    ann.ask("01234", "OK scored");
    let busy = server.occupy_workers();
    ann.send("hint\n48502\nping");
    host.event("* solved name=Ann");
    drop(busy);
    for reply in ["OK hint", "OK won hints=1", "OK pong"] {
        ann.reply().like(reply);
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
