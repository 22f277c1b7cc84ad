//! `auto=`: a match that runs without the host. What turns on a minute is in the room's own tests.

use crate::support::*;

#[test]
fn a_match_runs_to_its_end_after_the_host_has_gone_and_bots_keep_nobody_waiting() {
    let server = Server::start();
    // With the usual 20 tries, the easy bot loses about one round in fifty.
    let (mut host, room) = server.host("auto=0 rounds=5 digits=3 tries=100");
    let mut script = server.join(&room, "script");
    host.ask("bot easy", "OK bot");
    host.ask("start", "OK round");
    host.ask("quit", "OK bye");
    for round in 1..=5 {
        script.ask("wait", &format!("OK started round={round}"));
        solve(&mut script, 3);
    }
    script.ask("wait", "ERR race-over");
    assert_eq!(script.rows("totals", "solved"), "5, 5");
}

#[test]
fn a_pause_or_a_crash_holds_the_next_round_until_the_host_goes_on() {
    let mut server = Server::start();
    let mut host = server.connect();
    let hosting = host.ask("host auto=600 rounds=3", "OK hosting");
    let (_ada, code) = server.seat(&hosting.field("room"), "Ada");
    host.ask("start", "OK round");
    host.ask("end", "OK ended");
    assert!(host.ask("standings", "OK standings state=between").get("starts_in").is_some());
    host.ask("pause", "OK paused");
    assert_eq!(host.ask("standings", "OK standings reason=host").get("starts_in"), None);
    host.ask("continue", "OK continued");
    server.crash_and_restart();

    let mut host =
        server.resume(&hosting.field("resume"), "OK resumed state=between reason=restart");
    let mut ada = server.resume(&code, "OK resumed");
    host.ask("settings auto=0", "OK settings");
    ada.ask("standings", "OK standings round=1");
    host.ask("continue", "OK continued");
    ada.event("* start round=2");
}
