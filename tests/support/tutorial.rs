//! Follows `docs/first-bot.md` as a student would, with the page's own code and commands.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::TempDir;

use super::{Client, Server, assert_has, folder_of, project_file, run, stdout};

pub struct Language {
    /// The word after the three backticks of its code in the tutorial.
    pub fence: &'static str,
    pub file: &'static str,
    /// The starter's function that the student replaces, from its first words to its last.
    pub function: [&'static str; 2],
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

    fn start(&self, more: &str) -> Running {
        let mut child = self.bot(more).stdout(Stdio::piped()).spawn().unwrap();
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

pub fn follow_tutorial(language: &Language) {
    let Language { fence, file, function: [first, last] } = *language;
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
    assert_has(&stdout(run(&mut student.bot(""), "")), ": bulls ");

    // Win a solo game.
    let (_, code) = page.split_once(&format!("```{fence}\n")).unwrap();
    let start = source.find(first).unwrap();
    let end = start + source[start..].find(last).unwrap() + last.len();
    source.replace_range(start..end, code.split_once("```").unwrap().0);
    student.save_and_build(file, &source);
    assert_has(&stdout(run(&mut student.bot(""), "")), "Game: won after");

    // Join a contest.
    let mut host = server.connect();
    let hosting = host.ask("host format=contest rounds=2", "OK hosting");
    let join = format!("join {} Ada", hosting.field("room"));
    let mut bot = student.start(&join);
    bot.prints("Joined as Ada.");
    host.ask("start", "OK round");
    bot.prints("Round 2: won after");
    host.event("* match winner=Ada");

    // Survive a crash of the bot, and then one of the server in the middle of a round.
    drop(bot);
    let replay = stdout(run(&mut student.bot(&format!("{join} 1")), ""));
    assert_has(&replay, "Ada won round 1, which had code=");
    host.ask("start rounds=1", "OK round round=3");
    host.ask("pause", "OK paused");
    let mut bot = student.start(&join);
    bot.prints("Resumed as Ada.");
    server.crash_and_restart_on_its_port();
    bot.prints("Resumed as Ada.");
    let mut host = server.resume(&hosting.field("resume"), "OK resumed");
    host.ask("continue", "OK continued");
    bot.prints("Round 3: won after");

    // The same bot plays a knockout of duels, and gives up a Sudoku without holding anybody up.
    host.event("* finish round=3");
    host.ask("bot", "OK bot");
    host.ask("start format=knockout codes=players auto=0", "OK round");
    bot.prints("Round 4: won after");
    host.event("* finish round=4");
    host.ask("start sudoku format=race codes=same auto=0", "OK round");
    bot.prints("Round 5: lost after");

    // Hand in an assignment.
    let roster = server.folder.path().join("roster.csv");
    fs::write(&roster, "id\nada").unwrap();
    let create =
        ["assignment", "create", "hw", "--games", "2", "--roster", roster.to_str().unwrap()];
    let tokens = super::csv_rows(&stdout(server.command(&create)));
    let said = stdout(run(&mut student.bot(&format!("login {}", tokens[0]["token"])), ""));
    assert_has(&said, "Your mark is 100 out of 100");
}
