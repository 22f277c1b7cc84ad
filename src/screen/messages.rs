//! What each reply and event changes on the screen.

use super::Screen;
use super::games::{ShownGame, Update};
use super::model::{Focus, Overlay, ShownRoom};
use super::pager::Pager;
use super::requests::{Origin, Sent};
use super::standings::{Standings, Totals};
use super::terminal::Style;
use super::views;
use super::wording::spaced;
use crate::games::Action;
use crate::protocol::{Fields, Message, Status};
use crate::room::{Presence, RoomRequest};
use crate::session::{Command, Session};

impl Screen {
    /// Takes the messages that the session has been given since the last call.
    pub fn read_messages(&mut self, session: &mut Session) {
        let Some(captured) = &mut session.output().captured else { return };
        for message in std::mem::take(captured) {
            self.is_stale = true;
            match (
                message.status(),
                (!message.is_event()).then(|| self.requests.answered()).flatten(),
            ) {
                (Status::Ok, Some(sent)) => self.take_reply(&message, sent, session),
                (Status::Err, Some(Sent { origin: Origin::Player, .. })) => {
                    self.take_refusal(&message)
                }
                (Status::Event, _) => self.take_event(&message, session),
                _ => {}
            }
        }
    }

    fn take_refusal(&mut self, refusal: &Message) {
        let mut prose = refusal.prose().to_owned();
        if let Some(Overlay::Form(form)) = &mut self.model.overlay {
            form.retry(refusal.word());
            if let Some(free) = refusal.text("suggest") {
                prose =
                    format!("That name is taken. Try {}, or RESUME if it is yours.", spaced(&free));
            }
        }
        self.model.tell(Style::Bad, prose);
    }

    fn take_reply(&mut self, reply: &Message, sent: Sent, session: &Session) {
        if sent.origin == Origin::Player {
            self.model.overlay = None;
        }
        match (reply.word(), sent.origin) {
            _ if sent.is_for_game => {
                self.take_game_reply(reply, sent.origin, session.plays_in_room())
            }
            ("standings", Origin::Screen) => self.take_standings(reply),
            ("totals", Origin::Screen) => {
                let totals = Totals::read(reply, self.rows_wanted());
                self.model.room.iter_mut().for_each(|room| room.totals = totals.clone());
            }
            ("settings", Origin::Screen) => {
                self.model.room.iter_mut().for_each(|it| it.is_host = true)
            }
            ("kept", origin) => {
                self.model.solo_code = reply.text("resume");
                if origin == Origin::Player {
                    self.model
                        .tell(Style::Good, "Each move is saved. The code to return with is above.");
                }
            }
            ("started", _) => self.begin_solo(reply, None),
            ("resumed", _) if reply.field("room").is_none() => {
                self.begin_solo(reply, sent.resumed.map(|code| code.to_string()));
            }
            ("hosting" | "joined" | "watching" | "resumed", _) => self.enter_room(reply, sent),
            ("welcome", _) => {
                self.model.leave_room();
                self.model.is_graded = true;
                self.begin_solo(reply, None);
                self.show_reply(reply);
            }
            ("left", _) => self.lose_seat(session),
            ("color", _) => self.terminal.set_color(reply.word_in("color") == "on"),
            ("countdown" | "paused" | "continued" | "extended" | "ended" | "closed", _) => {
                self.model.show(Focus::Room);
                self.refresh();
            }
            _ => {
                self.show_reply(reply);
                self.refresh();
            }
        }
    }

    /// Shows a reply that has no view of its own.
    fn show_reply(&mut self, reply: &Message) {
        let pager = Pager::of(reply, views::body_size(self.terminal.size()).0);
        let summary = match (&pager, reply.prose()) {
            (Some(_), prose) => prose.into(),
            (None, prose) => format!("OK {} {} {prose}", reply.word(), reply.fields_text()),
        };
        self.model.overlay = pager.map(Overlay::Pager);
        self.model.tell(Style::Plain, summary.trim_end());
    }

    fn begin_solo(&mut self, reply: &Message, code: Option<String>) {
        (self.model.solo, self.model.solo_code) = (ShownGame::new(reply), code);
        self.model.show(if self.model.solo.is_some() { Focus::Solo } else { Focus::Menu });
        self.follow_solo();
    }

    /// Keeps a solo game from its first move, so that a dropped connection loses nothing.
    fn follow_solo(&mut self) {
        let Some(game) = self.model.solo.as_ref().filter(|_| !self.model.is_graded) else { return };
        if !game.is_playing() && game.board.shows_review() {
            self.requests.ask(Command::Play(Action::Review));
        } else if self.model.unfinished_solo().is_some() && self.model.solo_code.is_none() {
            self.requests.ask(Command::Keep);
        }
    }

