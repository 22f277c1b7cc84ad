//! `HELP` for the words that only the screen understands. The session explains all other commands.

use super::pager::Pager;

/// Each word, and what it does.
const WORDS: [(&str, &str); 7] = [
    ("MENU", "Shows the main menu. Your game or your seat is kept."),
    ("BACK", "Closes a page or a question. Otherwise it goes between your game and the menu."),
    ("CODE", "Shows your resume code, with which you can return to your game, seat or room."),
    ("MORE", "Shows the whole of the latest hint, if it did not fit beside the board."),
    ("NEXT", "Shows the next slide, when you are the host and are going over a game."),
    ("DUEL", "Starts a race for two, in which each player chooses the other's code."),
    ("EXIT", "Does the same as QUIT."),
];

/// The row that the screen adds to the list of commands.
pub fn overview_row() -> String {
    format!("  Screen  {}", WORDS.map(|(name, _)| name).join(" "))
}

/// The page for a word, if it is one of the screen's own.
pub fn page(word: &str, width: usize) -> Option<Pager> {
    let (name, about) = WORDS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Pager::of_lines([name, about].into_iter(), width)
}
