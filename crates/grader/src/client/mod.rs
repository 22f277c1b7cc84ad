//! `grade client`: a bot that plays over a socket.

mod judge;
mod lines;
mod practice;

use std::cell::{Cell, RefCell};
use std::net::Ipv4Addr;
use std::time::Duration;

use bullpen_core::assignment::Task;
use bullpen_core::protocol::count;
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::net::TcpListener;
use tokio::time::{Instant, sleep};

pub use self::judge::cases;
use self::judge::{BotRun, Check};
use self::practice::{PracticeServer, rng_for_games};
use super::process::Ending;
use super::report::excerpt;
use super::{CannotGrade, Case, Findings, Launcher, checks};

/// How long a bot may take over one move, unless the rubric says otherwise.
pub const TIME: Duration = Duration::from_secs(10);
/// A bot's runs together may take this many times the limit on one move, for each game.
const TIME_FOR_A_GAME: u32 = 2;
/// A bot that has timed out this often, and has never finished a game, is not started again.
const MAX_FIRST_HANGS: usize = 5;
/// How often the grader checks on a bot.
const POLL: Duration = Duration::from_millis(5);
/// How long the server may go on reading the last lines of a bot that has stopped.
const LAST_LINES: Duration = Duration::from_secs(1);
const MAX_CONNECTIONS: usize = 64;

pub async fn grade(
    launcher: &Launcher<'_>,
    cases: &[Case],
    task: &Task,
    seed: u64,
) -> Result<Findings, CannotGrade> {
    let mut findings = Findings::default();
    let rng = || rng_for_games(task, seed);
    let whole = run_bot(launcher, PracticeServer::new(task.clone(), rng())).await?;
    for (case, check) in checks(cases) {
        let verdict = if check == Check::SplitReplies {
            run_bot(launcher, whole.server.with_split_replies(rng())).await?.judge_against(&whole)
        } else {
            whole.judge(check)
        };
        findings.verdicts.push((case, verdict));
    }
    findings.tries = whole.average();
    findings.notes.extend(findings.tries.map(|tries| whole.describe(tries)));
    if whole.restarts > 0 {
        findings.notes.push(format!(
            "The bot stopped before its last game, so the grader started it again {}.",
            count(whole.restarts, "time", "times")
        ));
    }
    Ok(findings)
}

/// Runs the bot until all the games are played. A bot is started again if it exits after being
/// dealt a game, or is stopped in the middle of one, so that a fault costs only that game.
async fn run_bot(launcher: &Launcher<'_>, server: PracticeServer) -> Result<BotRun, CannotGrade> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let port = listener.local_addr()?.port();
    let (time_limit, server) = (launcher.limits.time, RefCell::new(server));
    let mut time_left = time_limit * (1 + TIME_FOR_A_GAME * server.borrow().wanted() as u32);
    let (mut stop, mut hangs, mut restarts) = (None, 0, 0);
    let (ending, printed) = loop {
        let (mut run, played) = (launcher.start_client(port)?, server.borrow().games.len());
        server.borrow_mut().last_move = Instant::now();
        let is_connected = Cell::new(false);
        let serving = async {
            let mut connections = FuturesUnordered::new();
            while !server.borrow().is_over() {
                is_connected.set(!connections.is_empty());
                tokio::select! {
                    accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => {
                        connections.extend(accepted.map(|(stream, _)| practice::serve(stream, &server)));
                    }
                    Some(_) = connections.next() => {}
                    () = sleep(POLL) => {}
                }
            }
        };
        let watching = async {
            // When the bot last moved, and how much time it had spent by then.
            let mut last_move = (server.borrow().last_move, Duration::ZERO);
            loop {
                sleep(POLL).await;
                if let Some(ending) = run.poll()? {
                    // The bot's last lines may still be on their way to the server.
                    let deadline = Instant::now() + LAST_LINES;
                    sleep(4 * POLL).await;
                    while is_connected.get() && Instant::now() < deadline {
                        sleep(POLL).await;
                    }
                    return Ok::<_, CannotGrade>(ending);
                }
                if server.borrow().last_move != last_move.0 {
                    last_move = (server.borrow().last_move, run.spent());
                }
                if run.spent() > (last_move.1 + time_limit).min(time_left) {
                    return Ok(Ending::TimedOut);
                }
            }
        };
        let ending = tokio::select! {
            biased;
            () = serving => Ending::Waiting,
            ending = watching => ending?,
        };
        // A quick bot can play every game between two looks at what it has printed.
        run.poll()?;
        let printed = excerpt(&run.take_printed().all());
        let mut server = server.borrow_mut();
        let abandoned = server.abandoned.len();
        if ending != Ending::Waiting || server.is_stuck() {
            // The report shows the first game that the bot abandoned.
            if abandoned == 0 {
                stop = Some((ending, printed.clone()));
            }
            server.abandon();
        }
        time_left = time_left.saturating_sub(run.spent());
        hangs += usize::from(ending == Ending::TimedOut);
        let is_hopeless = time_left.is_zero() || hangs >= MAX_FIRST_HANGS && server.finished() == 0;
        let has_moved_on = match ending {
            Ending::Exited(_) => server.games.len() > played,
            _ => server.abandoned.len() > abandoned,
        };
        if server.is_over() || is_hopeless || !has_moved_on {
            break stop.unwrap_or((ending, printed));
        }
        restarts += 1;
    };
    Ok(BotRun { server: server.into_inner(), ending, printed, restarts })
}
