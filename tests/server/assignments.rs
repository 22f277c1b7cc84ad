//! Take-home assignments.

use std::collections::HashMap;
use std::fs;
use std::thread;

use crate::support::*;

/// Creates `hw`, and returns each student's token.
pub fn create(server: &Server, roster: &str, options: &str) -> HashMap<String, String> {
    let path = server.folder.path().join("roster.csv");
    fs::write(&path, roster).unwrap();
    tokens(&assignment(server, &format!("create hw --roster {} {options}", path.display())))
}

pub fn assignment(server: &Server, arguments: &str) -> String {
    stdout(server.command(
        &["assignment"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>(),
    ))
}

fn tokens(csv: &str) -> HashMap<String, String> {
    assert!(csv.starts_with("\u{feff}student,token,"));
    let pair = |line: &str| line.split(',').map(String::from).collect::<Vec<_>>();
    csv.lines().skip(1).map(pair).map(|cells| (cells[0].clone(), cells[1].clone())).collect()
}

pub fn login(server: &Server, token: &str, reply: &str) -> Client {
    let mut student = server.connect();
    student.ask(&format!("login {token}"), reply);
    student
}

#[test]
fn the_best_attempt_counts_and_unplayed_games_are_lost() {
    let server = Server::start();
    let tokens =
        create(&server, "ID;Name\n007;Zoë\n008;=Bo\n", "--games 2 --digits 3 --attempts 2");
    let mut zoe = login(&server, &tokens["007"], "OK welcome student=007 assignment=hw");
    zoe.ask("new", "ERR no-attempts");
    zoe.ask("attempt", "OK attempt games=2");
    for line in [
        "new code=123",
        "new seed=1",
        "new digits=4",
        "new tries=99",
        "new sudoku",
        "keep",
        "race",
        "hint",
    ] {
        zoe.ask(line, "ERR not-allowed");
    }
    assert_eq!(zoe.ask("new", "OK started digits=3 limit=12").get("code"), None);
    zoe.ask("new", "ERR game-open");
    zoe.ask("giveup", "OK lost");
    zoe.ask("new", "OK started");
    let won = solve(&mut zoe, 3);
    zoe.ask("new", "ERR no-attempts");
    zoe.ask("attempt", "OK attempt attempt=2");
    let sheet = assignment(&server, "export HW");
    assert_has(&sheet, &format!("\r\n007,Zoë,1,50,2,{},1,2,,in-progress,", won.field("tries")));
    assert!(sheet.ends_with("\r\n008,'=Bo,0,,2,,,0,,not-started,,\r\n"));
    let shown = assignment(&server, "show hw 007");
    for part in
        ["score 50. This one counts.", "gave up", &format!("code {}, won", won.field("guess"))]
    {
        assert_has(&shown, part);
    }
}

#[test]
fn the_bot_takes_an_assignment() {
    let server = Server::start();
    let token = &create(&server, "student\nann\n", "--games 2 --digits 3")["ann"];
    stdout(run(python("scripts/bot.py").args(["127.0.0.1", &server.port(), "--token", token]), ""));
    assert_has(&assignment(&server, "export hw"), "ann,,2,100,");
}

#[test]
fn two_connections_share_one_game_and_a_restart_keeps_it() {
    let mut server = Server::start();
    let token = &create(&server, "student\nann\n", "--games 1 --attempts 1")["ann"];
    let [mut one, mut two] = [(); 2].map(|()| login(&server, token, "OK welcome"));
    one.ask("attempt", "OK attempt attempt=1");
    two.ask("attempt", "OK attempt attempt=1");
    one.ask("new", "OK started");
    two.ask("new", "ERR game-open");
    let lock = server.lock_data();
    two.ask("1234", "ERR store-failed");
    drop(lock);
    two.ask("giveup", "OK lost tries=0");
    one.ask("attempt", "ERR no-attempts");
    assignment(&server, "extend hw ann --attempts 2");
    one.send("attempt\nnew");
    one.reply().like("OK attempt attempt=2");
    one.reply().like("OK started");
    server.crash_and_restart();
    solve(&mut login(&server, token, "OK welcome game=bulls tries=0"), 4);
    assert!(!server.log().contains(token));
}

#[test]
fn an_assistant_adds_reissues_and_extends() {
    let server = Server::start();
    let old = create(&server, "id\nann\n", "--due 2001-01-01T00:00Z");
    let mut ann = login(&server, &old["ann"], "OK welcome");
    ann.ask("attempt", "ERR past-due");
    assignment(&server, "extend hw ANN --due 2999-01-01T00:00Z");
    ann.ask("attempt", "OK attempt games=20 attempts=3");
    let new = tokens(&assignment(&server, "reissue hw ann"));
    ann.ask("new", "ERR bad-token");
    login(&server, &old["ann"], "ERR bad-token");
    login(&server, &new["ann"], "OK welcome").ask("new", "OK started");
    login(&server, &tokens(&assignment(&server, "add hw bob"))["bob"], "OK welcome")
        .ask("attempt", "ERR past-due");
    assert_has(&stderr(server.command(&["assignment", "add", "hw", "Bob"])), "already");
    assert_eq!(assignment(&server, "list"), "hw: 1 of 2 have started\n");
}

/// Plays on from wherever the student is until the connection or the attempt ends, and counts the wins
/// that they were told of. `after_game` is called after each.
fn take(mut student: Client, token: &str, gives_up: bool, after_game: impl Fn()) -> (usize, bool) {
    let (mut wins, all) = (0, all_codes(3));
    let mut codes = all.clone();
    let mut line = format!("login {token}");
    while let Some(reply) = student.try_ask(&line) {
        line = match reply.line.split(' ').nth(1).unwrap() {
            "welcome" if reply.get("attempt") == Some("0") => "attempt".into(),
            "welcome" | "attempt" => "new".into(),
            "started" if gives_up && reply.field("dealt") == "2" => "giveup".into(),
            "started" | "game-open" => {
                codes.clone_from(&all);
                codes[0].clone()
            }
            "scored" => {
                let clue =
                    (reply.field("bulls").parse().unwrap(), reply.field("cows").parse().unwrap());
                codes.retain(|code| score(code, &line) == clue);
                codes[0].clone()
            }
            "no-attempts" => return (wins, true),
            word => {
                wins += usize::from(word == "won");
                after_game();
                "new".into()
            }
        };
    }
    (wins, false)
}

#[test]
fn five_hundred_students_go_through_a_crash_and_the_export_matches_what_each_was_told() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let mut server = Server::start();
    let roster: String = (0..500).map(|number| format!("{number:04}\n")).collect();
    let tokens = Vec::from_iter(create(
        &server,
        &format!("student\n{roster}"),
        "--games 3 --digits 3 --tries 30",
    ));
    let sitting = |server: &mut Server, crashes: bool| {
        let (address, (finished, games)) = (server.address, std::sync::mpsc::channel());
        let ready = std::sync::Barrier::new(tokens.len());
        thread::scope(|scope| {
            let sit = |(id, token): &'_ (String, String)| {
                let (finished, ready, token, gives_up) =
                    (finished.clone(), &ready, token.clone(), id.ends_with('7'));
                scope.spawn(move || {
                    let student = Client::connect(address);
                    ready.wait();
                    take(student, &token, gives_up, || finished.send(()).unwrap())
                })
            };
            let students: Vec<_> = tokens.iter().map(sit).collect();
            if crashes {
                games.iter().take(600).for_each(drop);
                server.crash_and_restart();
            }
            students.into_iter().map(|student| student.join().unwrap()).collect::<Vec<_>>()
        })
    };
    let won = |server: &Server| -> HashMap<String, usize> {
        let row =
            |line: &str| (line[..4].to_owned(), line.split(',').nth(2).unwrap().parse().unwrap());
        assignment(server, "export hw").lines().skip(1).map(row).collect()
    };
    let before = sitting(&mut server, true);
    let kept = won(&server);
    let after = sitting(&mut server, false);
    let exported = won(&server);
    assert!(
        before.iter().any(|(_, is_done)| !is_done) && after.iter().all(|(_, is_done)| *is_done)
    );
    for (((id, _), (told_before, _)), (told_after, _)) in tokens.iter().zip(before).zip(after) {
        // The crash may fall between a win reaching the disk and its reply.
        assert!([told_before, told_before + 1].contains(&kept[id]), "{id}");
        assert_eq!(exported[id], kept[id] + told_after, "{id}");
        assert!(exported[id] == 3 || exported[id] == 2 && id.ends_with('7'), "{id}");
    }
}

