//! Bulls & Cows: the guesses with their scores, the tries left, and the review.

use super::board::{Board, Update};
use crate::games::bulls::messages::{
    self, Description, HistoryRow, Intro, Reply, ReviewRow, Verdict,
};
use crate::games::{self, Action, GameReply, Solution};
use crate::protocol::count;
use crate::screen::terminal::{Canvas, LARGE_ROWS, Style};

const WIDTH: usize = 44;
const REVIEW_WIDTH: usize = 78;
/// How many guesses are kept. This is as many rows as the tallest terminal has.
const KEPT: usize = 120;

#[derive(Debug, Default)]
pub struct Guesses {
    digits: usize,
    limit: Option<usize>,
    /// The latest guesses, oldest first.
    guesses: Vec<Guess>,
    code: Option<String>,
    is_reviewed: bool,
}

#[derive(Debug)]
struct Guess {
    number: usize,
    digits: String,
    bulls: usize,
    cows: usize,
    /// The review's verdict on this guess, and the reason.
    verdict: Option<(Verdict, String)>,
}

impl Guess {
    fn new(number: usize, messages::Guess { guess, bulls, cows }: messages::Guess) -> Self {
        Self {
            number,
            digits: guess.to_string(),
            bulls: bulls.into(),
            cows: cows.into(),
            verdict: None,
        }
    }

    fn read(row: &HistoryRow) -> Self {
        Self::new(row.number, row.guess)
    }

    fn reviewed(row: &ReviewRow) -> Self {
        Self { verdict: Some((row.verdict, reason(row))), ..Self::read(&row.played) }
    }

    fn draw(&self, canvas: &mut Canvas, y: usize, is_latest: bool) {
        let Self { number, digits, bulls, cows, verdict } = self;
        canvas.put(0, y, Style::Faint, format_args!("{number:>3}"));
        canvas.put(5, y, if is_latest { Style::Heading } else { Style::Strong }, digits);
        let x = canvas.put(12, y, Style::Good, "● ".repeat(*bulls));
        let x = canvas.put(x, y, Style::Gold, "○ ".repeat(*cows));
        canvas.put(x, y, Style::Faint, "· ".repeat(digits.len().saturating_sub(bulls + cows)));
        canvas.put(23, y, Style::Plain, score_in_words(*bulls, *cows));
        if let Some((verdict, reason)) = verdict {
            let style = match verdict {
                Verdict::Mistake => Style::Bad,
                Verdict::Weak => Style::Gold,
                _ => Style::Good,
            };
            canvas.put(40, y, style, verdict);
            canvas.put(48, y, Style::Plain, reason);
        }
    }
}

/// A row of somebody's guesses, in a few columns.
pub fn describe_guess(row: &HistoryRow) -> String {
    let Guess { digits, bulls, cows, .. } = Guess::read(row);
    format!("{digits}  {}", score_in_words(bulls, cows))
}

fn score_in_words(bulls: usize, cows: usize) -> String {
    format!("{}, {}", count(bulls, "bull", "bulls"), count(cows, "cow", "cows"))
}

pub fn draw_outline(outline: &str, canvas: &mut Canvas) {
    let score = |text: &str| {
        let (bulls, cows) = text.split_once(':')?;
        bulls.parse().ok().zip(cows.parse().ok())
    };
    let scores: Vec<(usize, usize)> = outline.split(',').filter_map(score).collect();
    let pitch = if canvas.height > 24 { 2 } else { 1 };
    let mut list = canvas.middle(27);
    let hidden = scores.len().saturating_sub(list.height / pitch);
    for (&(bulls, cows), y) in scores.iter().skip(hidden).zip((0..).step_by(pitch)) {
        let x = list.put(0, y, Style::Good, "● ".repeat(bulls));
        list.put(x, y, Style::Gold, "○ ".repeat(cows));
        list.put(11, y, Style::Plain, score_in_words(bulls, cows));
    }
}

fn reason(row: &ReviewRow) -> String {
    let (left, coach) = (count(row.after, "code", "codes"), row.coach);
    match (row.verdict, row.ignores) {
        (Verdict::Won, _) => String::new(),
        (Verdict::Best, _) => format!("{left} left"),
        (_, Some(earlier)) => format!("try {earlier} had ruled it out"),
        _ => format!("{left} left; better: {coach}"),
    }
}

impl Guesses {
    pub fn started(intro: &Intro) -> Self {
        Self { digits: intro.digits, limit: intro.limit.map(|it| it as usize), ..Self::default() }
    }

    pub fn described(description: &Description) -> Self {
        let mut board = Self::started(&description.intro);
        board.replace(description.rows.iter().map(Guess::read));
        board
    }

    fn replace(&mut self, guesses: impl Iterator<Item = Guess>) {
        self.guesses.clear();
        self.add(guesses);
    }

