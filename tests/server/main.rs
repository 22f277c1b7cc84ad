//! The built binary, driven over real sockets. These need only Rust and Python.

#[path = "../support/mod.rs"]
mod support;

mod assignment_options;
mod assignments;
mod automatic;
mod class;
mod classic_bulls;
mod classic_sudoku;
mod coach;
mod contests;
mod damage;
mod data_file;
mod docs;
mod duels;
mod fairness;
mod fixtures;
mod floods;
mod going_over;
mod hosting;
mod kept_games;
mod knockouts;
mod large_rooms;
mod lifecycle;
mod lost_replies;
mod operating;
mod puzzles;
mod race;
mod recovery;
mod rematch;
mod room_rules;
mod screen_formats;
mod screen_rooms;
mod screen_solo;
mod scripts;
mod slips;
mod solo;
mod sudoku;
mod teams;
mod totals;
mod typing;
mod web;
mod wire;
