//! A room's tables, read from the messages that carry them.

use super::wording::{clock, spaced};
use crate::games::GameKind;
use crate::protocol::{Fields, Message, count};
use crate::room::{Stage, Team};

/// What `STANDINGS` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    pub stage: Stage,
    pub round: usize,
    pub match_round: usize,
    pub match_rounds: usize,
    pub seconds: usize,
    pub starts_in: Option<usize>,
    pub pause: Option<String>,
    pub has_host: bool,
    /// It has no host, and a friend joins it by its code.
    pub is_private: bool,
    pub is_knockout: bool,
    pub is_duel: bool,
    pub has_teams: bool,
    pub is_automatic: bool,
    /// While codes are being chosen, how many have yet to.
    pub choosing: Option<usize>,
    pub unbeaten: usize,
    pub is_locked: bool,
    pub players: usize,
    pub dealt: usize,
    pub solvers: usize,
    pub kind: GameKind,
    /// The game's size or level, in words.
    pub difficulty: Option<String>,
    /// The tries or cells that fill a player's lane.
    pub lane_length: usize,
    pub allows_hints: bool,
    pub code: Option<String>,
    pub rows: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub rank: usize,
    pub name: Box<str>,
    pub state: PlayerState,
    pub tries: usize,
    /// In a game that is solved a piece at a time.
    pub filled: Option<u16>,
    pub right: Option<u16>,
    pub score: Option<i32>,
    /// After how many seconds they solved it.
    pub solved_in: Option<u32>,
    pub points: u32,
    pub place: Option<u32>,
    pub is_you: bool,
    pub wants_rematch: bool,
    pub team: Option<Team>,
    pub has_opponent: bool,
    pub has_bye: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum PlayerState {
    #[default]
    Waiting,
    Playing,
    Done,
    Away,
    Left,
}

impl Standings {
    pub fn read(message: &Message) -> Option<Self> {
        let number = |key| message.count(key).unwrap_or(0);
        let digits = message.count("digits").map(|digits| format!("{digits} digits"));
        Some(Self {
            stage: message.word_in("state").parse().ok()?,
            round: number("round"),
            match_round: number("match_round"),
            match_rounds: number("match_rounds"),
            seconds: number("seconds"),
            starts_in: message.count("starts_in"),
            pause: message.text("reason"),
            has_host: !message.word_in("host_state").is_empty(),
            is_private: message.word_in("with") == "friend",
            is_knockout: message.word_in("format") == "knockout",
            is_duel: message.word_in("codes") == "players",
            has_teams: message.count("teams").is_some(),
            is_automatic: message.count("auto").is_some(),
            choosing: message.count("choosing"),
            unbeaten: number("unbeaten"),
            is_locked: message.flag("locked"),
            players: number("players"),
            dealt: number("dealt"),
            solvers: number("solvers"),
            kind: message.word_in("game").parse().ok()?,
            difficulty: digits.or(message.text("level")).or(message.text("puzzle")),
            lane_length: number("limit").max(number("blanks")),
            allows_hints: message.word_in("hints") == "on",
            code: message.text("code"),
            // Counted first, so that no screen holds spare capacity.
            rows: Vec::from_iter(message.rows()).iter().map(Player::read).collect(),
        })
    }

    pub fn own(&self) -> Option<&Player> {
        self.rows.iter().find(|row| row.is_you)
    }

    pub fn is_in_round(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Paused)
    }

    /// Whether the match has more to its result than one round's ranks.
    pub fn has_match_table(&self) -> bool {
        self.match_rounds > 1 || self.has_teams || self.is_knockout
    }

    pub fn has_results(&self) -> bool {
        !self.is_in_round() && self.round > 0
    }
}

/// Every screen holds dozens of rows, so their numbers are kept small.
fn narrow<T: TryFrom<i64>>(row: &impl Fields, key: &str) -> Option<T> {
    row.number(key)?.try_into().ok()
}

impl Player {
    fn read(row: &impl Fields) -> Self {
        Self {
            rank: row.count("rank").unwrap_or(0),
            name: spaced(row.word_in("name")).into(),
            state: row.word_in("state").parse().unwrap_or_default(),
            tries: row.count("tries").unwrap_or(0),
            filled: narrow(row, "filled"),
            right: narrow(row, "right"),
            score: narrow(row, "score"),
            solved_in: narrow(row, "seconds"),
            points: narrow(row, "points").unwrap_or(0),
            place: narrow(row, "place"),
            is_you: row.flag("you"),
            team: team_of(row),
            has_opponent: !row.word_in("opponent").is_empty(),
            has_bye: row.word_in("outcome") == "bye",
            wants_rematch: row.flag("rematch"),
        }
    }

    /// What a solver is ranked by, in words.
    pub fn result(&self) -> Option<String> {
        let cost = self.score.map_or(count(self.tries, "try", "tries"), |it| format!("score {it}"));
        Some(format!("{cost}, {}", clock(self.solved_in? as usize)))
    }

    /// How they are doing, in at most ten columns for all but huge counts.
    pub fn progress(&self, lane_length: usize) -> String {
        match (self.state, self.filled) {
            _ if self.solved_in.is_some() => match self.score {
                Some(score) => format!("solved, {score}"),
                None => format!("solved in {}", self.tries),
            },
            _ if self.has_bye => "bye".into(),
            (PlayerState::Waiting, _) => "waiting".into(),
            (PlayerState::Left, _) => "left".into(),
            _ if let Some(right) = self.right => format!("{right} right"),
            (PlayerState::Away, _) => "offline".into(),
            (PlayerState::Done, _) => "unsolved".into(),
            (_, Some(filled)) => format!("{filled} of {lane_length}"),
            (_, None) => count(self.tries, "try", "tries"),
        }
    }
}

/// What `TOTALS` says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub players: usize,
    /// Who won, in words, once the match is over.
    pub verdict: String,
    pub winner: Option<String>,
    pub rows: Vec<Total>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    pub place: usize,
    pub is_tied: bool,
    pub name: String,
    pub points: usize,
    pub team: Option<Team>,
    pub is_you: bool,
}

fn team_of(row: &impl Fields) -> Option<Team> {
    Some(row.word_in("team")).filter(|name| !name.is_empty())?.parse().ok()
}

impl Totals {
    /// Keeps the first `most` rows and the reader's own, since any number may be tied.
    pub fn read(message: &Message, most: usize) -> Self {
        let rows =
            message.rows().enumerate().filter(|(index, row)| *index < most || row.flag("you"));
        let rows = rows.map(|(_, row)| Total {
            place: row.count("place").unwrap_or(0),
            is_tied: row.flag("tied"),
            team: team_of(&row),
            name: spaced(row.word_in("name")),
            points: row.count("points").unwrap_or(0),
            is_you: row.flag("you"),
        });
        Self {
            players: message.count("players").unwrap_or(0),
            verdict: spaced(message.prose()),
            winner: message
                .text(if message.field("winning_team").is_some() {
                    "winning_team"
                } else {
                    "winner"
                })
                .as_deref()
                .map(spaced),
            rows: rows.collect(),
        }
    }
}
