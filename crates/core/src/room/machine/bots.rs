//! Seats that the room plays itself.

use rand::Rng;
use rand::rngs::ChaCha8Rng;

use super::{Answer, Room};
use crate::games::{Game, Move, Strength};
use crate::limits::LIMITS;
use crate::message::Reply;
use crate::protocol::{Cause, Refusal};
use crate::random;
use crate::room::{Change, SeatId, Time};

/// A move that a bot has yet to choose. Choosing can be a slow search, so the room hands it to its
/// `RoomIo`.
pub struct BotSearch {
    pub(super) seat: SeatId,
    game: Game,
    strength: Strength,
    rng: ChaCha8Rng,
}

impl BotSearch {
    pub fn choose(mut self) -> Move {
        self.game.bot_move(self.strength, &mut self.rng)
    }
}

impl Room {
    /// Refuses another bot if the room has no space for one.
    pub(super) fn require_space_for_bot(&self) -> Result<(), Refusal> {
        match self.state.seats() {
            seats if seats.is_full() => {
                Err(Cause::Seats.because("The room has no seat for a bot. KICK somebody first."))
            }
            seats if seats.bots().len() >= LIMITS.bots => Err(Cause::Bots
                .because(format!("A room can have at most {} bots. KICK one first.", LIMITS.bots))),
            _ => Ok(()),
        }
    }

    pub(super) fn add_bot(&mut self, strength: Strength, rng: &mut dyn Rng) -> Answer {
        self.require_space_for_bot()?;
        let seats = self.state.seats();
        let word = <&str>::from(strength);
        let (seat, name) =
            (seats.next_id(), seats.free_name(format!("{word}_bot").parse().ok(), rng));
        let reply = Reply::Bot { name: name.clone(), strength };
        self.record(Change::BotSeated(name, strength))?;
        self.join_shortest_team(seat)?;
        if self.state.running().is_some() && self.state.rules().check_admission().is_ok() {
            self.admit(seat, rng)?;
        }
        Ok(reply.into())
    }

    /// Plans the next bot move: when it is due, and the bot's seat, strength and generator. The
    /// generator is seeded from the round, the seat and the tries so far, so the move is the same
    /// after a restart without being stored.
    pub(super) fn next_bot_move(&self) -> Option<(Time, SeatId, Strength, ChaCha8Rng)> {
        let round = self.state.running().filter(|it| !it.is_choosing())?;
        let unfinished =
            self.state.seats().bots().iter().filter(|(seat, _)| round.unfinished().contains(seat));
        let plans = unfinished.filter_map(|&(seat, strength)| {
            let entrant = round.entrant(seat)?;
            let mut rng =
                random::seeded((round.started.as_millis() as u64) << 20 | u64::from(seat.0));
            rng.set_stream(entrant.game.tries() as u64);
            let usual = entrant.game.kind().bot_pace(strength).as_millis() as usize;
            let pause = Time::from_millis((usual / 2 + random::below(usual, &mut rng)) as u64);
            let due = round.clock.moment_of(entrant.last_active() + pause)?;
            Some((due, seat, strength, rng))
        });
        plans.min_by_key(|plan| plan.0)
    }

    /// Whether the bots should make the rest of their moves at once, because no person is still
    /// playing. This applies only in a race for two and with `auto=0`, where nobody wants to watch
    /// the bots think.
    fn waits_only_for_bots(&self) -> bool {
        let seats = self.state.seats();
        self.state.running().filter(|_| !seats.bots().is_empty()).is_some_and(|round| {
            let is_automatic = round.settings.auto == Some(0);
            let is_done = |seat| {
                seats.is_bot(seat) || is_automatic && self.members.away_since(seat).is_some()
            };
            (is_automatic || !self.state.rules().has_host())
                && round.unfinished().iter().copied().all(is_done)
        })
    }

    pub(super) fn due_bot_search(&self) -> Option<BotSearch> {
        let is_due = |due| due <= self.now || self.waits_only_for_bots();
        let (_, seat, strength, rng) = self.next_bot_move().filter(|plan| is_due(plan.0))?;
        Some(BotSearch { seat, game: self.game(seat).ok()?.clone(), strength, rng })
    }
}
