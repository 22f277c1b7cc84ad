//! The slides with which a class goes over a round, and the job of making them.

use super::{Round, SeatId};
use crate::games::{Figure, Game, Slide, State, of_you};
use crate::message::WallView;
use crate::protocol::{ErrorCode, Name, Refusal, RoomCode, count};

/// What the host wants to go over. `Player` is a name until the room has found its seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject<Player = Name> {
    Summary,
    Best,
    Mistake,
    Game(Player),
}

/// Slides that a room has allowed. Making them takes the coach's searches, so a worker does it.
#[derive(Clone, Debug)]
pub struct DeckRequest {
    pub room: RoomCode,
    pub round: u32,
    /// The round, if the room still has its games. If not, the server replays the journal.
    pub games: Option<Round>,
    pub(super) subject: Subject<SeatId>,
    /// The people who played the round and have not been removed, best first.
    pub(super) players: Vec<SeatId>,
}

#[derive(Debug)]
pub struct Deck {
    pub(super) round: u32,
    pub(super) view: WallView,
    /// Whose game the slides show.
    pub(super) seat: Option<SeatId>,
    /// There is at least one.
    pub(super) slides: Vec<Slide<Figure>>,
    /// The index of the slide to begin with.
    pub(super) first: usize,
    pub(super) has_games: bool,
    pub(super) has_best: bool,
    pub(super) has_mistake: bool,
}

/// The slides follow from these three fields.
impl PartialEq for Deck {
    fn eq(&self, other: &Self) -> bool {
        (self.round, self.view, self.seat) == (other.round, other.view, other.seat)
    }
}

impl DeckRequest {
    /// `round` must have all its games.
    pub fn make(&self, round: &Round) -> Result<Deck, Refusal> {
        let played = |seat| round.entrant(seat).filter(|it| it.is_present()).map(|it| &it.game);
        let (seats, games): (Vec<_>, Vec<_>) =
            self.players.iter().filter_map(|&seat| Some((seat, played(seat)?))).unzip();
        let (mut summary, mistake) = round.puzzle.summarize(&games);
        summary.sentences.insert(0, solvers_sentence(&games));
        let has_games = round.puzzle.kind().has_slides();
        let best = games.iter().position(|it| has_games && it.state() == State::Won);

        let lacks = |what: &str| ErrorCode::NoGame.because(format!("Round {} {what}.", self.round));
        let (view, seat, first) = match self.subject {
            Subject::Summary => (WallView::Summary, None, 0),
            _ if !has_games => return Err(lacks("is of a game that has only a summary")),
            Subject::Best => {
                let best =
                    best.ok_or_else(|| lacks("has no best game, because nobody solved it"))?;
                (WallView::Best, Some(seats[best]), 0)
            }
            Subject::Mistake => {
                let mistake = mistake.ok_or_else(|| lacks("has no typical mistake"))?;
                (WallView::Mistake, Some(seats[mistake.game]), mistake.slide)
            }
            Subject::Game(seat) => (WallView::Game, Some(seat), 0),
        };
        let slides = seat.map_or(vec![summary], |it| played(it).map_or(Vec::new(), Game::slides));
        if slides.is_empty() {
            return Err(lacks("has no move by that player"));
        }
        let (has_best, has_mistake) = (best.is_some(), mistake.is_some());
        Ok(Deck { round: self.round, view, seat, slides, first, has_games, has_best, has_mistake })
    }
}

fn solvers_sentence(games: &[&Game]) -> String {
    let solvers = games.iter().filter(|it| it.state() == State::Won).count();
    format!("{} solved it, out of {}.", of_you(solvers), count(games.len(), "player", "players"))
}