#[test]
fn a_student_is_told_their_mark() {
    let server = Server::start();
    let token = &create(&server, "id\nann", "--games 2 --digits 3 --attempts 2")["ann"];
    server.connect().ask("score", "ERR bad-token");
    let mut ann = login(&server, token, "OK welcome");
    assert_eq!(ann.ask("score", "OK score won=0 games=2").field("score"), "-");
    ann.ask("attempt", "OK attempt");
    ann.ask("new", "OK started");
    let won = solve(&mut ann, 3);
    assert_eq!(won.get("score"), None);
    ann.ask("new", "OK started");
    ann.ask("giveup", "OK lost score=50");
    ann.ask("new", "ERR no-attempts score=50");
    ann.ask("attempt", "OK attempt");
    for _ in 0..2 {
        ann.ask("new", "OK started");
        ann.ask("giveup", "OK lost");
    }
    assert_has(&ann.transcript, "Attempt 2 is over, with 0 won. Your mark is 50");
    ann.ask(
        "score",
        &format!("OK score score=50 won=1 games=2 average_tries={}", won.field("tries")),
    );
}

#[test]
fn the_class_gets_an_extension_and_keeps_any_longer_ones() {
    let server = Server::start();
    let tokens = create(&server, "id\nann\nbo\ncy", "--due 2001-01-01T00:00Z");
    assignment(&server, "extend hw bo --due 2002-01-01T00:00Z");
    assignment(&server, "extend hw cy --due 2999-01-01T00:00Z");
    assert_eq!(
        assignment(&server, "extend hw --due 2998-01-01T00:00Z"),
        "2 students: 3 attempts in all, and until 2998-01-01T00:00:00Z\n\
         cy: 3 attempts in all, and until 2999-01-01T00:00:00Z\n"
    );
    login(&server, &tokens["bo"], "OK welcome").ask("attempt", "OK attempt");
}

