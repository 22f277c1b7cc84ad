//! Reads the session's messages, and says what each reply changes on the screen.

use super::games::{ReplyKind, ShownGame, Update, code_in};
use super::head_to_head::{Matchup, Opponent, TeamRow};
use super::help;
use super::model::{Focus, Overlay, ShownRoom};
use super::pager::Pager;
use super::requests::{Origin, Sent};
use super::slide::Slide;
use super::standings::{Standings, Totals};
use super::terminal::Style;
use super::views;
use super::wording::{confirmation, spaced};
use super::{Screen, Staleness};
use crate::games::{Action, GameReply};
use crate::message::{self, Event, Message, Payload, Reply};
use crate::protocol::{ErrorCode, ErrorWord, Fault, RoomCode, Switch};
use crate::room::{BracketPart, Presence, RoomRequest};
use crate::session::{Command, Session};

impl Screen {
    /// Takes the messages that the session has been given since the last call.
    pub fn read_messages(&mut self, session: &mut Session) {
        self.model.plays_in_room = session.plays_in_room();
        let Some(captured) = &mut session.output().captured else { return };
        for message in std::mem::take(captured) {
            // These are asked for every second, and most seconds they say the same.
            let is_routine = matches!(
                message.payload,
                Payload::Ok(
                    Reply::Standings(_) | Reply::Opponent(_) | Reply::Bracket(_) | Reply::Wall(_)
                ) | Payload::Event(Event::Standings(_))
            );
            if !is_routine {
                self.staleness = Staleness::All;
            }
            let sent = (!message.is_event()).then(|| self.requests.answered()).flatten();
            match (&message.payload, sent) {
                (Payload::Ok(_), Some(sent)) if sent.origin == Origin::Pager => {
                    self.update_pager(&message, sent)
                }
                (Payload::Ok(reply), Some(sent)) => self.take_reply(reply, &message, sent, session),
                (Payload::Err(fault), Some(sent)) => {
                    self.take_refusal(fault, message.prose(), sent)
                }
                (Payload::Event(event), _) => self.take_event(event, message.prose(), session),
                _ => {}
            }
        }
    }

    fn take_refusal(&mut self, fault: &Fault, prose: &str, sent: Sent) {
        let is = |code| fault.word == ErrorWord::Shared(code);
        // A token looks like a resume code. Logging in would leave a room, so it is not tried in one.
        let may_be_token = is(ErrorCode::BadResume)
            && fault.reason.is_none()
            && sent.resumed.is_some()
            && self.model.live_room().is_none();
        let is_after_match = is(ErrorCode::NoGame)
            && sent.is_for_game
            && self.model.plays_in_room
            && self.model.live_room().is_some_and(|(_, it)| it.is_final() && it.own().is_some());
        let mut prose = match sent.origin {
            Origin::Screen | Origin::Pager => return,
            // The room's view says that the match is over, and what to type. The refusal's advice
            // is for plain lines, and differs from that.
            Origin::Player if is_after_match => return self.model.show(Focus::Room),
            Origin::Player if may_be_token => {
                return self.requests.ask_for(Origin::UnknownCode, Command::Login(sent.resumed));
            }
            Origin::UnknownCode if is(ErrorCode::BadToken) => {
                "No game, seat, room or assignment has that code. Check it, and try again.".into()
            }
            Origin::Player | Origin::UnknownCode => prose.to_owned(),
        };
        if let Some(Overlay::Form(form)) = &mut self.model.overlay {
            form.retry(is(ErrorCode::NameTaken) || is(ErrorCode::BadName));
            if let Some(free) = fault.suggest.as_ref().map(|it| spaced(it)) {
                prose = format!(
                    "That name is taken. Try {free}. If it is yours, type RESUME and your code, or ask the host for a new code."
                );
            }
        }
        // The line above the prompt already says that the round is paused.
        self.model.tell(
            Style::Bad,
            if is(ErrorCode::Paused) { "That did not count.".into() } else { prose },
        );
    }

