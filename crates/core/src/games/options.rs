//! Works out which game a command's arguments ask for.

use itertools::Itertools;
use rand::Rng;
use strum::{VariantArray, VariantNames};

use super::{GameKind, GameOptions, Illegal, Puzzle};
use crate::protocol::{Arguments, ErrorCode, Refusal, quote};

impl GameKind {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }

    /// The game's name as people write it.
    pub fn full_name(self) -> &'static str {
        self.names().first().copied().unwrap_or(self.title())
    }

    /// If `text` starts with any name of a game, returns that game and the rest of the text.
    pub fn split_off(text: &str) -> Option<(Self, &str)> {
        let after = |name: &&str| {
            let (start, rest) = text.split_at_checked(name.len())?;
            let ends_word = rest.is_empty() || rest.starts_with(char::is_whitespace);
            (start.eq_ignore_ascii_case(name) && ends_word).then_some(rest.trim_start())
        };
        Self::all().find_map(|kind| Some((kind, kind.names().iter().find_map(after)?)))
    }

    /// Builds the arguments of `NEW` for this game, adding the key to any bare value. For example,
    /// `hard` becomes `level=hard`.
    pub fn spell_out(self, options: &str) -> String {
        let keyed =
            |word: &str| self.key_for(word).map_or(word.into(), |key| format!("{key}={word}"));
        let tight = options.split('=').map(str::trim).join("=");
        format!("{self} {}", tight.split_whitespace().map(keyed).join(" "))
    }
}

impl Default for GameOptions {
    fn default() -> Self {
        GameKind::default().default_options()
    }
}

impl GameOptions {
    /// Takes a game and its options out of `arguments`. Returns `None` if they neither name nor
    /// imply a game.
    pub fn parse(arguments: &mut Arguments) -> Result<Option<Self>, Refusal> {
        let named = arguments.leading();
        // Try the default game last, because `seed=` implies it but other games take that key too.
        let implied =
            || GameKind::all().rfind(|kind| kind.keys().iter().any(|key| arguments.has(key)));
        named.or_else(implied).map(|kind| kind.parse(arguments)).transpose()
    }

    /// Deals the puzzle, unless that may be slow or read a file and so needs a worker.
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
        (Some(game), _) => format!("{quoted} is not a game. Did you mean {game}?"),
        (_, Some(key)) => format!("{quoted} is not an option here. Did you mean {key}={extra}?"),
        _ => format!("{quoted} is not an option here. Type HELP {command}."),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_option_implies_two_games() {
        assert!(GameKind::all().flat_map(GameKind::keys).all_unique());
    }
}