#[test]
fn tokens_go_to_a_new_file_with_what_a_mail_merge_needs() {
    let server = Server::start();
    let [roster, output] = ["roster.xlsx", "tokens.csv"].map(|it| server.folder.path().join(it));
    fs::copy(project_file("tests/fixtures/roster.xlsx"), &roster).unwrap();
    let create = |name| {
        server.command(&[
            "assignment",
            "create",
            name,
            "--roster",
            text_of(&roster),
            "--output",
            text_of(&output),
        ])
    };
    assert_eq!(stdout(create("hw")), "");
    let written = fs::read_to_string(&output).unwrap();
    let rows = csv_rows(&written);
    let row = |row: usize| ["student", "name", "email", "first_name"].map(|it| &*rows[row][it]);
    assert_eq!(
        [row(0), row(1)],
        [["007", "Zoë Li", "z@example.edu", "Zoë"], ["123456789012", "Bo Ek", "", "Bo"]]
    );
    assert_has(&stderr(create("other")), "may hold tokens");
    assert_eq!(fs::read_to_string(&output).unwrap(), written);
    assert!(!assignment(&server, "list").contains("other"));
}

#[test]
fn an_upload_finds_students_by_whichever_id_they_were_given() {
    let server = Server::start();
    let tokens = create(
        &server,
        "OrgDefinedId,Username\n#1,#2\n#2,#ann\n#3,#cy",
        "--games 1 --id-column Username",
    );
    // The first release kept Brightspace's mark.
    server
        .lock_data()
        .execute_batch("UPDATE students SET student = '#' || student; COMMIT")
        .unwrap();
    assignment(&server, "add hw guest");
    let mut student = login(&server, &tokens["2"], "OK welcome");
    student.ask("attempt", "OK attempt");
    student.ask("new", "OK started");
    solve(&mut student, 4);
    let [roster, upload] = ["roster.csv", "upload.csv"].map(|it| server.folder.path().join(it));
    let arguments = [
        "assignment",
        "export",
        "hw",
        "--points",
        "5",
        "--roster",
        text_of(&roster),
        "--upload",
        text_of(&upload),
    ];
    let said = String::from_utf8(server.command(&arguments).stderr).unwrap();
    assert_eq!(
        fs::read_to_string(upload).unwrap(),
        "OrgDefinedId,hw Points Grade,End-of-Line Indicator\r\n1,5,#\r\n"
    );
    assert!(
        said.contains("Not in the upload, guest") && said.contains("never started: 3"),
        "{said}"
    );
}

#[test]
fn a_token_typed_at_the_screens_menu_logs_in() {
    let server = Server::start();
    let tokens = create(&server, "ID\n007\n", "--games 2 --attempts 3");
    let mut screen = Screen::open(&server);
    screen.enter("7HCRF-XD3TW-9KM4P", "No game, seat, room or assignment has that code.");
    screen.enter(&tokens["007"], "Welcome, 007, to the assignment hw.");
    screen.enter("attempt", "This is attempt 1 of 3. You have begun 0 of its 2 games.");
    assert!(!screen.enter("new", "graded").contains('='));
}
