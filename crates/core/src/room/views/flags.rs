//! The flag on a win that a host may want to look into.

use crate::room::Codes;
use crate::room::entrant::Entrant;
use crate::room::round::Round;

const LUCKY_TRIES: usize = 2;
const LUCKY_ODDS: u32 = 200;

/// Whether a win is suspiciously quick or unlikely. The player may have overheard the code, or
/// found it from a second seat. With `codes=each` nobody else knows the code, so no win is flagged.
pub fn is_lucky(round: &Round, entrant: &Entrant) -> bool {
    let is_unlikely = |odds| odds > LUCKY_ODDS || entrant.game.tries() <= LUCKY_TRIES;
    round.settings.codes != Codes::Each && entrant.odds().is_some_and(is_unlikely)
}
