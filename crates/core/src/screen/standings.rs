//! A room's tables, read from the messages that carry them.

use super::games::{code_in, lane_length};
use super::wording::{clock, spaced};
use crate::games::GameKind;
use crate::message::{
    self, Codes, Ending, Format, MatchTable, PairOutcome, Rival, SeatState, Situation, StandingsRow,
};
use crate::protocol::{Name, Switch, count};
use crate::room::{Stage, Team};

/// What `STANDINGS` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    pub stage: Stage,
    pub situation: Situation,
    /// The server's words for that situation.
    pub sentence: Box<str>,
    pub round: usize,
    pub match_round: usize,
    pub match_rounds: usize,
    pub seconds: usize,
    pub starts_in: Option<usize>,
    pub has_host: bool,
    /// Whether this is a race between friends, which has no host and is joined by its code.
    pub is_private: bool,
    pub is_knockout: bool,
    pub is_contest: bool,
    pub is_duel: bool,
    pub has_teams: bool,
    /// While codes are being chosen, how many players have yet to choose.
    pub choosing: Option<usize>,
    /// In a match that has a bracket, how many players could still win it.
    pub unbeaten: Option<usize>,
    pub voidable: Option<u32>,
    pub is_going_over: bool,
    /// The match is over, and the host has changed the teams for the next.
    pub has_new_teams: bool,
    pub is_locked: bool,
    pub title: Option<String>,
    pub is_class: bool,
    /// For the host of a class, how many pupils are not here.
    pub absent: Option<usize>,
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
    pub state: SeatState,
    pub tries: usize,
    /// How many cells are filled, in a game that is solved a piece at a time.
    pub filled: Option<u16>,
    pub right: Option<u16>,
    pub score: Option<i32>,
    /// After how many seconds they solved it.
    pub solved_in: Option<u32>,
    pub ending: Option<Ending>,
    /// The points that the round gave them, once it is over.
    pub earned: Option<u16>,
    pub points: u32,
    pub place: Option<u32>,
    pub is_you: bool,
    pub wants_rematch: bool,
    pub team: Option<Team>,
    pub has_opponent: bool,
    pub has_bye: bool,
}

impl Standings {
    pub fn read(sent: &message::Standings, sentence: &str) -> Self {
        let (stage, game) = (&sent.stage, &sent.game);
        Self {
            stage: stage.state,
            situation: sent.situation,
            sentence: sentence.into(),
            round: stage.round,
            match_round: sent.match_stage.match_round,
            match_rounds: sent.match_stage.match_rounds,
            seconds: stage.seconds.unwrap_or(0) as usize,
            starts_in: sent.starts_in.map(|it| it as usize),
            has_host: stage.host_state.is_some(),
            is_private: sent.with == Some(Rival::Friend),
            is_knockout: sent.format == Format::Knockout,
            is_contest: sent.format == Format::Contest,
            is_duel: game.codes == Codes::Players,
            has_teams: sent.teams.is_some(),
            choosing: stage.choosing,
            unbeaten: sent.unbeaten,
            voidable: sent.voidable,
            is_going_over: sent.going_over.is_some(),
            has_new_teams: sent.next_teams.is_some(),
            is_locked: sent.locked,
            title: stage.title.as_ref().map(|it| spaced(&it.to_string())),
            is_class: stage.class.is_some(),
            absent: sent.absent,
            players: sent.players,
            dealt: sent.dealt,
            solvers: sent.solvers,
            kind: game.setup.kind(),
            difficulty: game.setup.difficulty(),
            lane_length: lane_length(&game.setup),
            allows_hints: game.hints == Switch::On,
            code: sent.answer.0.as_ref().and_then(code_in),
            rows: sent.rows.iter().map(Player::read).collect(),
        }
    }

    pub fn own(&self) -> Option<&Player> {
        self.rows.iter().find(|row| row.is_you)
    }

