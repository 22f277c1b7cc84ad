//! A game is stored as its puzzle and its moves. Each game has a file for its own records.

mod bulls;
mod sudoku;

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::damaged;
use crate::games::{Game, GameKind, GameOptions, Move, Puzzle};
use crate::records::Result;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameRecord {
    puzzle: PuzzleRecord,
    moves: Vec<String>,
}

#[derive(Serialize, Deserialize, EnumCount)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum PuzzleRecord {
    Bulls(bulls::PuzzleRecord),
    Sudoku(sudoku::PuzzleRecord),
}

#[derive(Serialize, Deserialize, EnumCount)]
#[serde(rename_all = "lowercase")]
pub enum OptionsRecord {
    Bulls(bulls::OptionsRecord),
    Sudoku(sudoku::OptionsRecord),
}

pub fn encode_game(game: &Game) -> Result<String> {
    let moves = game.moves().into_iter().map(encode_move).collect();
    Ok(serde_json::to_string(&GameRecord { puzzle: PuzzleRecord::encode(&game.puzzle()), moves })?)
}

pub fn decode_game(json: &str) -> Result<Game> {
    decode_continued_game(json, Vec::new())
}

/// Decodes a game, and plays the moves that were saved after it. Each of those comes with the
/// number of moves before it.
pub fn decode_continued_game(json: &str, later: Vec<(i64, String)>) -> Result<Game> {
    let GameRecord { puzzle, mut moves } = serde_json::from_str(json)?;
    for (number, text) in later {
        if number != moves.len() as i64 {
            return Err(damaged("a move is missing"));
        }
        moves.push(text);
    }
    let mut game = Game::new(puzzle.decode()?);
    for text in moves {
        game.play(decode_move(game.kind(), &text)?).or(Err(damaged("it holds an illegal move")))?;
    }
    Ok(game)
}

pub fn encode_options(options: &GameOptions) -> Result<String> {
    Ok(serde_json::to_string(&OptionsRecord::encode(options))?)
}

pub fn decode_options(json: &str) -> Result<GameOptions> {
    serde_json::from_str::<OptionsRecord>(json)?.decode()
}

pub fn encode_move(made: Move) -> String {
    match made {
        Move::Hint => "hint".into(),
        Move::GiveUp => "giveup".into(),
        Move::Bulls(guess) => bulls::encode_code(guess),
        Move::Sudoku(made) => sudoku::encode_move(made),
    }
}

pub fn decode_move(kind: GameKind, text: &str) -> Result<Move> {
    match (text, kind) {
        ("hint", _) => Ok(Move::Hint),
        ("giveup", _) => Ok(Move::GiveUp),
        (_, GameKind::Bulls) => bulls::decode_code(text).map(Move::Bulls),
        (_, GameKind::Sudoku) => sudoku::decode_move(text).map(Move::Sudoku),
    }
}

impl PuzzleRecord {
    pub fn encode(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Bulls(puzzle) => Self::Bulls(bulls::PuzzleRecord::encode(puzzle)),
            Puzzle::Sudoku(puzzle) => Self::Sudoku(sudoku::PuzzleRecord::encode(puzzle)),
        }
    }

    pub fn decode(self) -> Result<Puzzle> {
        match self {
            Self::Bulls(record) => record.decode().map(Puzzle::Bulls),
            Self::Sudoku(record) => record.decode().map(Puzzle::Sudoku),
        }
    }
}

impl OptionsRecord {
    pub fn encode(options: &GameOptions) -> Self {
        match options {
            GameOptions::Bulls(options) => Self::Bulls(bulls::OptionsRecord::encode(options)),
            GameOptions::Sudoku(options) => Self::Sudoku(sudoku::OptionsRecord::encode(options)),
        }
    }

    pub fn decode(self) -> Result<GameOptions> {
        match self {
            Self::Bulls(record) => record.decode().map(GameOptions::Bulls),
            Self::Sudoku(record) => record.decode().map(GameOptions::Sudoku),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::examples::pin;

    #[test]
    fn every_games_records_are_pinned() {
        pin::<PuzzleRecord>(&[
            r#"{"game":"bulls","code":"029","limit":9}"#,
            r#"{"game":"sudoku","givens":"8.5","solution":"865","level":"easy","name":null}"#,
        ]);
        pin::<OptionsRecord>(&[
            r#"{"bulls":{"length":null,"source":"random","tries":null}}"#,
            r#"{"sudoku":{"level":null,"source":"random"}}"#,
        ]);
    }

    #[test]
    fn a_game_that_makes_no_sense_is_an_error() {
        let sound = r#"{"puzzle":{"game":"bulls","code":"029","limit":3},"moves":["hint","029"]}"#;
        assert_eq!(encode_game(&decode_game(sound).unwrap()).unwrap(), sound);
        for (from, to) in [
            (r#""029","l"#, r#""099","l"#),
            (r#""029"]"#, r#""0,29"]"#),
            (r#""029"]"#, r#""0291"]"#),
            (r#""029"]"#, r#""029","123"]"#),
            (":3", ":0"),
            ("hint", "check"),
            ("moves", "steps"),
        ] {
            assert!(decode_game(&sound.replace(from, to)).is_err(), "{to}");
        }
    }
}
