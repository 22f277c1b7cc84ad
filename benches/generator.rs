//! Times the Sudoku generator beside QQWing, which must be installed.

use std::process::Command;
use std::time::{Duration, Instant};

use bullpen_core::games::sudoku::{Level, Puzzle};
use bullpen_core::random;

const OURS: u32 = 2000;
const THEIRS: u32 = 200;

fn qqwing(difficulty: &str) -> Duration {
    let start = Instant::now();
    let options = ["--generate", &THEIRS.to_string(), "--difficulty", difficulty, "--one-line"];
    let output = Command::new("qqwing").args(options).output().expect("install qqwing");
    assert!(output.status.success());
    start.elapsed() / THEIRS
}

fn main() {
    println!("level   mean      slowest   QQWing    ratio");
    for (level, difficulty) in [
        (Level::Easy, "easy"),
        (Level::Medium, "intermediate"),
        (Level::Hard, "intermediate"),
        (Level::Expert, "expert"),
    ] {
        let time = |seed: u32| {
            let start = Instant::now();
            assert_eq!(Puzzle::generate(level, &mut random::seeded(seed.into())).level(), level);
            start.elapsed()
        };
        let times: Vec<_> = (0..OURS).map(time).collect();
        let (mean, slowest) = (times.iter().sum::<Duration>() / OURS, times.iter().max().unwrap());
        let theirs = qqwing(difficulty);
        let ratio = theirs.div_duration_f64(mean);
        println!("{level:7} {mean:<9.2?} {slowest:<9.2?} {theirs:<9.2?} {ratio:.1}");
    }
}
