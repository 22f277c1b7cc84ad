//! Each game's picture on a slide, with the slide's sentences.

use crate::games::bulls::messages::SlideRow;
use crate::games::sudoku::Cell;
use crate::games::{Figure, bulls, sudoku};
use crate::screen::terminal::{Canvas, Style};

/// The rows that are kept for the sentences under a table.
const SENTENCE_ROWS: usize = 6;
/// The columns of a Sudoku, with a gap after it.
const GRID_WIDTH: usize = 32;

pub fn draw_figure(figure: &Figure, sentences: &[String], canvas: &mut Canvas) {
    match figure {
        Figure::Bulls(figure) => draw_guesses(figure, sentences, canvas),
        Figure::Sudoku(figure) => draw_solution(figure, sentences, &mut canvas.middle(78)),
    }
}

fn draw_guesses(figure: &bulls::messages::Figure, sentences: &[String], canvas: &mut Canvas) {
    let Some(latest) = figure.rows.iter().last() else { return };
    // A tall terminal has space for the guess in large digits.
    let y = if canvas.height > 24 {
        canvas.large(0, 2, Style::Gold, &latest.guess.to_string())
    } else {
        0
    };
    let mut below = canvas.below(y);
    let mut canvas = below.middle(66);
    let line = |[a, b, c, d, e, f, g]: [&str; 7]| format!("{a:>3}  {b:7}{c:7}{d:6}{e:11}{f:7}{g}");
    canvas.put(
        0,
        0,
        Style::Faint,
        line(["Try", "Guess", "Bulls", "Cows", "Still fit", "Coach", ""]),
    );
    let shown = figure.rows.len().min(canvas.height.saturating_sub(SENTENCE_ROWS + 1).max(1));
    for (row, y) in figure.rows.iter().skip(figure.rows.len() - shown).zip(1..) {
        let style = if y == shown { Style::Gold } else { Style::Plain };
        canvas.put(0, y, style, line(cells(row).each_ref().map(String::as_str)));
    }
    draw_sentences(sentences, &mut canvas.below(shown + 2));
}

fn cells(row: &SlideRow) -> [String; 7] {
    fn known(value: Option<impl ToString>) -> String {
        value.map_or("?".into(), |it| it.to_string())
    }
    let verdict = row.verdict.map(|it| it.to_string()).unwrap_or_default();
    let (number, guess) = (row.number.to_string(), row.guess.to_string());
    [number, guess, known(row.bulls), known(row.cows), known(row.after), known(row.coach), verdict]
}

fn draw_solution(figure: &sudoku::messages::Figure, sentences: &[String], canvas: &mut Canvas) {
    for y in 0..11 {
        let is_rule = y % 4 == 3;
        let lines = if is_rule { "---------+---------+---------" } else { "         |         |" };
        canvas.put(0, y, Style::Faint, lines);
    }
    for entry in figure.solution.entries() {
        let (row, column, digit) =
            (entry.cell.row().index(), entry.cell.column().index(), entry.digit);
        let (x, y) = (3 * column + column / 3, row + row / 3);
        match figure.rows.iter().any(|it| Cell::new(it.row, it.column) == entry.cell) {
            true => canvas.put(x, y, Style::Bad, format!("[{digit}]")),
            false if figure.grid[entry.cell].is_some() => {
                canvas.put(x + 1, y, Style::Strong, digit)
            }
            false => canvas.put(x + 1, y, Style::Plain, digit),
        };
    }
    let mut side = canvas.part(GRID_WIDTH, 0, canvas.width, canvas.height);
    let y = draw_sentences(sentences, &mut side) + 1;
    if !figure.rows.is_empty() {
        side.put(0, y, Style::Faint, "Cell              Wrong for  Most often");
    }
    for (it, y) in figure.rows.iter().zip(y + 1..) {
        let (row, column, players) = (it.row, it.column, format!("{} of you", it.players));
        let text =
            format!("row {row}, column {column}   {players:11}{}, not {}", it.entered, it.digit);
        side.put(0, y, Style::Plain, text);
    }
}

/// Returns the row after them.
pub fn draw_sentences(sentences: &[String], canvas: &mut Canvas) -> usize {
    sentences.iter().fold(0, |y, sentence| canvas.paragraph(y, Style::Strong, sentence))
}
