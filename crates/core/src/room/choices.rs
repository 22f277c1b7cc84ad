//! Who chooses whose code, in a round with `codes=players`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::SeatId;

pub const TIME_TO_CHOOSE: Duration = Duration::from_secs(20);

/// The choices of one round. Every entrant is first dealt a random code, and keeps it unless
/// another player chooses one for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// Maps each chooser to the player whose code they choose.
    targets: BTreeMap<SeatId, SeatId>,
    /// Maps each player whose code has been chosen to the chooser.
    made: BTreeMap<SeatId, SeatId>,
    /// How many times each chooser has chosen.
    counts: BTreeMap<SeatId, u8>,
    /// The people who have yet to choose. `None` once play has begun.
    awaited: Option<BTreeSet<SeatId>>,
}

impl Choices {
    pub fn open(targets: &[(SeatId, SeatId)], is_awaited: impl Fn(SeatId) -> bool) -> Self {
        let awaited = targets.iter().map(|&(chooser, _)| chooser).filter(|&it| is_awaited(it));
        Self {
            targets: targets.iter().copied().collect(),
            made: BTreeMap::new(),
            counts: BTreeMap::new(),
            awaited: Some(awaited.collect()),
        }
    }

    pub fn close(&mut self) {
        self.awaited = None;
    }

    /// Records a choice, and returns the player that it is for. Returns `None` if this seat has no
    /// choice to make now.
    pub fn make(&mut self, chooser: SeatId) -> Option<SeatId> {
        let target = self.target(chooser)?;
        self.awaited.as_mut()?.remove(&chooser);
        self.made.insert(target, chooser);
        self.counts.insert(chooser, self.count(chooser).saturating_add(1));
        Some(target)
    }

    /// How many times a seat has chosen in this round.
    pub fn count(&self, chooser: SeatId) -> u8 {
        self.counts.get(&chooser).copied().unwrap_or_default()
    }

    pub fn withdraw(&mut self, seat: SeatId) {
        self.awaited.iter_mut().for_each(|awaited| _ = awaited.remove(&seat));
    }

    /// The people who have yet to choose, or `None` if codes are not being chosen.
    pub fn awaited(&self) -> Option<&BTreeSet<SeatId>> {
        self.awaited.as_ref()
    }

    pub fn target(&self, chooser: SeatId) -> Option<SeatId> {
        self.targets.get(&chooser).copied()
    }

    /// The seat that chose this player's code, and therefore knows it.
    pub fn chooser(&self, player: SeatId) -> Option<SeatId> {
        self.made.get(&player).copied()
    }
}
