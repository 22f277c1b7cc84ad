//! The flag on a win that a host may want to look into.

use crate::room::Codes;
use crate::room::round::{Entrant, Round};

const LUCKY_TRIES: usize = 2;
const LUCKY_ODDS: u32 = 200;

/// Whether a code that others know was found so soon, or against such odds, that it may have been overheard
/// or scouted from a second seat.
pub fn is_lucky(round: &Round, entrant: &Entrant) -> bool {
    let is_unlikely = |odds| odds > LUCKY_ODDS || entrant.game.tries() <= LUCKY_TRIES;
    round.settings.codes != Codes::Each && entrant.odds().is_some_and(is_unlikely)
}
