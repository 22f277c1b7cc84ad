//! Runs a connection's drawn screen: gives it what is typed, and its session the commands it gives.

use std::time::Duration;

use bullpen_core::message::Event;
use bullpen_core::protocol::{Key, Size};
use bullpen_core::random;
use bullpen_core::screen::Screen;
use bullpen_core::session::{Command, Effect, ScreenOptions};
use tokio::time::{Interval, MissedTickBehavior, interval_at};

use super::{Driver, Wait};

const TICK: Duration = Duration::from_secs(1);
/// Screens tick in this many groups. All at once would hold up a move, and each on its own would
/// cost a wake-up apiece.
const TICK_GROUPS: u32 = 50;

pub(super) struct OpenScreen {
    pub screen: Screen,
    pub ticks: Interval,
}

impl Driver {
    pub fn open_screen(&mut self, options: ScreenOptions) {
        let group = random::below(TICK_GROUPS as usize, &mut rand::rng()) as u32;
        let mut ticks = interval_at(self.services.started + TICK * group / TICK_GROUPS, TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let screen =
            Screen::open(options, self.services.address.directions().into(), &mut self.session);
        self.screen = Some(Box::new(OpenScreen { screen, ticks }));
    }

    pub fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    /// Whether the screen has dealt with all that was typed, on which the meaning of more depends.
    pub fn accepts_key(&self) -> bool {
        self.screen.as_ref().is_none_or(|open| open.screen.next_command().is_none())
            && !self.awaits_room()
            && self.coach.as_ref().is_none_or(|it| it.wait != Wait::HoldsLines)
    }

    pub fn press(&mut self, key: Key) {
        self.screen.iter_mut().for_each(|open| open.screen.press(key));
    }

    pub fn resize(&mut self, size: Size) {
        self.screen.iter_mut().for_each(|open| open.screen.resize(size));
    }

    /// Runs the screen's commands until one needs an effect, or has to wait, or none is left.
    pub fn run_screen(&mut self) -> Option<Effect> {
        loop {
            self.screen.as_mut()?.screen.read_messages(&mut self.session);
            if !self.count_memory(0) {
                self.close_screen(true);
                let prose = "The server is short of memory, so you get plain lines. Type HELP.";
                self.session.send(&Event::Notice.with_prose(prose));
            }
            let screen = &self.screen.as_ref()?.screen;
            let is_quick = self.session.is_for_game_in_room(screen.next_command()?);
            if !self.is_ready(|_| is_quick) {
                return None;
            }
            let command = self.screen.as_mut()?.screen.take_command()?;
            if Screen::ends_screen(&command, &self.session) {
                self.close_screen(command != Command::Quit);
            }
            let effect = self.session.answer(Ok(command), &mut rand::rng());
            self.send_room_request();
            if effect.is_some() {
                return effect;
            }
        }
    }

    /// A room answers soon, so the screen waits for that and is drawn once.
    pub fn draw(&mut self, has_keys: bool) {
        if !self.awaits_room()
            && let Some(open) = &mut self.screen
        {
            open.screen.draw(has_keys, self.session.output());
        }
    }

    pub(super) fn close_screen(&mut self, keeps_seat: bool) {
        if let Some(open) = self.screen.take() {
            open.screen.close(&mut self.session, keeps_seat);
        }
    }
}
