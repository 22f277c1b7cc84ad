//! `bullpen grade`: exits 0 if every case passes, 1 if one fails, and 2 if it could not grade.

use std::process::ExitCode;

use bullpen_grader::command::{self, Args, Status};

use super::data::Data;
use super::signal::stop_signal;

pub fn run(args: &Args) -> ExitCode {
    let data = Data::usual_path().and_then(|file| Some(file.parent()?.to_owned()));
    let status = command::run(args, data, stop_signal).unwrap_or_else(|error| {
        eprintln!("bullpen: {error:#}");
        Status::CouldNotGrade
    });
    ExitCode::from(status as u8)
}
