//! All that the screen shows. Messages and keys change it, and the views draw it.

use std::sync::Arc;

use super::games::ShownGame;
use super::head_to_head::{Matchup, Opponent, OwnChoice, TeamRow};
use super::menu::Form;
use super::pager::Pager;
use super::slide::Slide;
use super::standings::{Standings, Totals};
use super::terminal::Style;
use crate::protocol::RoomCode;
use crate::room::Stage;
use crate::session::Command;

/// How others reach this server, for a lobby to show.
#[derive(Clone, Debug, Default)]
pub struct Directions {
    /// What to type in a shell. There is nothing if others can connect only with a browser.
    pub connect: Option<String>,
    pub url: Option<String>,
    /// Whether other machines can connect.
    pub is_shared: bool,
}

#[derive(Default)]
pub struct Model {
    pub directions: Arc<Directions>,
    pub focus: Focus,
    /// A form or a pager that covers the focused view.
    pub overlay: Option<Overlay>,
    pub solo: Option<ShownGame>,
    /// The code that the solo game is kept under.
    pub solo_code: Option<String>,
    pub is_graded: bool,
    /// Moves go to the game in the room, and not to the solo game, whichever is on show.
    pub plays_in_room: bool,
    pub room: Option<ShownRoom>,
    /// The latest news or refusal. It stays until the next line is typed.
    pub notice: Option<(Style, String)>,
    /// A command that would lose something unfinished, and is waiting for the player to confirm it.
    pub unconfirmed: Option<Command>,
    /// The terminal sends each key as it is pressed.
    pub has_keys: bool,
    /// The menu's item that the arrow keys have reached.
    pub selected: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Menu,
    Solo,
    Room,
    /// The player's own game, after its round.
    RoomGame,
}

pub enum Overlay {
    Form(Form),
    Pager(Pager),
}

#[derive(Default)]
pub struct ShownRoom {
    pub code: Option<RoomCode>,
    pub host_code: Option<String>,
    pub seat_code: Option<String>,
    pub is_host: bool,
    pub standings: Option<Standings>,
    pub totals: Totals,
    pub teams: Vec<TeamRow>,
    /// The title pairs of a knockout, round by round up to the final.
    pub bracket: Vec<Matchup>,
    pub opponent: Option<Opponent>,
    /// Only a host or a watcher is shown the slides.
    pub slide: Option<Box<Slide>>,
    pub choice: OwnChoice,
    /// How the player's pair came out, in words.
    pub verdict: Option<String>,
    /// The player's game, and its round if that is known.
    pub game: Option<(ShownGame, Option<usize>)>,
}

impl ShownRoom {
    /// The room's code in groups, which are easier to read out and to copy.
    pub fn grouped_code(&self, separator: &str) -> String {
        self.code.map(|code| code.grouped(separator)).unwrap_or_default()
    }

    pub fn is_seated(&self) -> bool {
        self.standings.as_ref().is_some_and(|it| it.own().is_some())
    }

    pub fn shows_slides(&self) -> bool {
        self.is_host || !self.is_seated()
    }

    pub fn current_opponent(&self) -> Option<&Opponent> {
        self.opponent.as_ref().filter(|it| {
            self.standings.as_ref().is_some_and(|standings| standings.round == it.round)
        })
    }

    /// The player's game in the latest round.
    pub fn current_game(&self) -> Option<&ShownGame> {
        let ((game, round), standings) = self.game.as_ref().zip(self.standings.as_ref())?;
        round.is_none_or(|round| round == standings.round).then_some(game)
    }
}

impl Model {
    pub fn tell(&mut self, style: Style, text: impl Into<String>) {
        // Do not replace a question that is waiting for a yes or no.
        if self.unconfirmed.is_none() {
            self.notice = Some((style, text.into())).filter(|(_, text)| !text.is_empty());
        }
    }

    /// About how many bytes its lists take.
    pub fn memory(&self) -> usize {
        const ROW_SIZE: usize = 160;
        let in_room = self.room.as_ref().map_or(0, |room| {
            let standings = room.standings.as_ref().map_or(0, |it| it.rows.len());
            standings + room.totals.rows.len() + room.bracket.len()
        });
        match &self.overlay {
            Some(Overlay::Pager(pager)) => ROW_SIZE * in_room + pager.memory,
            _ => ROW_SIZE * in_room,
        }
    }

    pub fn show(&mut self, focus: Focus) {
        (self.focus, self.overlay) = (focus, None);
    }

    /// The player's game in the room if `is_in_room`, and otherwise their solo game.
    pub fn game_mut(&mut self, is_in_room: bool) -> Option<&mut ShownGame> {
        match is_in_room {
            true => Some(&mut self.room.as_mut()?.game.as_mut()?.0),
            false => self.solo.as_mut(),
        }
    }

    /// The solo game, if it is unfinished and has moves that the player might not want to lose.
    pub fn unfinished_solo(&self) -> Option<&ShownGame> {
        self.solo.as_ref().filter(|game| game.is_playing() && game.has_moves && !self.is_graded)
    }

    /// The room, unless it has closed.
    pub fn live_room(&self) -> Option<(&ShownRoom, &Standings)> {
        self.shown_room().filter(|(_, standings)| standings.stage != Stage::Closed)
    }

    /// The room, once its standings have come.
    pub fn shown_room(&self) -> Option<(&ShownRoom, &Standings)> {
        self.room.as_ref().and_then(|room| Some((room, room.standings.as_ref()?)))
    }

    pub fn leave_room(&mut self) {
        self.room = None;
        if matches!(self.focus, Focus::Room | Focus::RoomGame) {
            self.show(Focus::Menu);
        }
    }
}
