//! Who chooses whose code, in a round with `codes=players`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::SeatId;

pub const TIME_TO_CHOOSE: Duration = Duration::from_secs(20);

/// Every entrant is dealt a random code first, which stands unless one is chosen for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// By chooser, whom they choose for.
    targets: BTreeMap<SeatId, SeatId>,
    /// By the player, who has chosen for them.
    made: BTreeMap<SeatId, SeatId>,
    /// While codes are being chosen, the people who have yet to.
    awaited: Option<BTreeSet<SeatId>>,
}

impl Choices {
    pub fn open(targets: &[(SeatId, SeatId)], is_person: impl Fn(SeatId) -> bool) -> Self {
        let awaited = targets.iter().map(|&(chooser, _)| chooser).filter(|&it| is_person(it));
        Self {
            targets: targets.iter().copied().collect(),
            made: BTreeMap::new(),
            awaited: Some(awaited.collect()),
        }
    }

    pub fn close(&mut self) {
        self.awaited = None;
    }

    /// Notes a choice, and returns whom it is for. `None` if this seat has none to make now.
    pub fn make(&mut self, chooser: SeatId) -> Option<SeatId> {
        let target = self.target(chooser)?;
        self.awaited.as_mut()?.remove(&chooser);
        self.made.insert(target, chooser);
        Some(target)
    }

    pub fn withdraw(&mut self, seat: SeatId) {
        self.awaited.iter_mut().for_each(|awaited| _ = awaited.remove(&seat));
    }

    /// `None` unless codes are being chosen.
    pub fn awaited(&self) -> Option<&BTreeSet<SeatId>> {
        self.awaited.as_ref()
    }

    pub fn target(&self, chooser: SeatId) -> Option<SeatId> {
        self.targets.get(&chooser).copied()
    }

    /// Who knows this player's code, having chosen it.
    pub fn chooser(&self, player: SeatId) -> Option<SeatId> {
        self.made.get(&player).copied()
    }
}
