//! A rectangle of a frame, which a view draws in. Whatever falls outside it is cut off.

use std::fmt::Display;

use super::characters::width;
use super::frame::Frame;
use super::style::Style;

pub struct Canvas<'a> {
    frame: &'a mut Frame,
    left: usize,
    top: usize,
    pub width: usize,
    pub height: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(frame: &'a mut Frame, width: usize, height: usize) -> Self {
        Self { frame, left: 0, top: 0, width, height }
    }

    /// As much of a rectangle as lies within this one.
    pub fn part(&mut self, x: usize, y: usize, width: usize, height: usize) -> Canvas<'_> {
        Canvas {
            left: self.left + x,
            top: self.top + y,
            width: width.min(self.width.saturating_sub(x)),
            height: height.min(self.height.saturating_sub(y)),
            frame: self.frame,
        }
    }

    /// Everything from a row down.
    pub fn below(&mut self, y: usize) -> Canvas<'_> {
        self.part(0, y, self.width, self.height)
    }

    /// A column of at most this width, in the middle.
    pub fn middle(&mut self, width: usize) -> Canvas<'_> {
        self.part(self.width.saturating_sub(width) / 2, 0, width, self.height)
    }

    /// Draws text, and returns the column after it.
    pub fn put(&mut self, x: usize, y: usize, style: Style, text: impl Display) -> usize {
        if y >= self.height || x >= self.width {
            return x;
        }
        x + self.frame.put((self.left + x, self.top + y), self.width - x, style, text)
    }

    pub fn center(&mut self, y: usize, style: Style, text: &str) {
        self.put(self.width.saturating_sub(width(text)) / 2, y, style, text);
    }

    /// Draws text against the right edge, and returns the column at which it starts.
    pub fn right(&mut self, y: usize, style: Style, text: &str) -> usize {
        let x = self.width.saturating_sub(width(text));
        self.put(x, y, style, text);
        x
    }

    /// Wraps text, and returns the row after it, which may be past the last.
    pub fn paragraph(&mut self, y: usize, style: Style, text: &str) -> usize {
        if width(text) <= self.width {
            self.put(0, y, style, text);
            return y + 1;
        }
        let lines = textwrap::wrap(text, self.width);
        lines.iter().zip(y..).for_each(|(line, y)| _ = self.put(0, y, style, line));
        y + lines.len()
    }
}
