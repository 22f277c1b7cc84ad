//! Sudoku: the grid, with a mark for each kind of cell, and a cursor for the arrow keys.

use itertools::Itertools;

use super::board::{Board, Press, Update};
use crate::games::sudoku::messages::{Description, EntryFields, Intro, Reply};
use crate::games::sudoku::{self, Cell, Cells, Digit, Digits, Entry, Level, Move};
use crate::games::{self, Action, GameReply, Solution};
use crate::protocol::{Direction, Key, count};
use crate::screen::terminal::{Canvas, SUPERSCRIPTS, Style};

const CELL_WIDTH: usize = 5;
/// A cell's width on a terminal that is too narrow for `CELL_WIDTH`.
const NARROW_CELL_WIDTH: usize = 3;
/// The grid's height: a row of column numbers, nine rows of cells and four rules.
const HEIGHT: usize = 14;
const COST: &str = "CHECK and HINT cost a point for each wrong cell.";

#[derive(Debug)]
pub struct Grid {
    givens: sudoku::Grid,
    digits: sudoku::Grid,
    solution: Option<sudoku::Grid>,
    notes: Vec<(Cell, Digits)>,
    /// The cells that a check or a hint found wrong.
    wrong: Cells,
    hinted: Option<Entry>,
    /// Whether the player has been told what a check or a hint costs.
    knows_cost: bool,
    level: Level,
    score: i64,
    cursor: Option<Cell>,
    /// Whether a digit key toggles a note instead of making an entry.
    takes_notes: bool,
}

impl Grid {
    pub fn started(intro: &Intro) -> Self {
        Self::new(intro.grid, intro.heading.level)
    }

    pub fn described(description: &Description) -> Self {
        let mut board = Self::new(*description.givens, description.heading.level);
        board.describe(description);
        board
    }

    fn new(givens: sudoku::Grid, level: Level) -> Self {
        Self {
            givens,
            digits: givens,
            solution: None,
            notes: Vec::new(),
            wrong: Cells::default(),
            hinted: None,
            knows_cost: false,
            level,
            score: 0,
            cursor: None,
            takes_notes: false,
        }
    }

    fn describe(&mut self, description: &Description) {
        self.digits = *description.grid;
        self.notes.clone_from(&description.notes.0);
        self.wrong = description.wrong.0;
        self.score = description.score;
    }

    fn notes_in(&self, cell: Cell) -> Digits {
        self.notes.iter().find(|note| note.0 == cell).map(|note| note.1).unwrap_or_default()
    }

    /// Whether a cell's digit is repeated in its row, column or box. Showing this gives nothing
    /// away.
    fn clashes(&self, cell: Cell) -> bool {
        cell.peers().iter().any(|peer| self.digits[peer] == self.digits[cell])
    }

