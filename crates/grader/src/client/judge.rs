//! The cases of `grade client`, and the verdict on each from what a bot did.

use bullpen_core::assignment::{Mark, Target, Task};
use bullpen_core::games::{Game, GameKind, State};
use bullpen_core::protocol::{count, fields_text};
use strum::{EnumString, IntoStaticStr};

use super::practice::{MAX_REFUSALS, PracticeServer};
use crate::process::Ending;
use crate::report::excerpt;
use crate::{AverageTries, Case, Failure, Verdict};

/// How many lines of the transcript are shown before a fault.
const CONTEXT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    Connects,
    Protocol,
    Finishes,
    Wins,
    SplitReplies,
    MeanTries,
}

/// The cases for a task. Their weights add up to 100.
pub fn cases(task: &Task) -> Vec<Case> {
    let mut cases = vec![
        Case::new(Check::Connects, 10, "It connects and sends a command"),
        Case::new(Check::Protocol, 20, "The server accepts every line that it sends"),
        Case::new(Check::Finishes, 15, "It plays every game to its end"),
        Case::new(Check::Wins, 35, "It wins, or every guess fits the clues"),
        Case::new(Check::SplitReplies, 20, "It reads replies that arrive in pieces"),
    ];
    if let Some(Target { percent, .. }) = task.target {
        for case in &mut cases {
            case.weight = case.weight * f64::from(100 - percent) / 100.0;
        }
        cases.push(Case::new(Check::MeanTries, percent, "It needs few tries on average"));
    }
    cases
}

/// What happened on one practice server.
pub struct BotRun {
    pub server: PracticeServer,
    /// How the bot stopped, and what it printed.
    pub ending: Ending,
    pub printed: String,
    pub restarts: usize,
}

fn is_well_played(game: &Game) -> bool {
    game.state() == State::Won || game.is_unlucky()
}

impl BotRun {
    pub fn judge(&self, check: Check) -> Verdict {
        let PracticeServer { games, refusals, transcript, .. } = &self.server;
        let (wanted, end, ending) = (self.server.wanted(), transcript.len(), &self.ending);
        let ending_at = |end: usize| end.saturating_sub(CONTEXT)..end;
        let (finished, well_played) = (self.server.finished(), self.well_played());
        let (task, share) = (self.server.task(), |done: usize| done as f64 / wanted as f64);
        let first_abandoned = self.server.abandoned.first().and_then(|&it| games.get(it));
        let stopped_at = first_abandoned.map_or(end, |(_, lines)| lines.end);
        let undealt = match wanted - games.len() {
            0 => String::new(),
            left => format!(" It never got as far as the last {}.", count(left, "game", "games")),
        };
        let (why, expected, lines, credit) = match check {
            _ if self.server.connections == 0 => (
                format!("The bot never connected, and {ending}."),
                "A connection to the host and the port in the bot's two arguments. Other ports are blocked",
                0..0,
                0.0,
            ),
            _ if !self.server.has_read_line => (
                format!("The bot connected, but {ending} before it sent a whole line."),
                "The line NEW. End each line with \\n, and flush it",
                ending_at(end),
                0.0,
            ),
            Check::Protocol if let Some(&first) = refusals.first() => {
                let why = format!(
                    "The server refused {} of its lines. The first of them is at the end of the lines below.",
                    refusals.len()
                );
                (why, "An OK for every line", ending_at((first + 2).min(end)), 0.0)
            }
            Check::Finishes if finished < wanted => {
                let mut why = format!("The bot finished {finished} of {wanted} games, and ");
                why += &match ending {
                    // The server stops waiting for a bot only when it is stuck.
                    Ending::Waiting => format!("was refused {MAX_REFUSALS} times in one game."),
                    Ending::TimedOut => {
                        "timed out. Look for an endless loop, or a wait for a line that never comes."
                            .into()
                    }
                    _ if self.games().all(|it| it.tries() == 0) && !self.server.splits_replies => {
                        format!("{ending}. Check that it skips lines that start with * or |.")
                    }
                    _ => format!("{ending}."),
                };
                why += &undealt;
                (
                    why,
                    "Each game played to its end, and then NEW, until the server says no-attempts",
                    ending_at(stopped_at),
                    share(finished),
                )
            }
            Check::Wins if well_played < wanted => {
                let lost = games.iter().find(|(game, _)| !is_well_played(game));
                let why = format!("The bot won {well_played} of {wanted} games.{undealt}");
                let expected = match task.game.kind() {
                    GameKind::Bulls => {
                        "A win. A lost game counts too, if every guess fits all the earlier clues"
                    }
                    GameKind::Sudoku => "A PUT of the right digit for every empty cell",
                };
                (
                    why,
                    expected,
                    lost.map_or(ending_at(end), |(_, lines)| lines.clone()),
                    share(well_played),
                )
            }
            Check::MeanTries
                if let Some(target) = task.target
                    && let Some(mean) = Mark::of(self.games(), task).marked_mean()
                    && mean > target.mean =>
            {
                let why = format!(
                    "The bot took {mean} tries on average. Full marks need {} or fewer. An average of {:.2} earns no marks.",
                    target.mean,
                    target.worst_mean()
                );
                let longest = games.iter().max_by_key(|(game, _)| game.tries());
                let lines = longest.map_or(ending_at(end), |(_, lines)| lines.clone());
                (
                    why,
                    "Guesses that use the bulls and the cows of every clue",
                    lines,
                    target.credit(mean),
                )
            }
            Check::Connects
            | Check::Protocol
            | Check::Finishes
            | Check::Wins
            | Check::SplitReplies
            | Check::MeanTries => return Ok(()),
        };
        let when = if lines.end != stopped_at { ", perhaps in another game" } else { "" };
        let lines = excerpt(&transcript[lines].join("\n"));
        Err(Box::new(Failure {
            why,
            input: format!(
                "{wanted} games of {}, drawn from the seed",
                fields_text(&task.game.setup(None))
            ),
            expected: expected.into(),
            happened: match self.printed.trim() {
                "" => lines,
                _ => format!("{lines}\n[the bot printed{when}]\n{}", self.printed),
            },
            credit,
            needs_review: false,
        }))
    }

