//! The options that a host gives a room.

use crate::games::{GameOptions, refuse_leftover};
use crate::message::{Codes, Format, Late, MAX_TEAMS, Names, Rank, Rival};
use crate::protocol::{Arguments, ErrorCode, Refusal, Switch, Title};

pub const MAX_ROUNDS: u32 = 100;
pub const MAX_SECONDS: u32 = 4 * 60 * 60;
const MAX_AUTO: u32 = 60 * 60;
const MAX_MOVE: u32 = 60 * 60;

/// The options that a host typed. An option that they left out is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HostOptions {
    pub title: Option<Title>,
    pub game: Option<GameOptions>,
    pub rounds: Option<u32>,
    pub seconds: Option<u32>,
    pub rank: Option<Rank>,
    pub late: Option<Late>,
    pub codes: Option<Codes>,
    pub names: Option<Names>,
    pub hints: Option<Switch>,
    pub format: Option<Format>,
    pub teams: Option<Option<u8>>,
    /// The seconds between rounds. `Some(None)` is `auto=none`.
    pub auto: Option<Option<u32>>,
    pub move_seconds: Option<Option<u32>>,
}

impl HostOptions {
    /// Parses the options of `RACE`. It refuses any option that could give one player an advantage.
    pub fn parse_for_two(text: &str) -> Result<(Box<Self>, Rival), Refusal> {
        let mut arguments = Arguments::parse("RACE", text)?;
        let rival = arguments.choice("with")?.unwrap_or_default();
        let options = Self::take(arguments)?;
        let game = options.game.as_ref().map(GameOptions::without_puzzle);
        if *options != (Self { game, codes: options.codes, ..Self::default() }) {
            let why =
                "RACE takes a game, its size or level, and codes=. For other options, type HOST.";
            return Err(ErrorCode::BadOption.because(why));
        }
        Ok((options, rival))
    }

    pub fn parse(command: &'static str, text: &str) -> Result<Box<Self>, Refusal> {
        let (title, rest) = Title::split_off(text)?;
        let explain = |refusal: Refusal| match title.is_some() && !text.contains('"') {
            true => {
                let advice = r#"Put a title with spaces in quotes, as in title="Year 9"."#;
                let prose = format!("{} {advice}", refusal.prose());
                refusal.with_prose(prose)
            }
            false => refusal,
        };
        let options = Self::take(Arguments::parse(command, &rest)?).map_err(explain)?;
        Ok(Box::new(Self { title, ..*options }))
    }

    fn take(mut arguments: Arguments) -> Result<Box<Self>, Refusal> {
        if arguments.text("seed").is_some() {
            let why = "A room takes no seed=, since anyone could replay it. Leave it out.";
            return Err(ErrorCode::BadOption.because(why));
        }
        let options = Self {
            title: None,
            game: GameOptions::parse(&mut arguments)?,
            rounds: arguments.number("rounds", 1..=MAX_ROUNDS)?,
            seconds: arguments.number("seconds", 1..=MAX_SECONDS)?,
            rank: arguments.choice("rank")?,
            late: arguments.choice("late")?,
            codes: arguments.choice("codes")?,
            names: arguments.choice("names")?,
            hints: arguments.choice("hints")?,
            format: arguments.choice("format")?,
            teams: arguments.number_or_none("teams", 2..=MAX_TEAMS)?,
            auto: arguments.number_or_none("auto", 0..=MAX_AUTO)?,
            move_seconds: arguments.number_or_none("move", 1..=MAX_MOVE)?,
        };
        refuse_leftover(&arguments)?;
        Ok(Box::new(options))
    }
}
