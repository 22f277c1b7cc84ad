//! Follows `docs/first-bot.md` as a student would, with the page's own code and commands.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::TempDir;

use super::{Client, Server, assert_has, folder_of, project_file, run, stderr, stdout};

pub struct Language {
    /// The word after the three backticks of its code in the tutorial.
    pub fence: &'static str,
    pub file: &'static str,
    /// The starter's function that the student replaces, from its first words to its last.
    pub function: [&'static str; 2],
    /// What the starter's function returns.
    pub guess: &'static str,
}

/// A student's folder, with their bot in it.
struct Student {
    folder: TempDir,
    /// The tutorial's commands, which build the bot if need be and then run it.
    commands: Vec<String>,
}

/// A bot that runs until it is dropped.
struct Running(Child, Lines<BufReader<ChildStdout>>);

impl Student {
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.current_dir(&self.folder).args(["-c", &format!("exec {line}")]);
        command
    }

    fn save_and_build(&self, file: &str, source: &str) {
        fs::write(self.folder.path().join(file), source).unwrap();
        for build in self.commands.split_last().unwrap().1 {
            stdout(run(&mut self.command(build), ""));
        }
    }

    fn bot(&self, more: &str) -> Command {
        self.command(&format!("{} {more}", self.commands.last().unwrap()))
    }

    #[track_caller]
    fn output(&self, more: &str) -> String {
        stdout(run(&mut self.bot(more), ""))
    }

    #[track_caller]
    fn complaint(&self, more: &str) -> String {
        stderr(run(&mut self.bot(more), ""))
    }

    fn start(&self, more: &str) -> Running {
        let mut child = self.bot(&format!("{more} 2>&1")).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Running(child, lines)
    }
}

