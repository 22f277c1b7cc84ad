//! The private server that a bot plays against, which records all that happens.

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use bullpen_core::assignment::{GradedCommand, Mark, Rules, StudentProgress, Task};
use bullpen_core::games::{Game, GameKind, Illegal, Move, Puzzle, Response, State};
use bullpen_core::message::{Message, Reply};
use bullpen_core::protocol::{ErrorCode, Line, Refusal, fields_text};
use bullpen_core::session::{Effect, Protocol, Session};
use jiff::Timestamp;
use rand::rngs::ChaCha8Rng;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::Instant;

use super::lines::LineReader;
use crate::draws::{is_padded, rng_for};

/// Long enough that the pieces of a reply are read one at a time.
const GAP: Duration = Duration::from_millis(15);
/// A bot may send its first line before it reads the greeting. Without this pause, chance would
/// decide whether the greeting and the first reply are read together, and so would decide the mark.
const AFTER_GREETING: Duration = Duration::from_millis(100);
/// A bot that has been refused this often in one game is stuck.
pub const MAX_REFUSALS: usize = 200;
/// Even with 1,000 games, one draw in 25 has the wanted number of leading zeros.
const MAX_REDRAWS: usize = 500;
const SPLIT_GAMES: u32 = 2;
const MAX_TRANSCRIPT: usize = 50_000;

/// One attempt at an assignment, shared by every connection.
pub struct PracticeServer {
    rules: Rules,
    progress: StudentProgress,
    rng: ChaCha8Rng,
    pub splits_replies: bool,
    pub connections: usize,
    pub has_read_line: bool,
    /// The indexes in `games` of those that the bot was in the middle of when it stopped.
    pub abandoned: Vec<usize>,
    pub last_move: Instant,
    /// Each finished game, and the part of the transcript that it spans.
    pub games: Vec<(Game, std::ops::Range<usize>)>,
    /// The indexes in `transcript` of the lines that were refused.
    pub refusals: Vec<usize>,
    /// How many of the refusals came before the latest game ended.
    earlier_refusals: usize,
    pub transcript: Vec<String>,
}

impl PracticeServer {
    pub fn new(task: Task, rng: ChaCha8Rng) -> Self {
        Self {
            rules: Rules { task, attempts: 1, due: None },
            progress: StudentProgress { attempt: 1, ..StudentProgress::default() },
            rng,
            splits_replies: false,
            connections: 0,
            has_read_line: false,
            abandoned: Vec::new(),
            last_move: Instant::now(),
            games: Vec::new(),
            refusals: Vec::new(),
            earlier_refusals: 0,
            transcript: Vec::new(),
        }
    }

    /// A server that sends its replies in pieces, and deals some of this one's games again. It
    /// begins with the first that the bot finished. `rng` is the one that this server began with.
    pub fn with_split_replies(&self, mut rng: ChaCha8Rng) -> Self {
        let first = (0..self.games.len()).find(|it| !self.abandoned.contains(it)).unwrap_or(0);
        for _ in 0..first {
            draw(self.task(), &mut rng).ok();
        }
        let games = SPLIT_GAMES.min(self.task().games - first as u32);
        let task = Task { games, target: None, ..self.task().clone() };
        Self { splits_replies: true, ..Self::new(task, rng) }
    }

    pub fn task(&self) -> &Task {
        &self.rules.task
    }

    pub fn wanted(&self) -> usize {
        self.task().games as usize
    }

    pub fn is_over(&self) -> bool {
        self.games.len() >= self.wanted() || self.is_stuck()
    }

    pub fn is_stuck(&self) -> bool {
        self.refusals.len() - self.earlier_refusals >= MAX_REFUSALS
    }

    /// How many games the bot played to their end.
    pub fn finished(&self) -> usize {
        self.games.len() - self.abandoned.len()
    }

    /// Returns the reply to a line, and whether the connection goes on.
    fn answer(&mut self, session: &mut Session, line: Line) -> (String, bool) {
        let place = self.transcript.len();
        self.has_read_line = true;
        self.note("bot:    ", line.as_deref().unwrap_or("(a line that is too long, or not UTF-8)"));
        let effect = session.handle(line, &mut rand::rng());
        let goes_on = !matches!(effect, Some(Effect::Quit));
        if let Some(effect) = effect {
            session.send(&self.perform(effect));
        }
        let reply = session.output().take_text();
        self.note("server: ", reply.lines().last().unwrap_or_default());
        if session.output().take_tally().has_refusal {
            self.refusals.push(place);
        }
        self.collect_game();
        (reply, goes_on)
    }

