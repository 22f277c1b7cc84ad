-- From this version a journal can take back a round or a removal, and notes who was absent. A
-- `holder` of -2 or less in `room_tickets` is the code of a removed player: -2 is seat 0, and so on.

-- Whether anybody is connected to the room. It means nothing unless a server is running.
ALTER TABLE rooms ADD COLUMN occupied INTEGER NOT NULL DEFAULT 0;

-- A room that has had no round is kept for 99 days longer than before.
UPDATE rooms SET expires_at = expires_at + 99 * 86400000 WHERE state = 'lobby';

-- An assignment may be of any game. `game` has that game's options, as JSON.
ALTER TABLE assignments ADD COLUMN game TEXT NOT NULL DEFAULT '';
UPDATE assignments SET game = json_object('bulls', json_object(
    'length', CASE digits WHEN 3 THEN 'three' WHEN 4 THEN 'four' WHEN 5 THEN 'five' ELSE digits END,
    'source', 'random',
    'tries', tries
));
ALTER TABLE assignments DROP COLUMN digits;
ALTER TABLE assignments DROP COLUMN tries;
-- The mean tries that earns full marks, and the percentage of the mark that the mean decides.
ALTER TABLE assignments ADD COLUMN mean_tries REAL;
ALTER TABLE assignments ADD COLUMN mean_percent INTEGER;

-- The student's logins and email address in the roster, one to a line.
ALTER TABLE students ADD COLUMN logins TEXT NOT NULL DEFAULT '';
-- When they opened their latest attempt.
ALTER TABLE students ADD COLUMN opened_at INTEGER;
-- The fingerprint of the puzzle that they are solving, like those in `live_puzzles`.
ALTER TABLE students ADD COLUMN live_puzzle TEXT;
CREATE INDEX students_live_puzzles ON students (live_puzzle) WHERE live_puzzle NOT NULL;

-- A room that is kept for its title or its pupils has its title here, which may be empty.
ALTER TABLE rooms ADD COLUMN title TEXT;

-- Who sits in the seats that a host added. The journal names no pupil, so that one can be erased.
CREATE TABLE class_lists (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    -- A page of zeros, which pushes `pupils` onto overflow pages. SQLite can leave stale copies of a
    -- row's first bytes when it rearranges a table, but `secure_delete` wipes every overflow page.
    padding BLOB NOT NULL,
    pupils TEXT NOT NULL
) STRICT;

-- Parts of a journal with results in place of the games, which a room loads much more quickly.
CREATE TABLE abridged_journal (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    -- The row stands for the pages from `first_page` up to, but not including, `next_page`.
    first_page INTEGER NOT NULL,
    next_page INTEGER NOT NULL,
    -- The number of the match that had just ended.
    last_match INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (room, first_page)
) STRICT;