impl Running {
    #[track_caller]
    fn prints(&mut self, start: &str) {
        assert!(self.1.any(|line| line.unwrap().starts_with(start)), "it never said {start:?}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn download(server: &Server, path: &str) -> String {
    let mut client = Client::connect(server.address_of("Pages on http://"));
    client.write(format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n"));
    client.rest().split_once("\r\n\r\n").unwrap().1.into()
}

/// Sets an assignment of two games and one attempt, and returns the words that log a bot in.
fn set_assignment(server: &Server, game: &str) -> String {
    let roster = server.folder.path().join("roster.csv");
    fs::write(&roster, "id\nada").unwrap();
    let create = format!("assignment create {game} --game {game} --games 2 --attempts 1 --roster");
    let words = Vec::from_iter(create.split(' ').chain(roster.to_str()));
    format!("login {}", super::csv_rows(&stdout(server.command(&words)))[0]["token"])
}

/// The starter's Sudoku function puts a 1 in every empty cell.
fn get_sudoku_wrong(server: &Server, student: &Student) {
    let said = student.output("sudoku medium");
    let grid = |name| &said.lines().find(|line| line.starts_with(name)).unwrap()[9..];
    assert_eq!(grid("answer"), grid("puzzle").replace('.', "1"));
    let cells = grid("answer").chars().zip(grid("solution").chars());
    let marks: String = cells.map(|(a, b)| if a == b { ' ' } else { '^' }).collect();
    assert_eq!((grid("wrong"), marks.len()), (marks.as_str(), 81));
    assert!(said.ends_with("Game: lost\n"), "{said}");

    let login = set_assignment(server, "sudoku");
    assert_has(&student.complaint(&login), "Your attempt is still open.");
    assert_has(&student.output(&format!("{login} --keep-going")), "Game 1: lost\n");
}

/// Has a bot whose guesses are refused play a contest, and read about that once the room is closed.
fn get_refused_in_a_contest(server: &Server, student: &Student) {
    let (mut host, room) = server.host("format=contest rounds=1");
    let join = format!("join {room} Bea");
    let mut bot = student.start(&join);
    bot.prints("Joined as Bea.");
    host.ask("start", "OK round");
    bot.prints("Nobody scored");
    let refusal = "Round 1: the server refused GUESS 1123. Each ";
    let mut copy = student.start(&join);
    copy.prints(&format!("In the last run: {refusal}"));
    bot.prints("Another copy of this bot has taken its seat.");
    host.ask("close", "OK closed");
    assert_has(&student.output(&format!("{join} 1")), refusal);
}

pub fn follow_tutorial(language: &Language) {
    let Language { fence, file, function: [first, last], guess } = *language;
    let mut server = Server::start();
    let page = fs::read_to_string(project_file("docs/first-bot.md")).unwrap();
    let row = page.lines().find(|line| line.contains(&format!("| `{file}` |"))).unwrap();
    let commands = row.split('`').skip(3).step_by(2).map(|it| it.replace("2894", &server.port()));
    let student = Student { folder: folder_of(&[]), commands: commands.collect() };

    // Connect.
    let offer = download(&server, "/bots");
    student.commands.iter().for_each(|command| assert_has(&offer, command));
    let mut source = download(&server, &format!("/bots/{file}"));
    student.save_and_build(file, &source);
    assert_has(&student.output(""), ": bulls ");
    get_sudoku_wrong(&server, &student);
    assert_has(&download(&server, "/protocol.md"), "# The Bullpen protocol");

    // Mistype the command.
    assert_has(&student.complaint("sudoku hrad"), "The server refused: ");
    assert_has(&student.complaint("login KM47P-XD3TW-9HCRF"), "That token is wrong.");
    let port = server.port();
    let line = student.commands.last().unwrap();
    let swapped = line.replace(&format!("127.0.0.1 {port}"), &format!("{port} 127.0.0.1"));
    assert_has(&stderr(run(&mut student.command(&swapped), "")), "The port must be a number.");

    // Write a bug, which must not use up the assignment's only attempt.
    student.save_and_build(file, &source.replace(guess, "return \"1123\""));
    let login = set_assignment(&server, "bulls");
    assert_has(&student.complaint(&login), "Your attempt is still open.");
    get_refused_in_a_contest(&server, &student);

    // Win a solo game.
    let (_, code) = page.split_once(&format!("```{fence}\n")).unwrap();
    let start = source.find(first).unwrap();
    let end = start + source[start..].find(last).unwrap() + last.len();
    source.replace_range(start..end, code.split_once("```").unwrap().0);
    student.save_and_build(file, &source);
    assert_has(&student.output(""), "Game: won after");

    // Join a contest.
    let mut host = server.connect();
    let hosting = host.ask("host format=contest rounds=2", "OK hosting");
    let join = format!("join {} Ada", hosting.field("room"));
    let mut bot = student.start(&join);
    bot.prints("Joined as Ada.");
    host.ask("start", "OK round");
    bot.prints("Round 2: won after");
    host.event("* match winner=Ada");

    // Replay a game. That leaves the bot running, and no slip takes a seat.
    let replay = student.output(&format!("{join} 1"));
    for part in [": bulls 4, cows 0", "won after", "the code was"] {
        assert_has(&replay, part);
    }
    assert!(replay.lines().all(|line| line.starts_with("Round 1: ")), "{replay}");
    assert_has(&student.complaint(&format!("{join}a 1")), "has no round 1.");
    assert_has(&student.complaint(&format!("{join} Lovelace")), "A name must be one word");
    assert_eq!(host.rows("players", "name state"), "Ada done");

    // Survive a crash of the bot, and then one of the server in the middle of a round.
    drop(bot);
    host.ask("start rounds=1", "OK round round=3");
    host.ask("pause", "OK paused");
    let mut bot = student.start(&join);
    bot.prints("Resumed as Ada.");
    server.crash_and_restart_on_its_port();
    bot.prints("Resumed as Ada.");
    let mut host = server.resume(&hosting.field("resume"), "OK resumed");
    host.ask("continue", "OK continued");
    bot.prints("Round 3: won after");

    // A bot that has finished a round does not play it again after a pause.
    host.event("* finish round=3");
    let mut slow = server.join(&hosting.field("room"), "Slow");
    host.ask("start rounds=2", "OK round");
    bot.prints("Round 4: won after");
    host.ask("pause", "OK paused");
    host.ask("continue", "OK continued");
    slow.ask("giveup", "OK lost");
    bot.prints("Round 5: won after");
    assert_has(&host.rows("players", "name refused"), "Ada 0");
    host.ask("kick Slow", "OK kicked");
    host.event("* finish round=4");
    host.event("* finish round=5");

    // The same bot plays a knockout of duels, and gives up a Sudoku without holding anybody up.
    host.ask("bot", "OK bot");
    host.ask("start format=knockout codes=players auto=0", "OK round");
    bot.prints("Round 6: won after");
    host.event("* finish round=6");
    host.ask("start sudoku format=race codes=same auto=0", "OK round");
    bot.prints("Round 7: lost");

    // Hand in the assignment that the bug left open.
    let said = student.output(&login);
    assert!(said.starts_with("Playing attempt 1 of 1.\n") && !said.contains("Type "), "{said}");
    assert_has(&said, "Attempt 1 of 1 is handed in. Your mark is 100 out of 100");
}
