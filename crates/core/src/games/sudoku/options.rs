//! The options of a game, and dealing its puzzle.

use std::sync::Arc;
use std::time::Duration;

use rand::Rng;

use super::copies::is_copy;
use super::messages::Setup;
use super::{Grid, Level, Puzzle};
use crate::games::interface::{self, FindPuzzle};
use crate::protocol::{Arguments, Cause, ErrorCode, Refusal};

/// Where a game's puzzle comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Random,
    Seeded(u64),
    Named(String),
    Given(Box<Grid>),
}

/// The options that somebody typed. An option that they left out is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub level: Option<Level>,
    pub source: Source,
}

impl interface::Options for Options {
    type Puzzle = Arc<Puzzle>;
    type Setup = Setup;

    const KEYS: &[&str] = &["level", "puzzle", "grid"];
    const ROUND_TIME: Duration = Duration::from_secs(20 * 60);
    const IS_SLOW_TO_DEAL: bool = true;

    fn parse(arguments: &mut Arguments) -> Result<Self, Refusal> {
        let level = arguments.choice("level")?;
        let seed = arguments.number("seed", 0..=u64::MAX)?;
        let source = match (level, seed, arguments.text("puzzle"), arguments.text("grid")) {
            (_, seed, None, None) => seed.map_or(Source::Random, Source::Seeded),
            (None, None, Some(name), None) => Source::Named(name),
            (None, None, None, Some(grid)) => {
                Source::Given(Box::new(grid.parse().map_err(|why| bad_grid(why, Cause::BadGrid))?))
            }
            _ => {
                let prose = "Give puzzle= or grid= alone, with no level= or seed=.";
                return Err(ErrorCode::BadOption.because(prose));
            }
        };
        Ok(Self { level, source })
    }

    fn key_for(value: &str) -> Option<&'static str> {
        value.parse::<Level>().is_ok().then_some("level")
    }

    fn for_rooms() -> Self {
        Self::default()
    }

    fn like(puzzle: &Arc<Puzzle>) -> Self {
        Self { level: Some(puzzle.level()), source: Source::Random }
    }

    fn with_defaults(self, earlier: &Self) -> Self {
        let keeps_source = self.source == Source::Random && self.level.is_none();
        Self {
            level: self.level.or(earlier.level),
            source: if keeps_source { earlier.source.clone() } else { self.source },
        }
    }

    fn without_puzzle(&self) -> Self {
        Self { level: self.level, source: Source::Random }
    }

    /// Somebody who chooses the givens does not thereby know the solution.
    fn reveals_answer(&self) -> bool {
        false
    }

    fn spells_out_puzzle(&self) -> bool {
        matches!(self.source, Source::Given(_))
    }

    fn puzzle_name(&self) -> Option<&str> {
        if let Source::Named(name) = &self.source { Some(name) } else { None }
    }

    fn is_copy_of(&self, fingerprint: &str) -> bool {
        let Source::Given(typed) = &self.source else { return false };
        fingerprint.parse().is_ok_and(|givens| is_copy(typed, &givens))
    }

    fn deal(
        &self,
        rng: &mut dyn Rng,
        find: FindPuzzle<'_, Arc<Puzzle>>,
    ) -> Result<Arc<Puzzle>, Refusal> {
        let level = self.level.unwrap_or_default();
        Ok(Arc::new(match &self.source {
            Source::Random => Puzzle::generate(level, rng),
            Source::Seeded(seed) => Puzzle::seeded(level, *seed),
            Source::Given(grid) => {
                Puzzle::new(**grid).map_err(|flaw| bad_grid(flaw, flaw.cause()))?
            }
            Source::Named(name) => return find(name),
        }))
    }

    fn setup(&self, dealt: Option<&Arc<Puzzle>>) -> Setup {
        let Some(puzzle) = dealt else {
            // A puzzle that the host chose has its own level, which is known once it is dealt.
            let level = (self.source == Source::Random).then(|| self.level.unwrap_or_default());
            return Setup { level, blanks: None };
        };
        Setup { level: Some(puzzle.level()), blanks: Some(puzzle.givens().empty().len()) }
    }
}

fn bad_grid(why: impl std::fmt::Display, cause: Cause) -> Refusal {
    cause.because(format!("That grid cannot be played: {why}."))
}
