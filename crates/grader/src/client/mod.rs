//! `grade client`: a bot that plays over a socket.

mod lines;
mod practice;

use std::cell::RefCell;
use std::net::Ipv4Addr;
use std::time::Duration;

use bullpen_core::assignment::Rules;
use bullpen_core::games::State;
use bullpen_core::games::bulls::{Clue, Game};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use strum::{EnumString, IntoStaticStr};
use tokio::net::TcpListener;
use tokio::time::{Instant, sleep};

use self::practice::PracticeServer;
use super::draws::rng_for;
use super::process::Ending;
use super::report::excerpt;
use super::{AverageTries, CannotGrade, Case, Failure, Findings, Launcher, Verdict, checks};

/// How long a bot may take over one move, unless the rubric says otherwise.
pub const TIME: Duration = Duration::from_secs(10);
/// A bot's whole run may take this many times the limit on one move, for each game.
const TIME_FOR_A_GAME: u32 = 2;
const SPLIT_GAMES: u32 = 2;
/// How often the grader checks on a bot.
const POLL: Duration = Duration::from_millis(5);
const MAX_CONNECTIONS: usize = 64;
/// How many lines of the transcript are shown before a fault.
const CONTEXT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Check {
    Connects,
    Protocol,
    Finishes,
    Wins,
    SplitReplies,
}

pub fn cases() -> Vec<Case> {
    vec![
        Case::new(Check::Connects, 10, "It connects and sends a command"),
        Case::new(Check::Protocol, 20, "The server refuses none of its lines"),
        Case::new(Check::Finishes, 15, "It plays every game to its end"),
        Case::new(Check::Wins, 35, "It wins, or loses only to bad luck"),
        Case::new(Check::SplitReplies, 20, "It reads replies that arrive in pieces"),
    ]
}

/// What happened on one practice server.
struct BotRun {
    server: PracticeServer,
    /// How the bot stopped, and what it printed.
    ending: Ending,
    printed: String,
}

pub async fn grade(
    launcher: &Launcher<'_>,
    cases: &[Case],
    games: u32,
    seed: u64,
) -> Result<Findings, CannotGrade> {
    let mut findings = Findings::default();
    let mut whole = None;
    for (case, check) in checks(cases) {
        let verdict = if check == Check::SplitReplies {
            let split =
                run_bot(launcher, PracticeServer::new(SPLIT_GAMES, true, rng_for("split", seed)))
                    .await?;
            [Check::Protocol, Check::Finishes, Check::Wins]
                .into_iter()
                .try_for_each(|check| split.judge(check))
                .map_err(|failure| {
                    let why = format!("With each reply sent in four pieces: {}", failure.why);
                    Box::new(Failure { why, credit: 0.0, ..*failure })
                })
        } else {
            let bot_run = match &mut whole {
                Some(bot_run) => bot_run,
                None => whole.insert(
                    run_bot(launcher, PracticeServer::new(games, false, rng_for("whole", seed)))
                        .await?,
                ),
            };
            bot_run.judge(check)
        };
        findings.verdicts.push((case, verdict));
    }
    findings.tries = whole.as_ref().and_then(BotRun::average);
    findings
        .notes
        .extend(findings.tries.zip(whole).map(|(tries, bot_run)| bot_run.describe(tries)));
    Ok(findings)
}

/// Runs the bot until all the games are played. If the bot exits or crashes after being dealt a
/// game, it is started again.
async fn run_bot(launcher: &Launcher<'_>, server: PracticeServer) -> Result<BotRun, CannotGrade> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let port = listener.local_addr()?.port();
    let (time_limit, server) = (launcher.limits.time, RefCell::new(server));
    let in_all = time_limit * (1 + TIME_FOR_A_GAME * server.borrow().wanted() as u32);
    let mut stop = None;
    let (ending, printed) = loop {
        let (mut run, played) = (launcher.start_client(port)?, server.borrow().games.len());
        server.borrow_mut().last_move = Instant::now();
        let serving = async {
            let mut connections = FuturesUnordered::new();
            while !server.borrow().is_over() {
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
                    sleep(4 * POLL).await;
                    return Ok::<_, CannotGrade>(ending);
                }
                if server.borrow().last_move != last_move.0 {
                    last_move = (server.borrow().last_move, run.spent());
                }
                if run.spent() > (last_move.1 + time_limit).min(in_all) {
                    return Ok(Ending::TimedOut);
                }
            }
        };
        let ending = tokio::select! {
            biased;
            () = serving => Ending::Waiting,
            ending = watching => ending?,
        };
        let printed = excerpt(&run.take_printed().all());
        let mut server = server.borrow_mut();
        if ending != Ending::Waiting {
            stop = Some((ending, printed.clone()));
            server.abandon();
        }
        if server.is_over() || server.games.len() == played || !matches!(ending, Ending::Exited(_))
        {
            break stop.unwrap_or((ending, printed));
        }
    };
    Ok(BotRun { server: server.into_inner(), ending, printed })
}

