//! What differs between the formats of room: their options, who plays whom, how a match ends, and
//! its places.

mod contest;
mod knockout;
mod one_on_one;
mod race;

use std::time::Duration;

use rand::Rng;

use super::pairs::Pairing;
use super::ranking::Placing;
use super::round::Round;
use super::snapshot::Snapshot;
use super::totals::{Earned, Merit, Total};
use super::{
    Format, HostCommand, Late, Pair, RoomKind, RoomState, Scoring, SeatId, Settings, Verdict,
};
use crate::message::Stake;
use crate::protocol::{Cause, Refusal};

/// A round that is still to come, as the two sides of each of its pairs. A side is `None` until it
/// is known who will play there.
pub type FutureRound = (Stake, Vec<[Option<SeatId>; 2]>);

/// Who is ahead in a match that is decided by an average.
pub struct Lead {
    pub words: String,
    /// How many of the table's first rows are too close to call, if any are.
    pub too_close: Option<usize>,
}

/// The rules of one format. The default methods give the rules of a race that has a host.
pub trait FormatRules {
    /// The settings of a room that has just changed to this format, before the host's options.
    fn defaults(&self, settings: Settings) -> Settings {
        Settings { rounds: 1, late: Late::Wait, ..settings }
    }

    /// The settings of a room that is changing to another format, without the defaults that would
    /// not suit that one.
    fn without_defaults(&self, settings: Settings) -> Settings {
        settings
    }

    /// Whether programs play it. Rounds then pass too quickly to report each solver, and
    /// everybody is shown each program's faults.
    fn is_for_programs(&self) -> bool {
        false
    }

    /// Explains why the format cannot have these settings. `has_rounds` says whether the host typed
    /// `rounds=`.
    fn conflict(&self, _: &Settings, _has_rounds: bool) -> Option<&'static str> {
        None
    }

    /// The seats that would be dealt into the next round, or why there can be none. They include
    /// the absent seats, whose players may still return.
    fn entrants(&self, room: Snapshot, settings: &Settings) -> Result<Vec<SeatId>, Refusal> {
        race::entrants(room, settings)
    }

    /// The pairs of the next round. The list is empty if everybody plays everybody.
    fn pairs(&self, _: Snapshot, _: &mut dyn Rng) -> Vec<Pair> {
        Vec::new()
    }

    /// How many rounds a match that starts now will have. `None` leaves that to `rounds=`.
    fn match_length(&self, _: Snapshot) -> Option<u32> {
        None
    }

    /// The rule for the next round's points.
    fn scoring(&self, _: &RoomState) -> Scoring {
        Scoring::PlayersPresent
    }

    /// A new verdict for a pair, if it is due one. `is_final` says that the round is ending.
    fn judge(&self, _: Snapshot, _: &Round, _: Pairing, _is_final: bool) -> Option<Verdict> {
        None
    }

    /// Explains why a round that is ending must be played again, if it must.
    fn why_void(&self, _: &Round) -> Option<&'static str> {
        None
    }

    /// Whom a round that has ended names as its winner. `best` is its first placing.
    fn winner(&self, _: &Round, best: Option<&Placing>) -> Option<SeatId> {
        best.filter(|it| it.solved_in.is_some()).map(|it| it.seat)
    }

    /// What places a player in a match, after these finished rounds.
    fn merit(&self, _rounds: &[&Round], _: SeatId, earned: Earned) -> Merit {
        Merit(earned.points.into(), 0)
    }

    /// Who is ahead in these rows of a match, in a format where points alone do not tell.
    fn lead(&self, _: Snapshot, _: &[Total]) -> Option<Lead> {
        None
    }

    /// Whether a match of this length has a table apart from that of its latest round.
    fn has_match_table(&self, settings: &Settings, length: usize) -> bool {
        length > 1 || settings.teams.is_some()
    }

    /// A seat's opponent in a round. `None` if the seat has a bye, or plays against everybody.
    fn opponent(&self, round: &Round, seat: SeatId) -> Option<SeatId> {
        round.pairs.opponent(seat)
    }

    /// What a seat plays for in a round, in a format where that differs between players.
    fn stake(&self, _: &RoomState, _: &Round, _: SeatId) -> Option<Stake> {
        None
    }

    /// The players who could still win after a round, in a format that puts players out.
    fn contenders(&self, _: &Round) -> Option<Vec<SeatId>> {
        None
    }

    /// The title pairs of the rounds after the latest, or a refusal if the format has no bracket.
    fn rounds_to_come(&self, _: &RoomState) -> Result<Vec<FutureRound>, Refusal> {
        Err(Cause::NoBracket.because("Only a knockout has a bracket. Type STANDINGS."))
    }

    /// Returns a refusal if players cannot be dealt into a round that has begun.
    fn check_admission(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn has_host(&self) -> bool {
        true
    }

    /// Returns a refusal if knowing the room's code is not enough to `JOIN` now.
    fn check_join(&self, _: &RoomState) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether any seated player may give this command now, as a host could.
    fn lets_players_give(&self, _: &HostCommand, _: &RoomState) -> bool {
        false
    }

    /// Whether the first round starts now, with no `START`.
    fn starts_by_itself(&self, _: &RoomState) -> bool {
        false
    }

    /// The seat of somebody who is waiting for the server to find them an opponent.
    fn waiting_player(&self, _: &RoomState) -> Option<SeatId> {
        None
    }

    /// How long the store keeps a room that has played a round. `None` means until it is deleted.
    fn stored_for(&self) -> Option<Duration> {
        None
    }
}

impl Format {
    /// The format's rules in a room that has a host.
    pub fn rules(self) -> &'static dyn FormatRules {
        match self {
            Self::Race => &race::Race,
            Self::Knockout => &knockout::Knockout,
            Self::Contest => &contest::Contest,
        }
    }
}

impl RoomState {
    /// The rules of the running round, or else of the next.
    pub fn rules(&self) -> &'static dyn FormatRules {
        self.rules_for(self.settings())
    }

    /// The rules of the match that the tables show.
    pub fn latest_rules(&self) -> &'static dyn FormatRules {
        self.rules_for(self.latest_settings())
    }

    pub fn rules_for(&self, settings: &Settings) -> &'static dyn FormatRules {
        match self.kind() {
            RoomKind::Hosted => settings.format.rules(),
            RoomKind::Strangers | RoomKind::Friends => &one_on_one::OneOnOne,
        }
    }

    pub fn has_match_table(&self) -> bool {
        self.latest_rules().has_match_table(self.latest_settings(), self.match_length())
    }

    /// A seat's opponent in the latest round. `None` if the seat has a bye, or plays against
    /// everybody.
    pub fn opponent(&self, seat: SeatId) -> Option<SeatId> {
        self.latest_rules().opponent(self.latest()?, seat)
    }
}
