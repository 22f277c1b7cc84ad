-- From this version a journal can take back a round or a removal, and notes who was absent. A
-- `holder` of -2 or less in `room_tickets` is the code of a removed player: -2 is seat 0, and so on.

-- Whether anybody is connected to the room. It means nothing unless a server is running.
ALTER TABLE rooms ADD COLUMN occupied INTEGER NOT NULL DEFAULT 0;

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
