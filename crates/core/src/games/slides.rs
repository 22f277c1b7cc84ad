//! What the coach has to show a class about a round that has ended.

/// One thing to show: a few sentences, and perhaps a picture in the game's own fields.
#[derive(Clone, Debug)]
pub struct Slide<F> {
    pub sentences: Vec<String>,
    pub figure: Option<F>,
}

impl<F> Slide<F> {
    pub fn map<G>(self, wrap: fn(F) -> G) -> Slide<G> {
        Slide { sentences: self.sentences, figure: self.figure.map(wrap) }
    }
}

/// Where a class's games have an example of their most common mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The index of the game.
    pub game: usize,
    /// The index of that game's slide which shows the move, but not yet what was wrong with it.
    pub slide: usize,
}

/// How many of a class did something, as the subject of a sentence.
pub fn of_you(players: usize) -> String {
    match players {
        0 => "None of you".into(),
        1 => "One of you".into(),
        _ => format!("{players} of you"),
    }
}
