//! Commands: each line gets one reply or one effect, and nothing in a reply steers a terminal.

#![no_main]

use std::sync::{Arc, LazyLock};

use bullpen_core::games::{Puzzle, sudoku};
use bullpen_core::protocol::Name;
use bullpen_core::random;
use bullpen_core::session::{Effect, Protocol, RoomEntry, Session};

static SUDOKU: LazyLock<Arc<sudoku::Puzzle>> =
    LazyLock::new(|| sudoku::Puzzle::seeded(sudoku::Level::Easy, 1).into());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut session, mut rng) = (Session::new(Protocol::Commands), random::seeded(1));
    for line in text.lines().take_while(|line| !line.to_lowercase().contains("classic")) {
        session.output().take_text();
        session.output().color = false;
        let effect = session.handle(Ok(line.into()), &mut rng);
        let said = session.output().take_text();
        let replies = said.lines().filter(|line| !line.starts_with("| ")).count();
        assert_eq!(replies + usize::from(effect.is_some()), usize::from(!line.trim().is_empty()));
        assert!(!said.replace("\r\n", "").contains(|c: char| c.is_ascii_control()));
        match effect {
            Some(Effect::Deal(options)) => session.begin(Puzzle::Sudoku(SUDOKU.clone()), &options),
            Some(Effect::Enter(RoomEntry::Join(_, Some(name)), _)) => {
                assert_eq!(name.as_str().parse::<Name>().ok(), Some(name));
            }
            _ => {}
        }
    }
});
