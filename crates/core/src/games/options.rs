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

    /// Its name as people write it.
    pub fn full_name(self) -> &'static str {
        self.names().first().copied().unwrap_or(self.title())
    }

    /// The game that a text starts by naming, in any of its names, and the rest of the text.
    pub fn split_off(text: &str) -> Option<(Self, &str)> {
        let after = |name: &&str| {
            let (start, rest) = text.split_at_checked(name.len())?;
            let ends_word = rest.is_empty() || rest.starts_with(char::is_whitespace);
            (start.eq_ignore_ascii_case(name) && ends_word).then_some(rest.trim_start())
        };
        Self::all().find_map(|kind| Some((kind, kind.names().iter().find_map(after)?)))
    }

    /// The arguments of `NEW` for this game, with its key put before any value that stands alone.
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
    use super::*;

    #[test]
    fn no_option_implies_two_games() {
        assert!(GameKind::all().flat_map(GameKind::keys).all_unique());
    }
}
