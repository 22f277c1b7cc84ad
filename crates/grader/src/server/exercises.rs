//! What each case sends to a server, and what it expects back.

use std::collections::HashSet;
use std::time::Duration;

use bullpen_core::games::bulls::{Code, Length, Score};
use rand::Rng;

use super::Check;
use super::probe::{Probe, Target};
use crate::Verdict;
use crate::draws::{draw_code, is_padded, wrong_guess};

const CLIENTS: usize = 8;

type Exchange = (String, String);

fn exchange(line: impl Into<String>, reply: impl Into<String>) -> Exchange {
    (line.into(), reply.into())
}

fn new_game(code: Code) -> Exchange {
    exchange(format!("NEW code={code}"), format!("OK started game=bulls digits={}", code.length()))
}

fn guess(code: Code, guess: Code, tries: usize) -> Exchange {
    let (Score { bulls, cows }, word) =
        (code.score(guess), if guess == code { "won" } else { "scored" });
    exchange(
        format!("GUESS {guess}"),
        format!("OK {word} guess={guess} bulls={bulls} cows={cows} tries={tries}"),
    )
}

/// A code and some wrong guesses at it, none with a leading zero.
fn draw(length: Length, guesses: usize, rng: &mut dyn Rng) -> (Code, Vec<Exchange>) {
    let code = draw_code(length, rng, |code| !is_padded(code));
    (code, (1..=guesses).map(|tries| guess(code, wrong_guess(code, rng), tries)).collect())
}

pub(super) async fn judge(check: Check, target: &Target<'_>, rng: &mut dyn Rng) -> Verdict {
    let mut probe = target.connect("").await?;
    let verdict = exercise(check, &mut probe, target, rng).await;
    if verdict.is_ok() && !matches!(check, Check::PingAndQuit | Check::SeveralClients) {
        let _ = probe.ask("QUIT", "OK bye").await;
    }
    verdict
}

async fn exercise(
    check: Check,
    probe: &mut Probe<'_>,
    target: &Target<'_>,
    rng: &mut dyn Rng,
) -> Verdict {
    let (code, guesses) = draw(Length::Four, 30, rng);
    // This checks only `tries=`, so that a server that miscounts bulls fails only the scoring case.
    let first_try = exchange(guesses[0].0.clone(), "OK scored tries=1");
    let refusing = |lines: &[(&str, &str)]| {
        let refused = lines.iter().map(|&(line, word)| exchange(line, format!("ERR {word}")));
        [new_game(code)].into_iter().chain(refused).chain([first_try.clone()]).collect()
    };
    let script: Vec<Exchange> = match check {
        Check::Greeting => return probe.expect("* hello proto=1").await.map(drop),
        Check::Grammar => {
            probe.is_strict = true;
            vec![
                exchange("PING", "OK pong"),
                new_game(code),
                first_try,
                exchange("GIVEUP", "OK lost"),
            ]
        }
        Check::PingAndQuit => {
            probe.converse(&[("PING", "OK pong"), ("QUIT", "OK bye")]).await?;
            return probe.expect_close().await;
        }
        Check::New => vec![
            exchange("NEW", "OK started game=bulls digits=4"),
            exchange("NEW digits=3", "OK started game=bulls digits=3"),
            exchange("NEW digits=5", "OK started game=bulls digits=5"),
            exchange(format!("NEW code={code}"), format!("OK started digits=4 code={code}")),
            exchange("NEW code=01357", "OK started digits=5 code=01357"),
            exchange("NEW code=29 digits=3", "OK started digits=3 code=029"),
        ],
        Check::BadOptions => {
            let lines =
                ["NEW digits=6", "NEW digits=x", "NEW code=1123", "NEW code=12", "NEW colour=red"];
            refusing(&lines.map(|line| (line, "bad-option")))
        }
        Check::Scoring => (Length::ALL.into_iter().map(|length| draw(length, 10, rng)))
            .flat_map(|(code, guesses)| [new_game(code)].into_iter().chain(guesses))
            .collect(),
        Check::Win => vec![
            new_game(code),
            first_try,
            guess(code, code, 2),
            exchange("GUESS 1234", "ERR no-game"),
        ],
        Check::Giveup => vec![
            exchange("GIVEUP", "ERR no-game"),
            new_game(code),
            exchange("GIVEUP", format!("OK lost code={code}")),
            exchange("GUESS 1234", "ERR no-game"),
        ],
        Check::RandomCode => return random_codes(probe, target).await,
        Check::Padding => vec![
            exchange("NEW code=2894", "OK started"),
            exchange("135", "OK scored guess=0135"),
            exchange("01234", "OK scored guess=1234"),
            exchange("GUESS 4 6 9 8", "OK scored guess=4698"),
        ],
        Check::BadGuesses => refusing(&[
            ("1123", "repeated-digit"),
            ("59", "repeated-digit"),
            ("12345", "too-many-digits"),
            ("11234", "too-many-digits"),
            ("123456789012345678901234567890", "too-many-digits"),
            ("GUESS 12a4", "not-a-number"),
            ("-123", "not-a-number"),
        ]),
        Check::UnknownCommand => {
            refusing(&[("XYZZY", "unknown-command"), ("PINGPONG", "unknown-command")])
        }
        Check::Typing => {
            probe.send(format!("\r\n   \r\n\n  nEw   CODE={code} \n")).await;
            probe.expect("OK started").await?;
            vec![exchange(format!(" guess  {code}"), "OK won"), exchange("Ping", "OK pong")]
        }
        Check::BadLines => {
            probe
                .converse(&[new_game(code), exchange("x".repeat(20_000), "ERR line-too-long")])
                .await?;
            probe.send(b"caf\xe9\r\n").await;
            probe.expect("ERR bad-encoding").await?;
            vec![first_try]
        }
        Check::SplitLines => {
            probe.send_in_pieces(&["NE", "W code=28", "94\r", "\n46", "98\r\n"]).await;
            probe.expect("OK started").await?;
            probe.expect("OK scored guess=4698").await?;
            vec![exchange("PING", "OK pong")]
        }
        Check::SeveralClients => {
            probe.send("QUIT\r\n").await;
            return several_clients(target, rng).await;
        }
        Check::Pipelining => {
            let lines: String =
                [new_game(code)].iter().chain(&guesses).map(|it| format!("{}\r\n", it.0)).collect();
            probe.send(lines).await;
            probe.expect("OK started").await?;
            for (line, _) in &guesses {
                probe.expect(&line.replace("GUESS ", "OK scored guess=")).await?;
            }
            vec![exchange("PING", "OK pong")]
        }
    };
    probe.converse(&script).await
}

