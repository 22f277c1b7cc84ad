CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    -- Milliseconds since 1970.
    opened_at INTEGER NOT NULL,
    -- NULL for a lesson, which is kept until somebody deletes it.
    expires_at INTEGER,
    -- Milliseconds from the opening to the latest save, which is where a restart stops the clock.
    last_seen INTEGER NOT NULL DEFAULT 0,
    -- These repeat the journal, so that a list of rooms need not replay each one.
    state TEXT NOT NULL DEFAULT 'lobby',
    rounds INTEGER NOT NULL DEFAULT 0,
    players INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX rooms_by_expiry ON rooms (expires_at) WHERE expires_at IS NOT NULL;

-- What happened in each room. A row is the changes that shared a commit, as a JSON list.
CREATE TABLE journal (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    page INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (room, page)
) STRICT, WITHOUT ROWID;

CREATE TABLE room_tickets (
    -- The SHA-256 of a resume code.
    ticket BLOB PRIMARY KEY,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    -- A seat's number, or -1 for the host.
    holder INTEGER NOT NULL,
    UNIQUE (room, holder)
) STRICT, WITHOUT ROWID;