    /// Takes a reply, and the whole message that it came in.
    fn take_reply(&mut self, reply: &Reply, message: &Message, sent: Sent, session: &Session) {
        if sent.origin == Origin::Player {
            (self.model.overlay, self.staleness) = (None, Staleness::All);
        }
        let resumed = sent.resumed.map(|code| code.to_string());
        match (reply, sent.origin) {
            (Reply::Game(reply), origin) if sent.is_for_game => {
                self.take_game_reply(reply, message, origin, session.plays_in_room())
            }
            (Reply::Standings(standings), Origin::Screen) => {
                self.take_standings(standings, message.prose())
            }
            (
                Reply::Totals(_) | Reply::Teams(_) | Reply::Bracket(_) | Reply::Opponent(_),
                Origin::Screen,
            )
            | (Reply::Secret { .. }, _) => self.take_detail(reply, message.prose()),
            (Reply::Wall(wall), origin)
                if self.model.room.as_ref().is_some_and(ShownRoom::shows_slides) =>
            {
                let slide = Slide::read(wall, message).map(Box::new);
                if origin == Origin::Player {
                    self.model.show(Focus::Room);
                    self.model
                        .tell(Style::Plain, if slide.is_some() { "" } else { message.prose() });
                    self.refresh();
                }
                if self.model.room.as_mut().is_some_and(|room| replace(&mut room.slide, slide)) {
                    self.staleness = Staleness::All;
                }
            }
            (Reply::Kept { resume }, origin) => {
                self.model.solo_code = Some(resume.to_string());
                if origin == Origin::Player {
                    self.model
                        .tell(Style::Good, "Each move is saved. The code to return with is above.");
                }
            }
            (Reply::Started(it), _) => {
                self.begin_solo(Some(ShownGame::started(&it.intro).revealing(&it.answer)), None)
            }
            (Reply::ResumedGame(it), _) => {
                self.begin_solo(Some(ShownGame::resumed(&it.recap).revealing(&it.answer)), resumed)
            }
            (Reply::Hosting { room, resume, .. }, _) => {
                self.enter_room(*room, true, Some(resume.to_string()));
                let text = format!(
                    "To return as host: RESUME {resume}. Note it, and keep it off the wall: Enter hides it."
                );
                self.model.tell(Style::Gold, text);
            }
            (Reply::Joined { room, resume, .. }, _) => {
                self.enter_room(*room, false, Some(resume.to_string()))
            }
            (Reply::Watching(standings), _) => self.enter_room(standings.room, false, None),
            (Reply::ResumedRoom(it), _) => {
                self.enter_room(
                    it.room,
                    it.host,
                    it.resume.map(|code| code.to_string()).or(resumed),
                );
                if let Some((room, recap)) = self.model.room.as_mut().zip(it.recap.0.as_ref()) {
                    let game = ShownGame::resumed(recap).revealing(&it.answer);
                    room.game = Some((game, Some(it.stage.round)));
                }
            }
            (Reply::Welcome(welcome), _) => {
                self.model.leave_room();
                self.model.is_graded = true;
                self.begin_solo(welcome.game.0.as_ref().map(ShownGame::described), None);
                self.show_reply(message);
            }
            (Reply::Left, _) => self.lose_seat(session),
            (Reply::Color { color }, _) => self.terminal.set_color(*color == Switch::On),
            (
                Reply::Countdown { .. }
                | Reply::Round(_)
                | Reply::Rematch { .. }
                | Reply::Paused(_)
                | Reply::Continued(_)
                | Reply::Ended { .. }
                | Reply::Closed { .. },
                _,
            ) => {
                self.model.show(Focus::Room);
                self.refresh();
            }
            _ => {
                self.show_reply(message);
                if let Some(Overlay::Pager(pager)) = &mut self.model.overlay {
                    pager.source = sent.table;
                }
                self.refresh();
            }
        }
    }

    /// Shows a reply that has no view of its own.
    fn show_reply(&mut self, message: &Message) {
        let mut pager = Pager::of(message, views::body_size(self.terminal.size()).0);
        if let (Some(pager), Some(Reply::Help { command: None, .. })) =
            (&mut pager, message.reply())
        {
            pager.lines.push(help::overview_row());
        }
        let summary = match message.reply() {
            Some(reply) => confirmation(reply, message.prose()),
            None => message.prose().into(),
        };
        self.model.overlay = pager.map(Overlay::Pager);
        self.model.tell(Style::Plain, summary);
    }

