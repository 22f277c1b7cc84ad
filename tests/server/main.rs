//! The built binary, driven over real sockets. These need only Rust and Python.

#[path = "../support/mod.rs"]
mod support;

mod assignments;
mod classic_bulls;
mod classic_sudoku;
mod coach;
mod damage;
mod data_file;
mod docs;
mod fairness;
mod fixtures;
mod hosting;
mod kept_games;
mod lifecycle;
mod lost_replies;
mod operating;
mod puzzles;
mod race;
mod recovery;
mod rematch;
mod screen_rooms;
mod screen_solo;
mod scripts;
mod solo;
mod sudoku;
mod totals;
mod typing;
mod web;
mod wire;
