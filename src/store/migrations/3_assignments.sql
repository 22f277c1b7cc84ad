-- Times are seconds since 1970.
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    games INTEGER NOT NULL,
    digits INTEGER NOT NULL,
    tries INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    due INTEGER
) STRICT;

CREATE TABLE students (
    id INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    -- The roster's ID.
    student TEXT NOT NULL COLLATE NOCASE,
    name TEXT NOT NULL,
    -- The SHA-256 of their token.
    ticket BLOB NOT NULL UNIQUE,
    -- An extension. NULL is the assignment's own.
    attempts INTEGER,
    due INTEGER,
    -- How many attempts they have opened.
    opened INTEGER NOT NULL DEFAULT 0,
    UNIQUE (assignment, student)
) STRICT;

CREATE TABLE graded_games (
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    attempt INTEGER NOT NULL,
    number INTEGER NOT NULL,
    -- Its puzzle and its moves, as JSON.
    game TEXT NOT NULL,
    -- The time of the deal and of each move, with spaces between.
    times TEXT NOT NULL,
    PRIMARY KEY (student, attempt, number)
) STRICT, WITHOUT ROWID;
