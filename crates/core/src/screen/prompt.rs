//! The line that is being typed on a terminal that sends single keys, and the lines before it.

use std::collections::VecDeque;

use crate::protocol::{BadLine, Direction, Key, Line, MAX_LINE};

/// How many lines the Up arrow can bring back.
const LINES_KEPT: usize = 20;

#[derive(Debug, Default)]
pub struct Prompt {
    before_cursor: String,
    after_cursor: String,
    /// The lines that were entered, latest first.
    history: VecDeque<String>,
    /// Which of those lines is at the prompt, and the unfinished line that it replaced.
    recalled: Option<(usize, String)>,
}

impl Prompt {
    pub fn is_empty(&self) -> bool {
        self.before_cursor.is_empty() && self.after_cursor.is_empty()
    }

    /// The text before the cursor, and the text after it.
    pub fn halves(&self) -> [&str; 2] {
        [&self.before_cursor, &self.after_cursor]
    }

    pub fn memory(&self) -> usize {
        self.history.iter().map(String::len).sum()
    }

    /// Edits the line, and returns it if the key was Enter.
    pub fn press(&mut self, key: Key) -> Option<Line> {
        let (before, after) = (&mut self.before_cursor, &mut self.after_cursor);
        let take_first = |text: &mut String| (!text.is_empty()).then(|| text.remove(0));
        match key {
            Key::Character(c) if before.len() + after.len() <= MAX_LINE => before.push(c),
            Key::Character(_) | Key::Tab => {}
            Key::Backspace => _ = before.pop(),
            Key::Delete => _ = take_first(after),
            Key::EraseWord => {
                before.truncate(before.trim_end().trim_end_matches(|c| c != ' ').len())
            }
            Key::EraseToEnd => after.clear(),
            Key::EraseLine => _ = self.replace(String::new()),
            Key::Arrow(Direction::Left) => after.insert(0, before.pop()?),
            Key::Arrow(Direction::Right) => before.extend(take_first(after)),
            Key::Home => after.insert_str(0, &std::mem::take(before)),
            Key::End => before.push_str(&std::mem::take(after)),
            Key::Arrow(Direction::Up) | Key::EarlierLine => self.recall_earlier(),
            Key::Arrow(Direction::Down) | Key::LaterLine => self.recall_later(),
            Key::Enter => return Some(self.enter()),
        }
        None
    }

    fn enter(&mut self) -> Line {
        self.recalled = None;
        let line = self.replace(String::new());
        if line.len() > MAX_LINE {
            return Err(BadLine::TooLong);
        }
        if !line.trim().is_empty() && self.history.front() != Some(&line) {
            self.history.push_front(line.clone());
            self.history.truncate(LINES_KEPT);
        }
        Ok(line)
    }

    fn recall_earlier(&mut self) {
        let index = self.recalled.as_ref().map_or(0, |(index, _)| index + 1);
        let Some(line) = self.history.get(index).cloned() else { return };
        let replaced = self.replace(line);
        self.recalled.get_or_insert((index, replaced)).0 = index;
    }

    fn recall_later(&mut self) {
        let line = match self.recalled.take() {
            Some((0, unfinished)) => unfinished,
            Some((index, unfinished)) => {
                self.recalled = Some((index - 1, unfinished));
                self.history.get(index - 1).cloned().unwrap_or_default()
            }
            None => return,
        };
        self.replace(line);
    }

    /// Puts a line at the prompt with the cursor at its end, and returns the line that was there.
    fn replace(&mut self, line: String) -> String {
        std::mem::replace(&mut self.before_cursor, line) + &std::mem::take(&mut self.after_cursor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The prompt after some keys, with `|` for the cursor.
    fn typed(keys: &str) -> String {
        let mut prompt = Prompt::default();
        for key in keys.chars() {
            prompt.press(match key {
                '←' => Key::Arrow(Direction::Left),
                '→' => Key::Arrow(Direction::Right),
                '↑' => Key::Arrow(Direction::Up),
                '↓' => Key::Arrow(Direction::Down),
                '⇤' => Key::Home,
                '⇥' => Key::End,
                '⌫' => Key::Backspace,
                '⌦' => Key::Delete,
                'W' => Key::EraseWord,
                'K' => Key::EraseToEnd,
                '\n' => Key::Enter,
                c => Key::Character(c),
            });
        }
        prompt.halves().join("|")
    }

    #[test]
    fn keys_edit_at_the_cursor() {
        for (keys, line) in [
            ("568←7", "567|8"),
            ("é李←←←→⌦⌦a", "éa|"),
            ("234⇤⌫1⇥5", "12345|"),
            ("join ab cd ←←←←W", "join | cd "),
            ("1234←←K", "12|"),
        ] {
            assert_eq!(typed(keys), line, "{keys}");
        }
    }

    #[test]
    fn up_recalls_earlier_lines_and_down_returns_to_the_unfinished_one() {
        for (keys, line) in [
            ("↑↓", "|"),
            ("a\nb\nb\n\n↑", "b|"),
            ("a\nb\nb\n↑↑↑", "a|"),
            ("a\nb\nc↑↑↓", "b|"),
            ("a\nb\nc↑↑↓↓↓", "c|"),
        ] {
            assert_eq!(typed(keys), line, "{keys}");
        }
    }
}