    pub fn is_in_round(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Paused)
    }

    /// Whether the match has a table of its own. Only a single race without teams has none.
    pub fn has_match_table(&self) -> bool {
        self.match_rounds > 1 || self.has_teams || self.has_bracket() || self.is_contest
    }

    pub fn has_bracket(&self) -> bool {
        self.unbeaten.is_some()
    }

    pub fn has_results(&self) -> bool {
        !self.is_in_round() && self.match_round > 0
    }

    /// Whether the match was played to its end.
    pub fn is_final(&self) -> bool {
        self.stage == Stage::Over || self.situation == Situation::Closed
    }
}

/// Reads a number into a small integer type. Every screen holds dozens of rows, so their size
/// matters.
fn narrow<T: TryInto<U>, U>(number: Option<T>) -> Option<U> {
    number?.try_into().ok()
}

impl Player {
    fn read(row: &StandingsRow) -> Self {
        Self {
            rank: row.rank,
            name: spaced(row.name.as_str()).into(),
            state: row.state,
            tries: row.tries,
            filled: narrow(row.filled),
            right: narrow(row.right),
            score: narrow(row.score),
            solved_in: row.seconds.map(|seconds| seconds as u32),
            ending: row.ending,
            earned: narrow(row.earned),
            points: row.points,
            place: narrow(row.place),
            is_you: row.you.0,
            team: row.next_team.or(row.team),
            has_opponent: row.opponent.is_some(),
            has_bye: row.outcome == Some(PairOutcome::Bye),
            wants_rematch: row.rematch.0,
        }
    }

    /// A solver's tries or score, and their time, in words.
    pub fn result(&self) -> Option<String> {
        let cost = self.score.map_or(count(self.tries, "try", "tries"), |it| format!("score {it}"));
        Some(format!("{cost}, {}", clock(self.solved_in? as usize)))
    }

    /// The player's progress in a few words, which are kept short to fit beside a lane.
    pub fn progress(&self, lane_length: usize) -> String {
        match (self.state, self.filled) {
            _ if self.solved_in.is_some() => match self.score {
                Some(score) => format!("solved, {score}"),
                None => format!("solved in {}", self.tries),
            },
            (SeatState::Waiting, _) => "waiting".into(),
            (SeatState::Left, _) => "left".into(),
            (SeatState::Benched, _) => "benched".into(),
            _ if let Some(right) = self.right => format!("{right} right"),
            (SeatState::Away, _) => "offline".into(),
            _ if self.ending == Some(Ending::GaveUp) => "gave up".into(),
            _ if self.ending == Some(Ending::OutOfTries) => "no tries left".into(),
            (SeatState::Done, _) => "unsolved".into(),
            (_, Some(filled)) => format!("{filled} of {lane_length}"),
            (_, None) => count(self.tries, "try", "tries"),
        }
    }
}

/// What `TOTALS` says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub players: usize,
    /// Who won, in words, once the match is over. In a contest, it says who leads until then.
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
    pub state: SeatState,
    pub mean: Option<f32>,
    pub margin: Option<f32>,
    /// In a contest, the refused lines and the timeouts.
    pub faults: (u32, u32),
}

impl Totals {
    /// Keeps only the first `most` rows and the player's own. The reply can be much longer, because
    /// it includes everybody who ties with the last row.
    pub fn read(table: &MatchTable, prose: &str, most: usize) -> Self {
        let rows = table.rows.iter().enumerate().filter(|(index, row)| *index < most || row.you.0);
        let rows = rows.map(|(_, row)| Total {
            place: row.place,
            is_tied: row.tied.0,
            team: row.team,
            name: spaced(row.name.as_str()),
            points: row.points as usize,
            state: row.state,
            mean: row.average_tries.map(|it| it as f32),
            margin: row.margin.map(|it| it as f32),
            faults: (row.refused.unwrap_or(0), row.timeouts.unwrap_or(0)),
            is_you: row.you.0,
        });
        let winner = table.result.0.as_ref().and_then(|result| match result.winning_team {
            Some(team) => team.map(Team::name),
            None => result.winner.as_ref().map(Name::as_str),
        });
        Self {
            players: table.players,
            verdict: spaced(prose),
            winner: winner.map(spaced),
            rows: rows.collect(),
        }
    }
}
