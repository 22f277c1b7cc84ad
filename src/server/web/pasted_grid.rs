//! `POST /grid`: turns a pasted Sudoku into the 81 characters that `grid=` takes.
//!
//! A drawn grid has many lines and may be longer than a command, so it is not sent as one. Nothing
//! is solved here, which means that the answer cannot help anybody with a puzzle in a running round.

use axum::Json;
use axum::extract::DefaultBodyLimit;
use axum::extract::rejection::StringRejection;
use axum::routing::{MethodRouter, post};
use bullpen_core::games::sudoku::files::read_pasted;
use serde::Serialize;

/// A grid with a box drawn around every cell has about 2,000 bytes.
const MAX_BYTES: usize = 8000;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reading {
    Grid(String),
    Problem(String),
}

pub fn route<S: Clone + Send + Sync + 'static>() -> MethodRouter<S> {
    post(read).layer(DefaultBodyLimit::max(MAX_BYTES))
}

async fn read(text: Result<String, StringRejection>) -> Json<Reading> {
    Json(match text.as_deref().map(read_pasted) {
        Ok(Ok(grid)) => Reading::Grid(grid.to_string()),
        Ok(Err(fault)) => Reading::Problem(fault.to_string()),
        Err(_) => {
            Reading::Problem(format!("Paste one grid, as text of at most {MAX_BYTES} bytes."))
        }
    })
}
