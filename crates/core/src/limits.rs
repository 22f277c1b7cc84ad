//! The numbers that keep a server safe from floods. `protocol.md` explains them to users.
//!
//! There are four kinds. A *cap* is a fixed maximum. A *rate* slows whoever exceeds it. An
//! *allowance* belongs to one connection or one seat, and nobody else can use it up. A *budget* is
//! shared, and pays for whatever goes beyond an allowance.

use std::time::Duration;

const KB: usize = 1000;
const MB: usize = 1000 * KB;

/// How often something may happen: `burst` times at once, and `per_second` times a second after that.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub per_second: u32,
}

#[derive(Debug)]
pub struct Limits {
    // Each connection.
    /// The default of `--max-connections`.
    pub connections: u32,
    /// The default of `--rate`.
    pub lines_per_second: u32,
    /// That rate counts this many bytes of replies as one more line.
    pub bytes_per_line: usize,
    /// A connection is closed after this long with nothing sent in either direction.
    pub idle: Duration,
    /// How long a write may make no progress.
    pub write_deadline: Duration,
    /// How long a whole write may take if no budget can pay for its bytes.
    pub unpaid_write_deadline: Duration,
    /// The most messages from a room that may wait for one connection.
    pub unread_messages: usize,
    /// The most moves in a graded game. Each move writes the whole game to the store again.
    pub graded_moves: usize,

    // Each address.
    pub wrong_codes: Rate,
    pub rooms_opened: Rate,
    /// This rate applies to each room separately, so that a flood of one room slows no other.
    pub seats_taken: Rate,
    pub games_kept: Rate,
    /// How long a request that is over one of those rates waits.
    pub slowed_wait: Duration,
    /// An address's slowed requests then go ahead one at a time, this far apart.
    pub slowed_interval: Duration,

    // Each room.
    pub seats: usize,
    /// The most seats ever taken in a room, counting those that were given up.
    pub seats_ever: usize,
    pub bots: usize,
    /// The most pupils on a class list, counting removed ones until they are erased.
    pub pupils: usize,
    /// The most bytes in a pasted list of names.
    pub pasted_list: usize,
    /// The most rounds in a room, over all its matches.
    pub rounds_ever: usize,
    /// How many times a player may send `SECRET` in one round.
    pub secrets: u8,
    /// A room whose journal has this many bytes starts no more rounds.
    pub journal: usize,
    /// Moves beyond `seat_moves` stop at this smaller size, so that they cannot fill the journal.
    pub journal_for_long_games: usize,

    // Allowances.
    /// The moves of a solo game.
    pub solo_moves: usize,
    /// The bytes of replies that a client has not read.
    pub unread_bytes: usize,
    /// The messages from a room that a client has not read. A host has one more for each member.
    pub few_unread_messages: usize,
    /// A table of up to this many rows is never refused.
    pub short_table: usize,
    /// The moves of a seat in each round.
    pub seat_moves: usize,
    /// The memory that is set aside for a seat. It holds two games of `seat_moves`, and the seat's
    /// part of the rounds below.
    pub seat_memory: usize,
    /// The further rounds that a room may play when its budget is used up: this many for each seat,
    /// up to `most_spare_rounds`.
    pub spare_rounds_per_seat: usize,
    pub most_spare_rounds: usize,

    // Budgets, in bytes. Each also has a reserve of a tenth, for addresses that hold little of it.
    /// Pays for long solo games, and for the unread replies of connections that are in no room. It
    /// also pays for the bots, earlier rounds and long games of rooms that are too small for a class.
    pub solo_memory: usize,
    /// Pays for screens, for the unread messages of every room, and for the bots, earlier rounds and
    /// long games of a class.
    pub class_memory: usize,
    /// A room with this many connections is a class.
    pub class_size: usize,
    /// For exports that are being read.
    pub export_memory: usize,
    /// How many exports that this budget cannot pay for may run at once, each for another address.
    pub large_exports: usize,
    /// How long a client may take to read an export.
    pub export_deadline: Duration,
    /// While more rooms than this are loaded, one that nobody is connected to is unloaded at once.
    pub many_rooms: usize,

    // The data file.
    /// The size at which the file takes no new rooms or kept games.
    pub data_file: i64,
    pub kept_games: u32,
}

pub const LIMITS: Limits = Limits {
    connections: 10_000,
    lines_per_second: 1000,
    bytes_per_line: 1024,
    idle: Duration::from_secs(12 * 60 * 60),
    write_deadline: Duration::from_secs(60),
    unpaid_write_deadline: Duration::from_millis(250),
    unread_messages: 1024,
    graded_moves: 2000,

    wrong_codes: Rate { burst: 300, per_second: 2 },
    rooms_opened: Rate { burst: 7500, per_second: 50 },
    seats_taken: Rate { burst: 10_000, per_second: 10 },
    games_kept: Rate { burst: 7500, per_second: 50 },
    slowed_wait: Duration::from_millis(250),
    slowed_interval: Duration::from_millis(5),

    seats: 10_000,
    seats_ever: 50_000,
    bots: 20,
    pupils: 1000,
    pasted_list: 20 * KB,
    rounds_ever: 10_000,
    secrets: 20,
    journal: 256 * MB,
    journal_for_long_games: 200 * MB,

    solo_moves: 500,
    unread_bytes: 4096,
    few_unread_messages: 32,
    short_table: 100,
    seat_moves: 256,
    seat_memory: 20 * KB,
    spare_rounds_per_seat: 4,
    most_spare_rounds: 30,

    solo_memory: 60 * MB,
    class_memory: 48 * MB,
    class_size: 8,
    export_memory: 12 * MB,
    large_exports: 2,
    export_deadline: Duration::from_secs(10 * 60),
    many_rooms: 2000,

    data_file: 16 << 30,
    kept_games: 1_000_000,
};