    /// A cell's style, and its text in at most `room` columns.
    fn look(&self, cell: Cell, room: usize) -> (Style, String) {
        let answer = self.solution.and_then(|solution| solution[cell]);
        match self.digits[cell] {
            Some(digit) if self.givens[cell].is_some() => (Style::Strong, digit.to_string()),
            _ if let Some(answer) = answer.filter(|_| answer != self.digits[cell]) => {
                (Style::Gold, format!("<{answer}>"))
            }
            Some(digit) if self.wrong.has(cell) => (Style::Bad, format!("!{digit}!")),
            Some(digit) if self.clashes(cell) => (Style::Gold, format!("*{digit}*")),
            Some(digit) => (Style::Accent, format!("({digit})")),
            None if self.hinted.is_some_and(|it| it.cell == cell) => (Style::Good, "?".into()),
            None => {
                let notes = self.notes_in(cell);
                let small = notes.iter().map(|digit| SUPERSCRIPTS[digit.index()]);
                let shown: String = match notes.len() < room {
                    true => small.collect(),
                    false => small.take(room - 2).chain(['⁺']).collect(),
                };
                (if notes.is_empty() { Style::Faint } else { Style::Plain }, format!("·{shown}"))
            }
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, cell: Cell, is_selected: bool) {
        let has_brackets = is_selected && canvas.width == CELL_WIDTH;
        let (style, text) =
            self.look(cell, if has_brackets { CELL_WIDTH - 2 } else { canvas.width });
        match (has_brackets, is_selected) {
            (true, _) => canvas.center(0, Style::Selected, &format!("[{text:^3}]")),
            (_, true) => canvas.center(0, Style::Selected, &format!("{text:^3}")),
            _ => canvas.center(0, style, &text),
        }
    }

    fn step(&self, direction: Direction) -> Option<Cell> {
        let Some(cell) = self.cursor else {
            return self.hinted.map(|it| it.cell).or(self.digits.empty().first());
        };
        let (down, right) = match direction {
            Direction::Up => (8, 0),
            Direction::Down => (1, 0),
            Direction::Right => (0, 1),
            Direction::Left => (0, 8),
        };
        let moved = |from: Digit, by| Digit::all().cycle().nth(from.index() + by);
        Some(Cell::new(moved(cell.row(), down)?, moved(cell.column(), right)?))
    }
}

impl Board for Grid {
    fn update(&mut self, reply: &GameReply) -> Update {
        let reply = match reply {
            GameReply::Sudoku(reply) => reply,
            GameReply::Game(recap) if let games::Description::Sudoku(it) = &recap.description => {
                self.describe(it);
                return Update::Shown;
            }
            _ => return Update::NotShown,
        };
        match reply {
            Reply::Results(_) | Reply::Review(_) => return Update::NotShown,
            Reply::Board { description, .. } => {
                self.describe(description);
                return Update::Shown;
            }
            Reply::Hint(hint) => {
                let EntryFields { row, column, digit } = hint.entry;
                let cell = row.zip(column).map(|(row, column)| Cell::new(row, column));
                self.hinted = cell.zip(digit).map(|(cell, digit)| Entry { cell, digit });
                // While the cursor shows, a digit goes into its cell and not to the prompt.
                self.cursor = self.cursor.map(|cursor| cell.unwrap_or(cursor));
                self.takes_notes = false;
            }
            Reply::Lost { solution: Some(solution), .. } => {
                (self.solution, self.hinted) = (Some(**solution), None)
            }
            _ => self.hinted = None,
        }
        Update::NeedsDescription
    }

    fn reveal(&mut self, answer: &Solution) {
        if let Solution::Sudoku(answer) = answer {
            self.solution = Some(*answer.solution);
        }
    }

    fn width(&self) -> usize {
        2 + 9 * CELL_WIDTH + 4
    }

    fn draw(&self, canvas: &mut Canvas, is_playing: bool) {
        let cell_width = if canvas.width >= self.width() { CELL_WIDTH } else { NARROW_CELL_WIDTH };
        // A tall terminal gets an empty row between two rows of a box.
        let pitch = if canvas.height >= HEIGHT + 8 { 2 } else { 1 };
        let (box_width, box_height) = (3 * cell_width + 1, 2 * pitch + 2);
        let x_of = |it: Digit| 3 + it.index() / 3 * box_width + it.index() % 3 * cell_width;
        let y_of = |it: Digit| 2 + it.index() / 3 * box_height + it.index() % 3 * pitch;
        let cursor = self.cursor.filter(|_| is_playing);
        for number in Digit::all() {
            let style = |has_cursor| if has_cursor { Style::Heading } else { Style::Faint };
            let x = x_of(number) + cell_width / 2;
            canvas.put(x, 0, style(cursor.map(Cell::column) == Some(number)), number);
            canvas.put(0, y_of(number), style(cursor.map(Cell::row) == Some(number)), number);
        }
        let (line, bottom) = ("─".repeat(3 * cell_width), 1 + 3 * box_height);
        for y in 1..=bottom {
            let [left, between, right] = match y {
                1 => ['┌', '┬', '┐'],
                _ if y == bottom => ['└', '┴', '┘'],
                _ if (y - 1) % box_height == 0 => ['├', '┼', '┤'],
                _ => {
                    (0..4).for_each(|edge| {
                        _ = canvas.put(2 + edge * box_width, y, Style::Faint, '│')
                    });
                    continue;
                }
            };
            canvas.put(
                2,
                y,
                Style::Faint,
                format_args!("{left}{line}{between}{line}{between}{line}{right}"),
            );
        }
        for cell in Cell::all() {
            let mut place = canvas.part(x_of(cell.column()), y_of(cell.row()), cell_width, 1);
            self.draw_cell(&mut place, cell, cursor == Some(cell));
        }
        let mut x = 2;
        for (style, mark) in [
            (Style::Strong, "8 given"),
            (Style::Accent, "(8) yours"),
            (Style::Plain, "·⁸ note"),
            (Style::Gold, if self.solution.is_some() { "<8> answer" } else { "*8* clash" }),
            (Style::Bad, "!8! wrong"),
        ] {
            x = canvas.put(x, bottom + 1, style, mark) + 1;
        }
        let Self { level, score, .. } = self;
        let (style, state) = match self.digits.empty().len() {
            0 if self.digits.is_solved() => (Style::Good, "Solved!".into()),
            empty => (Style::Strong, format!("{empty} empty")),
        };
        canvas.put(2, bottom + 2, style, format_args!("{state} · score {score} · {level}"));
    }