/// Whether a game was won, or lost by a player whose every guess could have been the code.
fn is_well_played(game: &Game) -> bool {
    let clues = game.clues();
    let fits =
        |(index, clue): (usize, &Clue)| clues[..index].iter().all(|it| it.allows(clue.guess));
    game.state() == State::Won || game.is_out_of_tries() && clues.iter().enumerate().all(fits)
}

impl BotRun {
    fn judge(&self, check: Check) -> Verdict {
        let PracticeServer { games, refusals, transcript, .. } = &self.server;
        let (wanted, end, ending) = (self.server.wanted(), transcript.len(), &self.ending);
        let ending_at = |end: usize| end.saturating_sub(CONTEXT)..end;
        let finished = games.len() - self.server.abandoned;
        let well_played = games.iter().filter(|(game, _)| is_well_played(game)).count();
        let (why, expected, lines, done) = match check {
            _ if transcript.is_empty() => {
                let what = if self.server.connections == 0 {
                    "never connected"
                } else {
                    "sent no whole line"
                };
                (
                    format!("The bot {what}, and {ending}."),
                    "NEW and a line end, sent to {host} and {port}",
                    0..0,
                    0,
                )
            }
            Check::Protocol if let Some(&first) = refusals.first() => {
                let why = format!(
                    "The server refused {} of its lines. The first ends this excerpt.",
                    refusals.len()
                );
                (why, "An OK for every line", ending_at((first + 2).min(end)), 0)
            }
            Check::Finishes if finished < wanted => {
                let why = format!("The bot finished {finished} of {wanted} games, and {ending}.");
                (
                    why,
                    "NEW after each game, until the server says no-attempts",
                    ending_at(end),
                    finished,
                )
            }
            Check::Wins if well_played < wanted => {
                let lost = games.iter().find(|(game, _)| !is_well_played(game));
                let why = format!("The bot won {well_played} of {wanted} games.");
                let expected =
                    "A win, or else twelve guesses that each fit all the clues before them";
                (
                    why,
                    expected,
                    lost.map_or(ending_at(end), |(_, lines)| lines.clone()),
                    well_played,
                )
            }
            Check::Connects
            | Check::Protocol
            | Check::Finishes
            | Check::Wins
            | Check::SplitReplies => return Ok(()),
        };
        let lines = excerpt(&transcript[lines].join("\n"));
        Err(Box::new(Failure {
            why,
            input: format!("{wanted} games of 4 digits and 12 tries, drawn from the seed"),
            expected: expected.into(),
            happened: format!("{lines}\n[the bot printed]\n{}", self.printed),
            credit: done as f64 / wanted as f64,
            needs_review: false,
        }))
    }

    fn wins(&self) -> impl Iterator<Item = &Game> {
        self.server.games.iter().map(|(game, _)| game).filter(|game| game.state() == State::Won)
    }

    /// The average tries for each game. A game that was not won counts as one try over the limit.
    /// Otherwise a bot could lower its average by giving up its long games.
    fn average(&self) -> Option<AverageTries> {
        let mut tries: Vec<_> = self.wins().map(|game| game.clues().len() as f64).collect();
        (!tries.is_empty()).then(|| {
            tries.resize(self.server.wanted(), f64::from(Rules::DEFAULT.tries + 1));
            AverageTries::of(&tries)
        })
    }

    fn describe(&self, AverageTries { mean, margin }: AverageTries) -> String {
        let margin = margin.map(|it| format!(" ± {it:.2}")).unwrap_or_default();
        let (won, lost) = (self.wins().count(), self.server.wanted() - self.wins().count());
        let each = Rules::DEFAULT.tries + 1;
        let lost =
            if lost > 0 { format!(" and {lost} lost, counted as {each}") } else { String::new() };
        format!(
            "Average tries: {mean:.2}{margin} in {won} wins{lost}, which carries no marks. Over every code,\n\
             the first code that fits takes 5.56, greatest entropy 5.24, and the optimum 5.21."
        )
    }
}