    /// Counts any open game as lost, so that the bot's next run starts afresh.
    pub fn abandon(&mut self) {
        if let Some(game) = &mut self.progress.game
            && game.play(Move::GiveUp).is_ok()
        {
            let answer = fields_text(&game.puzzle().answer());
            self.abandoned.push(self.games.len());
            self.note("", &format!("(the bot stopped here, in a game with {answer})"));
            self.collect_game();
        }
    }

    fn collect_game(&mut self) {
        if let Some(game) = &self.progress.game
            && game.state() != State::Playing
            && self.games.len() < self.progress.dealt as usize
        {
            let from = self.games.last().map_or(0, |(_, lines)| lines.end);
            self.games.push((game.clone(), from..self.transcript.len()));
            self.earlier_refusals = self.refusals.len();
        }
    }

    fn perform(&mut self, effect: Effect) -> Message {
        match effect {
            Effect::Quit => Reply::Bye.into(),
            // A bot that was written for an assignment may log in, with any token.
            Effect::Login(_) => self.progress.welcome("bot".into(), "grading".into(), &self.rules),
            Effect::Graded(command) => self.execute(&command),
            Effect::Score => {
                let games = self.games.iter().map(|(game, _)| game);
                Mark::reply(Some(Mark::of(games, self.task())), self.task())
            }
            _ => ErrorCode::NotAllowed
                .because("This server has only the games that are being graded. Type NEW.")
                .into(),
        }
    }

    fn execute(&mut self, command: &GradedCommand) -> Message {
        let before = self.progress.clone();
        let (Self { progress, rules, rng, .. }, now) = (&mut *self, Timestamp::now());
        let answer = match command {
            GradedCommand::Attempt => progress.attempt(rules, now).map(Response::Now),
            GradedCommand::New(asked) => {
                progress.deal(asked, rules, now, || draw(&rules.task, rng)).map(Response::Now)
            }
            GradedCommand::Play(action) => progress.play(action, rules, now),
        };
        if self.progress != before {
            self.last_move = Instant::now();
        }
        match answer {
            Ok(Response::Now(reply)) => reply,
            Ok(Response::Later(question)) => question.answer().into(),
            Err(refusal) => refusal.into(),
        }
    }

    fn note(&mut self, who: &str, line: &str) {
        if self.transcript.len() < MAX_TRANSCRIPT {
            self.transcript.push(format!("{who}{line}"));
        }
    }
}

/// The generator that deals a task's games. Exactly one code in ten, rounded up, has a leading zero.
/// A bot that cannot guess such a code then loses as many games with every seed.
pub fn rng_for_games(task: &Task, seed: u64) -> ChaCha8Rng {
    let rng = |redraws| rng_for(&format!("whole{}", "+".repeat(redraws)), seed);
    let has_its_share = |redraws: &usize| {
        let mut rng = rng(*redraws);
        let padded = (0..task.games).filter(
            |_| matches!(draw(task, &mut rng), Ok(Puzzle::Bulls(it)) if is_padded(it.code)),
        );
        padded.count() == task.games.div_ceil(10) as usize
    };
    let redraws = if task.game.kind() == GameKind::Bulls { MAX_REDRAWS } else { 0 };
    rng((0..redraws).find(has_its_share).unwrap_or(0))
}

fn draw(task: &Task, rng: &mut ChaCha8Rng) -> Result<Puzzle, Refusal> {
    task.game.deal(rng, &|_| Err(Illegal::WrongGame.into()))
}

pub async fn serve(mut stream: TcpStream, server: &RefCell<PracticeServer>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let (mut session, mut reader) = (Session::new(Protocol::Commands), LineReader::default());
    session.enrol();
    let (greeting, splits) = (session.output().take_text(), server.borrow().splits_replies);
    server.borrow_mut().connections += 1;
    server.borrow_mut().note("server: ", greeting.trim_end());
    // Sending fails once the bot has gone, but the lines that it sent before that still count.
    send(&mut stream, greeting.as_bytes(), splits).await.ok();
    tokio::time::sleep(AFTER_GREETING).await;
    while !server.borrow().is_over()
        && let Some(line) = reader.read_line(&mut stream).await?
    {
        let (reply, goes_on) = server.borrow_mut().answer(&mut session, line);
        send(&mut stream, reply.as_bytes(), splits).await.ok();
        if !goes_on {
            break;
        }
    }
    Ok(())
}

async fn send(stream: &mut TcpStream, output: &[u8], splits: bool) -> io::Result<()> {
    // The cuts fall inside a word, inside a field, and between the CR and the LF.
    let cuts = [2, output.len() * 2 / 5, output.len().saturating_sub(1)].into_iter();
    let mut sent = 0;
    for cut in cuts.filter(|_| splits && output.len() > 6) {
        stream.write_all(&output[sent..cut]).await?;
        tokio::time::sleep(GAP).await;
        sent = cut;
    }
    stream.write_all(&output[sent..]).await
}
