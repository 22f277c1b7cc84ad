//! What each reply and event changes on the screen.

use super::games::{ShownGame, Update};
use super::head_to_head::{Matchup, Opponent, OwnChoice, TeamRow};
use super::model::{Focus, Overlay, ShownRoom};
use super::pager::Pager;
use super::requests::{Origin, Sent};
use super::standings::{Standings, Totals};
use super::terminal::Style;
use super::views;
use super::wording::{confirmation, spaced};
use super::{Screen, Staleness};
use crate::games::Action;
use crate::protocol::{Fields, Message, Status, Token};
use crate::room::{Presence, RoomRequest};
use crate::session::{Command, Session};

impl Screen {
    /// Takes the messages that the session has been given since the last call.
    pub fn read_messages(&mut self, session: &mut Session) {
        let Some(captured) = &mut session.output().captured else { return };
        for message in std::mem::take(captured) {
            // The rest are asked for every second, and most seconds they say the same.
            if !matches!(message.word(), "standings" | "opponent" | "bracket")
                || message.status() == Status::Err
            {
                self.staleness = Staleness::All;
            }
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
        // The line above the prompt says why a round is paused.
        self.model.tell(
            Style::Bad,
            if refusal.word() == "paused" { "That did not count.".into() } else { prose },
        );
    }

    fn take_reply(&mut self, reply: &Message, sent: Sent, session: &Session) {
        if sent.origin == Origin::Player {
            (self.model.overlay, self.staleness) = (None, Staleness::All);
        }
        match (reply.word(), sent.origin) {
            _ if sent.is_for_game => {
                self.take_game_reply(reply, sent.origin, session.plays_in_room())
            }
            ("standings", Origin::Screen) => self.take_standings(reply),
            ("totals" | "teams" | "bracket" | "opponent" | "settings", Origin::Screen)
            | ("secret", _) => {
                self.take_detail(reply);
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
            ("countdown" | "round" | "paused" | "continued" | "ended" | "closed", _) => {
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
        let summary = if pager.is_some() { reply.prose().into() } else { confirmation(reply) };
        self.model.overlay = pager.map(Overlay::Pager);
        self.model.tell(Style::Plain, summary);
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
                None => self.begin_solo(reply, self.model.solo_code.clone()),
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
        let Some((room, standings)) = self.model.room.as_mut().zip(Standings::read(message)) else {
            return;
        };
        if let Some((_, round @ None)) = &mut room.game {
            *round = Some(standings.round);
        }
        let mut earlier = room.standings.take();
        let has_ticked = earlier.as_mut().is_some_and(|it| {
            std::mem::replace(&mut it.seconds, standings.seconds) != standings.seconds
        });
        let has_changed = earlier.as_ref() != Some(&standings);
        let has_new_role = earlier.is_none_or(|it| it.stage != standings.stage);
        (room.code, room.standings) = (message.word_in("room").into(), Some(standings));
        let has_large_clock = room.current_game().is_none();
        self.staleness = self.staleness.max(match (has_changed, has_ticked) {
            (true, _) => Staleness::All,
            (_, true) if has_large_clock => Staleness::All,
            (_, true) => Staleness::Clock,
            _ => Staleness::Fresh,
        });
        self.ask_for_details(has_changed);
        if has_new_role
            && message.rows().count()
                < self.rows_wanted().min(message.count("players").unwrap_or(0))
        {
            self.refresh();
        }
    }

    /// Asks for whatever else the view of these standings shows.
    fn ask_for_details(&mut self, has_changed: bool) {
        let Some((room, standings)) = self.model.live_room() else { return };
        let is_playing = standings.is_in_round() && room.current_game().is_some();
        let has_opponent = standings.own().is_some_and(|own| {
            own.has_opponent || standings.is_duel && own.rank <= standings.dealt
        });
        let is_overview = !is_playing && standings.round > 0;
        let rows = self.rows_wanted();
        let wanted = [
            (
                has_changed && standings.has_results() && standings.has_match_table(),
                RoomRequest::Totals(Some(rows)),
            ),
            (has_changed && is_overview && standings.has_teams, RoomRequest::Teams),
            (
                is_overview && standings.is_knockout && (has_changed || standings.is_in_round()),
                RoomRequest::Bracket(Some(2 * rows)),
            ),
            (standings.is_in_round() && has_opponent, RoomRequest::Opponent),
        ];
        for (_, request) in wanted.into_iter().filter(|it| it.0) {
            self.requests.ask(Command::Room(request));
        }
    }

    fn take_detail(&mut self, reply: &Message) {
        let rows = self.rows_wanted();
        let Some(room) = &mut self.model.room else { return };
        let has_changed = match reply.word() {
            "totals" => replace(&mut room.totals, Totals::read(reply, rows)),
            "teams" => replace(
                &mut room.teams,
                reply.rows().filter_map(|row| TeamRow::read(&row)).collect(),
            ),
            "bracket" => {
                replace(&mut room.bracket, reply.rows().map(|row| Matchup::read(&row)).collect())
            }
            "opponent" => replace(&mut room.opponent, Some(Opponent::read(reply))),
            "secret" => replace(&mut room.choice.code, reply.text("code")),
            _ => {
                room.host_code = room.host_code.take().or(room.seat_code.take());
                replace(&mut room.is_host, true)
            }
        };
        if has_changed {
            self.staleness = Staleness::All;
        }
    }

    fn take_event(&mut self, event: &Message, session: &Session) {
        let prose = spaced(event.prose());
        match event.word() {
            // These lack the player's own row, and have more rows than the screen shows.
            "standings" | "solved" | "joined" => return,
            "choose" | "unpaired" => {
                self.model.room.iter_mut().for_each(|room| {
                    (room.game, room.verdict) = (None, None);
                    room.choice =
                        OwnChoice { digits: event.count("digits").unwrap_or(0), code: None };
                });
                (self.model.unconfirmed, self.model.notice) = (None, None);
                self.model.show(Focus::Room);
            }
            "decided" => {
                self.model.room.iter_mut().for_each(|room| room.verdict = Some(prose.clone()))
            }
            "team" | "waiting" | "notice" | "offer" => self.model.tell(Style::Gold, event.prose()),
            "start" => self.start_round(event, session),
            "countdown" if session.plays_in_room() => self.model.show(Focus::Room),
            "finish" => {
                let verdict = Some(prose).filter(|_| event.field("outcome").is_some());
                self.model.room.iter_mut().for_each(|room| room.verdict = verdict.clone());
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
            "rematch" => self.model.tell(
                Style::Gold,
                format!("{} wants to play again.", spaced(event.word_in("name"))),
            ),
            "host-left" => self.model.tell(Style::Gold, prose),
            "continued" => self.model.tell(Style::Plain, ""),
            _ => {}
        }
        self.refresh();
    }

    fn start_round(&mut self, event: &Message, session: &Session) {
        let Some(room) = &mut self.model.room else { return };
        (room.game, room.verdict) = (None, None);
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
        // The host's code still fetches the results.
        let host_code =
            self.model.room.as_ref().and_then(|room| Token::read(room.host_code.as_ref()?));
        if host_code.is_some() {
            self.requests.ask(Command::Resume(host_code));
        }
        let has_results =
            |room: &&mut ShownRoom| room.standings.as_ref().is_some_and(Standings::has_results);
        match self.model.room.as_mut().filter(has_results) {
            Some(room) => room.is_closed = true,
            None => self.model.leave_room(),
        }
        self.model.tell(Style::Gold, why);
    }
}

/// Returns whether that changed it.
fn replace<T: PartialEq>(place: &mut T, value: T) -> bool {
    let has_changed = *place != value;
    *place = value;
    has_changed
}
