-- A solo game that a player asked to keep.
CREATE TABLE kept_games (
    -- The SHA-256 of its resume code.
    ticket BLOB NOT NULL UNIQUE,
    -- Its puzzle and its moves, as JSON.
    game TEXT NOT NULL,
    kept_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