    /// The verdict on this run, whose replies came in pieces. `whole` had the same games.
    /// A fault that the bot has with whole replies too is charged to another case.
    pub fn judge_against(&self, whole: &Self) -> Verdict {
        let unfinished = |run: &Self| run.server.wanted() - run.server.finished();
        let lost = |run: &Self| run.server.wanted() - run.well_played();
        let (check, advice) = if self.server.refusals.len() > whole.server.refusals.len() {
            (Check::Protocol, "")
        } else if self.server.finished() == 0 && whole.server.finished() == 0 {
            (Check::Finishes, " This also happens with whole replies, so fix that first.")
        } else if self.server.finished() == 0 || unfinished(self) > unfinished(whole) {
            (Check::Finishes, "")
        } else if self.well_played() == 0 && lost(whole) == 0 {
            // A bot that guesses at random may lose any one game, however its replies arrive.
            (Check::Wins, "")
        } else {
            return Ok(());
        };
        self.judge(check).map_err(|failure| {
            let why = format!("With each reply sent in four pieces: {}{advice}", failure.why);
            Box::new(Failure { why, credit: 0.0, ..*failure })
        })
    }

    fn well_played(&self) -> usize {
        self.games().filter(|game| is_well_played(game)).count()
    }

    fn games(&self) -> impl Iterator<Item = &Game> {
        self.server.games.iter().map(|(game, _)| game)
    }

    fn wins(&self) -> impl Iterator<Item = &Game> {
        self.games().filter(|game| game.state() == State::Won)
    }

    /// The average tries over every game, for a bot that won any in a game that counts its tries.
    pub fn average(&self) -> Option<AverageTries> {
        let if_lost = self.server.task().tries_if_lost()?;
        let mut tries: Vec<_> = self.wins().map(|game| game.tries() as f64).collect();
        (!tries.is_empty()).then(|| {
            tries.resize(self.server.wanted(), if_lost.into());
            AverageTries::of(&tries)
        })
    }

    pub fn describe(&self, AverageTries { mean, margin }: AverageTries) -> String {
        let (task, won) = (self.server.task(), self.wins().count());
        let margin = margin.map(|it| format!(" ± {it:.2}")).unwrap_or_default();
        let lost = match (self.server.wanted() - won, task.tries_if_lost()) {
            (lost @ 1.., Some(each)) => {
                format!(" and {lost} lost (a lost game counts as {each} tries)")
            }
            _ => String::new(),
        };
        let wins = count(won, "win", "wins");
        let marks =
            if task.target.is_some() { "" } else { " The average does not affect the mark." };
        format!(
            "Average tries: {mean:.2}{margin} in {wins}{lost}.{marks}\n\
             To compare, with four digits: guessing the first code that fits the clues averages 5.56 tries.\n\
             Choosing the most informative guess averages 5.24, and the best possible play 5.21."
        )
    }
}
