//! Shows how far a class's grading has come: a bar on a terminal, and a line now and then in a log.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len}, {eta} left");
        let bar = ProgressBar::new(total as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.tick();
        Self { bar, last_line: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        if self.bar.is_hidden()
            && let Ok(mut last) = self.last_line.lock()
            && last.elapsed() >= BETWEEN_LINES
        {
            *last = Instant::now();
            eprintln!("{} of {} are done.", self.bar.position(), self.bar.length().unwrap_or(0));
        }
    }

    /// Returns how many were done.
    pub fn finish(self) -> u64 {
        let done = self.bar.position();
        self.bar.finish_and_clear();
        done
    }
}
