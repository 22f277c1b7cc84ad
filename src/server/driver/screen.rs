//! Runs the screen that `PLAY` draws. Keys go to the screen, and its commands go to the session.

use std::time::Duration;

use bullpen_core::message::Event;
use bullpen_core::protocol::{ErrorCode, Key, Refusal, Size};
use bullpen_core::random;
use bullpen_core::room::no_memory;
use bullpen_core::screen::Screen;
use bullpen_core::session::{Command, Effect, ScreenOptions};
use tokio::time::{Interval, MissedTickBehavior, interval_at};

use super::Driver;
use super::listening::Wait;
use crate::server::limits::Lease;
use crate::server::lines::Options;

const TICK: Duration = Duration::from_secs(1);
/// Screens tick in this many groups, spread over the second. If they all ticked together, a move
/// would wait for all of them. If each had its own time, each would cost the server a wake-up.
const TICK_GROUPS: u32 = 50;
/// A screen takes this much memory when it opens, so that one of the usual size never needs more.
const USUAL_SIZE: usize = 16 * 1024;

pub(super) struct OpenScreen {
    pub screen: Screen,
    pub ticks: Interval,
    memory: Lease,
    /// The terminal has yet to be asked for its size and for single keys.
    is_new: bool,
}

impl Driver {
    pub(super) fn open_screen(&mut self, options: ScreenOptions) -> Result<(), Refusal> {
        if !self.can_draw {
            return Err(ErrorCode::NotAllowed
                .because("PLAY works only in a terminal. Connect with nc or telnet to use it."));
        }
        let memory = self.address.budgets.class.lease(USUAL_SIZE);
        let memory = memory.ok_or_else(|| no_memory("a drawn screen"))?;
        let group = random::below(TICK_GROUPS as usize, &mut rand::rng()) as u32;
        let mut ticks = interval_at(self.services.started + TICK * group / TICK_GROUPS, TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let screen =
            Screen::open(options, self.services.address.directions().into(), &mut self.session);
        self.screen = Some(Box::new(OpenScreen { screen, ticks, memory, is_new: true }));
        Ok(())
    }

    pub fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    /// Whether the screen may take another key. What a key means depends on the replies to the
    /// earlier ones, so it waits for those.
    pub(super) fn accepts_key(&self) -> bool {
        self.screen.as_ref().is_none_or(|open| open.screen.next_command().is_none())
            && !self.awaits_room()
            && self.coach.as_ref().is_none_or(|it| it.wait != Wait::HoldsLines)
    }

    pub(super) fn press(&mut self, key: Key) {
        self.screen.iter_mut().for_each(|open| open.screen.press(key));
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.screen.iter_mut().for_each(|open| open.screen.resize(size));
    }

    /// Runs the screen's commands, and negotiates with telnet as the screen opens and closes.
    pub(super) fn run_screen(&mut self, telnet: &mut Options) -> Option<Effect> {
        if std::mem::take(&mut self.screen.as_mut()?.is_new) {
            // Netcat shows these bytes, and the first frame then clears them.
            self.output().unsent().extend(telnet.ask());
        }
        let effect = self.run_commands();
        if !self.has_screen() {
            self.output().unsent().extend(telnet.withdraw());
        }
        effect
    }

    /// Runs the screen's commands until one needs an effect, or has to wait, or none is left.
    fn run_commands(&mut self) -> Option<Effect> {
        loop {
            self.pay_for_games(0);
            let OpenScreen { screen, memory, .. } = &mut **self.screen.as_mut()?;
            screen.read_messages(&mut self.session);
            if !memory.resize(screen.memory().max(USUAL_SIZE)) {
                self.close_screen(true);
                let prose = "The server is short of memory, so you get plain lines. Type HELP.";
                self.session.send(&Event::Notice.with_prose(prose));
            }
            let screen = &self.screen.as_ref()?.screen;
            let is_quick = self.session.may_run_during_hint(screen.next_command()?);
            if !self.make_way(|_| is_quick) {
                return None;
            }
            let command = self.screen.as_mut()?.screen.take_command()?;
            if Screen::ends_screen(&command, &self.session) {
                self.close_screen(command != Command::Quit);
            }
            let effect = self.session.handle_command(command, &mut rand::rng());
            self.release_kept_games();
            if effect.is_some() {
                return effect;
            }
        }
    }

    /// Draws what has changed. If a reply from the room is due, this waits, to draw only once.
    pub(super) fn draw(&mut self, has_keys: bool) {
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
