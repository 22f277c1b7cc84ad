//! Who wins a pair, and why.

use std::cmp::Ordering;

use crate::room::entrant::Entrant;
use crate::room::pairs::Pairing;
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::{Rank, Reason, SeatId, Verdict};

/// A new verdict for a pair, if it is due one. A pair is decided once neither player is waited for,
/// or one has gone. It then stays decided, unless the host removes its winner.
pub fn verdict(room: Snapshot, round: &Round, pairing: Pairing, is_final: bool) -> Option<Verdict> {
    let (pair, seats) = (pairing.pair, room.state.seats());
    let (first, second) = (pair.first, pair.second?);
    if let Some(Verdict { winner, .. }) = pairing.verdict {
        let loser = pair.opponent(winner)?;
        return (seats.is_removed(winner) && !seats.is_removed(loser))
            .then_some(Verdict { winner: loser, reason: Reason::Forfeit });
    }
    let gone = |seat| (seats.is_removed(seat), !seats.is_held(seat));
    let (order, reason) = if pair.seats().any(|seat| !seats.is_held(seat)) {
        (gone(first).cmp(&gone(second)), Reason::Forfeit)
    } else if is_final || pair.seats().all(|seat| !round.unfinished().contains(&seat)) {
        compare(room, round, [first, second])?
    } else {
        return None;
    };
    let first_wins = if order.is_eq() { pair.first_has_lot } else { order.is_lt() };
    Some(Verdict { winner: if first_wins { first } else { second }, reason })
}

/// The first test that separates two players. `Less` means that the first of them did better.
fn compare(
    room: Snapshot,
    round: &Round,
    [first, second]: [SeatId; 2],
) -> Option<(Ordering, Reason)> {
    let (a, b) = (round.entrant(first)?, round.entrant(second)?);
    let better = |is_good: fn(&Entrant) -> bool| is_good(b).cmp(&is_good(a));
    let fewer = |measure: fn(&Entrant) -> usize| measure(a).cmp(&measure(b));
    let tests: [(Reason, &dyn Fn() -> Ordering); 7] = [
        (Reason::Solved, &|| better(|it| it.finish.is_some())),
        (Reason::Tries, &|| match round.settings.rank {
            Rank::Tries => fewer(|it| it.finish.map_or(0, |_| it.game.summary().cost)),
            Rank::Time => Ordering::Equal,
        }),
        (Reason::Time, &|| fewer(|it| it.finish.map_or(0, |finish| finish.order as usize))),
        (Reason::Moved, &|| better(Entrant::has_moved)),
        // Somebody who was offline for the whole round did not keep trying.
        (Reason::Persisted, &|| better(|it| it.is_present() && !it.has_stopped())),
        (Reason::Nearer, &|| fewer(|it| it.game.distance())),
        (Reason::Connected, &|| room.is_away(first).cmp(&room.is_away(second))),
    ];
    let decisive = tests.into_iter().map(|(reason, test)| (test(), reason)).find(|it| it.0.is_ne());
    Some(match decisive {
        Some((order, Reason::Persisted)) if !a.has_stopped() && !b.has_stopped() => {
            (order, Reason::Connected)
        }
        other => other.unwrap_or((Ordering::Equal, Reason::Lot)),
    })
}
