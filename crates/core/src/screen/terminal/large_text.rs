//! Letters several rows high, which can be read from the back of a room.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use super::canvas::Canvas;
use super::style::Style;

/// A letter's height at a scale of one. Each row holds two dots, one above the other.
pub const LARGE_ROWS: usize = 4;
const SPACE: usize = 2;

/// Eight rows of dots, with the leftmost in the lowest bit.
struct Glyph {
    rows: [u8; 8],
    width: usize,
}

impl Glyph {
    fn of(c: char) -> Option<Self> {
        let rows =
            BASIC_FONTS.get(c).or_else(|| LATIN_FONTS.get(c)).or_else(|| GREEK_FONTS.get(c))?;
        let used = rows.iter().fold(0, |used, row| used | row);
        // Digits keep one width, so that a clock does not shift as it ticks.
        let used = if c.is_ascii_digit() { 0x7f } else { used };
        let margin = used.trailing_zeros() % 8;
        let width = (used >> margin).checked_ilog2().map_or(SPACE, |last| last as usize + 1);
        Some(Self { rows: rows.map(|row| row >> margin), width })
    }

    fn line(&self, row: usize, scale: usize) -> String {
        let block = |x: usize| match [0, 1]
            .map(|half| self.rows[(2 * row + half) / scale] >> (x / scale) & 1)
        {
            [0, 0] => ' ',
            [_, 0] => '▀',
            [0, _] => '▄',
            _ => '█',
        };
        (0..self.width * scale).map(block).collect()
    }
}

impl Canvas<'_> {
    /// Draws centered text at the largest scale up to `most` that fits, and returns how many rows
    /// it took. If the text does not fit or the font lacks a letter, this draws nothing and returns
    /// 0.
    pub fn large(&mut self, y: usize, most: usize, style: Style, text: &str) -> usize {
        let Some(glyphs) = text.chars().map(Glyph::of).collect::<Option<Vec<_>>>() else {
            return 0;
        };
        let dots = glyphs.iter().map(|glyph| glyph.width + 1).sum::<usize>().max(2) - 1;
        let scale = most.min(self.width / dots).min(self.height.saturating_sub(y) / LARGE_ROWS);
        let mut x = (self.width - dots * scale) / 2;
        for glyph in glyphs {
            for row in 0..LARGE_ROWS * scale {
                self.put(x, y + row, style, glyph.line(row, scale).trim_end());
            }
            x += (glyph.width + 1) * scale;
        }
        LARGE_ROWS * scale
    }
}