    /// Shows the latest of the table that is in the pager, at the same page.
    fn update_pager(&mut self, message: &Message, sent: Sent) {
        let (width, height) = views::body_size(self.terminal.size());
        if let Some(Overlay::Pager(pager)) = &mut self.model.overlay
            && pager.source == sent.table
            && let Some(latest) = Pager::of(message, width)
        {
            let last_page = (latest.lines.len() - 1) / height * height;
            *pager = Pager { top: pager.top.min(last_page), source: sent.table, ..latest };
            self.model.tell(Style::Plain, spaced(message.prose()));
            self.staleness = Staleness::All;
        }
    }

    fn begin_solo(&mut self, game: Option<ShownGame>, code: Option<String>) {
        (self.model.solo, self.model.solo_code) = (game, code);
        self.model.show(if self.model.solo.is_some() { Focus::Solo } else { Focus::Menu });
        self.follow_solo();
    }

    /// Sends `KEEP` after a solo game's first move, so that a dropped connection loses nothing.
    /// When the game ends, this asks for its review.
    fn follow_solo(&mut self) {
        let Some(game) = self.model.solo.as_ref().filter(|_| !self.model.is_graded) else { return };
        if !game.is_playing() && game.board.shows_review() {
            self.requests.ask(Command::Act(Action::Review));
        } else if self.model.unfinished_solo().is_some() && self.model.solo_code.is_none() {
            self.requests.ask(Command::Keep);
        }
    }

    fn take_game_reply(
        &mut self,
        reply: &GameReply,
        message: &Message,
        origin: Origin,
        is_in_room: bool,
    ) {
        let Some(game) = self.model.game_mut(is_in_room) else {
            // The screen has not seen this game, because it began before `PLAY`.
            let game = match reply {
                GameReply::Game(recap) => Some(ShownGame::resumed(recap)),
                _ => None,
            };
            match self.model.room.as_mut().filter(|_| is_in_room) {
                Some(room) => room.game = game.map(|game| (game, None)),
                None => self.begin_solo(game, self.model.solo_code.clone()),
            }
            return;
        };
        let (was_playing, update) = (game.is_playing(), game.update(reply, message.lines()));
        let has_ended = was_playing && !game.is_playing();
        let hint_instructions = game.board.hint_instructions();
        game.has_moves |= update == Update::NeedsDescription;
        if update == Update::NeedsDescription {
            self.requests.ask(Command::Act(Action::Describe));
        }
        if origin == Origin::Screen {
            return;
        }
        self.model.show(match is_in_room {
            true if was_playing => Focus::Room,
            true => Focus::RoomGame,
            false => Focus::Solo,
        });
        match (update, ReplyKind::of(reply)) {
            (Update::NotShown, _) => self.show_reply(message),
            (_, ReplyKind::Won | ReplyKind::Picture) => {}
            (_, ReplyKind::Hint) if let Some(text) = hint_instructions => {
                self.model.tell(Style::Strong, text)
            }
            (_, ReplyKind::Lost) if !is_in_room => {}
            _ => self.model.tell(Style::Strong, message.prose()),
        }
        match is_in_room {
            true if has_ended => self.refresh(),
            false if was_playing => self.follow_solo(),
            _ => {}
        }
    }

    fn enter_room(&mut self, code: RoomCode, is_host: bool, resume: Option<String>) {
        let code = Some(code);
        self.model.room.take_if(|room| room.code != code);
        let room =
            self.model.room.get_or_insert_with(|| ShownRoom { code, ..ShownRoom::default() });
        if is_host {
            (room.is_host, room.host_code) = (true, resume);
        } else if resume.is_some() {
            room.seat_code = resume;
        }
        self.model.show(Focus::Room);
        self.refresh();
    }

