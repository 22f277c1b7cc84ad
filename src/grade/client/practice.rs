//! The private server that a bot plays against, which records all that happens.

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use bytes::BytesMut;
use jiff::Timestamp;
use rand::rngs::ChaCha8Rng;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::Instant;

use crate::course::{Graded, Progress, Rules};
use crate::game::{Game, Move, State, bulls};
use crate::net::{Frame, LineCodec};
use crate::play::Reply;
use crate::player::{Errand, Language, Player};
use crate::protocol::{Fault, Line, Message};

/// Long enough that the pieces of a reply are read one at a time.
const GAP: Duration = Duration::from_millis(15);
/// A bot that has been refused this often is stuck.
const MAX_REFUSALS: usize = 200;
const MAX_TRANSCRIPT: usize = 50_000;

/// One attempt at an assignment, shared by every connection.
pub struct PracticeServer {
    rules: Rules,
    progress: Progress,
    rng: ChaCha8Rng,
    pub splits_replies: bool,
    pub connections: usize,
    /// How many games a bot was in the middle of when it stopped.
    pub abandoned: usize,
    pub last_move: Instant,
    /// Each finished game, and the part of the transcript that it spans.
    pub games: Vec<(bulls::Game, std::ops::Range<usize>)>,
    /// The places in the transcript of the lines that were refused.
    pub refusals: Vec<usize>,
    pub transcript: Vec<String>,
}

impl PracticeServer {
    pub fn new(games: u32, splits_replies: bool, rng: ChaCha8Rng) -> Self {
        Self {
            rules: Rules { games, attempts: 1, ..Rules::USUAL },
            progress: Progress { attempt: 1, ..Progress::default() },
            rng,
            splits_replies,
            connections: 0,
            abandoned: 0,
            last_move: Instant::now(),
            games: Vec::new(),
            refusals: Vec::new(),
            transcript: Vec::new(),
        }
    }

    pub fn wanted(&self) -> usize {
        self.rules.games as usize
    }

    pub fn is_over(&self) -> bool {
        self.games.len() >= self.wanted() || self.refusals.len() >= MAX_REFUSALS
    }

    /// Answers a line into the player's output. Returns whether the connection goes on.
    fn answer(&mut self, player: &mut Player, line: Line) -> bool {
        let (place, start) = (self.transcript.len(), player.output.bytes.len());
        self.note("bot:    ", line.as_deref().unwrap_or("(a line that is too long, or not UTF-8)"));
        let errand = player.handle(line, &mut rand::rng());
        let goes_on = errand != Some(Errand::Quit);
        if let Some(errand) = errand {
            player.output.send(&self.run(errand));
        }
        let reply = String::from_utf8_lossy(&player.output.bytes[start..]).into_owned();
        let reply = reply.lines().last().unwrap_or_default();
        self.note("server: ", reply);
        if std::mem::take(&mut player.output.has_refused) {
            self.refusals.push(place);
        }
        self.collect_game();
        goes_on
    }

    /// Counts any open game as lost, so that the bot's next run starts afresh.
    pub fn abandon(&mut self) {
        if self.progress.game.as_mut().is_some_and(|game| game.play(Move::GiveUp).is_ok()) {
            self.abandoned += 1;
            self.note("", "(the bot stopped here)");
            self.collect_game();
        }
    }

    fn collect_game(&mut self) {
        if let Some(Game::Bulls(game)) = &self.progress.game
            && game.state() != State::Playing
            && self.games.len() < self.progress.dealt as usize
        {
            let from = self.games.last().map_or(0, |(_, lines)| lines.end);
            self.games.push((game.clone(), from..self.transcript.len()));
        }
    }

    fn run(&mut self, errand: Errand) -> Message {
        match errand {
            Errand::Quit => Message::ok("bye"),
            // A bot that was written for an assignment may log in, with any token.
            Errand::Login(_) => {
                let reply =
                    Message::ok("welcome").with("student", "bot").with("assignment", "grading");
                self.progress.welcome(reply, &self.rules)
            }
            Errand::Graded(command) => self.obey(&command),
            _ => Fault::NotAllowed.because("This server only deals graded games. Type NEW.").into(),
        }
    }

    fn obey(&mut self, command: &Graded) -> Message {
        let before = self.progress.clone();
        let answer = self.progress.obey(command, &self.rules, Timestamp::now(), &mut self.rng);
        if self.progress != before {
            self.last_move = Instant::now();
        }
        match answer {
            Ok(Reply::Now(reply)) => reply,
            Ok(Reply::Later(question)) => question.answer(),
            Err(refusal) => refusal.into(),
        }
    }

    fn note(&mut self, who: &str, line: &str) {
        if self.transcript.len() < MAX_TRANSCRIPT {
            self.transcript.push(format!("{who}{line}"));
        }
    }
}

pub async fn serve(mut stream: TcpStream, server: &RefCell<PracticeServer>) -> io::Result<()> {
    let mut player = Player::new(Language::Commands);
    player.enrol();
    server.borrow_mut().connections += 1;
    let splits = server.borrow().splits_replies;
    let (mut codec, mut input, mut goes_on) = (LineCodec::default(), BytesMut::new(), true);
    loop {
        let output = std::mem::take(&mut player.output.bytes);
        // The cuts fall inside a word, inside a field, and between the CR and the LF.
        let cuts = [2, output.len() * 2 / 5, output.len().saturating_sub(1)].into_iter();
        let mut sent = 0;
        for cut in cuts.filter(|_| splits && output.len() > 6) {
            stream.write_all(&output[sent..cut]).await?;
            tokio::time::sleep(GAP).await;
            sent = cut;
        }
        stream.write_all(&output[sent..]).await?;
        if !goes_on || server.borrow().is_over() {
            return Ok(());
        }
        match codec.next(&mut input) {
            Some(Frame::Line(line)) => goes_on = server.borrow_mut().answer(&mut player, line),
            Some(_) => {}
            None if stream.read_buf(&mut input).await? > 0 => {}
            None => {
                if let Some(Frame::Line(line)) = codec.last(&mut input) {
                    server.borrow_mut().answer(&mut player, line);
                }
                goes_on = false;
            }
        }
    }
}
