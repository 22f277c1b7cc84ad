//! `bullpen classic`: a dialogue on standard input and output.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use anyhow::Result;
use bytes::BytesMut;
use clap::Subcommand;

use crate::classic::{Turn, bulls};
use crate::game::dice;
use crate::net::{Frame, LineCodec};
use crate::protocol::Line;

#[derive(Debug, Subcommand)]
pub enum Args {
    /// The Bulls & Cows homework
    Bulls {
        /// Draw the same code as `NEW seed=N`
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args::Bulls { seed } = args;
    let mut rng = seed.map_or_else(rand::make_rng, dice::seeded);
    let (mut dialogue, prompt) = bulls::Dialogue::open();
    converse(prompt, |line| dialogue.answer(line, &mut rng))?;
    Ok(ExitCode::SUCCESS)
}

/// Runs a dialogue until it or the input ends. Lines are read just as a socket's are.
fn converse(prompt: &str, mut answer: impl FnMut(&Line) -> Turn) -> io::Result<()> {
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let mut say = |text: &str| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    let (mut codec, mut input, mut ended) = (LineCodec::default(), BytesMut::new(), false);
    say(prompt)?;
    loop {
        match if ended { codec.last(&mut input) } else { codec.next(&mut input) } {
            Some(Frame::Line(line)) => match answer(&line) {
                Turn::Ask(text) => say(&text)?,
                Turn::End(text) => return say(&text),
            },
            Some(Frame::EndOfInput) => return Ok(()),
            Some(_) => {}
            None if ended => return Ok(()),
            None => {
                input.extend_from_slice(stdin.fill_buf()?);
                stdin.consume(input.len());
                ended = input.is_empty();
            }
        }
    }
}