async fn random_codes(probe: &mut Probe<'_>, target: &Target<'_>) -> Verdict {
    let mut seen = HashSet::new();
    for game in 0..20 {
        // A server may seed from the clock for each game, so later games wait for a new second.
        if game >= 17 && seen.len() == 1 {
            tokio::time::sleep(Duration::from_millis(1010)).await;
        }
        if probe.ask("NEW digits=5", "OK started").await?.field("code").is_some() {
            return Err(target
                .failure("NEW showed a code that the player did not choose.", "No code= field"));
        }
        let lost = probe.ask("GIVEUP", "OK lost code=").await?;
        let code = lost
            .field("code")
            .and_then(|it| it.parse::<Code>().ok())
            .filter(|it| it.length() == Length::Five);
        seen.insert(
            code.ok_or_else(|| {
                target.failure("That is not a valid code.", "Five different digits")
            })?,
        );
    }
    if seen.len() > 1 {
        Ok(())
    } else {
        Err(target.failure("The code never changed.", "Codes that vary"))
    }
}

async fn several_clients(target: &Target<'_>, rng: &mut dyn Rng) -> Verdict {
    let mut players = Vec::new();
    for number in 1..=CLIENTS {
        let (mut probe, (code, guesses)) =
            (target.connect(&format!("client {number}: ")).await?, draw(Length::Four, 1, rng));
        probe.converse(&[new_game(code)]).await?;
        players.push((probe, code, guesses));
    }
    // A client that stops in the middle of a line must not hold up the others.
    let mut stalled = target.connect("stalled client: ").await?;
    stalled.send("PI").await;
    for (probe, _, guesses) in &mut players {
        probe.ask(&guesses[0].0, "OK scored tries=1").await?;
    }
    for (mut probe, code, _) in players.into_iter().rev() {
        probe
            .converse(&[exchange(code.to_string(), "OK won tries=2"), exchange("QUIT", "OK bye")])
            .await?;
    }
    Ok(())
}