    pub(super) fn lose_seat(&mut self, session: &Session) {
        match self.model.room.as_mut().filter(|_| session.presence() != Presence::Outside) {
            Some(room) => (room.seat_code, room.game) = (None, None),
            None => self.model.leave_room(),
        }
        self.refresh();
    }

    fn take_standings(&mut self, sent: &message::Standings, sentence: &str) {
        let Some(room) = &mut self.model.room else { return };
        let standings = Standings::read(sent, sentence);
        room.slide.take_if(|_| !standings.is_going_over);
        if let Some((_, round @ None)) = &mut room.game {
            *round = Some(standings.round);
        }
        let mut earlier = room.standings.take();
        let has_ticked = earlier.as_mut().is_some_and(|it| {
            std::mem::replace(&mut it.seconds, standings.seconds) != standings.seconds
        });
        let has_changed = earlier.as_ref() != Some(&standings);
        let has_new_role = earlier.is_none_or(|it| it.stage != standings.stage);
        (room.code, room.standings) = (Some(sent.room), Some(standings));
        // The host's list of players has idle times, which change even when the standings do not.
        if let Some(Overlay::Pager(Pager { source: Some(table), .. })) = &self.model.overlay
            && (has_changed || has_ticked && room.is_host)
        {
            self.requests.ask_for(Origin::Pager, Command::Room(table.clone()));
        }
        let has_large_clock = room.current_game().is_none();
        self.staleness = self.staleness.max(match (has_changed, has_ticked) {
            (true, _) => Staleness::All,
            (_, true) if has_large_clock => Staleness::All,
            (_, true) => Staleness::Clock,
            _ => Staleness::Fresh,
        });
        self.ask_for_details(has_changed);
        if has_new_role && sent.rows.len() < self.rows_wanted().min(sent.players) {
            self.refresh();
        }
    }

    /// Asks for whatever else the view of these standings shows.
    fn ask_for_details(&mut self, has_changed: bool) {
        let Some((room, standings)) = self.model.shown_room() else { return };
        let is_playing = standings.is_in_round() && room.current_game().is_some();
        let has_opponent = standings.own().is_some_and(|own| {
            own.has_opponent || standings.is_duel && own.rank <= standings.dealt
        });
        let is_overview = !is_playing && standings.round > 0;
        let rows = self.rows_wanted();
        let wanted = [
            (
                has_changed && standings.has_results() && standings.has_match_table()
                    || standings.is_contest
                        && is_overview
                        && (has_changed || standings.is_in_round()),
                RoomRequest::Totals(Some(rows)),
            ),
            (has_changed && is_overview && standings.has_teams, RoomRequest::Teams),
            (
                is_overview && standings.has_bracket() && (has_changed || standings.is_in_round()),
                RoomRequest::Bracket(BracketPart::Tree(rows)),
            ),
            (standings.is_in_round() && has_opponent, RoomRequest::Opponent),
            (standings.is_going_over && room.shows_slides(), RoomRequest::Wall),
        ];
        for (_, request) in wanted.into_iter().filter(|it| it.0) {
            self.requests.ask(Command::Room(request));
        }
    }

    fn take_detail(&mut self, reply: &Reply, prose: &str) {
        let rows = self.rows_wanted();
        let Some(room) = &mut self.model.room else { return };
        let has_changed = match reply {
            Reply::Totals(table) => replace(&mut room.totals, Totals::read(table, prose, rows)),
            Reply::Teams(table) => {
                replace(&mut room.teams, table.rows.iter().map(TeamRow::read).collect())
            }
            Reply::Bracket(table) => {
                replace(&mut room.bracket, table.rows.iter().map(Matchup::read).collect())
            }
            Reply::Opponent(it) => replace(&mut room.opponent, Some(Opponent::read(it))),
            Reply::Secret { answer, .. } => replace(&mut room.choice.code, code_in(answer)),
            _ => false,
        };
        if has_changed {
            self.staleness = Staleness::All;
        }
    }
}

/// Stores a value, and returns whether it differs from the old one.
fn replace<T: PartialEq>(place: &mut T, value: T) -> bool {
    let has_changed = *place != value;
    *place = value;
    has_changed
}
