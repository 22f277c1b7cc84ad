//! Commands: each line gets one reply or one errand, and nothing in a reply steers a terminal.

#![no_main]

use std::sync::{Arc, LazyLock};

use bullpen::game::{Puzzle, dice, sudoku};
use bullpen::player::{Errand, Language, Player};
use bullpen::protocol::Name;

static SUDOKU: LazyLock<Arc<sudoku::Puzzle>> =
    LazyLock::new(|| sudoku::Puzzle::seeded(sudoku::Level::Easy, 1).into());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut player, mut rng) = (Player::new(Language::Commands), dice::seeded(1));
    for line in text.lines().take_while(|line| !line.to_lowercase().contains("classic")) {
        player.output.bytes.clear();
        player.output.color = false;
        let errand = player.handle(Ok(line.into()), &mut rng);
        let said = String::from_utf8(player.output.bytes.clone()).unwrap();
        let replies = said.lines().filter(|line| !line.starts_with("| ")).count();
        assert_eq!(replies + usize::from(errand.is_some()), usize::from(!line.trim().is_empty()));
        assert!(!said.replace("\r\n", "").contains(|c: char| c.is_ascii_control()));
        match errand {
            Some(Errand::Deal(recipe)) => {
                drop(player.begin(Puzzle::Sudoku(SUDOKU.clone()), &recipe))
            }
            Some(Errand::Race(Some(name))) => assert_eq!(name.as_str().parse::<Name>(), Ok(name)),
            _ => {}
        }
    }
});
