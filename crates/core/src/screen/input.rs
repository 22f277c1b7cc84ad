//! What a line or a key means on the screen.

use super::games::Press;
use super::help;
use super::menu::{self, Choice, Form};
use super::model::{Focus, Overlay};
use super::pager::Pager;
use super::terminal::Style;
use super::views;
use super::{Screen, Staleness};
use crate::games::Action;
use crate::message::{Output, Situation};
use crate::protocol::{Direction, Key, Line, Refusal, RoomCode, Token, first_word, normalize};
use crate::room::{HostCommand, RoomRequest, Stage, Step, WallCommand};
use crate::session::{Command, command_names, parse};

/// The clock that the screen has is up to a second old, and it looks again only a second later.
const LAST_SECONDS_TO_CHOOSE: usize = 3;

impl Screen {
    /// Takes a whole line, which the terminal has echoed.
    pub fn type_line(&mut self, line: Line, output: &mut Output) {
        output.draw(&self.terminal.take_back(line.as_deref().unwrap_or_default()));
        if line.as_ref().is_ok_and(|line| line.trim().is_empty()) || line.is_err() {
            // An empty line redraws everything, which repairs the screen if something wrote over
            // it.
            self.terminal.forget();
        }
        self.enter(line);
    }

    pub fn press(&mut self, key: Key) {
        self.staleness = Staleness::All;
        if self.prompt.is_empty() && self.press_in_view(key) {
            return;
        }
        if let Some(line) = self.prompt.press(key) {
            self.enter(line);
        }
    }

    /// Enters a whole code that is still at the prompt when the time to choose is nearly up. The
    /// opponent would otherwise get a random one.
    pub(super) fn confirm_choice_in_time(&mut self) {
        let Some((room, standings)) = self.model.live_room() else { return };
        let typed = self.prompt.halves().concat();
        if matches!(standings.situation, Situation::Choose | Situation::Chosen)
            && standings.seconds <= LAST_SECONDS_TO_CHOOSE
            && typed.chars().all(char::is_numeric)
            && typed.chars().count() >= room.choice.digits.max(1)
        {
            self.press(Key::Enter);
        }
    }

    /// Answers Ctrl-C, which the terminal may have echoed.
    pub fn interrupt(&mut self) {
        self.prompt.press(Key::EraseLine);
        self.terminal.forget();
    }

    /// Offers a key to the menu or the board, and returns whether it was used.
    fn press_in_view(&mut self, key: Key) -> bool {
        let model = &mut self.model;
        if model.overlay.is_some() || model.unconfirmed.is_some() {
            return false;
        }
        if model.focus == Focus::Menu {
            let count = menu::items().len();
            match (key, model.selected) {
                (Key::Arrow(Direction::Down), at) => {
                    model.selected = Some(at.map_or(0, |it| it + 1) % count)
                }
                (Key::Arrow(Direction::Up), at) => {
                    model.selected = Some((at.unwrap_or(0) + count - 1) % count)
                }
                (Key::Enter, Some(at)) => self.enter(Ok((at + 1).to_string())),
                _ => return false,
            }
            return true;
        }
        if let Key::Arrow(way @ (Direction::Left | Direction::Right)) = key
            && self.steps_slides()
        {
            self.step(if way == Direction::Left { Step::Back } else { Step::Next });
            return true;
        }
        let model = &mut self.model;
        let key = match key {
            Key::Character(c) => {
                Key::Character(normalize(&c.to_string()).chars().next().unwrap_or(c))
            }
            other => other,
        };
        let game = model.game_mut(model.focus != Focus::Solo).filter(|game| game.is_playing());
        match game.map_or(Press::Ignored, |game| game.board.press(key)) {
            Press::Ignored => return false,
            Press::Used => {}
            Press::Move(made) => {
                self.model.notice = None;
                self.submit(Command::Act(Action::Move(made)));
            }
        }
        true
    }

    fn enter(&mut self, line: Line) {
        (self.staleness, self.model.notice) = (Staleness::All, None);
        let unconfirmed = self.model.unconfirmed.take();
        let outcome = line.map_err(Refusal::from).and_then(|line| match unconfirmed {
            Some(command) => self.confirm(command, line.trim()),
            None => self.interpret(line.trim()),
        });
        if let Err(refusal) = outcome {
            self.model.tell(Style::Bad, refusal.into_prose());
        }
    }