    fn draw_key(&self, canvas: &mut Canvas) {
        let rule = "Fill each row, column and box with 1 to 9.";
        let mut y = canvas.paragraph(0, Style::Plain, rule) + 1;
        let entry = match self.cursor {
            Some(_) if self.takes_notes => {
                [("1-9", "switches a note"), ("Enter", "hides the cursor")]
            }
            Some(_) => [("1-9", "fills the cell"), ("Enter", "hides the cursor")],
            None => [("257", "puts a 7 in row 2,"), ("   ", "column 5")],
        };
        for (command, meaning) in [
            entry[0],
            entry[1],
            ("ERASE 25", "empties it"),
            ("NOTE 25 137", "makes notes"),
            ("UNDO", "takes it back"),
        ] {
            let x = canvas.put(0, y, Style::Heading, command);
            canvas.put(x + 1, y, Style::Plain, meaning);
            y += 1;
        }
        y = canvas.paragraph(y, Style::Plain, COST);
        if !self.notes.is_empty() {
            let notes =
                self.notes.iter().map(|(cell, digits)| format!("{}:{digits}", cell.label()));
            canvas.paragraph(y + 1, Style::Faint, &format!("Notes: {}", notes.format(", ")));
        }
    }

    fn instructions(&self, has_keys: bool) -> String {
        match (self.cursor, self.takes_notes) {
            (Some(_), true) => "1-9 switches a note, Tab goes back to entries.".into(),
            (Some(_), false) => "1-9 fills, Backspace erases, Tab makes notes.".into(),
            _ if has_keys => "Use the arrow keys, or type an entry such as 257.".into(),
            _ => "Type row, column and digit, such as 257.".into(),
        }
    }

    fn warn_of_cost(&mut self, action: &Action) -> Option<String> {
        let is_charged = matches!(action, Action::Hint | Action::Named("CHECK", _));
        if !is_charged || self.digits == self.givens {
            return None;
        }
        match (std::mem::replace(&mut self.knows_cost, true), self.wrong.len()) {
            (true, 0) => None,
            (false, 0) => Some(format!("{COST} Go on?")),
            (_, marked) => Some(format!(
                "{COST} The {} marked with ! would be charged again. Go on?",
                count(marked, "cell", "cells")
            )),
        }
    }

    fn hint_instructions(&self) -> Option<String> {
        let Entry { cell, digit } = self.hinted.filter(|it| Some(it.cell) == self.cursor)?;
        Some(match self.digits[cell] {
            Some(_) => "The cursor is on the wrong entry. Press Backspace.".into(),
            None => format!("The cursor is on that cell. Press {digit}."),
        })
    }

    fn press(&mut self, key: Key) -> Press {
        match (key, self.cursor) {
            (Key::Arrow(direction), _) => self.cursor = self.step(direction),
            // Enter hides the cursor, so that digits go to the prompt again.
            (Key::Enter, Some(_)) => self.cursor = None,
            (Key::Tab, Some(_)) => self.takes_notes ^= true,
            (Key::Backspace | Key::Delete | Key::Character('0' | '.'), Some(cell)) => {
                return Press::Move(games::Move::Sudoku(Move::Erase(cell)));
            }
            (Key::Character(c), Some(cell)) if let Some(digit) = Digit::from_char(c) => {
                let (notes, one) = (self.notes_in(cell), Digits::of(digit));
                return Press::Move(games::Move::Sudoku(match self.takes_notes {
                    true => Move::Note(cell, (notes | one) - (notes & one)),
                    false => Move::Put(Entry { cell, digit }),
                }));
            }
            _ => return Press::Ignored,
        }
        Press::Used
    }
}

pub fn draw_outline(outline: &str, canvas: &mut Canvas) {
    let scale = if canvas.height >= 22 { 2 } else { 1 };
    let mut grid = canvas.middle(30 * scale);
    for (cell, mark) in Cell::all().zip(outline.chars()) {
        let place = |it: Digit| it.index() * scale + it.index() / 3;
        let (style, text) = match mark {
            '#' => (Style::Faint, "░░"),
            'o' => (Style::Accent, "██"),
            _ => (Style::Faint, "· "),
        };
        grid.put(3 * place(cell.column()), place(cell.row()), style, text);
    }
}