    fn take_game_reply(&mut self, reply: &Message, origin: Origin, is_in_room: bool) {
        let Some(game) = self.model.game_mut(is_in_room) else {
            // This is the game that was in hand before `PLAY`.
            match self.model.room.as_mut().filter(|_| is_in_room) {
                Some(room) => room.game = ShownGame::new(reply).map(|game| (game, None)),
                None => self.begin_solo(reply, None),
            }
            return;
        };
        let (was_playing, update) = (game.is_playing(), game.update(reply));
        let has_ended = was_playing && !game.is_playing();
        game.has_moves |= update == Update::NeedsDescription;
        if update == Update::NeedsDescription {
            self.requests.ask(Command::Play(Action::Describe));
        }
        if origin == Origin::Screen {
            return;
        }
        self.model.show(match is_in_room {
            true if was_playing => Focus::Room,
            true => Focus::RoomGame,
            false => Focus::Solo,
        });
        match (update, reply.word()) {
            (Update::NotShown, _) => self.show_reply(reply),
            (_, "won" | "review" | "board") => {}
            (_, "lost") if !is_in_room => {}
            _ => self.model.tell(Style::Strong, reply.prose()),
        }
        match is_in_room {
            true if has_ended => self.refresh(),
            false if was_playing => self.follow_solo(),
            _ => {}
        }
    }

    fn enter_room(&mut self, reply: &Message, sent: Sent) {
        let code = reply.text("room").unwrap_or_default();
        self.model.room.take_if(|room| room.code != code || room.is_closed);
        let room =
            self.model.room.get_or_insert_with(|| ShownRoom { code, ..ShownRoom::default() });
        let resume = reply.text("resume").or(sent.resumed.map(|code| code.to_string()));
        if reply.word() == "hosting" || reply.flag("host") {
            (room.is_host, room.host_code) = (true, resume.clone());
        } else if resume.is_some() {
            room.seat_code = resume.clone();
        }
        if reply.field("outcome").is_some() {
            room.game = ShownGame::new(reply).map(|game| (game, reply.count("round")));
        }
        if let ("hosting", Some(code)) = (reply.word(), resume) {
            let text = format!(
                "To return as host: RESUME {code}. Note it, and keep it off the wall: Enter hides it."
            );
            self.model.tell(Style::Gold, text);
        }
        self.model.show(Focus::Room);
        self.refresh();
    }

    fn lose_seat(&mut self, session: &Session) {
        match self.model.room.as_mut().filter(|_| session.presence() != Presence::Outside) {
            Some(room) => (room.seat_code, room.game) = (None, None),
            None => self.model.leave_room(),
        }
        self.refresh();
    }

    fn take_standings(&mut self, message: &Message) {
        let (wanted, standings) = (self.rows_wanted(), Standings::read(message));
        let Some(room) = &mut self.model.room else { return };
        let has_changed = room.standings != standings;
        if has_changed
            && standings.as_ref().is_some_and(|it| it.has_results() && it.match_rounds > 1)
        {
            self.requests.ask(Command::Room(RoomRequest::Totals(Some(wanted))));
        }
        if let Some((_, round @ None)) = &mut room.game {
            *round = message.count("round");
        }
        (room.code, room.standings) = (message.word_in("room").into(), standings);
        if self.rows_wanted() > wanted {
            self.refresh();
        }
    }

    fn take_event(&mut self, event: &Message, session: &Session) {
        let prose = spaced(event.prose());
        match event.word() {
            // These lack the player's own row, and have more rows than the screen shows.
            "standings" | "solved" => return,
            "joined" if prose.is_empty() => return,
            "joined" | "waiting" | "notice" | "offer" => {
                self.model.tell(Style::Gold, event.prose())
            }
            "start" => self.start_round(event, session),
            "countdown" if session.plays_in_room() => self.model.show(Focus::Room),
            "finish" => {
                self.model.game_mut(true).into_iter().for_each(|game| _ = game.update(event));
                self.model.notice.take_if(|_| self.model.unconfirmed.is_none());
                if self.model.focus == Focus::RoomGame {
                    self.model.focus = Focus::Room;
                }
            }
            "kicked" => {
                self.lose_seat(session);
                self.model.tell(Style::Bad, prose);
            }
            "closed" => self.close_room(prose),
            "renamed" => {
                let name = spaced(event.word_in("name"));
                self.model.tell(Style::Gold, format!("The host has renamed you {name}."));
            }
            "left" if session.plays_in_room() => {
                self.model
                    .tell(Style::Gold, format!("{} has left.", spaced(event.word_in("name"))));
            }
            "rematch" | "host-left" => self.model.tell(Style::Gold, prose),
            "continued" => self.model.tell(Style::Plain, ""),
            _ => {}
        }
        self.refresh();
    }

    fn start_round(&mut self, event: &Message, session: &Session) {
        let Some(room) = &mut self.model.room else { return };
        room.game = None;
        if session.plays_in_room() {
            room.game = ShownGame::new(event).map(|game| (game, event.count("round")));
            self.model.unconfirmed = None;
            self.model.show(Focus::Room);
        }
        let opponent =
            event.text("opponent").map(|name| format!("Go! You play {}.", spaced(&name)));
        self.model.tell(Style::Good, opponent.unwrap_or_default());
    }

    /// Results stay on the screen, since the class may still be reading them.
    fn close_room(&mut self, why: String) {
        let has_results =
            |room: &&mut ShownRoom| room.standings.as_ref().is_some_and(Standings::has_results);
        match self.model.room.as_mut().filter(has_results) {
            Some(room) => room.is_closed = true,
            None => self.model.leave_room(),
        }
        self.model.tell(Style::Gold, why);
    }
}
