//! Seats that the room plays itself.

use rand::Rng;
use rand::rngs::ChaCha8Rng;

use super::{Answer, Room};
use crate::game::bot::Strength;
use crate::game::dice;
use crate::protocol::{Fault, Message};
use crate::race::{Change, SeatId, Time};

const MAX_BOTS: usize = 20;

impl Room {
    pub(super) fn add_bot(&mut self, strength: Strength, rng: &mut dyn Rng) -> Answer {
        let seats = self.sheet.seats();
        if seats.bots().len() >= MAX_BOTS || seats.is_full() {
            return Err(
                Fault::RoomFull.because(format!("A room holds {MAX_BOTS} bots. KICK one first."))
            );
        }
        let word = <&str>::from(strength);
        let (seat, name) =
            (seats.next_id(), seats.free_name(format!("{word}_bot").parse().ok(), rng));
        let reply = Message::ok("bot").with("name", &name).with("strength", word);
        self.record(Change::BotSeated(name, strength))?;
        if !self.sheet.is_hosted() {
            self.start_duel(rng)?;
        } else if self.sheet.running().is_some() {
            self.admit(seat, rng)?;
        }
        Ok(reply)
    }

    /// The next move that a bot is due to make. Its dice come from the position, so the plan needs
    /// no state of its own, and is the same after a restart.
    pub(super) fn next_bot_move(&self) -> Option<(Time, SeatId, Strength, ChaCha8Rng)> {
        let round = self.sheet.running().filter(|_| !self.ledger.is_full())?;
        let working =
            self.sheet.seats().bots().iter().filter(|(seat, _)| round.working().contains(seat));
        let plans = working.filter_map(|&(seat, strength)| {
            let entry = round.entry(seat)?;
            let mut rng =
                dice::seeded((round.started.as_millis() as u64) << 20 | u64::from(seat.0));
            rng.set_stream(entry.game.tries() as u64);
            let due = round
                .clock
                .moment_of(entry.last_active() + strength.pace(entry.game.kind(), &mut rng))?;
            Some((due, seat, strength, rng))
        });
        plans.min_by_key(|plan| plan.0)
    }

    pub(super) fn move_bots(&mut self) {
        while let Some((_, seat, strength, mut rng)) =
            self.next_bot_move().filter(|plan| plan.0 <= self.now)
            && let Ok(made) = self.game(seat).map(|game| strength.choose(game, &mut rng))
            && self.make_move(seat, made).is_ok()
        {}
    }
}
