//! `grade server`: the core of the protocol. It judges words and fields, never prose.

mod exercises;
mod probe;

use std::time::Duration;

use strum::{EnumString, IntoStaticStr};

use self::exercises::judge;
use self::probe::Target;
use super::draws::rng_for;
use super::{CannotGrade, Case, Findings, checks};

/// How long a reply may take, unless the rubric says otherwise.
pub const TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Check {
    Greeting,
    Grammar,
    PingAndQuit,
    New,
    BadOptions,
    Scoring,
    Win,
    Giveup,
    RandomCode,
    Padding,
    BadGuesses,
    UnknownCommand,
    Typing,
    BadLines,
    SplitLines,
    Pipelining,
    SeveralClients,
}

pub fn cases() -> Vec<Case> {
    vec![
        Case::new(Check::Greeting, 4, "It sends * hello proto=1 first"),
        Case::new(Check::Grammar, 6, "Lines follow the grammar and end in CRLF"),
        Case::new(Check::PingAndQuit, 5, "PING is answered, and QUIT disconnects"),
        Case::new(Check::New, 8, "NEW takes digits= and code="),
        Case::new(Check::BadOptions, 4, "A bad NEW is refused, and the game goes on"),
        Case::new(Check::Scoring, 14, "Bulls, cows and tries are counted"),
        Case::new(Check::Win, 6, "The right guess ends the game"),
        Case::new(Check::Giveup, 5, "GIVEUP shows the code and ends the game"),
        Case::new(Check::RandomCode, 6, "A random code is valid, hidden and varies"),
        Case::new(Check::Padding, 4, "A guess is read as a number, so 135 is 0135"),
        Case::new(Check::BadGuesses, 8, "A bad guess gets the right ERR and costs no try"),
        Case::new(Check::UnknownCommand, 3, "An unknown command is refused, and the game goes on"),
        Case::new(Check::Typing, 4, "Any letter case, extra spaces, blank lines and LF work"),
        Case::new(Check::BadLines, 4, "Long lines and bad bytes get one ERR"),
        Case::new(Check::SplitLines, 6, "A line may arrive in pieces"),
        Case::new(Check::Pipelining, 6, "Many lines may arrive at once"),
        Case::new(Check::SeveralClients, 7, "Each connection has its own game"),
    ]
}

pub async fn grade(
    address: &str,
    cases: &[Case],
    time_limit: Duration,
    seed: u64,
) -> Result<Findings, CannotGrade> {
    let target =
        || Target { address, time_limit, sent: Default::default(), received: Default::default() };
    let first = target();
    let mut probe = first
        .connect("")
        .await
        .map_err(|failure| CannotGrade::Reach(address.into(), failure.why))?;
    // Send `QUIT`, because a simple server may crash if a client just disconnects.
    let _ = probe.ask("QUIT", "OK bye").await;
    drop(probe);
    let mut findings = Findings::default();
    for (case, check) in checks(cases) {
        let (target, mut rng) = (target(), rng_for(case.name, seed));
        let verdict = judge(check, &target, &mut rng).await;
        findings.verdicts.push((case, verdict));
    }
    Ok(findings)
}
