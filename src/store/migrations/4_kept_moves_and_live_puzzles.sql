-- From this version a journal begins with its room's format, and names each round's scoring. Older
-- journals stay as they were written, and `records/journal.rs` reads both.

-- The moves made in a kept game since its row was written.
CREATE TABLE kept_moves (
    ticket BLOB NOT NULL REFERENCES kept_games (ticket) ON DELETE CASCADE,
    -- How many moves came before it in the game.
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (ticket, number)
) STRICT, WITHOUT ROWID;

-- What players can see of the puzzles that were made for the rounds that are running.
CREATE TABLE live_puzzles (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (room, fingerprint)
) STRICT, WITHOUT ROWID;

-- How many pages a room's journal has, so that the loss of its last ones is noticed.
ALTER TABLE rooms ADD COLUMN pages INTEGER NOT NULL DEFAULT 0;
UPDATE rooms SET pages = (SELECT count(*) FROM journal WHERE room = rooms.id);
