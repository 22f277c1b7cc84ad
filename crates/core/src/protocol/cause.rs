//! The `reason=` of a refusal.

use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

/// Tells apart the causes that share an error word, so that a client can word each in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantNames)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    // With `limit-reached`.
    /// The room has had all the rounds that it can hold.
    Rounds,
    /// The room holds all the moves and other changes that it can.
    RoomSize,
    /// The server is short of memory just now.
    Memory,
    /// Every room is in use.
    Rooms,
    /// There are too many players for a knockout.
    Knockout,
    /// The game holds all the moves that it can, or its code has been chosen too many times.
    Moves,
    /// Too much is being sent just now.
    Busy,
    /// The sender's input ended while its address was being slowed.
    Slowed,
    /// The results are too large to show on a screen.
    ExportSize,
    /// The class list holds all the pupils that it can, or the pasted list is too long.
    Pupils,

    // With `not-allowed`.
    /// The player is in this round already.
    InRound,
    /// The host chose the code, and so cannot play it.
    ChoseCode,
    /// The knockout's pairs for this round are set.
    PairsSet,
    /// The race or the graded game has no hints.
    HintsOff,
    /// A round started before the coach had answered.
    RoundStarted,
    /// You have no code to choose just now.
    NotChoosing,
    /// The match has no teams.
    NoTeams,
    /// The match is not a knockout.
    NoBracket,
    /// The latest move was not a hint.
    NoHint,
    /// The game must end first.
    GameUnfinished,
    /// The match must end first.
    MatchUnfinished,
    /// An assignment does not allow it.
    Graded,
    /// The puzzle is being played in a round.
    PuzzleInRace,
    /// The player is a bot.
    Bot,
    /// The player is not on the class list.
    NotPupil,

    // With `bad-option`.
    /// The match has had that many rounds already.
    RoundsPlayed,
    /// Only the latest round can be taken back.
    NotLatest,
    /// The option changes only between matches.
    MidMatch,
    /// The value of `code=` is not a code.
    BadCode,
    /// Another option would give the players different codes, but `code=` gives them all one.
    ChosenCode,
    /// The title is blank or too long.
    Title,
    /// The pasted list has no names, or has a line that is too long for a name.
    List,

    // With `no-player`.
    /// Nobody is there to play the round.
    Nobody,
    /// A duel needs two players.
    Duel,
    /// A knockout needs two players.
    #[serde(rename = "knockout")]
    #[strum(serialize = "knockout")]
    KnockoutTooSmall,
    /// Your opponent has left.
    OpponentLeft,
    /// You are not paired with an opponent in this round. Type STANDINGS.
    NoOpponent,
    /// Nobody in the room has that name.
    UnknownName,

    // With `no-room`.
    /// The code has too few characters.
    CodeShort,
    /// The code has too many characters.
    CodeLong,
    /// The code has a character that no room's code has.
    CodeCharacter,
    /// The code's letters and digits are not in the order that every room's code has.
    CodeOrder,

    // With `room-full`.
    /// The room has no free seat.
    Seats,
    /// The room has all the bots that it can hold.
    Bots,

    // With `room-locked`.
    /// The room is a race or a duel for two.
    ForTwo,
    /// The room is locked, and has a seat of that name.
    HasSeat,
    /// The room is a class, whose pupils come in with the codes on their cards.
    NeedsCard,

    // With `name-taken`.
    /// The player who has that name is offline, so it may be the same person.
    OwnerOffline,

    // With `bad-resume`.
    /// The seat is in a room that has closed.
    Closed,
    /// The seat has been given up or removed.
    SeatGone,

    // With `store-failed`.
    /// The record is damaged, so trying again will not help.
    Damaged,
    /// The data file holds all that it may.
    StoreFull,

    // With `bad-name`.
    /// The name has a control or invisible character.
    Invisible,
    /// The name has over 20 characters.
    Long,
    /// The name has only dashes and spaces.
    Blank,
    /// The name is offensive.
    Offensive,

    // With `bad-puzzle`.
    Clash,
    NoSolution,
    SeveralSolutions,
    Full,
    TooHard,
    BadGrid,
    WrongSolution,
    BadLine,
    BadRows,
    Empty,
    SameName,
    Unreadable,
    OtherPuzzle,
    WrongCount,
    TooManyEntries,
}
