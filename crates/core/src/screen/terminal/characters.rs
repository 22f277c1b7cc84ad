//! How many columns text takes, and which characters every terminal agrees about.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What stands in for one of the screen's own symbols on a terminal without UTF-8.
pub fn ascii_symbol(c: char) -> Option<char> {
    Some(match c {
        '─' => '-',
        '│' => '|',
        '┌' | '┬' | '┐' | '├' | '┼' | '┤' | '└' | '┴' | '┘' | '⁺' => '+',
        '█' => '#',
        '▀' => '"',
        '▄' => 'o',
        '·' => '.',
        '░' => ':',
        '…' => '~',
        '●' => 'B',
        '○' => 'c',
        _ => char::from_digit(SUPERSCRIPTS.iter().position(|&it| it == c)? as u32 + 1, 10)?,
    })
}

/// The superscript digits from one to nine.
pub const SUPERSCRIPTS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Whether every terminal draws a character one column wide, and without reordering it.
pub fn is_predictable(c: char) -> bool {
    c < '\u{300}' || ascii_symbol(c).is_some()
}

/// Whether a character could control a terminal, or reorder the text after it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// The most columns that any terminal may use for a text. Some terminals draw a joined emoji as one
/// character, and others draw each of its parts.
pub fn width(text: &str) -> usize {
    match text.is_ascii() {
        true => text.len(),
        false => text.width().max(text.chars().filter_map(UnicodeWidthChar::width).sum()),
    }
}
