//! Works out which game a command's arguments ask for.

use rand::Rng;
use strum::{VariantArray, VariantNames};

use super::{GameKind, GameOptions, Illegal, Puzzle};
use crate::protocol::{Arguments, ErrorCode, Refusal, quote};

impl GameKind {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }
}

impl Default for GameOptions {
    fn default() -> Self {
        GameKind::default().default_options()
    }
}

impl GameOptions {
    /// Takes the game that the arguments name or imply, if they do, with its options.
    pub fn parse(arguments: &mut Arguments) -> Result<Option<Self>, Refusal> {
        let named = arguments.leading();
        // The default game comes last, because others take its `seed=` too.
        let implied =
            || GameKind::all().rfind(|kind| kind.keys().iter().any(|key| arguments.has(key)));
        named.or_else(implied).map(|kind| kind.parse(arguments)).transpose()
    }

    /// The puzzle, if dealing it takes no time and no file.
    pub fn deal_at_once(&self, rng: &mut dyn Rng) -> Option<Result<Puzzle, Refusal>> {
        (!self.kind().is_slow_to_deal())
            .then(|| self.deal(rng, &|_| Err(Illegal::WrongGame.into())))
    }
}

/// Refuses any argument that has not been taken, and says what may have been meant.
pub fn refuse_leftover(arguments: &Arguments) -> Result<(), Refusal> {
    let Some(extra) = arguments.leftover() else { return Ok(()) };
    let is_near = |name: &&&str| {
        !name.eq_ignore_ascii_case(extra) && strsim::osa_distance(name, &extra.to_lowercase()) <= 2
    };
    let game = <GameKind as VariantNames>::VARIANTS.iter().find(is_near);
    let key = GameKind::all().find_map(|kind| kind.key_for(extra));
    let (command, quoted) = (arguments.command(), quote(extra));
    Err(ErrorCode::BadOption.because(match (game, key) {
        (Some(game), _) => format!("{quoted} is no game. Did you mean {game}?"),
        (_, Some(key)) => format!("{quoted} is no option here. Did you mean {key}={extra}?"),
        _ => format!("{quoted} is no option here. Type HELP {command}."),
    }))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn no_option_implies_two_games() {
        assert!(GameKind::all().flat_map(GameKind::keys).all_unique());
    }
}