    pub(super) fn interpret(&mut self, line: &str) -> Result<(), Refusal> {
        let word = normalize(line).to_lowercase();
        let height = views::body_size(self.terminal.size()).1;
        match (self.model.overlay.take(), word.as_str()) {
            (_, "menu") => self.model.show(Focus::Menu),
            (Some(_), "back") => {}
            (Some(Overlay::Pager(mut pager)), "") => {
                let has_more = pager.has_more(height);
                pager.top += height;
                self.model.overlay = has_more.then_some(Overlay::Pager(pager));
            }
            (Some(Overlay::Form(form)), _) if !is_command(line) => return self.answer(form, line),
            (_, "" | "next") if self.steps_slides() => self.step(Step::Next),
            (_, "back") if self.steps_slides() => self.step(Step::Back),
            (_, "" | "back") if self.model.focus == Focus::RoomGame => self.model.show(Focus::Room),
            (_, "back") if self.model.focus == Focus::Menu => self.choose(Choice::Continue)?,
            (_, "back") => self.model.show(Focus::Menu),
            (_, "join") => self.choose(Choice::Form(menu::JOIN))?,
            (_, "resume") => self.choose(Choice::Form(menu::RESUME))?,
            (_, "continue") if self.model.room.as_ref().is_none_or(|room| !room.is_host) => {
                self.choose(Choice::Continue)?;
            }
            (_, "give up") => return self.run("GIVEUP".into()),
            (_, "exit") => return self.run("QUIT".into()),
            (_, "duel") => self.choose(Choice::Form(menu::DUEL))?,
            (_, "more") => self.show_hint(),
            (_, "code") => self.show_code(),
            _ if self.model.focus == Focus::Menu
                && word.len() == 1
                && word.parse::<u8>().is_ok() =>
            {
                match menu::choose(&word) {
                    Some(choice) => self.choose(choice)?,
                    None => self.model.tell(Style::Bad, "That number is not on the menu."),
                }
            }
            _ if let Some(code) = Token::recognize(line) => match self.model.is_graded {
                true => self.submit(Command::Login(Some(code))),
                false => self.submit(Command::Resume(Some(code))),
            },
            _ if let (room, name) = RoomCode::split_off(line)
                && RoomCode::resembles(room)
                && !matches!(parse(line), Some(Ok(_))) =>
            {
                return match name {
                    "" => self.answer(menu::JOIN, room),
                    _ => self.run(format!("JOIN {line}")),
                };
            }
            _ if self.is_choosing() && word.starts_with(char::is_numeric) => {
                return self.run(format!("SECRET {line}"));
            }
            _ => return self.run(self.with_name_joined(line)),
        }
        Ok(())
    }

    /// Whether this is the host's screen, and shows a game that is being gone over.
    fn steps_slides(&self) -> bool {
        let hosted =
            self.model.room.as_ref().filter(|it| it.is_host && self.model.focus == Focus::Room);
        hosted.and_then(|it| it.slide.as_ref()).is_some_and(|it| it.is_game)
    }

    fn step(&mut self, step: Step) {
        self.submit(Command::Room(RoomRequest::Manage(HostCommand::Wall(WallCommand::Step(step)))));
    }

    fn is_choosing(&self) -> bool {
        self.model.live_room().is_some_and(|(_, it)| it.choosing.is_some() && it.own().is_some())
    }

    /// Replaces the spaces in the first name of a `RENAME` with underscores. The screen shows names
    /// with spaces, but the command takes that name as one word.
    fn with_name_joined(&self, line: &str) -> String {
        let (command, rest) = first_word(line);
        let players = self.model.live_room().into_iter().flat_map(|(_, standings)| &standings.rows);
        let is_named = |name: &&str| rest.strip_prefix(name).is_some_and(|it| it.starts_with(' '));
        match players.map(|it| &*it.name).filter(is_named).max_by_key(|name| name.len()) {
            Some(name) if command.eq_ignore_ascii_case("rename") => {
                line.replacen(name, &name.replace(' ', "_"), 1)
            }
            _ => line.into(),
        }
    }

    fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.model.selected = None;
        let is_playing = self.model.solo.as_ref().is_some_and(|game| game.is_playing());
        match choice {
            Choice::Line(line) => return self.run(line),
            Choice::Form(form) => self.model.overlay = Some(Overlay::Form(form)),
            Choice::Continue if self.needs_ticks() => self.model.show(Focus::Room),
            Choice::Continue if is_playing => self.model.show(Focus::Solo),
            Choice::Continue => return self.choose(Choice::Form(menu::RESUME)),
        }
        Ok(())
    }

    /// Answers a form's current question. The form stays open until its command succeeds.
    fn answer(&mut self, mut form: Form, line: &str) -> Result<(), Refusal> {
        let outcome = form.answer(line).and_then(|line| line.map_or(Ok(()), |line| self.run(line)));
        if outcome.is_err() && form.question().is_none() {
            form.retry(false);
        }
        self.model.overlay = Some(Overlay::Form(form)).filter(|_| self.model.unconfirmed.is_none());
        outcome
    }

    fn run(&mut self, line: String) -> Result<(), Refusal> {
        parse(&line).transpose()?.into_iter().for_each(|command| self.submit(command));
        Ok(())
    }

    pub(super) fn submit(&mut self, command: Command) {
        let is_among_strangers = self.model.focus != Focus::Solo
            && self.model.live_room().is_some_and(|(_, it)| {
                !it.has_host && it.stage == Stage::Over && it.own().is_some()
            });
        let is_duel = self.model.live_room().is_some_and(|(_, it)| it.is_duel);
        let count_down =
            |options| Command::Room(RoomRequest::Manage(HostCommand::Countdown(options)));
        let width = views::body_size(self.terminal.size()).0;
        let command = match command {
            Command::Help(Some(ref word)) if let Some(page) = help::page(word, width) => {
                self.model.overlay = Some(Overlay::Pager(page));
                return;
            }
            Command::Act(ref action) if let Some(slip) = self.slip_in(action) => {
                return self.model.tell(Style::Bad, slip);
            }
            Command::OpenScreen(options) => return self.configure(*options),
            Command::Room(RoomRequest::Wait) => {
                return self.model.tell(Style::Plain, "The round will appear by itself.");
            }
            // A duel needs no countdown, because players can get ready while they choose codes.
            other if is_duel => other,
            Command::Room(RoomRequest::Manage(HostCommand::Start(options))) => count_down(options),
            Command::Room(RoomRequest::Rematch) | Command::Again if is_among_strangers => {
                count_down(Box::default())
            }
            other => other,
        };
        match self.loss_from(&command).or_else(|| self.cost_of(&command)) {
            Some(question) => {
                self.model.tell(Style::Gold, question);
                self.model.unconfirmed = Some(command);
            }
            None => self.requests.push(command),
        }
    }

    fn show_hint(&mut self) {
        let game = self.model.game_mut(self.model.focus != Focus::Solo);
        let hint = game.map(|it| it.hint.clone()).unwrap_or_default();
        let width = views::body_size(self.terminal.size()).0;
        self.model.overlay =
            Pager::of_lines(hint.iter().map(String::as_str), width).map(Overlay::Pager);
    }

    /// Shows the resume code. A host's code is shown only on request, because their terminal may be
    /// on a projector.
    fn show_code(&mut self) {
        let room =
            self.model.room.as_ref().and_then(|it| it.host_code.as_ref().or(it.seat_code.as_ref()));
        let text = match room.or(self.model.solo_code.as_ref()) {
            Some(code) => {
                format!("To return here, type PLAY and then RESUME {code}. Enter hides this.")
            }
            None => "The screen has no resume code to show. KEEP gives one for a solo game.".into(),
        };
        self.model.tell(Style::Gold, text);
    }
}

/// Whether a line that was typed into a form is a command instead of an answer.
fn is_command(line: &str) -> bool {
    let word = first_word(line).0;
    command_names().any(|name| name.eq_ignore_ascii_case(word))
        && matches!(parse(line), Some(Ok(_)))
}
