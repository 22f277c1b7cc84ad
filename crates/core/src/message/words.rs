//! The fields of messages whose value is one of a few words.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Lobby,
    Running,
    Paused,
    Between,
    Over,
    Closed,
}

/// What is going on in a room, as it concerns one reader of its standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Situation {
    // Before a match.
    /// Players are joining, and the host has yet to start.
    Gathering,
    /// The server is looking for a stranger to race.
    Seeking,
    /// No stranger has come, so the player is offered a bot.
    BotOffered,
    /// A race for two waits for the friend who was given its code.
    Inviting,

    // In a round.
    /// The reader has a code to choose.
    Choose,
    /// The reader has chosen a code, and may still change it.
    Chosen,
    /// Only others have codes to choose.
    Choosing,
    Playing,
    /// The reader has a seat, but no game in this round.
    Latecomer,
    /// The reader's game has ended, and others are still playing.
    Finished,
    /// Everybody who has not finished is offline.
    WaitingForOffline,
    /// Every pair is decided, and only practice games go on.
    Settled,
    Paused,

    // Between rounds.
    /// The host has yet to start the next round.
    Between,
    /// The next round starts in `starts_in` seconds.
    Starting,
    /// A match that runs by itself has been stopped.
    Held,
    /// A match that runs by itself lacks the connected players that it needs.
    WaitingForPlayers,
    Voided,
    /// The room needs its host to go on, and they have lost their connection.
    HostAway,
    HostLeft,

    // After a match.
    Over,
    /// The reader has asked for a rematch.
    RematchAsked,
    /// The reader's opponent has asked for one.
    RematchWanted,
    OpponentAway,
    OpponentLeft,
    /// The room has closed, and its match was played to the end.
    Closed,
    ClosedEarly,
}

/// How a player's game in a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Solved,
    OutOfTries,
    GaveUp,
    TimeUp,
    /// The round ended early, while they were still playing.
    Stopped,
}

/// Why a round's clock is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Pause {
    Host,
    /// The server was restarted, or frozen.
    Restart,
    /// A save has failed, or the room has no space for anybody's next move. The round continues by
    /// itself once moves can be accepted again.
    Store,
}

impl Pause {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Host => "The host has paused the round.",
            Self::Restart => "The round is paused because the server was stopped.",
            Self::Store => "Moves cannot be saved just now.",
        }
    }
}

/// Why a pair's winner won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// The other did not solve it.
    Solved,
    /// Fewer tries, or a better score.
    Tries,
    Time,
    /// The other made no move.
    Moved,
    /// The other gave up.
    Persisted,
    /// Neither solved it, and the winner was closer to the answer.
    Nearer,
    /// The other was offline.
    Connected,
    /// Nothing separated the players, so the winner was chosen at random.
    Lot,
    /// The other left or was removed, which is a walkover.
    Forfeit,
}

/// What a player of a knockout plays for in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    Final,
    SemiFinal,
    QuarterFinal,
    /// Staying unbeaten, in a round before the quarter-finals.
    Title,
    ThirdPlace,
    Places,
    /// The bracket has no place for the player.
    Practice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum PairOutcome {
    Won,
    Lost,
    Bye,
}

/// What a seat is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SeatState {
    #[default]
    Waiting,
    Playing,
    Done,
    /// Its connection has dropped.
    Away,
    /// It has timed out so often that no round waits for it.
    Benched,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum HostState {
    Present,
    Away,
    Left,
}

/// Why a room has closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Closure {
    Host,
    /// The host has ended a class's lesson. The room and every code are kept.
    Lesson,
    Expired,
    Deleted,
    Failed,
}

/// Why the server is closing a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Farewell {
    Idle,
    Slow,
    Full,
    Shutdown,
    Replaced,
}

/// How another connection came to have this one's place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Replacement {
    Resumed,
    Reissued,
}

/// What a host may want to look into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Flag {
    Lucky,
}

/// How a name in a pasted list stands to the class list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Listing {
    New,
    /// The pupil has a seat already.
    Known,
    /// The host has removed the pupil, and can bring them back.
    Removed,
}
