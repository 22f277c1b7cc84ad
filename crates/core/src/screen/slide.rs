//! The slide that is on the wall while a class goes over a round.

use super::games::{draw_figure, draw_sentences};
use super::terminal::{Canvas, Style};
use super::wording::spaced;
use crate::games::Figure;
use crate::message::{Message, Wall, WallView};

pub struct Slide {
    heading: String,
    sentences: Vec<String>,
    figure: Option<Figure>,
    step: Option<usize>,
    pub is_game: bool,
    /// What the host can type next.
    pub instructions: &'static str,
}

/// A figure changes only with the step or the sentences.
impl PartialEq for Slide {
    fn eq(&self, other: &Self) -> bool {
        (&self.heading, &self.sentences, self.step)
            == (&other.heading, &other.sentences, other.step)
    }
}

impl Slide {
    /// Returns `None` if no round is being gone over.
    pub fn read(wall: &Wall, message: &Message) -> Option<Self> {
        let is_game = wall.view? != WallView::Summary;
        let name = wall.name.as_ref().map(|it| format!(": {}", spaced(it.as_str())));
        Some(Self {
            heading: format!("{}{}", message.prose(), name.unwrap_or_default()),
            sentences: message.lines().to_vec(),
            figure: wall.figure.0.clone(),
            step: wall.step,
            is_game,
            instructions: match &wall.controls.0 {
                _ if is_game => {
                    "Press Enter for the next step. Or BACK, WALL name=on, WALL summary, WALL off."
                }
                Some(it) if it.has_games => {
                    "Type WALL best, WALL mistake, WALL game and a name, or WALL off."
                }
                _ => "Type WALL off to go back to the results.",
            },
        })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.center(0, Style::Heading, &self.heading);
        let mut body = canvas.below(2);
        match &self.figure {
            Some(figure) => draw_figure(figure, &self.sentences, &mut body),
            None => _ = draw_sentences(&self.sentences, &mut body.middle(64)),
        }
    }
}
