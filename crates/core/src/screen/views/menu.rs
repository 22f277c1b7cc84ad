//! The menu and its questions.

use crate::screen::menu::{self, Form};
use crate::screen::terminal::{Canvas, LARGE_ROWS, Style};

const WIDTH: usize = 58;

pub fn draw(selected: Option<usize>, canvas: &mut Canvas) {
    let items = menu::items();
    let spare = canvas.height.saturating_sub(items.len() + 2);
    let scale = (spare / LARGE_ROWS).min(if canvas.height > 30 { 2 } else { 1 });
    let top = spare.saturating_sub(scale * LARGE_ROWS) / 2;
    let top = top + canvas.large(top, scale, Style::Heading, "Bullpen") + 1;
    let mut list = canvas.middle(WIDTH);
    for (index, item) in items.iter().enumerate() {
        let (y, is_selected) = (top + index, selected == Some(index));
        list.put(
            0,
            y,
            Style::Heading,
            format_args!("{} {}", if is_selected { '>' } else { ' ' }, index + 1),
        );
        list.put(5, y, if is_selected { Style::Selected } else { Style::Strong }, item.label);
        list.put(19, y, Style::Plain, item.about);
    }
}

pub fn draw_form(form: &Form, canvas: &mut Canvas) {
    let mut canvas = canvas.middle(WIDTH);
    canvas.put(0, 2, Style::Heading, form.title);
    let mut y = 4;
    for (question, answer) in form.answered() {
        let x = canvas.put(0, y, Style::Faint, question.text());
        canvas.put(x + 1, y, Style::Plain, answer);
        y += 2;
    }
    let Some(question) = form.question() else { return };
    canvas.put(0, y, Style::Strong, question.text());
    for (label, number) in form.labels().zip(1..) {
        canvas.put(2, y + 1 + number, Style::Heading, number);
        canvas.put(5, y + 1 + number, Style::Plain, label);
    }
}
