//! What each event changes on the screen.

use super::Screen;
use super::games::{ShownGame, digits_to_choose};
use super::head_to_head::OwnChoice;
use super::model::Focus;
use super::terminal::Style;
use super::wording::spaced;
use crate::message::{Closure, Event, Start};
use crate::protocol::{Maybe, Name, RoomCode, Token};
use crate::session::{Command, Session};

impl Screen {
    pub(super) fn take_event(&mut self, event: &Event, prose: &str, session: &Session) {
        let shown = |name: &Name| spaced(name.as_str());
        match event {
            // The screen polls for the standings instead. A standings event lacks the player's own
            // row, and has more rows than the screen shows.
            Event::Standings(_) | Event::Solved { .. } | Event::Joined { .. } => return,
            Event::Choose(choose) => self.await_game(digits_to_choose(&choose.setup)),
            Event::Unpaired { .. } => self.await_game(0),
            Event::Decided { .. } => {
                self.model.room.iter_mut().for_each(|room| room.verdict = Some(spaced(prose)))
            }
            Event::Voided { round } => {
                if let Some(room) = self.model.room.as_mut().filter(|_| round.is_some()) {
                    (room.game, room.verdict) = (None, None);
                }
                self.model.tell(Style::Gold, prose);
            }
            Event::Team { .. } | Event::Notice => self.model.tell(Style::Gold, prose),
            Event::Timeout { .. } => {
                self.model.game_mut(true).into_iter().for_each(|game| game.finish(&Maybe(None)));
                self.model.tell(Style::Bad, prose);
            }
            Event::Start(start) => self.start_round(Some(start)),
            Event::WatchedStart(_) => self.start_round(None),
            Event::Countdown { .. } if session.plays_in_room() => self.model.show(Focus::Room),
            Event::Finish(finish) => {
                let verdict = finish.pair.0.as_ref().map(|_| spaced(prose));
                self.model.room.iter_mut().for_each(|room| room.verdict = verdict.clone());
                self.model.game_mut(true).into_iter().for_each(|game| game.finish(&finish.answer));
                self.model.notice.take_if(|_| self.model.unconfirmed.is_none());
                if self.model.focus == Focus::RoomGame {
                    self.model.focus = Focus::Room;
                }
            }
            Event::Kicked { .. } => {
                self.lose_seat(session);
                self.model.tell(Style::Bad, spaced(prose));
            }
            Event::Closed { reason: Closure::Lesson, .. }
                if self.model.room.as_ref().is_some_and(|it| !it.is_host) =>
            {
                self.model.leave_room();
                self.model.tell(Style::Gold, prose);
            }
            Event::Closed { room, .. } => self.close_room(*room, spaced(prose)),
            Event::Renamed { name } => {
                self.model.tell(Style::Gold, format!("The host has renamed you {}.", shown(name)))
            }
            Event::Left { name, .. } if session.plays_in_room() => {
                self.model.tell(Style::Gold, format!("{} has left.", shown(name)))
            }
            Event::Rematch { name } if session.is_host() => {
                self.model.tell(Style::Gold, format!("{} wants to play again.", shown(name)))
            }
            Event::Continued(_) => self.model.tell(Style::Plain, ""),
            _ => {}
        }
        self.refresh();
    }

    /// Begins a round in which the player has no game yet, and may have a code of `digits` to choose.
    fn await_game(&mut self, digits: usize) {
        if let Some(room) = &mut self.model.room {
            (room.game, room.verdict, room.choice) = (None, None, OwnChoice { digits, code: None });
        }
        (self.model.unconfirmed, self.model.notice) = (None, None);
        self.model.show(Focus::Room);
    }

    /// A watcher is dealt no game, and so has no `start`.
    fn start_round(&mut self, start: Option<&Start>) {
        let Some(room) = &mut self.model.room else { return };
        room.verdict = None;
        room.game = start.map(|it| (ShownGame::started(&it.intro), Some(it.number.round as usize)));
        if start.is_some() {
            self.model.unconfirmed = None;
            self.model.show(Focus::Room);
        }
        let greeting = start.and_then(|it| match (&it.opponent, it.team) {
            (Some(Some(name)), _) => Some(format!("Go! You play {}.", spaced(name.as_str()))),
            (Some(None), _) => Some("You have no opponent, so this game is practice.".into()),
            (None, team) => team.map(|team| format!("Go! You play for the {}.", team.name())),
        });
        self.model.tell(Style::Good, greeting.unwrap_or_default());
    }

    /// A closed room has put everybody out. This goes back in for its results, since the class may
    /// still want to read them.
    fn close_room(&mut self, code: RoomCode, why: String) {
        let is_on_show = matches!(self.model.focus, Focus::Room | Focus::RoomGame);
        if let Some(room) = self.model.room.as_ref().filter(|_| is_on_show) {
            let read = |code: &Option<String>| Token::read(code.as_ref()?);
            self.requests.ask(match read(&room.host_code) {
                Some(host_code) => Command::Resume(Some(host_code)),
                None => Command::WatchClosed(code, read(&room.seat_code)),
            });
        }
        self.model.leave_room();
        self.model.tell(Style::Gold, why);
    }
}
