-- Each student's latest game, which moves to `graded_games` when they are dealt the next. Those in
-- play are then close together, so a class's guesses share a few pages and a commit is short.
CREATE TABLE latest_graded_games (
    student INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
    attempt INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    times TEXT NOT NULL
) STRICT;

INSERT INTO latest_graded_games SELECT * FROM graded_games g WHERE NOT EXISTS (
    SELECT 1 FROM graded_games WHERE student = g.student AND (attempt, number) > (g.attempt, g.number)
);
DELETE FROM graded_games
WHERE (student, attempt, number) IN (SELECT student, attempt, number FROM latest_graded_games);
