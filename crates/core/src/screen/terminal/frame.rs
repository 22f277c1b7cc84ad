//! One picture of the screen, as pieces of text at fixed places.
//!
//! This takes a tenth of the memory of a grid of cells, which matters when a whole class has
//! screens open. It also means that if a terminal draws a name at an unexpected width, nothing else
//! moves.

use std::fmt::{Display, Write};

use super::characters::{is_control, is_predictable, width};
use super::style::Style;

#[derive(Debug, Default)]
pub struct Frame {
    text: String,
    places: Vec<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    row: u16,
    column: u16,
    width: u16,
    style: Style,
    start: u32,
    end: u32,
}

/// A run of text in one style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<'a> {
    pub column: usize,
    pub width: usize,
    pub style: Style,
    pub text: &'a str,
}

impl Span<'_> {
    pub fn end(&self) -> usize {
        self.column + self.width
    }

    pub fn is_predictable(&self) -> bool {
        self.text.is_ascii() || self.text.chars().all(is_predictable)
    }
}

impl Frame {
    pub fn memory(&self) -> usize {
        self.text.len() + size_of_val(&self.places[..])
    }

    /// An empty frame with room for as much as this one holds.
    pub fn blank_copy(&self) -> Self {
        Self {
            text: String::with_capacity(self.text.len()),
            places: Vec::with_capacity(self.places.len()),
        }
    }

    /// Copies another frame's rows from row `first` down. This frame must still be empty there.
    pub fn copy_rows(&mut self, other: &Self, first: usize) {
        for place in other.places.iter().filter(|place| usize::from(place.row) >= first) {
            let start = self.text.len() as u32;
            self.text.push_str(&other.text[place.start as usize..place.end as usize]);
            self.places.push(Place { start, end: self.text.len() as u32, ..*place });
        }
    }

    /// Adds text, without any control code and cut to `room` columns. Returns its width.
    pub fn put(
        &mut self,
        (column, row): (usize, usize),
        room: usize,
        style: Style,
        text: impl Display,
    ) -> usize {
        let start = self.text.len();
        // Writing to memory cannot fail.
        let _ = write!(self.text, "{text}");
        if !self.text[start..].bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            let written = self.text.split_off(start);
            self.text.extend(written.chars().filter(|&c| !is_control(c)));
        }
        let mut used = width(&self.text[start..]);
        if used > room {
            let written = self.text.split_off(start);
            let ends: Vec<_> = written.char_indices().map(|(index, _)| index).collect();
            let fitting = ends.partition_point(|&end| width(&written[..end]) < room);
            if let Some(&end) = ends[..fitting].last() {
                self.text.extend([&written[..end], "…"]);
            }
            used = width(&self.text[start..]);
        }
        if used > 0 {
            let (start, end) = (start as u32, self.text.len() as u32);
            let [row, column, width] = [row, column, used].map(|it| it as u16);
            self.places.push(Place { row, column, width, style, start, end });
        }
        used
    }

    /// Prepares the frame to be read. Call this after the last `put`.
    pub fn sort(&mut self) {
        // The frame is kept until the next one is drawn, so release any spare capacity.
        self.text.shrink_to_fit();
        self.places.shrink_to_fit();
        self.places.sort_by_key(|place| (place.row, place.column));
    }

    /// A row's spans, from the left.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Span<'_>> + Clone {
        let first = self.places.partition_point(|place| usize::from(place.row) < row);
        let places = self.places[first..].iter().take_while(move |it| usize::from(it.row) == row);
        places.map(|&Place { column, width, style, start, end, .. }| Span {
            column: column.into(),
            width: width.into(),
            style,
            text: &self.text[start as usize..end as usize],
        })
    }
}
