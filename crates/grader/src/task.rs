//! The arguments that say what a student's bot must play. `assignment create` and `grade client`
//! share them.

use anyhow::{Context, Result, anyhow, bail, ensure};
use bullpen_core::assignment::{Target, Task};
use bullpen_core::games::sudoku::Level;
use bullpen_core::games::{GameKind, GameOptions};
use bullpen_core::protocol::{Arguments, Refusal};
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use itertools::Itertools;
use strum::VariantNames;

const GAMES: u32 = 20;
/// Over this many games, luck moves a good bot's mean by less than 0.15 tries, 19 times in 20.
const GAMES_FOR_A_MEAN: u32 = 200;
const LEAST_GAMES_FOR_A_MEAN: u32 = 100;
const MEAN_PERCENT: u8 = 50;

#[derive(Debug, clap::Args)]
pub struct TaskArgs {
    /// The game to play [default: bulls]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(GameKind::VARIANTS))]
    game: Option<String>,
    /// In Sudoku, how hard the puzzles are [default: easy]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Level::VARIANTS))]
    level: Option<String>,
    /// In Bulls & Cows, the length of the code [default: 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(3..=5))]
    digits: Option<u32>,
    /// In Bulls & Cows, the guesses in each game [default: 12]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    tries: Option<u32>,
    /// How many games are marked [default: 20, or 200 with --mean-tries]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    games: Option<u32>,
    /// Also mark the mean number of tries. A mean of MEAN earns all of those marks, and a mean of MEAN + 3 earns none. 5.8 is a good start
    #[arg(long, value_name = "MEAN")]
    mean_tries: Option<f64>,
    /// The percentage of the mark that --mean-tries decides [default: 50]
    #[arg(long, value_name = "PERCENT", requires = "mean_tries")]
    #[arg(value_parser = value_parser!(u8).range(1..=100))]
    mean_percent: Option<u8>,
}

impl TaskArgs {
    /// The task, or the reason why these arguments do not go together.
    pub fn task(&self) -> Result<Task> {
        let percent = self.mean_percent.unwrap_or(MEAN_PERCENT);
        let target = self.mean_tries.map(|mean| Target { mean, percent });
        let task = Task { game: self.game_options()?, games: self.games(), target };
        let Some(target) = target else { return Ok(task) };
        ensure!(
            (1.0..=1000.0).contains(&target.mean),
            "--mean-tries takes a number from 1 to 1000"
        );
        let if_lost = task.tries_if_lost().with_context(|| {
            format!(
                "{} is not marked by tries. Leave out --mean-tries",
                task.game.kind().full_name()
            )
        })?;
        ensure!(
            f64::from(if_lost) >= target.worst_mean(),
            "with so few tries, a bot that loses every game would earn marks for its mean. Give --tries {} or more",
            target.worst_mean().ceil() - 1.0
        );
        ensure!(
            task.games >= LEAST_GAMES_FOR_A_MEAN,
            "luck would decide the mean of so few games. Give --games {LEAST_GAMES_FOR_A_MEAN} or more"
        );
        Ok(task)
    }

    fn games(&self) -> u32 {
        self.games.unwrap_or(if self.mean_tries.is_some() { GAMES_FOR_A_MEAN } else { GAMES })
    }

    /// The game's own options that were given, with their values.
    fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let text = |number: Option<u32>| number.map(|it| it.to_string());
        given([
            ("level", self.level.clone()),
            ("digits", text(self.digits)),
            ("tries", text(self.tries)),
        ])
    }

    /// Has the game read its options, as it would after `NEW`.
    fn game_options(&self) -> Result<GameOptions> {
        let options = self.options().map(|(key, value)| format!("{key}={value}"));
        let line = self.game.iter().cloned().chain(options).join(" ");
        let error = |refusal: Refusal| anyhow!(refusal.into_prose());
        let mut arguments = Arguments::parse("NEW", &line).map_err(error)?;
        let game = GameOptions::parse(&mut arguments).map_err(error)?.unwrap_or_default();
        let kind = game.kind();
        if let Some(key) = arguments.leftover() {
            bail!("{} has no --{key}. Leave it out, or choose another --game", kind.full_name());
        }
        Ok(game.with_defaults(&kind.for_assignments()))
    }

    /// The options that were given, with their values.
    pub fn as_given(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.with_games(self.games)
    }

    /// These arguments as they are typed, for a command that repeats a grading.
    pub fn typed(&self) -> String {
        self.with_games(Some(self.games())).map(|(key, value)| format!("--{key} {value}")).join(" ")
    }

    fn with_games(&self, games: Option<u32>) -> impl Iterator<Item = (&'static str, String)> {
        let marking = given([
            ("games", games.map(|it| it.to_string())),
            ("mean-tries", self.mean_tries.map(|it| it.to_string())),
            ("mean-percent", self.mean_percent.map(|it| it.to_string())),
        ]);
        given([("game", self.game.clone())]).chain(self.options()).chain(marking)
    }
}

fn given<const N: usize>(
    options: [(&'static str, Option<String>); N],
) -> impl Iterator<Item = (&'static str, String)> {
    options.into_iter().filter_map(|(key, value)| Some((key, value?)))
}
