//! A puzzle, its solution and its kept game, with a NUL between each file and the next.

#![no_main]

use bullpen_core::games::interface::Game as _;
use bullpen_core::games::sudoku::files::{File, Library, kept_game};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = |(name, text): (&str, &str)| File { name: name.into(), content: Ok(text.into()) };
    let library = Library::new(
        ["p.txt", "pS.txt", "pP.txt"].into_iter().zip(text.split('\0')).map(file).collect(),
        Vec::new(),
    );
    for puzzle in library.items().iter().take(3).filter_map(|item| item.puzzle().ok()) {
        let solution = puzzle.solution();
        assert!(solution.clash().is_none() && solution.empty().is_empty());
        assert!(puzzle.givens().differences(solution).is_empty());
        if let Some(Ok((game, _))) =
            library.kept("p").map(|file| kept_game::read(file, puzzle.into()))
        {
            let written =
                file(("pP.txt", &kept_game::write(game.puzzle().name().unwrap(), &game).0));
            let (again, _) = kept_game::read(&written, game.puzzle().clone()).unwrap();
            assert_eq!((again.grid(), again.score()), (game.grid(), game.score()));
        }
    }
});