    fn add(&mut self, guesses: impl IntoIterator<Item = Guess>) {
        self.guesses.extend(guesses);
        self.guesses.drain(..self.guesses.len().saturating_sub(KEPT));
        self.is_reviewed = self.guesses.iter().any(|guess| guess.verdict.is_some());
        if let Some(winner) = self.guesses.last().filter(|guess| guess.bulls == self.digits) {
            self.code = Some(winner.digits.clone());
        }
    }
}

impl Board for Guesses {
    fn update(&mut self, reply: &GameReply) -> Update {
        match reply {
            GameReply::Bulls(Reply::Scored(last) | Reply::Won { last, .. }) => {
                self.add([Guess::new(last.tries, last.into())])
            }
            GameReply::Bulls(Reply::Lost { last, tries, code, .. }) => {
                self.code = code.map(|it| it.to_string()).or(self.code.take());
                self.add(last.0.map(|guess| Guess::new(*tries, guess)));
            }
            GameReply::Bulls(Reply::Review { rows, .. }) => {
                self.replace(rows.iter().map(Guess::reviewed))
            }
            GameReply::Bulls(Reply::Hint { .. }) => {}
            GameReply::Game(recap) if let games::Description::Bulls(it) = &recap.description => {
                self.replace(it.rows.iter().map(Guess::read))
            }
            // `HISTORY` is how to see the guesses that have gone off the top, so it gets a page.
            _ => return Update::NotShown,
        }
        Update::Shown
    }

    fn reveal(&mut self, answer: &Solution) {
        if let Solution::Bulls(answer) = answer {
            self.code = Some(answer.code.to_string());
        }
    }

    fn width(&self) -> usize {
        if self.is_reviewed { REVIEW_WIDTH } else { WIDTH }
    }

    fn draw(&self, canvas: &mut Canvas, is_playing: bool) {
        let tries = self.guesses.last().map_or(0, |guess| guess.number);
        let is_won = self.guesses.last().is_some_and(|guess| guess.bulls == self.digits);
        let code = self.code.clone().unwrap_or_else(|| "?".repeat(self.digits));
        let style = if is_won { Style::Good } else { Style::Heading };
        // The code is drawn large for as long as the guesses leave room for that.
        let has_room = canvas.height >= LARGE_ROWS + 2 + self.guesses.len();
        let top = canvas.part(0, 0, WIDTH, canvas.height).large(0, has_room.into(), style, &code);
        let (style, status) = match (self.limit, &self.code) {
            _ if is_won => {
                (Style::Good, format!("You found {code} in {}!", count(tries, "try", "tries")))
            }
            (_, Some(_)) if !is_playing => (Style::Bad, format!("The code was {code}.")),
            _ if !is_playing => (Style::Bad, "Your game is over.".into()),
            (Some(limit), _) => {
                let left = limit.saturating_sub(tries);
                (
                    if left <= 3 { Style::Bad } else { Style::Strong },
                    format!("{} left", count(left, "try", "tries")),
                )
            }
            (None, _) => (Style::Strong, format!("Try {} (no limit)", tries + 1)),
        };
        canvas.part(0, top, WIDTH, 1).center(0, style, &status);
        if self.guesses.len() + top + 2 > canvas.height {
            canvas.put(5, top + 1, Style::Faint, "HISTORY lists the earlier guesses.");
        }
        let mut list = canvas.below(top + 2);
        if self.guesses.is_empty() && is_playing {
            let invitation = format!("The code has {} different digits.", self.digits);
            list.part(0, 0, WIDTH, 1).center(0, Style::Plain, &invitation);
        }
        let shown = &self.guesses[self.guesses.len().saturating_sub(list.height)..];
        for (y, guess) in shown.iter().enumerate() {
            guess.draw(&mut list, y, is_playing && guess.number == tries);
        }
    }

    fn draw_key(&self, canvas: &mut Canvas) {
        let mut y = 0;
        for (style, name, meaning) in [
            (Style::Good, "● A bull", "is a right digit in the right place."),
            (Style::Gold, "○ A cow", "is a right digit in the wrong place."),
        ] {
            canvas.put(0, y, style, name);
            y = canvas.paragraph(y + 1, Style::Plain, meaning) + 1;
        }
        let example = "If the code were 2894, then 4698 would score 1 bull (the 9) and 2 cows (the 4 and the 8).";
        canvas.paragraph(y, Style::Faint, example);
    }

    fn instructions(&self, _: bool) -> String {
        let example = "12345".get(..self.digits).unwrap_or_default();
        format!("Type a guess, such as {example}, and press Enter.")
    }

    /// The rules pad a short guess with zeros, as the homework does. That would waste a try.
    fn slip_in(&self, action: &Action) -> Option<String> {
        let (Action::Bare(guess) | Action::Named("GUESS", guess)) = action else { return None };
        let typed = guess.chars().filter(char::is_ascii_digit).count();
        (typed < self.digits && !guess.contains(char::is_alphabetic))
            .then(|| format!("The code has {} digits, and you typed {typed}.", self.digits))
    }

    fn shows_review(&self) -> bool {
        !self.guesses.is_empty()
    }
}
